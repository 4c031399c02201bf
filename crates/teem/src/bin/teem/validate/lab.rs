//! Running an experiment's trials, one for each seed, on all cores.

use std::ops::Range;

use indicatif::ProgressBar;
use rayon::prelude::*;
use teem_sim::{Cpu, Result, Scene, World};

use crate::{console, interrupt};

pub struct Lab {
    seeds: Range<u64>,
    overrides: Vec<String>,
    bar: ProgressBar,
}

/// One run of one condition.
pub struct Trial<'a> {
    pub seed: u64,
    overrides: &'a [String],
}

impl Lab {
    pub fn new(name: &str, seeds: Range<u64>, overrides: &[String]) -> Self {
        Self { seeds, overrides: overrides.into(), bar: console::counter(name, "trials") }
    }

    /// What `measure` makes of each seed, in order of seed.
    pub fn trials<T: Send>(
        &self,
        measure: impl Fn(&Trial<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let run = |seed| {
            interrupt::check()?;
            measure(&Trial { seed, overrides: &self.overrides }).inspect(|_| self.bar.inc(1))
        };
        self.seeds.clone().into_par_iter().map(run).collect()
    }
}

impl Trial<'_> {
    /// A world of this scene with these keys changed, on the trial's seed.
    pub fn world(&self, scene: &Scene, changes: &[&str]) -> Result<World> {
        let seed = format!("seed={}", self.seed);
        let users = self.overrides.iter().map(String::as_str);
        let all: Vec<_> = changes.iter().copied().chain(users).chain([seed.as_str()]).collect();
        // The trials already fill the cores.
        World::new(&scene.with(&all)?, &Cpu::with_threads(1)?)
    }
}

/// Runs a trial's world, unless a signal has asked to stop.
pub fn advance(world: &mut World, ticks: u64) -> Result<()> {
    interrupt::check().and_then(|()| world.run(ticks))
}
