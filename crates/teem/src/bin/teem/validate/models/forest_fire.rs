//! `forest-fire`, against the threshold of site percolation on a square lattice.

use teem_sim::{Result, Scene};

use super::metric;
use crate::validate::lab::{Lab, advance};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

use crate::validate::plot::{Plot, Series};

pub const EXPERIMENT: Experiment = Experiment {
    name: "forest-fire",
    title: "Percolation of a fire",
    source: "Newman and Ziff 2000",
    calibrated: false,
    seeds: 40,
    run,
};

/// The share of trees, what is known of crossing there, and where our share of crossings must lie.
const DENSITIES: [(f64, &str, [f64; 2]); 3] = [
    (0.57, "almost never", [0.0, 0.1]),
    (0.5927, "about 0.5", [0.3, 0.7]),
    (0.62, "almost always", [0.9, 1.0]),
];

fn run(lab: &Lab) -> Result<Outcome> {
    let (scene, mut findings, mut points) = (Scene::open("forest-fire")?, Vec::new(), Vec::new());
    for (density, published, [least, most]) in DENSITIES {
        let crossings = lab.trials(|trial| {
            let mut world = trial.world(&scene, &[&format!("params.density = {density}")])?;
            while !world.has_stopped() && metric(&world, "crossed")? == 0.0 {
                advance(&mut world, 50)?;
            }
            Ok(metric(&world, "crossed")? == 1.0)
        })?;
        let share = Estimate::share(crossings);
        findings.push(Finding::new(
            format!("fires that cross at density {density}"),
            published,
            share,
            least..=most,
        ));
        points.push((density, share));
    }
    Ok(Outcome {
        findings,
        plot: Plot {
            x: "density of trees",
            y: "share of fires that cross",
            series: vec![Series::new("teem", points)],
        },
    })
}
