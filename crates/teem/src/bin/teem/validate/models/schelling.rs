//! `schelling`, against the same steps in NumPy.

use teem_sim::{Result, Scene};

use super::{against_mean, course, mean_course};
use crate::validate::lab::Lab;
use crate::validate::plot::{Plot, Series};
use crate::validate::{Experiment, Outcome};

pub const EXPERIMENT: Experiment = Experiment {
    name: "schelling",
    title: "Segregation",
    source: "30 seeds of a NumPy program",
    calibrated: false,
    seeds: 30,
    run,
};

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open("schelling")?;
    let mut courses =
        lab.trials(|trial| course(&mut trial.world(&scene, &[])?, ["alike"], 10, 2))?;
    courses.iter_mut().flatten().for_each(|[share]| *share *= 100.0);
    let points = mean_course(&courses, 0, 2);
    let findings =
        vec![against_mean("% of neighbours alike at tick 20", points[10].1, [82.2, 0.9], 30.0)];
    Ok(Outcome {
        findings,
        plot: Plot {
            x: "tick",
            y: "% of neighbours alike",
            series: vec![Series::new("teem", points)],
        },
    })
}
