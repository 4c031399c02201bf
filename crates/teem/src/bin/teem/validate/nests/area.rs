//! Nest area: a colony digs in proportion to its number, and then stops.

use teem_sim::Result;

use super::{Cohort, OLD, RAJENDRAN};
use crate::validate::lab::{Lab, Trial};
use crate::validate::plot::{Plot, Series};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "nest-area",
    title: "Nest area",
    source: RAJENDRAN,
    calibrated: true,
    seeds: 6,
    run,
};

const ANTS: [u32; 4] = [10, 20, 40, 60];
const LOOKS: usize = 8;
const TICKS_A_LOOK: u64 = 1500;

/// The area at each look.
type Growth = Vec<f64>;

fn run(lab: &Lab) -> Result<Outcome> {
    let trials = lab.trials(|trial| {
        let young = ANTS.iter().map(|&ants| growth(trial, ants, &[]));
        Ok((young.collect::<Result<Vec<_>>>()?, growth(trial, ANTS[1], &[OLD])?))
    })?;
    let last = |growth: &Growth| growth[LOOKS - 1];
    let fit = Estimate::mean(trials.iter().map(|(young, _)| {
        determination(&ANTS.map(f64::from), &young.iter().map(last).collect::<Vec<_>>())
    }));
    let late = Estimate::mean(trials.iter().map(|(young, _)| {
        let total = |look: usize| young.iter().map(|growth| growth[look]).sum::<f64>();
        1.0 - total(LOOKS * 3 / 4 - 1) / total(LOOKS - 1)
    }));
    let aged = Estimate::mean(trials.iter().map(|(young, old)| last(old) / last(&young[1])));
    let findings = vec![
        Finding::new("R² of area on population", "in proportion", fit, 0.9..=f64::INFINITY),
        Finding::new(
            "share dug in the last quarter of the time",
            "it levels off",
            late,
            f64::NEG_INFINITY..=0.05,
        ),
        Finding::new("area of old ants over that of young ones", "0.58", aged, 0.48..=0.68),
    ];
    let series = ANTS.iter().enumerate().rev().map(|(size, ants)| {
        let at = |look: usize| Estimate::mean(trials.iter().map(|(young, _)| young[size][look]));
        let points = (0..LOOKS).map(|look| (((look as u64 + 1) * TICKS_A_LOOK) as f64, at(look)));
        Series::new(format!("{ants} ants"), points)
    });
    Ok(Outcome { findings, plot: Plot { x: "tick", y: "area (cells)", series: series.collect() } })
}

fn growth(trial: &Trial<'_>, ants: u32, changes: &[&str]) -> Result<Growth> {
    let mut cohort = Cohort::new(trial, ants, changes)?;
    (0..LOOKS).map(|_| Ok(cohort.nest_after(TICKS_A_LOOK)?.area())).collect()
}

/// R² of the straight line that fits best.
fn determination(x: &[f64], y: &[f64]) -> f64 {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let covariance = |a: &[f64], b: &[f64]| -> f64 {
        a.iter().zip(b).map(|(p, q)| (p - mean(a)) * (q - mean(b))).sum()
    };
    covariance(x, y).powi(2) / (covariance(x, x) * covariance(y, y))
}

#[test]
fn a_line_is_fully_determined_and_a_zigzag_is_not() {
    assert_eq!(determination(&[1.0, 2.0, 3.0], &[5.0, 7.0, 9.0]), 1.0);
    assert_eq!(determination(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]), 0.25);
}
