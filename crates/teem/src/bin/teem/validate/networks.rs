//! Slime networks: a scattered mould condenses into a mesh, whose holes then merge.

use teem_sim::{Result, Scene, World};

use super::lab::{Lab, Trial, advance};
use super::plot::{Plot, Series};
use super::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "slime-networks",
    title: "Slime networks",
    source: "Jones 2010",
    calibrated: false,
    seeds: 8,
    run,
};

const DISH: &str = "
    world = { view = 'top', size = [256, 256], edges = 'wrap' }
    fields.trail = { spread = 0.25, fade = 0.1 }
    [species.mould]
    body = 'microbe'
    count = 9830
    life = 0
    deposit = 5
    drives = ['sniff']
    sniff = { sensors = 3, angle = 22.5, reach = 9, turn = 45 }";
const TICKS: [u64; 6] = [50, 100, 200, 400, 800, 1600];
/// A vein holds more than this share of the mean level.
const VEIN: f32 = 0.25;
/// In cells. Anything smaller is a flaw in a vein.
const SMALLEST_HOLE: usize = 12;

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::from_toml(DISH)?;
    let trials = lab.trials(|trial| holes_over_time(trial, &scene))?;
    let at = |time: usize| Estimate::mean(trials.iter().map(|holes| holes[time]));
    let last = TICKS.len() - 1;
    let left = Estimate::mean(trials.iter().map(|holes| holes[last] / holes[0]));
    let findings = vec![
        Finding::new(
            format!("holes at tick {}", TICKS[0]),
            "a network forms",
            at(0),
            10.0..=f64::INFINITY,
        ),
        Finding::new(
            format!("holes at tick {}, as a share of those", TICKS[last]),
            "it coarsens",
            left,
            f64::NEG_INFINITY..=0.5,
        ),
        Finding::new(
            format!("holes at tick {}", TICKS[last]),
            "still a network",
            at(last),
            2.0..=f64::INFINITY,
        ),
    ];
    let points = TICKS.iter().enumerate().map(|(time, &tick)| (tick as f64, at(time)));
    let series = vec![Series::new("teem", points)];
    Ok(Outcome { findings, plot: Plot { x: "tick", y: "enclosed holes", series } })
}

fn holes_over_time(trial: &Trial<'_>, scene: &Scene) -> Result<Vec<f64>> {
    let mut world = trial.world(scene, &[])?;
    let at = |tick: u64| {
        let ticks = tick - world.tick();
        advance(&mut world, ticks)?;
        Ok(holes(open_cells(&world)?, world.scene().size()[0] as usize) as f64)
    };
    TICKS.into_iter().map(at).collect()
}

fn open_cells(world: &World) -> Result<Vec<bool>> {
    let levels = world.field("trail")?;
    let mean = levels.iter().sum::<f32>() / levels.len() as f32;
    Ok(levels.iter().map(|&level| level <= VEIN * mean).collect())
}

/// The patches of open cells in a wrapping grid.
fn holes(mut open: Vec<bool>, width: usize) -> usize {
    let (cells, mut found) = (open.len(), 0);
    for start in 0..cells {
        let (mut waiting, mut area) = (vec![start], 0);
        while let Some(cell) = waiting.pop() {
            if std::mem::take(&mut open[cell]) {
                area += 1;
                let row = cell - cell % width;
                waiting.extend([1, width - 1].map(|step| row + (cell + step) % width));
                waiting.extend([width, cells - width].map(|step| (cell + step) % cells));
            }
        }
        found += usize::from(area >= SMALLEST_HOLE);
    }
    found
}

#[test]
fn holes_join_across_the_edges_and_flaws_do_not_count() {
    let map = "..#....#.#..
               ..#....###..
               ..#....###..
               ############";
    let open = map.split_whitespace().flat_map(str::chars).map(|letter| letter == '.');
    assert_eq!(holes(open.collect(), 12), 2);
}
