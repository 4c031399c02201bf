//! The hardware's limit for a tick: the time that it takes to read and write a world's state once.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use teem_sim::Result;

/// A longer copy is no faster for each byte.
const MOST_COPIED: u64 = 1 << 28;
/// One thread's share.
const PIECE: usize = 1 << 18;
/// Tries go on for this long, since other work on the machine can spoil many in a row.
const PATIENCE: Duration = Duration::from_millis(300);

/// The shortest time that so many threads take to copy so many bytes.
pub fn time_copy(bytes: u64, threads: Option<usize>) -> Result<Duration> {
    let size = bytes.clamp(1, MOST_COPIED) as usize;
    let (source, mut copy) = (vec![1u8; size], vec![2u8; size]);
    let mut once = || {
        let began = Instant::now();
        let pieces = copy.par_chunks_mut(PIECE).zip(source.par_chunks(PIECE));
        pieces.for_each(|(to, from)| black_box(to).copy_from_slice(from));
        began.elapsed()
    };
    let best = teem_sim::backend::thread_pool(threads)?.install(|| {
        let (began, mut best) = (Instant::now(), once());
        while began.elapsed() < PATIENCE {
            best = best.min(once());
        }
        best
    });
    Ok(best.mul_f64(bytes as f64 / size as f64))
}
