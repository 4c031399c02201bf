//! `wolf-sheep`, against the same steps in NumPy.

use teem_sim::{Result, Scene};

use super::{against_mean, course, mean_course};
use crate::validate::lab::Lab;
use crate::validate::plot::{Plot, Series};
use crate::validate::{Experiment, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "wolf-sheep",
    title: "Wolves, sheep and grass",
    source: "200 seeds of a NumPy program",
    calibrated: false,
    seeds: 200,
    run,
};

/// A metric, its name here, and its mean and standard deviation at tick 100.
const REFERENCE: [(&str, &str, [f64; 2]); 3] = [
    ("population_sheep", "sheep", [74.0, 19.0]),
    ("population_wolf", "wolves", [54.0, 14.0]),
    ("grass", "cells of grass", [264.0, 46.0]),
];

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open("wolf-sheep")?;
    let courses = lab.trials(|trial| {
        course(&mut trial.world(&scene, &[])?, REFERENCE.map(|own| own.0), 20, 5)
    })?;
    let (mut findings, mut series) = (Vec::new(), Vec::new());
    for (nth, (_, name, reference)) in REFERENCE.into_iter().enumerate() {
        let points = mean_course(&courses, nth, 5);
        findings.push(against_mean(&format!("{name} at tick 100"), points[20].1, reference, 200.0));
        series.push(Series::new(name, points));
    }
    Ok(Outcome { findings, plot: Plot { x: "tick", y: "count", series } })
}
