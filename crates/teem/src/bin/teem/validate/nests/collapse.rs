//! Collapse: ants dig again what they have lost, even old ones that would not have dug it.

use teem_sim::{Cpu, Result, Scene, Stroke, World};

use super::{Cohort, OLD, RAJENDRAN};
use crate::validate::lab::{Lab, Trial};
use crate::validate::plot::{Plot, Series};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "collapse",
    title: "Collapse",
    source: RAJENDRAN,
    calibrated: true,
    seeds: 8,
    run,
};

const ANTS: u32 = 30;
const FOUNDING: u64 = 9000;
/// In the study, a collapse took 25 to 30% of the nest.
const LOST: f64 = 0.275;
const LOOKS: usize = 8;
const TICKS_A_LOOK: u64 = 1250;

fn run(lab: &Lab) -> Result<Outcome> {
    let trials = lab.trials(recovery)?;
    let at = |look: usize| Estimate::mean(trials.iter().map(|shares| shares[look]));
    let findings =
        vec![Finding::new("lost area that is dug again, %", "93 ± 3", at(LOOKS), 85.0..=105.0)];
    let points = (0..=LOOKS).map(|look| ((look as u64 * TICKS_A_LOOK) as f64, at(look)));
    let end = (LOOKS as u64 * TICKS_A_LOOK) as f64;
    let series = vec![
        Series::new("teem", points),
        Series::exact("published, in the end", [(0.0, 93.0), (end, 93.0)]),
    ];
    let plot = Plot { x: "ticks since the collapse", y: "dug again (%)", series };
    Ok(Outcome { findings, plot })
}

/// Young ants dig a nest and turn old. Then its lowest part is filled.
fn recovery(trial: &Trial<'_>) -> Result<Vec<f64>> {
    let mut cohort = Cohort::new(trial, ANTS, &[])?;
    let mut cells = Vec::from_iter(cohort.nest_after(FOUNDING)?.0);
    let aged = Scene::from_save(cohort.world.to_save()?)?.with(&[OLD])?;
    cohort.world = World::new(&aged, &Cpu::with_threads(1)?)?;

    cells.sort_by_key(|&[x, y]| (y, x));
    let (kept, lost) = cells.split_at(((1.0 - LOST) * cells.len() as f64) as usize);
    lost.iter().try_for_each(|&cell| cohort.world.paint(&Stroke::dab("sand", cell, 1)))?;
    let look = |look| {
        let area = cohort.nest_after(if look == 0 { 0 } else { TICKS_A_LOOK })?.area();
        Ok(100.0 * (area - kept.len() as f64) / lost.len() as f64)
    };
    (0..=LOOKS).map(look).collect()
}
