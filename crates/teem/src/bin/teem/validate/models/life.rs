//! `life`, cell for cell against the rule itself.

use teem_sim::{Result, Scene};

use super::mean_course;
use crate::validate::lab::{Lab, Trial, advance};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

use crate::validate::plot::{Plot, Series};

pub const EXPERIMENT: Experiment = Experiment {
    name: "life",
    title: "Conway's Life",
    source: "Gardner 1970",
    calibrated: false,
    seeds: 4,
    run,
};

const STRETCHES: usize = 20;
const TICKS: u64 = 10;

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open("life")?;
    let courses = lab.trials(|trial| compared(trial, &scene))?;
    let wrong =
        Estimate::mean(courses.iter().map(|course| course.iter().map(|[wrong, _]| wrong).sum()));
    let findings =
        vec![Finding::new("cells that differ, over 200 generations", "0", wrong, 0.0..=0.0)];
    let series = vec![Series::new("teem", mean_course(&courses, 1, TICKS))];
    Ok(Outcome { findings, plot: Plot { x: "generation", y: "living cells", series } })
}

/// Every so often: the cells that differ, and those that live.
fn compared(trial: &Trial<'_>, scene: &Scene) -> Result<Vec<[f64; 2]>> {
    let mut world = trial.world(scene, &[])?;
    let (mut expected, size) =
        (world.variable("alive")?, world.scene().size().map(|side| side as usize));
    let sample = |_| {
        let ours = world.variable("alive")?;
        let wrong = ours.iter().zip(&expected).filter(|(own, other)| own != other).count();
        (0..TICKS).for_each(|_| expected = generation(&expected, size));
        advance(&mut world, TICKS).map(|()| [wrong as f64, ours.iter().sum()])
    };
    (0..=STRETCHES).map(sample).collect()
}

fn generation(cells: &[f64], [width, height]: [usize; 2]) -> Vec<f64> {
    let next = |own: usize| {
        let at = |nth: usize| {
            cells[(own / width + height + nth / 3 - 1) % height * width
                + (own % width + width + nth % 3 - 1) % width]
        };
        let with_itself: f64 = (0..9).map(at).sum();
        f64::from(with_itself == 3.0 || with_itself - cells[own] == 3.0)
    };
    (0..cells.len()).map(next).collect()
}
