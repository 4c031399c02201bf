//! Jobs side by side on this machine.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use teem_scene::memory::check_host;

use teem_sim::{Error, Result};

/// The longest that the caller goes without being asked whether to go on.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Workers {
    threads: usize,
    /// The most jobs at once.
    at_once: usize,
}

impl Workers {
    pub fn new(threads: Option<usize>) -> Result<Self> {
        let threads = teem_sim::backend::thread_count(threads)?;
        Ok(Self { threads, at_once: threads })
    }

    /// With no more jobs at once than fit in memory, if each takes `bytes`.
    pub fn fitted_to(self, bytes: u64) -> Self {
        let fits = |&workers: &usize| check_host(bytes.saturating_mul(workers as u64)).is_ok();
        Self { at_once: (2..=self.at_once).rev().find(fits).unwrap_or(1), ..self }
    }

    /// `report` gets each result on the calling thread, and `None` while there is none. Once it
    /// gives false no job starts, and those under way are asked to stop.
    pub fn work<R: Send>(
        self,
        jobs: &[u64],
        work: impl Fn(u64, &dyn Fn() -> bool) -> Result<R> + Sync,
        mut report: impl FnMut(Option<(u64, Result<R>)>) -> bool,
    ) -> Result<()> {
        let workers = self.at_once.min(jobs.len());
        let pools = (0..workers)
            .map(|i| teem_sim::backend::thread_pool(Some((self.threads + i) / workers)));
        let pools = pools.collect::<Result<Vec<_>>>()?;
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let go_on = || !stopped.load(Ordering::Relaxed);
        let take = || jobs.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| go_on());
        let attempt = |job| {
            let crashed = |_| Err(Error::failure("it crashed, which is a fault of teem's"));
            catch_unwind(AssertUnwindSafe(|| work(job, &go_on))).unwrap_or_else(crashed)
        };
        // Workers wait for the caller, so a kill loses few results that were ready.
        let (sender, results) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            for (pool, sender) in pools.iter().zip(std::iter::repeat_n(sender, workers)) {
                scope.spawn(move || {
                    let mut outcomes =
                        std::iter::from_fn(take).map(|&job| (job, pool.install(|| attempt(job))));
                    outcomes.try_for_each(|outcome| sender.send(outcome)).is_ok()
                });
            }
            // Moved here, so that a panic in `report` frees the workers.
            let results = results;
            loop {
                match results.recv_timeout(POLL_INTERVAL) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    outcome => stopped.fetch_or(!report(outcome.ok()), Ordering::Relaxed),
                };
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_crashes_costs_no_other() {
        let mut reported = Vec::new();
        let work = |job, _: &dyn Fn() -> bool| Ok(12 / job);
        let report = |outcome: Option<(u64, Result<u64>)>| {
            reported.extend(outcome.map(|(job, result)| (job, result.ok())));
            true
        };
        Workers::new(Some(1)).unwrap().work(&[3, 0, 4], work, report).unwrap();
        assert_eq!(reported, [(3, Some(4)), (0, None), (4, Some(3))]);
    }

    #[test]
    fn worlds_too_large_to_share_the_memory_take_turns_with_every_thread() {
        let workers = Workers::new(Some(3)).unwrap();
        for (bytes, each) in [(1, 1), (1 << 60, 3)] {
            let threads = |_, _: &dyn Fn() -> bool| Ok(rayon::current_num_threads());
            let report = |outcome: Option<(u64, Result<usize>)>| {
                outcome.inspect(|(_, threads)| assert_eq!(threads, &Ok(each)));
                true
            };
            workers.fitted_to(bytes).work(&[0, 1, 2], threads, report).unwrap();
        }
    }
}
