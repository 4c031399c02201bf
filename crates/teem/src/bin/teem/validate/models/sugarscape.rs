//! `sugarscape`, against the quartiles of wealth that Downey gives for 250 agents with lifespans.

use teem_sim::{Result, Scene};

use crate::validate::lab::{Lab, advance};
use crate::validate::{Estimate, Experiment, Finding, Outcome};

use crate::validate::plot::{Plot, Series};

pub const EXPERIMENT: Experiment = Experiment {
    name: "sugarscape",
    title: "Wealth on the Sugarscape",
    source: "Downey, Think Complexity, 2018",
    calibrated: false,
    seeds: 20,
    run,
};

/// A percentile, and the wealth there. He gives each as "about" this, so ours may be from 3/4 to 4/3 of it.
const REFERENCE: [(usize, f64); 3] = [(25, 10.0), (50, 20.0), (75, 40.0)];

fn run(lab: &Lab) -> Result<Outcome> {
    let scene = Scene::open("sugarscape")?;
    let all = lab.trials(|trial| {
        let mut world = trial.world(&scene, &[])?;
        advance(&mut world, 500)?;
        let wealth = world.state_columns()?.into_iter().find(|column| column.name == "wealth");
        let mut wealth = wealth.map_or(Vec::new(), |column| column.values);
        wealth.sort_by(f64::total_cmp);
        Ok(wealth)
    })?;
    let at = |percentile: usize| {
        Estimate::mean(
            all.iter().filter_map(|wealth| wealth.get(wealth.len() * percentile / 100).copied()),
        )
    };
    let finding = |(percentile, wealth): (usize, f64)| {
        Finding::new(
            format!("wealth at the {percentile}th percentile"),
            format!("about {wealth}"),
            at(percentile),
            wealth * 0.75..=wealth * 4.0 / 3.0,
        )
    };
    let poor = Estimate::mean(all.iter().map(|wealth| {
        let mean = wealth.iter().sum::<f64>() / wealth.len() as f64;
        wealth.partition_point(|&own| own < mean) as f64 / wealth.len() as f64
    }));
    let skew =
        Finding::new("share with less than the mean", "skewed to the right", poor, 0.55..=1.0);
    let ours = Series::new(
        "teem",
        (5..100).step_by(10).map(|percentile| (percentile as f64, at(percentile))),
    );
    let series = vec![
        ours,
        Series::exact("Downey", REFERENCE.map(|(percentile, wealth)| (percentile as f64, wealth))),
    ];
    Ok(Outcome {
        findings: REFERENCE.map(finding).into_iter().chain([skew]).collect(),
        plot: Plot { x: "percentile", y: "wealth", series },
    })
}
