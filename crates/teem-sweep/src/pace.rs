//! Running in short batches, so that a caller can stop between them.

use std::time::{Duration, Instant};

use teem_sim::{Error, Result, World};

/// Short enough to feel prompt, and long enough that waiting for a GPU costs next to nothing.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// A world at rest can wake at any tick, and the batch then running must still end soon.
const MOST_TICKS: u64 = 2048;

/// Sizes batches of ticks to take about a tenth of a second each.
pub struct Pace {
    batch: u64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { batch: 1 }
    }
}

impl Pace {
    /// Runs one batch, which stops at the tick `until` at the latest. Gives its ticks and its time.
    pub fn advance(&mut self, world: &mut World, until: u64) -> Result<(u64, Duration)> {
        let (start, began) = (world.tick(), Instant::now());
        world.run(self.batch.min(until - start))?;
        let (ticks, took) = (world.tick() - start, began.elapsed());
        self.learn(ticks, took);
        Ok((ticks, took))
    }

    /// Shrinks at once, but at most doubles, since one quick batch proves little.
    fn learn(&mut self, ticks: u64, took: Duration) {
        let would_fit = ticks as f64 * BATCH_TIME.div_duration_f64(took);
        self.batch = (would_fit as u64).clamp(1, MOST_TICKS.min(2 * self.batch));
    }
}

/// The tick at which a run of `ticks` from `start` ends.
pub fn end_of(start: u64, ticks: u64) -> Result<u64> {
    let overflow = || Error::bad_input(format!("--ticks: {ticks} more ticks overflow the clock"));
    start.checked_add(ticks).ok_or_else(overflow)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled_batch(pace: &mut Pace, tick: Duration) -> u64 {
        (0..20).for_each(|_| pace.learn(pace.batch, tick * pace.batch as u32));
        pace.batch
    }

    #[test]
    fn batches_follow_the_cost_of_a_tick() {
        let mut pace = Pace::default();
        assert_eq!(settled_batch(&mut pace, Duration::ZERO), MOST_TICKS);
        assert_eq!(settled_batch(&mut pace, Duration::from_secs(2)), 1);
        assert_eq!(settled_batch(&mut pace, Duration::from_millis(3)), 33);
    }
}
