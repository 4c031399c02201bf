//! `teem validate`: published experiments, run again on teem's creatures.

mod bridge;
mod estimate;
mod lab;
mod models;
mod nests;
mod networks;
mod order;
mod plot;
mod report;
mod shapes;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use teem_scene::files::PendingFile;
use teem_scene::unknown_name;
use teem_sim::{Error, Result};

use crate::{console, interrupt};
use estimate::Estimate;
use lab::Lab;
use plot::Plot;

const EXPERIMENTS: &[&Experiment] = &[
    &bridge::EXPERIMENT,
    &nests::area::EXPERIMENT,
    &nests::collapse::EXPERIMENT,
    &nests::slope::EXPERIMENT,
    &nests::budding::EXPERIMENT,
    &nests::lifetime::EXPERIMENT,
    &order::EXPERIMENT,
    &shapes::EXPERIMENT,
    &networks::EXPERIMENT,
    &models::wolf_sheep::EXPERIMENT,
    &models::schelling::EXPERIMENT,
    &models::boids::EXPERIMENT,
    &models::forest_fire::EXPERIMENT,
    &models::life::EXPERIMENT,
    &models::epidemic::EXPERIMENT,
    &models::sugarscape::EXPERIMENT,
];

pub struct Experiment {
    name: &'static str,
    title: &'static str,
    source: &'static str,
    /// Whether a rule or a setting was chosen to give this result, which otherwise emerges.
    calibrated: bool,
    /// How many seeds it runs for each condition, unless told otherwise.
    seeds: u64,
    run: fn(&Lab) -> Result<Outcome>,
}

pub struct Outcome {
    findings: Vec<Finding>,
    plot: Plot,
}

/// One figure of ours, beside the published one.
pub struct Finding {
    what: String,
    published: String,
    ours: Estimate,
    /// Where ours must lie. An end may be infinite.
    target: RangeInclusive<f64>,
}

impl Finding {
    fn new(
        what: impl Into<String>,
        published: impl Into<String>,
        ours: Estimate,
        target: RangeInclusive<f64>,
    ) -> Self {
        Self { what: what.into(), published: published.into(), ours, target }
    }

    fn holds(&self) -> bool {
        self.target.contains(&self.ours.value)
    }
}

#[derive(Args)]
pub struct Options {
    /// The experiments to run [default: all]
    #[arg(value_name = "EXPERIMENT")]
    names: Vec<String>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    seed: u32,
    /// Seeds for each condition [default: the experiment's own number]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(2..=100_000))]
    seeds: Option<u64>,
    /// Override a key of every scene that is run, to see how much a result rests on it; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Write a plot of each experiment, NAME.svg, into a folder
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// Print a JSON list in place of the tables
    #[arg(long)]
    json: bool,
}

pub fn main(options: &Options) -> Result<()> {
    let chosen = match options.names.is_empty() {
        true => EXPERIMENTS.to_vec(),
        false => options.names.iter().map(|name| named(name)).collect::<Result<_>>()?,
    };
    // Listening first means that a signal never leaves a temporary file behind.
    interrupt::listen();
    let open = |experiment: &&Experiment| {
        options.plots.as_ref().map(|folder| plot_file(folder, experiment.name)).transpose()
    };
    let files = chosen.iter().map(open).collect::<Result<Vec<_>>>()?;
    if !options.set.is_empty() {
        console::warn("with --set, these are not the standard experiments");
    }

    let (mut objects, mut verdicts) = (Vec::new(), Vec::new());
    // What was found before a failure or a signal is still worth printing.
    let ran = chosen.into_iter().zip(files).try_for_each(|(experiment, file)| {
        let first = u64::from(options.seed);
        let seeds = first..first + options.seeds.unwrap_or(experiment.seeds);
        let outcome = (experiment.run)(&Lab::new(experiment.name, seeds, &options.set))?;
        if let Some(file) = file {
            file.finish(outcome.plot.to_svg(experiment.title)?.as_bytes())?;
        }
        verdicts.extend(outcome.findings.iter().map(Finding::holds));
        match options.json {
            true => objects.push(report::object(experiment, &outcome)),
            false => console::print(report::table(experiment, &outcome))?,
        }
        Ok(())
    });
    if verdicts.is_empty() {
        return ran;
    }
    let held = verdicts.iter().filter(|&&holds| holds).count();
    console::print(match options.json {
        true => format!("{:#}", serde_json::Value::from(objects)),
        false => format!("{held} of {} figures meet their targets.", verdicts.len()),
    })?;
    ran.and_then(|()| match verdicts.len() - held {
        0 => Ok(()),
        missed => Err(Error::failure(format!("{missed} of {} figures missed", verdicts.len()))),
    })
}

fn named(name: &str) -> Result<&'static Experiment> {
    let found = EXPERIMENTS.iter().find(|own| own.name.eq_ignore_ascii_case(name));
    let names = EXPERIMENTS.iter().map(|own| own.name);
    found.copied().ok_or_else(|| Error::bad_input(unknown_name("experiment", name, names)))
}

fn plot_file(folder: &Path, name: &str) -> Result<PendingFile> {
    std::fs::create_dir_all(folder)
        .map_err(|e| Error::bad_input(format!("cannot make {}: {e}", folder.display())))?;
    PendingFile::create(&folder.join(format!("{name}.svg")))
}
