//! Scent lifetime: the longer the dig scent lasts, the wider the hollows.

use teem_sim::Result;

use super::Cohort;
use crate::validate::lab::{Lab, Trial};
use crate::validate::plot::{Plot, Series};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "scent-lifetime",
    title: "Scent lifetime",
    source: "by analogy with Khuong et al. 2016",
    calibrated: true,
    seeds: 8,
    run,
};

const ANTS: u32 = 40;
const TICKS: u64 = 5000;
/// In ticks: one over the field's `fade`.
const LIFETIMES: [f64; 4] = [3.0, 20.0, 150.0, 1000.0];

fn run(lab: &Lab) -> Result<Outcome> {
    let trials = lab.trials(|trial| {
        LIFETIMES.iter().map(|&lifetime| width(trial, lifetime)).collect::<Result<Vec<_>>>()
    })?;
    let last = LIFETIMES.len() - 1;
    let findings = vec![Finding::new(
        format!("width at {} ticks over that at {}", LIFETIMES[0], LIFETIMES[last]),
        "a shorter life, tighter tunnels",
        Estimate::mean(trials.iter().map(|widths| widths[0] / widths[last])),
        f64::NEG_INFINITY..=0.9,
    )];
    let at = |index: usize| Estimate::mean(trials.iter().map(|widths| widths[index]));
    let points = LIFETIMES.iter().enumerate().map(|(index, ticks)| (ticks.log10(), at(index)));
    let series = vec![Series::new("teem", points)];
    let plot =
        Plot { x: "log₁₀ of the scent's lifetime in ticks", y: "mean width (cells)", series };
    Ok(Outcome { findings, plot })
}

fn width(trial: &Trial<'_>, lifetime: f64) -> Result<f64> {
    let fade = format!("fields.dig.fade={}", 1.0 / lifetime);
    Ok(Cohort::new(trial, ANTS, &[&fade])?.nest_after(TICKS)?.width())
}
