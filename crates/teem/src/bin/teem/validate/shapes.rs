//! Group shapes: a school is a swarm, then a mill, then a parallel group as its members align
//! with more distant neighbours.

use glam::DVec3;
use teem_sim::{Result, Scene, World};

use super::lab::{Lab, Trial, advance};
use super::plot::{Plot, Series};
use super::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "group-shapes",
    title: "Group shapes",
    source: "Couzin et al. 2002",
    calibrated: true,
    seeds: 8,
    run,
};

/// Keeping apart outranks the rest. A fish keeps its speed, and turns by at most 4° a tick.
const SCHOOL: &str = "
    world = { view = 'space', size = [80, 80, 80], edges = 'wrap' }
    [species.fish]
    body = 'steerer'
    count = 100
    speed = 0.3
    min_speed = 0.3
    max_speed = 0.3
    max_force = 0.021
    crowd_limit = 1000
    drives = ['separate', ['align', 'cohere']]
    separate = { radius = 1, view = 270 }
    align = { view = 270, noise = 10 }
    cohere = { radius = 16, view = 270, weight = 4 }";
/// The side of the cube that they start in.
const START_SIDE: u32 = 10;
const SETTLING_TICKS: u64 = 1200;
const SAMPLES: u32 = 20;
const TICKS_A_SAMPLE: u64 = 20;

/// Radii of alignment, in personal distances.
const RADII: [f64; 6] = [1.0, 2.0, 3.0, 4.0, 6.0, 10.0];
/// Below the first a measure is low, and above the second high.
const LOW: f64 = 0.35;
const HIGH: f64 = 0.65;
/// Each shape, its position in `RADII`, and whether its polarization and its momentum are high.
const SHAPES: [(&str, usize, [bool; 2]); 3] = [
    ("swarm", 0, [false, false]),
    ("mill", 2, [false, true]),
    ("parallel group", 5, [true, false]),
];
const MEASURES: [&str; 2] = ["polarization", "angular momentum"];

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::from_toml(SCHOOL)?;
    let mut means = Vec::new();
    for radius in RADII {
        let trials = lab.trials(|trial| school(trial, &scene, radius))?;
        means.push([0, 1].map(|measure| Estimate::mean(trials.iter().map(|own| own[measure]))));
    }
    let mut findings = Vec::new();
    for (shape, position, highs) in SHAPES {
        for ((measure, ours), is_high) in MEASURES.iter().zip(means[position]).zip(highs) {
            let what = format!("{shape}, aligning within {}: {measure}", RADII[position]);
            findings.push(match is_high {
                true => Finding::new(what, "high", ours, HIGH..=f64::INFINITY),
                false => Finding::new(what, "low", ours, f64::NEG_INFINITY..=LOW),
            });
        }
    }
    let series = |measure: usize| {
        Series::new(MEASURES[measure], RADII.into_iter().zip(means.iter().map(|own| own[measure])))
    };
    let x = "radius of alignment (personal distances)";
    Ok(Outcome { findings, plot: Plot { x, y: "order", series: vec![series(0), series(1)] } })
}

/// The mean polarization and angular momentum of a settled school.
fn school(trial: &Trial<'_>, scene: &Scene, radius: f64) -> Result<[f64; 2]> {
    let cube = format!("world.size = [{START_SIDE}, {START_SIDE}, {START_SIDE}]");
    let scattered = trial.world(scene, &[&cube])?;
    let place = |fish: &teem_sim::Creature| {
        format!("{{ at = {:?}, velocity = {:?} }}", fish.position, fish.velocity)
    };
    let places: Vec<_> = scattered.creatures()?.iter().map(place).collect();
    let places = format!("species.fish.place = [{}]", places.join(", "));
    let mut world =
        trial.world(scene, &[&places, &format!("species.fish.align.radius = {radius}")])?;
    advance(&mut world, SETTLING_TICKS)?;
    let mut means = [0.0; 2];
    for _ in 0..SAMPLES {
        advance(&mut world, TICKS_A_SAMPLE)?;
        let now = order_of(&world)?;
        means = [0, 1].map(|measure| means[measure] + now[measure] / f64::from(SAMPLES));
    }
    Ok(means)
}

/// The length of the mean heading, and of the mean turning about the centre. Both are 0 to 1.
fn order_of(world: &World) -> Result<[f64; 2]> {
    let fish = world.creatures()?;
    let (count, sides) = (fish.len() as f64, world.scene().tables().sides().map(f64::from).into());
    let from_first = |at: [f64; 3]| {
        let direct = DVec3::from(at) - DVec3::from(fish[0].position);
        direct - (direct / DVec3::max(sides, DVec3::ONE)).round() * sides
    };
    let centre = fish.iter().map(|one| from_first(one.position)).sum::<DVec3>() / count;
    let (mut headings, mut turning) = (DVec3::ZERO, DVec3::ZERO);
    for one in &fish {
        let heading = DVec3::from(one.velocity).normalize_or_zero();
        headings += heading;
        turning += (from_first(one.position) - centre).normalize_or_zero().cross(heading);
    }
    Ok([headings, turning].map(|sum| sum.length() / count))
}
