//! Starting every combination once before any run, so that all shards get the same columns.

use std::collections::BTreeMap;

use teem_sim::backend::host_bytes;
use xxhash_rust::xxh3::Xxh3;

use crate::length::STOPPED;
use crate::{Plan, Workers};
use teem_sim::{Cpu, Error, Result, World};

pub struct Preflight {
    /// The metrics of all combinations, in the order in which they first appear.
    pub metrics: Vec<String>,
    /// The tick at which runs start, and the seed of the first.
    pub start: u64,
    pub seed: u64,
    /// Of the scenes of all combinations.
    pub digest: u64,
    /// No larger than the memory allows.
    pub workers: Workers,
    /// What does nothing in the scenes of all combinations.
    pub notices: Vec<String>,
}

impl Preflight {
    /// Refuses a plan of which no combination can start. Where some can, the others' runs fail.
    pub fn of(plan: &Plan, workers: Workers, go_on: &mut dyn FnMut() -> bool) -> Result<Self> {
        let all: Vec<_> = (0..plan.combinations()).collect();
        let scenes = gather(workers, &all, go_on, |run| {
            let scene = plan.scene_of(run)?;
            Ok((scene.digest(), host_bytes(scene.tables(), scene.headcount())))
        })?;
        let workers =
            workers.fitted_to(scenes.values().map(|(_, bytes)| *bytes).max().unwrap_or(0));
        let mut digest = Xxh3::new();
        scenes.values().for_each(|(own, _)| digest.update(&own.to_le_bytes()));

        let starts = gather(workers, &scenes.into_keys().collect::<Vec<_>>(), go_on, |run| {
            let world = World::new(&plan.scene_of(run)?, &Cpu::default())?;
            let mut names =
                world.metric_names_until(world.tick().saturating_add(plan.length.ticks))?;
            names.extend(world.scene().tables().program().can_stop.then(|| STOPPED.into()));
            Ok((world.tick(), world.scene().seed(), names, world.notices().to_vec()))
        })?;
        let mut notices = starts.values().next().map_or(Vec::new(), |(.., first)| first.clone());
        notices.retain(|notice| starts.values().all(|(.., own)| own.contains(notice)));
        let mut preflight = Self {
            notices,
            metrics: Vec::new(),
            start: 0,
            seed: 0,
            digest: digest.digest(),
            workers,
        };
        for (start, seed, names, _) in starts.into_values() {
            (preflight.start, preflight.seed) = (start, seed);
            for name in names {
                if !preflight.metrics.contains(&name) {
                    preflight.metrics.push(name);
                }
            }
        }
        Ok(preflight)
    }
}

/// What `check` gives for each run where it succeeds, or the first error if it never does.
fn gather<T: Send>(
    workers: Workers,
    runs: &[u64],
    go_on: &mut dyn FnMut() -> bool,
    check: impl Fn(u64) -> Result<T> + Sync,
) -> Result<BTreeMap<u64, T>> {
    let (mut found, mut refusal, mut going) = (BTreeMap::new(), None, true);
    let report = |outcome| {
        match outcome {
            Some((run, Ok(seen))) => drop(found.insert(run, seen)),
            Some((run, Err(error))) if run == runs[0] => refusal = Some(error),
            _ => {}
        }
        going = going && go_on();
        going
    };
    workers.work(runs, |run, _| check(run), report)?;
    match refusal.filter(|_| found.is_empty()) {
        _ if !going => Err(Error::failure("interrupted before the first run")),
        Some(error) => Err(error),
        None => Ok(found),
    }
}
