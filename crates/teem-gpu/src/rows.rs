//! Moving rows within a table: to put neighbours close in memory, and to fill the gaps of the dead.

use teem_sim::Result;
use teem_sim::backend::Pass;

use crate::job::Job;
use crate::kernels::Kernel::*;
use crate::kernels::Task;
use crate::schedule::{Runner, tasks_of};
use crate::table::sort_bins;
use crate::tuning::{Order, is_sorted, tuning};

impl Runner<'_> {
    /// The tables whose rows may be sorted before these passes, each with the ticks between its sorts.
    /// A sort leaves the index stale.
    pub fn sortable(&self, passes: &[Pass]) -> Vec<(usize, usize)> {
        let tables = self.buffers.bodies.iter().enumerate().filter_map(|(page, own)| {
            let order = tuning(own.body).order;
            let may_move = match order {
                Order::Index => passes.contains(&Pass::Index) && own.count != 0,
                _ => {
                    passes.contains(&Pass::Decide)
                        && sort_bins(self.tables, own.body, own.count as u64) != 0
                }
            };
            (may_move && is_sorted(self.tables, own.body)).then_some((page, order.interval()))
        });
        tables.collect()
    }

    /// Rows go through a spare buffer a pair of words at a time, since a second copy of them would
    /// take too much memory.
    pub fn sort(&self, page: usize) {
        let body = self.buffers.bodies[page].body;
        let ranking = match tuning(body).order {
            Order::Index => {
                [tasks_of(Pass::Index, self.tables), vec![RankByIndex.on(body)]].concat()
            }
            _ => {
                [SortClear, SortCount, SortAllot, SortRank].map(|kernel| Task(kernel, page)).into()
            }
        };
        let jobs = self.jobs();
        let mut steps: Vec<_> = ranking.into_iter().map(|task| (task, jobs[task.1])).collect();
        for word in (0..self.tables.row_words(body) as u32).step_by(2) {
            steps.extend(
                [ShuffleOut, ShuffleIn]
                    .map(|kernel| (Task(kernel, page), Job { argument: word, ..jobs[page] })),
            );
        }
        self.run(&steps, None);
    }

    /// Moves the last rows over those with these ids, which are in order. Gives how many are left.
    pub fn remove(&self, page: usize, ids: &[u32]) -> Result<usize> {
        let job = self.buffers.job(self.tables, page);
        if job.count == 0 {
            return Ok(0);
        }
        let scratch = self.device.scratch(2 * size_of_val(ids) as u64)?;
        self.device.write(&scratch, 0, ids)?;
        self.run(
            &[(Task(FindRows, page), Job { argument: ids.len() as u32, ..job })],
            Some(&scratch),
        );
        let found = self.device.read::<u32>(&scratch, ids.len(), ids.len())?;
        let mut dead: Vec<u32> = found.into_iter().filter_map(|row| row.checked_sub(1)).collect();
        dead.sort_unstable();

        let left = job.count - dead.len() as u32;
        let last_living = (left..job.count).filter(|row| dead.binary_search(row).is_err());
        let moves: Vec<[u32; 2]> = last_living.zip(&dead).map(|(from, &to)| [from, to]).collect();
        self.device.write(&scratch, 0, &moves)?;
        self.run(
            &[(Task(MoveRows, page), Job { argument: moves.len() as u32, ..job })],
            Some(&scratch),
        );
        Ok(left as usize)
    }
}
