//! The standard models that ship as scenes with rules, each against a figure from elsewhere.

pub mod boids;
pub mod epidemic;
pub mod forest_fire;
pub mod life;
pub mod schelling;
pub mod sugarscape;
pub mod wolf_sheep;

use teem_sim::{Result, World};

use super::lab::advance;
use super::{Estimate, Finding};

fn metric(world: &World, name: &str) -> Result<f64> {
    Ok(world.metrics()?.get(name).unwrap_or(f64::NAN))
}

/// Some metrics at the start, and after each of so many stretches.
fn course<const N: usize>(
    world: &mut World,
    names: [&str; N],
    stretches: u64,
    ticks: u64,
) -> Result<Vec<[f64; N]>> {
    let sample = |stretch: u64| {
        advance(world, ticks * stretch.min(1))?;
        let metrics = world.metrics()?;
        Ok(names.map(|name| metrics.get(name).unwrap_or(f64::NAN)))
    };
    (0..=stretches).map(sample).collect()
}

/// The mean over trials of one metric of their courses, at each tick of those.
fn mean_course<const N: usize>(
    courses: &[Vec<[f64; N]>],
    nth: usize,
    ticks: u64,
) -> Vec<(f64, Estimate)> {
    let at = |step: usize| {
        (
            (step as u64 * ticks) as f64,
            Estimate::mean(courses.iter().map(|course| course[step][nth])),
        )
    };
    (0..courses[0].len()).map(at).collect()
}

/// Ours must lie within three standard errors of the difference from a mean of so many trials.
fn against_mean(what: &str, ours: Estimate, [mean, sd]: [f64; 2], trials: f64) -> Finding {
    let margin = 3.0 * sd * (1.0 / trials + 1.0 / ours.trials as f64).sqrt();
    Finding::new(what, format!("{mean} (sd {sd})"), ours, mean - margin..=mean + margin)
}
