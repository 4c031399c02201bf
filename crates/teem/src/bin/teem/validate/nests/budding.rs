//! From a chamber to tunnels: a round cavity grows, and then buds.

use teem_sim::Result;

use super::Cohort;
use super::hollow::circumference;
use crate::validate::lab::{Lab, Trial};
use crate::validate::plot::{Plot, Series};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "chamber-to-tunnels",
    title: "From a chamber to tunnels",
    source: "Toffin et al. 2009",
    calibrated: true,
    seeds: 8,
    run,
};

const SMALL: u32 = 10;
const LARGE: u32 = 60;
const TICKS: u64 = 20_000;
const TICKS_A_LOOK: u64 = 50;
/// The areas, in cells, at which the perimeter is read.
const AREAS: [f64; 6] = [60.0, 120.0, 180.0, 300.0, 450.0, 600.0];
/// A cavity has budded once its perimeter is this many times a circle's.
const BUDDED: f64 = 1.5;

const SIZE: [i32; 2] = [128, 120];
const SURFACE: i32 = 30;
const MIDDLE: [i32; 2] = [64, 66];

struct Digging {
    /// At each of `AREAS`, or NaN if it never got so far.
    raggedness: [f64; AREAS.len()],
    budded: bool,
}

fn run(lab: &Lab) -> Result<Outcome> {
    let trials = lab.trials(|trial| Ok([dig(trial, SMALL)?, dig(trial, LARGE)?]))?;
    let at = |index: usize, scale: f64| {
        Estimate::mean(trials.iter().map(|[_, large]| large.raggedness[index] * scale))
    };
    let against_circle =
        |index: usize| format!("perimeter over a circle's, at {} cells", AREAS[index]);
    let oftener =
        trials.iter().map(|[small, large]| f64::from(large.budded) - f64::from(small.budded));
    let last = AREAS.len() - 1;
    let findings = vec![
        Finding::new(against_circle(1), "round", at(1, 1.0), f64::NEG_INFINITY..=BUDDED),
        Finding::new(against_circle(last), "branched", at(last, 1.0), BUDDED..=f64::INFINITY),
        Finding::new(
            format!("share that bud with {LARGE} ants, less that with {SMALL}"),
            "more often in large groups",
            Estimate::mean(oftener),
            0.1..=f64::INFINITY,
        ),
    ];
    let points = (0..=last).map(|index| (AREAS[index], at(index, circumference(AREAS[index]))));
    let series = vec![
        Series::new(format!("{LARGE} ants"), points),
        Series::exact("a circle", AREAS.map(|area| (area, circumference(area)))),
    ];
    Ok(Outcome { findings, plot: Plot { x: "area (cells)", y: "perimeter (cells)", series } })
}

/// Sand under a lid, with a pipe from beside home to its middle, so that digging starts there.
fn letter([x, y]: [i32; 2]) -> char {
    let aside = (x - MIDDLE[0]).abs();
    match y - SURFACE {
        -3..0 if (8..14).contains(&(x - MIDDLE[0])) => 'h',
        ..0 => '.',
        _ if y < MIDDLE[1] && aside <= 1 => '.',
        0..2 => '#',
        _ if y < MIDDLE[1] && aside == 2 => '#',
        _ => 's',
    }
}

fn dig(trial: &Trial<'_>, ants: u32) -> Result<Digging> {
    let rows = (0..SIZE[1]).map(|y| (0..SIZE[0]).map(|x| letter([x, y])).collect::<String>());
    let map = format!("world.map='''\n{}'''", rows.collect::<Vec<_>>().join("\n"));
    let mut cohort = Cohort::new(trial, ants, &[&map])?;
    let mut raggedness = [f64::NAN; AREAS.len()];
    while cohort.world.tick() < TICKS && raggedness[AREAS.len() - 1].is_nan() {
        let cavity = cohort.nest_after(TICKS_A_LOOK)?;
        let due = raggedness.iter_mut().zip(AREAS);
        due.filter(|(read, area)| read.is_nan() && cavity.area() >= *area)
            .for_each(|(read, _)| *read = cavity.raggedness());
    }
    Ok(Digging { raggedness, budded: cohort.nest()?.raggedness() >= BUDDED })
}
