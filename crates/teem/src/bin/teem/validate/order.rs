//! Order from noise: the model of Vicsek et al., whose order falls as its noise rises.

use std::f64::consts::TAU;

use glam::DVec2;
use teem_fixed::draws::draw;
use teem_sim::{Result, Scene};

use super::lab::{Lab, Trial, advance};
use super::plot::{Plot, Series};
use super::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "order-from-noise",
    title: "Order from noise",
    source: "Vicsek et al. 1995",
    calibrated: false,
    seeds: 10,
    run,
};

/// In radians.
const NOISES: [f64; 5] = [1.0, 2.0, 3.0, 4.0, 5.0];
const TOLERANCE: f64 = 0.05;

/// 100 particles at density 4, with radius 1 and speed 0.03, and eight cells to that unit.
const SETTINGS: [&str; 7] = [
    "world.size = [40, 40]",
    "species.particle.count = 100",
    "species.particle.align.radius = 8",
    "species.particle.speed = 0.24",
    "species.particle.min_speed = 0.24",
    "species.particle.max_speed = 0.24",
    "species.particle.max_force = 1",
];
const SETTLING_TICKS: u64 = 500;
const SAMPLES: u32 = 100;
const TICKS_A_SAMPLE: u64 = 10;

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open_with("vicsek", &SETTINGS)?;
    let (mut findings, mut ours, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for noise in NOISES {
        let reference = Estimate::mean(lab.trials(|trial| Ok(order_in_f64(trial.seed, noise)))?);
        theirs.push((noise, reference));
        let reference = reference.value;
        let order = Estimate::mean(lab.trials(|trial| mean_order(trial, &scene, noise))?);
        findings.push(Finding::new(
            format!("polarization at noise {noise} rad"),
            format!("{reference:.2} in f64"),
            order,
            reference - TOLERANCE..=reference + TOLERANCE,
        ));
        ours.push((noise, order));
    }
    let series = vec![Series::new("teem", ours), Series::new("the model in f64", theirs)];
    Ok(Outcome { findings, plot: Plot { x: "noise (radians)", y: "polarization", series } })
}

fn mean_order(trial: &Trial<'_>, scene: &Scene, noise: f64) -> Result<f64> {
    let noise = format!("species.particle.align.noise = {}", noise.to_degrees());
    let mut world = trial.world(scene, &[&noise])?;
    advance(&mut world, SETTLING_TICKS)?;
    let mut sum = 0.0;
    for _ in 0..SAMPLES {
        advance(&mut world, TICKS_A_SAMPLE)?;
        sum += world.metrics()?.get("polarization").unwrap_or(f64::NAN);
    }
    Ok(sum / f64::from(SAMPLES))
}

/// The paper's own equations, in its units: each takes the mean heading within 1, plus noise.
fn order_in_f64(seed: u64, noise: f64) -> f64 {
    const SIDE: f64 = 5.0;
    let mut draws = 0;
    let mut random = || {
        draws += 1;
        f64::from(draw(0, seed as u32, draws)) / 2f64.powi(32)
    };
    let mut particles: Vec<_> = (0..100)
        .map(|_| (DVec2::new(random(), random()) * SIDE, DVec2::from_angle(TAU * random())))
        .collect();
    let (ticks, mut sum) = (u64::from(SAMPLES) * TICKS_A_SAMPLE, 0.0);
    for tick in 0..SETTLING_TICKS + ticks {
        let step = |&(at, _): &(DVec2, DVec2)| {
            let is_near = |gap: DVec2| gap.min(SIDE - gap).length_squared() <= 1.0;
            let near = particles.iter().filter(|(other, _)| is_near((*other - at).abs()));
            let mean = near.map(|(_, heading)| heading).sum::<DVec2>().to_angle();
            let heading = DVec2::from_angle(mean + noise * (random() - 0.5));
            ((at + 0.03 * heading).rem_euclid(DVec2::splat(SIDE)), heading)
        };
        particles = particles.iter().map(step).collect();
        if tick >= SETTLING_TICKS {
            sum += particles.iter().map(|(_, heading)| heading).sum::<DVec2>().length() / 100.0;
        }
    }
    sum / ticks as f64
}
