//! Threads that outlive a fork.
//!
//! A forked child, such as a worker of `multiprocessing`, has none of its parent's threads, and
//! would wait for ever on rayon's global pool. So nothing here ever runs on that pool.

use rayon::ThreadPool;
use teem_sim::Result;

pub struct Threads {
    pool: Option<ThreadPool>,
    count: Option<usize>,
    /// The process that the pool's threads are in.
    process: u32,
}

impl Threads {
    pub fn new(count: Option<usize>) -> Result<Self> {
        let pool = Some(teem_sim::backend::thread_pool(count)?);
        Ok(Self { pool, count, process: std::process::id() })
    }

    pub fn run<T: Send>(&mut self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if self.process != std::process::id() {
            *self = Self::new(self.count)?;
        }
        self.pool.as_ref().expect("it is taken only when dropped").install(work)
    }
}

impl Drop for Threads {
    /// The locks of a parent's pool may be held by threads that are gone.
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.pool.take());
        }
    }
}
