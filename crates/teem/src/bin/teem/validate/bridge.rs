//! The double bridge: a colony reaches food by two branches, and settles on one.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use teem_sim::{Result, Scene, Stroke, World};

use super::lab::{Lab, Trial, advance};
use super::plot::{Plot, Series};
use super::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "double-bridge",
    title: "Double bridge",
    source: "Goss et al. 1989",
    calibrated: true,
    seeds: 26,
    run,
};

const SIZE: [usize; 2] = [160, 90];
const AXIS: f64 = 22.0;
/// The columns at which the branches part and meet.
const FORKS: [f64; 2] = [50.0, 110.0];
/// Both leave a fork at 45° for this far to each side, so that neither lies straighter ahead.
const SPLAY: f64 = 10.0;
/// How much farther than that the short branch swings out.
const SHORT_SWING: f64 = 5.0;
const HALF_WIDTH: f64 = 3.0;
/// The centre and the radius of the nest's arena, and of the food's.
const ARENAS: [(DVec2, f64); 2] = [(dvec2(20.0, AXIS), 18.0), (dvec2(140.0, AXIS), 18.0)];
const HOME_RADIUS: f64 = 4.0;
const FOOD_RADIUS: u32 = 11;

/// Ticks before the traffic is counted, and then for which it is.
const SETTLING_TICKS: u64 = 3000;
const COUNTING_TICKS: u64 = 1000;
const RESTOCK_TICKS: u64 = 50;
/// A colony has chosen when a branch has this share of its traffic.
const CHOICE: f64 = 0.8;

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open_with("double-bridge", &["materials.food.regrow=0"])?;
    let shares = |ratio, late| lab.trials(|trial| share_on_short(trial, &scene, ratio, late));
    let wins = |shares: Vec<f64>| Estimate::share(shares.iter().map(|&share| share > 0.5));
    let equal = shares(1.0, false)?;
    let chose = Estimate::share(equal.iter().map(|share| share.max(1.0 - share) >= CHOICE));
    let [equal, longer, double] = [equal, shares(1.4, false)?, shares(2.0, false)?].map(wins);
    let late = wins(shares(2.0, true)?);
    let any = f64::INFINITY;
    let findings = vec![
        Finding::new(
            "equal branches: one takes 80% of the traffic",
            "most trials",
            chose,
            0.5..=any,
        ),
        Finding::new("equal branches: the upper wins", "12 of 26", equal, 0.25..=0.75),
        Finding::new("ratio 1.4: the short wins", "15 of 18", longer, 0.6..=any),
        Finding::new("ratio 2: the short wins", "14 of 14", double, 0.9..=any),
        Finding::new("ratio 2, short added late: it wins", "2 of 18", late, -any..=0.49),
    ];
    let series = vec![
        Series::new("teem", [(1.0, equal), (1.4, longer), (2.0, double)]),
        Series::exact("published", [(1.0, 12.0 / 26.0), (1.4, 15.0 / 18.0), (2.0, 1.0)]),
        Series::new("teem, short branch added late", [(2.0, late)]),
        Series::exact("published, added late", [(2.0, 2.0 / 18.0)]),
    ];
    let (x, y) = ("length of the long branch over the short", "trials that the short branch wins");
    Ok(Outcome { findings, plot: Plot { x, y, series } })
}

/// The share of the crossings that take the upper branch, which is never the longer.
fn share_on_short(trial: &Trial<'_>, scene: &Scene, ratio: f64, late: bool) -> Result<f64> {
    let mut world = trial.world(scene, &[&format!("world.map = '''\n{}'''", map(ratio))])?;
    if late {
        let cells = short_branch(&world.map()?);
        cells.iter().try_for_each(|&at| world.paint(&Stroke::dab("rock", at, 1)))?;
        forage(&mut world, SETTLING_TICKS, |_| Ok(()))?;
        cells.iter().try_for_each(|&at| world.paint(&Stroke::dab("erase", at, 1)))?;
    }
    forage(&mut world, SETTLING_TICKS, |_| Ok(()))?;
    let (middle, mut crossings) = ((FORKS[0] + FORKS[1]) / 2.0, [0.0; 2]);
    forage(&mut world, COUNTING_TICKS, |world| {
        for ant in world.creatures()? {
            let [x, y, _] = ant.position;
            if (x < middle) != (x - ant.velocity[0] < middle) {
                crossings[usize::from(y > AXIS)] += 1.0;
            }
        }
        Ok(())
    })?;
    Ok(crossings[0] / (crossings[0] + crossings[1]))
}

