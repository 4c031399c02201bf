//! A sweep, whose runs are done here or handed out as saves.

use std::path::PathBuf;

use pyo3::prelude::*;
use teem_sim::{Cpu, World};
use teem_sweep::{Axis, Length, Plan, Progress, Sample, Shard};

use crate::threads::Threads;
use crate::{Result, Scene, check_signals};

/// A [`Sample`] in types that pickle.
type Row = (u64, Vec<(String, f64)>, u64);

#[pyclass]
pub struct Sweep(teem_sweep::Sweep, Threads);

/// Runs `work` without the GIL. The function that it is given tells it to go on, until Ctrl-C.
fn until_signalled<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> teem_sim::Result<T> + Send,
) -> Result<T> {
    py.detach(|| {
        let mut signal = None;
        let result = work(&mut || {
            signal = signal.take().or_else(|| check_signals().err());
            signal.is_none()
        });
        signal.map_or(Ok(()), Err)?;
        Ok(result?)
    })
}

#[pymethods]
impl Sweep {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "they are the keywords of `teem.sweep`")]
    fn new(
        py: Python<'_>,
        scene: &Scene,
        overrides: Vec<String>,
        axes: Vec<(String, Vec<String>)>,
        seeds: u64,
        ticks: u64,
        every: Option<u64>,
        shard: (u64, u64),
        output: Option<PathBuf>,
        threads: Option<usize>,
    ) -> Result<Self> {
        let plan = Plan {
            scene: scene.0.clone(),
            overrides,
            axes: axes.into_iter().map(|(key, values)| Axis { key, values }).collect(),
            seeds,
            length: Length::new(ticks, every)?,
            shard: Shard::new(shard.0, shard.1)?,
        };
        until_signalled(py, |go_on| {
            let sweep = teem_sweep::Sweep::open(plan, output.as_deref(), threads, go_on)?;
            Ok(Self(sweep, Threads::new(threads)?))
        })
    }

    fn pending(&self) -> Vec<u64> {
        self.0.pending().collect()
    }

    fn notices(&self) -> Vec<String> {
        self.0.notices().into()
    }

    fn other_rules(&self) -> Option<u64> {
        self.0.other_rules()
    }

    /// Gives what went wrong in the runs that failed.
    fn run_here(&mut self, py: Python<'_>) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        until_signalled(py, |go_on| {
            self.0.run_here(&Cpu::default(), |progress| {
                if let Progress::Failed(error) = progress {
                    failures.push(error.to_string());
                }
                go_on()
            })
        })?;
        Ok(failures)
    }

    /// The run's first state as a save, which needs no file that another machine might lack.
    fn start_of(&mut self, py: Python<'_>, run: u64) -> Result<Vec<u8>> {
        let Self(sweep, threads) = self;
        let start = || World::new(&sweep.plan().scene_of(run)?, &Cpu::default())?.to_save();
        Ok(py.detach(|| threads.run(start))?)
    }

    fn add(&mut self, run: u64, rows: Vec<Row>) -> Result<()> {
        let sample = |(tick, metrics, hash)| Sample { tick, metrics, hash };
        Ok(self.0.add(run, &rows.into_iter().map(sample).collect::<Vec<_>>())?)
    }

    fn error_in(&self, run: u64, cause: &str) -> String {
        self.0.plan().error_in(run, cause).to_string()
    }

    fn finish(&mut self) -> Result<Vec<u8>> {
        Ok(self.0.finish()?)
    }
}

/// One run, on one thread. The executor decides how many go side by side.
#[pyfunction]
pub fn measure(py: Python<'_>, save: &[u8], ticks: u64, every: Option<u64>) -> Result<Vec<Row>> {
    let run = || {
        let mut world = World::new(&teem_sim::Scene::from_save(save.into())?, &Cpu::default())?;
        Length::new(ticks, every)?.measure(&mut world, |_| true)
    };
    let samples = py.detach(|| Threads::new(Some(1))?.run(run))?.into_iter().flatten();
    Ok(samples.map(|Sample { tick, metrics, hash }| (tick, metrics, hash)).collect())
}
