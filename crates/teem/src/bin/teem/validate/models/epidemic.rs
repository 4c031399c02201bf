//! `epidemic`, against the final size of a well-mixed SIR model.

use teem_sim::{Result, Scene};

use super::metric;
use crate::validate::lab::{Lab, advance};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

use crate::validate::plot::{Plot, Series};

pub const EXPERIMENT: Experiment = Experiment {
    name: "epidemic",
    title: "The final size of an epidemic",
    source: "Kermack and McKendrick 1927",
    calibrated: false,
    seeds: 20,
    run,
};

/// A short illness ends sooner, and leaves the final size as it is.
const SETTINGS: [&str; 3] =
    ["species.person.count = 20000", "params.seeded = 0.002", "params.illness = 4"];
const TOLERANCE: f64 = 0.015;

/// The root of z = 1 − exp(−R₀z) that is not 0.
fn final_size(r0: f64) -> f64 {
    (0..200).fold(1.0, |share: f64, _| 1.0 - (-r0 * share).exp())
}

fn run(lab: &Lab) -> Result<Outcome> {
    let (scene, mut findings, mut points) =
        (Scene::open_with("epidemic", &SETTINGS)?, Vec::new(), Vec::new());
    for r0 in [1.5, 2.0, 2.5, 4.0] {
        let shares = lab.trials(|trial| {
            let mut world = trial.world(&scene, &[&format!("params.r0 = {r0}")])?;
            while !world.has_stopped() {
                advance(&mut world, 50)?;
            }
            Ok(metric(&world, "recovered")? / metric(&world, "agents")?)
        })?;
        let (share, size) = (Estimate::mean(shares), final_size(r0));
        findings.push(Finding::new(
            format!("share ever infected at R₀ {r0}"),
            format!("{size:.3}"),
            share,
            size - TOLERANCE..=size + TOLERANCE,
        ));
        points.push((r0, share));
    }
    let theory = points.iter().map(|&(r0, _)| (r0, final_size(r0))).collect::<Vec<_>>();
    let series = vec![Series::new("teem", points), Series::exact("z = 1 − exp(−R₀z)", theory)];
    Ok(Outcome { findings, plot: Plot { x: "R₀", y: "share ever infected", series } })
}