/// Runs a tick at a time, with food that never runs out.
fn forage(
    world: &mut World,
    ticks: u64,
    mut watch: impl FnMut(&World) -> Result<()>,
) -> Result<()> {
    for _ in 0..ticks {
        if world.tick().is_multiple_of(RESTOCK_TICKS) {
            world.paint(&Stroke::dab(
                "food",
                ARENAS[1].0.to_array().map(|at| at as i32),
                FOOD_RADIUS,
            ))?;
        }
        advance(world, 1)?;
        watch(world)?;
    }
    Ok(())
}

/// The open cells of the upper branch.
fn short_branch(map: &str) -> Vec<[i32; 2]> {
    let rows = (0..(AXIS - HALF_WIDTH) as i32).zip(map.lines());
    let cells = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, own)| ([x, y], own)));
    let between = |x: i32| (FORKS[0]..FORKS[1]).contains(&x.into());
    cells.filter(|&([x, _], own)| own == '.' && between(x)).map(|(at, _)| at).collect()
}

/// The middle line of a branch: above the axis for a `side` of −1, and below it for 1.
fn branch(side: f64, swing: f64) -> Vec<DVec2> {
    let (middle, reach) = ((FORKS[0] + FORKS[1]) / 2.0, (FORKS[1] - FORKS[0]) / 2.0 - SPLAY);
    let arc = (0..=32).map(|step| DVec2::from_angle(PI * f64::from(step) / 32.0));
    let arc = arc.map(|at| dvec2(middle - reach * at.x, AXIS + side * (SPLAY + swing * at.y)));
    [dvec2(FORKS[0], AXIS)].into_iter().chain(arc).chain([dvec2(FORKS[1], AXIS)]).collect()
}

/// A bridge whose lower branch is `ratio` times as long as its upper.
fn map(ratio: f64) -> String {
    let length =
        |line: &[DVec2]| line.windows(2).map(|ends| ends[0].distance(ends[1])).sum::<f64>();
    let short = branch(-1.0, SHORT_SWING);
    let mut longer = (0..).map(|step| branch(1.0, SHORT_SWING + f64::from(step) / 4.0));
    let long = longer.find(|line| length(line) > ratio * length(&short) - 0.01).unwrap_or_default();
    let stem = |side: usize| vec![ARENAS[side].0, dvec2(FORKS[side], AXIS)];
    let lines = [short, long, stem(0), stem(1)];
    let letter = |x: usize, y: usize| {
        let at = dvec2(x as f64, y as f64) + 0.5;
        let [from_home, from_food] = ARENAS.map(|(centre, _)| at.distance(centre));
        let on_bridge =
            || lines.iter().flat_map(|line| line.windows(2)).any(|ends| is_beside(at, ends));
        match () {
            _ if from_home < HOME_RADIUS => 'h',
            _ if from_food < FOOD_RADIUS.into() => 'f',
            _ if from_home < 8.0 && (x + y).is_multiple_of(2) => 'a',
            _ if from_home < ARENAS[0].1 || from_food < ARENAS[1].1 || on_bridge() => '.',
            _ => '#',
        }
    };
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| letter(x, y)).chain(['\n'])).collect()
}

fn is_beside(at: DVec2, ends: &[DVec2]) -> bool {
    let (along, from_start) = (ends[1] - ends[0], at - ends[0]);
    let share = (from_start.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    from_start.distance(along * share) < HALF_WIDTH
}

#[test]
fn the_built_in_scene_is_the_bridge_of_ratio_two() {
    let scene = teem_scene::built_in("double-bridge").unwrap();
    assert!(scene.text.contains(&map(2.0)), "its map should be:\n{}", map(2.0));
}
