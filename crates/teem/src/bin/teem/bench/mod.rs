//! `teem bench`: the shipped rules on the shipped backends, timed.

mod limit;
mod measure;
mod memory;
mod report;
mod scaling;
mod workloads;

use clap::Args;
use teem_sim::{Cpu, Error, Result};

use crate::engines::Engines;
use crate::options::{Backend, Hardware};
use crate::{console, interrupt};
use measure::{Measurement, measure};
use workloads::{LARGEST, Target, WORKLOADS, Workload};

#[derive(Args)]
pub struct Options {
    /// Workloads to run [default: those sized for a CPU, and with `--backend gpu` on hardware the large ones]
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<String>,
    /// Run on this backend only [default: the CPU, and each workload's baseline]
    #[arg(long, value_name = "B", value_enum, ignore_case = true)]
    backend: Option<Backend>,
    /// Threads of the CPU backend [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Also time each pass of a tick
    #[arg(long)]
    passes: bool,
    /// Time nothing, and only print each hash after the warm-up
    #[arg(long, conflicts_with_all = ["passes", "json"])]
    hashes: bool,
    /// Time the CPU backend on one thread and on all, and print the gain
    #[arg(long, conflicts_with_all = ["backend", "hashes", "json"])]
    scaling: bool,
    /// Print the results as a JSON list
    #[arg(long)]
    json: bool,
    /// Changes every workload. It is how the tests shrink them, and is not promised to stay.
    #[arg(long, value_name = "KEY=VALUE", hide = true)]
    set: Vec<String>,
}

pub fn main(options: &Options) -> Result<()> {
    let hardware =
        Hardware { backend: options.backend.unwrap_or_default(), threads: options.threads };
    let cpu = hardware.cpu()?;
    let mut engines = Engines::new(cpu.clone());
    let workloads = chosen(options, &mut engines)?;
    if !options.set.is_empty() {
        console::warn("with --set these are not the standard workloads");
    }
    interrupt::listen();
    if options.scaling {
        return scaling::report(&workloads, options);
    }
    if options.hashes {
        return workloads.iter().try_for_each(|workload| {
            let ticks = measure::warm_up_of(workload);
            let mut world =
                engines.start(&workload.scene(&options.set)?, hardware.backend, ticks)?;
            world.run(ticks)?;
            interrupt::check()?;
            console::print(format!(
                "{} {} {}",
                workload.name,
                world.backend(),
                console::hash_in_hex(world.hash()?)
            ))
        });
    }
    let mut results = Vec::new();
    // What was measured before a failure is still worth printing.
    let outcome = plan(&workloads, options.backend)?.into_iter().try_for_each(|(workload, on)| {
        let scene = workload.scene(&options.set)?;
        let is_on_one =
            matches!(workload.target, Target::TimesMesa(_)) && options.threads.is_none();
        // A GPU tailors its shader to the first world of a shape alone, so each workload opens its own.
        let cpu = if is_on_one { Cpu::with_threads(1)? } else { cpu.clone() };
        results.push(measure(workload, &scene, &mut Engines::new(cpu), on, options)?);
        Ok(())
    });
    if !results.is_empty() {
        let json = || report::to_json(&results).to_string();
        console::print(if options.json { json() } else { report::to_text(&results) })?;
    }
    outcome.and_then(|()| check_hashes(&results))
}

fn chosen(options: &Options, engines: &mut Engines) -> Result<Vec<&'static Workload>> {
    if !options.workloads.is_empty() {
        return options.workloads.iter().map(|name| Workload::named(name)).collect();
    }
    let large_too = options.backend == Some(Backend::Gpu) && engines.gpu()?.is_hardware();
    let usual =
        WORKLOADS.iter().take_while(|workload| !matches!(workload.target, Target::Tenfold(_)));
    Ok(usual
        .chain(
            WORKLOADS.iter().filter(|workload| {
                large_too && workload.target.is_large() && workload.name != LARGEST
            }),
        )
        .collect())
}

/// What to run on what, once each.
fn plan(
    workloads: &[&'static Workload],
    backend: Option<Backend>,
) -> Result<Vec<(&'static Workload, Backend)>> {
    let mut runs: Vec<(&Workload, Backend)> = Vec::new();
    for &workload in workloads {
        let baseline = match (backend, workload.target.other()) {
            (None, Some(other)) => Some((Workload::named(other)?, Backend::Cpu)),
            (None, None) if matches!(workload.target, Target::TimesPlain(_)) => {
                Some((workload, Backend::Plain))
            }
            (None, None) if let Target::Loading(other) = workload.target => {
                Some((Workload::named(other)?, Backend::Plain))
            }
            _ => None,
        };
        let mut pair = [Some((workload, backend.unwrap_or(Backend::Cpu))), baseline];
        // Memory that a larger world has freed might count towards a smaller one's.
        if matches!(workload.target, Target::Tenfold(_)) {
            pair.reverse();
        }
        for run in pair.into_iter().flatten() {
            if !runs.iter().any(|planned| (planned.0.name, planned.1) == (run.0.name, run.1)) {
                runs.push(run);
            }
        }
    }
    Ok(runs)
}

/// A ratio means nothing unless both sides computed the same thing.
fn check_hashes(results: &[Measurement]) -> Result<()> {
    let mut pairs = results.iter().flat_map(|a| results.iter().map(move |b| (a, b)));
    match pairs.find(|(a, b)| a.workload.name == b.workload.name && a.hash != b.hash) {
        Some((a, b)) => Err(Error::failure(format!(
            "{}: the hashes of {} and {} differ, which is a bug in teem",
            a.workload.name, a.backend, b.backend
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(workload: &str, backend: &'static str, hash: u64) -> Measurement {
        Measurement {
            workload: Workload::named(workload).unwrap(),
            backend,
            adapter: None,
            repeats: vec![1.0],
            hash,
            peak_bytes: None,
            passes: Vec::new(),
            copy: 0.5,
        }
    }

    #[test]
    fn only_two_hashes_of_one_workload_must_agree() {
        let mut results = vec![result("sand", "cpu", 1), result("ants", "cpu", 2)];
        assert_eq!(check_hashes(&results), Ok(()));
        results.push(result("ants", "plain", 3));
        let error = check_hashes(&results).unwrap_err();
        assert!(error.to_string().starts_with("ants: the hashes of cpu and plain differ"));
        assert!(!error.is_bad_input());
    }
}
