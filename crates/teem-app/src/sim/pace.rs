//! How many ticks are due. Times are in seconds, from any fixed moment.

const TICKS_A_SECOND: f64 = 60.0;
/// A world that falls further behind than this does not race to catch up.
const LONGEST_DEBT: f64 = 0.25;
/// How long a batch of ticks should keep strokes and frames waiting.
const BATCH_TIME: f64 = 0.012;
const LARGEST_BATCH: u64 = 4096;
/// The rate is counted over at least this long.
const COUNTING_TIME: f64 = 1.0;

/// A step on the ladder of speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub u32);

impl Speed {
    const LADDER: [(&str, f64); 8] = [
        ("¼×", 0.25),
        ("½×", 0.5),
        ("1×", 1.0),
        ("2×", 2.0),
        ("4×", 4.0),
        ("8×", 8.0),
        ("16×", 16.0),
        ("as fast as it goes", 1e9),
    ];
    pub const NORMAL: Self = Self(2);
    pub const FASTEST: Self = Self(Self::LADDER.len() as u32 - 1);

    pub fn label(self) -> &'static str {
        Self::LADDER[self.0 as usize].0
    }

    fn ticks_a_second(self) -> f64 {
        Self::LADDER[self.0 as usize].1 * TICKS_A_SECOND
    }
}

pub struct Pace {
    /// `None` while paused.
    pub speed: Option<Speed>,
    /// The ticks a second that were last counted.
    pub rate: Option<f64>,
    owed: f64,
    last: Option<f64>,
    batch: u64,
    /// Since when, and how many.
    counting: (f64, u64),
}

impl Pace {
    pub fn new(speed: Option<Speed>) -> Self {
        Self { speed, rate: None, owed: 0.0, last: None, batch: 1, counting: (0.0, 0) }
    }

    /// The ticks to run now.
    pub fn due(&mut self, now: f64) -> u64 {
        let Some(rate) = self.speed.map(Speed::ticks_a_second) else { return 0 };
        let Some(last) = self.last.replace(now) else {
            self.counting = (now, 0);
            return 0;
        };
        self.owed = (self.owed + (now - last) * rate).min(LONGEST_DEBT * rate);
        (self.owed as u64).min(self.batch)
    }

    pub fn ran(&mut self, ticks: u64, began: f64, ended: f64) {
        self.owed -= ticks as f64;
        let affordable = (ticks as f64 * BATCH_TIME / (ended - began)) as u64;
        self.batch = affordable.clamp(1, (self.batch * 2).min(LARGEST_BATCH));
        let (since, counted) = (self.counting.0, self.counting.1 + ticks);
        self.counting = (since, counted);
        if ended - since >= COUNTING_TIME {
            self.rate = Some(counted as f64 / (ended - since));
            self.counting = (ended, 0);
        }
    }

    /// How long until a tick is due; `None` while paused.
    pub fn wait(&self, now: f64) -> Option<f64> {
        let rate = self.speed?.ticks_a_second();
        Some(self.last.map_or(0.0, |last| (last + (1.0 - self.owed) / rate - now).max(0.0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ticks run in ten seconds of being asked `calls` times a second, each tick taking `cost`.
    fn ticks_run(pace: &mut Pace, calls: f64, cost: f64) -> u64 {
        let (mut now, mut total) = (0.0, 0);
        while now < 10.0 {
            let ticks = pace.due(now);
            if ticks > 0 {
                pace.ran(ticks, now, now + ticks as f64 * cost);
            }
            total += ticks;
            now += (ticks as f64 * cost).max(1.0 / calls);
        }
        total
    }

    #[test]
    fn speed_does_not_depend_on_the_refresh_rate() {
        for refresh in [24.0, 60.0, 144.0, 1000.0] {
            for (speed, expected) in [(Speed(0), 150), (Speed::NORMAL, 600), (Speed(4), 2400)] {
                let ticks = ticks_run(&mut Pace::new(Some(speed)), refresh, 1e-4);
                assert!(ticks.abs_diff(expected) <= expected / 100, "{ticks} at {refresh} Hz");
            }
        }
    }

    #[test]
    fn a_heavy_world_runs_a_tick_at_a_time_and_reports_its_true_rate() {
        let mut pace = Pace::new(Some(Speed::FASTEST));
        ticks_run(&mut pace, 60.0, 0.2);
        assert_eq!(pace.due(11.0), 1);
        assert_eq!(pace.rate.map(f64::round), Some(5.0));
    }
}
