//! Parameter sweeps: a scene with every combination of some values, in one table.
//!
//! This crate is a part of `teem`, behind `teem sweep` and Python's `teem.sweep`, and has no stable
//! API of its own.
//!
//! A [`Plan`] numbers the runs. A [`Sweep`] measures each here or takes it from elsewhere, and adds
//! its rows to a table whose file also tells a later sweep what is left to do.
//!
//! ```
//! use teem_sim::{Cpu, Scene};
//! use teem_sweep::{Length, Plan, Shard, Sweep};
//!
//! let plan = Plan {
//!     scene: Scene::open("bugs")?,
//!     overrides: Vec::new(),
//!     axes: vec!["species.bug.count=2,8".parse()?],
//!     seeds: 3,
//!     length: Length::new(10, None)?,
//!     shard: Shard::default(),
//! };
//! let mut sweep = Sweep::open(plan, None, None, || true)?;
//! sweep.run_here(&Cpu::default(), |_| true)?;
//! let csv = sweep.finish()?;
//! assert_eq!(String::from_utf8_lossy(&csv).lines().count(), 1 + 6);
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod length;
mod manifest;
mod pace;
mod plan;
mod preflight;
mod table;
mod workers;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use teem_sim::{Engine, Error, Result, World};

pub use length::{Length, Sample};
pub use pace::{Pace, end_of};
pub use plan::{Axis, Plan, Shard};
use preflight::Preflight;
use table::Table;
use workers::Workers;

/// A plan, and the rows that it has so far.
pub struct Sweep {
    plan: Plan,
    workers: Workers,
    table: Table,
    notices: Vec<String>,
}

/// What happens while runs are under way.
pub enum Progress {
    /// Those of all runs so far. It comes several times a second.
    Ticks(u64),
    /// A run has ended, and its rows are in the table.
    Done,
    /// A run has failed, and has no rows. The others go on.
    Failed(Error),
}

impl Sweep {
    /// Checks the plan, and takes over the runs that `output` already holds. It gives up once
    /// `go_on` is false. Without `threads` it uses every core.
    pub fn open(
        plan: Plan,
        output: Option<&Path>,
        threads: Option<usize>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<Self> {
        plan.check()?;
        let preflight = Preflight::of(&plan, Workers::new(threads)?, &mut go_on)?;
        let mut table = Table::new(&plan, &preflight)?;
        if let Some(path) = output {
            table.attach(path, &plan, &manifest::of(&plan, &preflight))?;
        }
        Ok(Self { plan, workers: preflight.workers, table, notices: preflight.notices })
    }

    /// What it runs.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What does nothing in any of its runs, each with its file and line.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// How many runs its shard has.
    pub fn runs(&self) -> u64 {
        self.plan.runs().count() as u64
    }

    /// The numbers of the runs that the table lacks.
    pub fn pending(&self) -> impl Iterator<Item = u64> {
        self.plan.runs().filter(|&run| !self.table.has(run))
    }

    /// Whether the rows go to a pipe, a device or stdout, in the order in which their runs end.
    pub fn is_streamed(&self) -> bool {
        self.table.is_streamed()
    }

    /// The version of the rules that gave the table's rows, if it is not the present one. Such a
    /// table opens only if it lacks no run.
    pub fn other_rules(&self) -> Option<u64> {
        self.table.other_rules()
    }

    /// Does the pending runs side by side. Once `report` gives false, those under way are dropped.
    pub fn run_here(
        &mut self,
        engine: &(dyn Engine + Sync),
        mut report: impl FnMut(Progress) -> bool,
    ) -> Result<()> {
        let pending: Vec<_> = self.pending().collect();
        let (plan, ticks, mut written) = (&self.plan, AtomicU64::new(0), Ok(()));
        let measure = |run, go_on: &dyn Fn() -> bool| {
            plan.length.measure(&mut World::new(&plan.scene_of(run)?, engine)?, |more| {
                ticks.fetch_add(more, Ordering::Relaxed);
                go_on()
            })
        };
        self.workers.work(&pending, measure, |outcome| match outcome {
            _ if written.is_err() => false,
            Some((run, Ok(Some(samples)))) => {
                written = self.table.add(plan, run, &samples);
                written.is_ok() && report(Progress::Done)
            }
            Some((run, Err(cause))) => report(Progress::Failed(plan.error_in(run, cause))),
            Some((_, Ok(None))) | None => report(Progress::Ticks(ticks.load(Ordering::Relaxed))),
        })?;
        written
    }

    /// Adds a run that was measured elsewhere.
    pub fn add(&mut self, run: u64, samples: &[Sample]) -> Result<()> {
        self.table.add(&self.plan, run, samples)
    }

    /// Puts the file's rows in order and lets go of it. Gives the table as CSV.
    pub fn finish(&mut self) -> Result<Vec<u8>> {
        self.table.finish()
    }
}
