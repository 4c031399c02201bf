//! Order from noise: the model of Vicsek et al., whose order falls as its noise rises.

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

/// Noise in radians, and the order that a floating-point rerun of the model gives.
const REFERENCE: [(f64, f64); 5] =
    [(1.0, 0.95), (2.0, 0.82), (3.0, 0.62), (4.0, 0.36), (5.0, 0.13)];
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
    let (mut findings, mut ours) = (Vec::new(), Vec::new());
    for (noise, reference) in REFERENCE {
        let order = Estimate::mean(lab.trials(|trial| mean_order(trial, &scene, noise))?);
        findings.push(Finding::new(
            format!("polarization at noise {noise} rad"),
            format!("about {reference}"),
            order,
            reference - TOLERANCE..=reference + TOLERANCE,
        ));
        ours.push((noise, order));
    }
    let series = vec![Series::new("teem", ours), Series::exact("floating-point rerun", REFERENCE)];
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
