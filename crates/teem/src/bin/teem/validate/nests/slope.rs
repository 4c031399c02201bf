//! Tunnel slope: young ants dig slanting tunnels, and old ones steep ones.

use teem_sim::Result;

use super::{Cohort, OLD, RAJENDRAN};
use crate::validate::lab::{Lab, Trial};
use crate::validate::plot::{Plot, Series};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "tunnel-slope",
    title: "Tunnel slope",
    source: RAJENDRAN,
    calibrated: true,
    seeds: 12,
    run,
};

const ANTS: u32 = 20;
const TICKS: u64 = 6000;
/// A chamber's floor and roof would be measured as level tunnels.
const TUNNELS: &str = "species.ant.dig.chamber=0";

fn run(lab: &Lab) -> Result<Outcome> {
    let trials =
        lab.trials(|trial| Ok([slope(trial, &[TUNNELS])?, slope(trial, &[TUNNELS, OLD])?]))?;
    let [young, old] = [0, 1].map(|age| Estimate::mean(trials.iter().map(|slopes| slopes[age])));
    let steeper = Estimate::mean(trials.iter().map(|[young, old]| old - young));
    let findings = vec![
        Finding::new("young ants, degrees", "30 to 60", young, 30.0..=60.0),
        Finding::new("old ants, degrees", "70 to 90", old, 70.0..=90.0),
        Finding::new("old less young, degrees", "steeper", steeper, 10.0..=f64::INFINITY),
    ];
    let series = vec![
        Series::new("teem", [(0.0, young), (1.0, old)]),
        Series::exact("middle of the published range", [(0.0, 45.0), (1.0, 80.0)]),
    ];
    let plot = Plot { x: "age (share of old_age)", y: "median slope (degrees)", series };
    Ok(Outcome { findings, plot })
}

fn slope(trial: &Trial<'_>, changes: &[&str]) -> Result<f64> {
    Ok(Cohort::new(trial, ANTS, changes)?.nest_after(TICKS)?.slope())
}
