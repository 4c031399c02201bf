//! Reading the metrics for the plots, as often as that stays cheap.

use teem_sim::{Metrics, Result, World};

/// Seconds between readings, at the least.
const SHORTEST_WAIT: f64 = 0.1;
/// A reading is followed by a wait this many times as long as it took.
const THRIFT: f64 = 30.0;

pub struct Reading {
    pub tick: u64,
    pub metrics: Metrics,
    /// Whether the world has been sent to another tick since the last one.
    pub follows_jump: bool,
}

#[derive(Default)]
pub struct Gauge {
    /// When the next reading is due, in seconds.
    due: f64,
    /// The tick of the last reading.
    tick: Option<u64>,
    pub has_jumped: bool,
}

impl Gauge {
    /// A paused world is read once at each tick that it stops on, however soon that is.
    pub fn read(
        &mut self,
        world: &World,
        is_paused: bool,
        clock: &dyn Fn() -> f64,
    ) -> Result<Option<Reading>> {
        let began = clock();
        if began < self.due && (!is_paused || self.tick == Some(world.tick())) {
            return Ok(None);
        }
        let metrics = world.metrics()?;
        self.tick = Some(world.tick());
        self.due = began + SHORTEST_WAIT.max(THRIFT * (clock() - began));
        let follows_jump = std::mem::take(&mut self.has_jumped);
        Ok(Some(Reading { tick: world.tick(), metrics, follows_jump }))
    }
}
