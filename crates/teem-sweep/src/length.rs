//! How long a run is, and what is measured on the way.

use std::num::NonZeroU64;

use crate::{Pace, end_of};
use teem_sim::{Error, Result, World};

/// In a scene with a `@stop`, the column that is 1 in the row with which that ends a run.
pub(crate) const STOPPED: &str = "stopped";

/// The ticks of a run, and those between its rows.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub(crate) ticks: u64,
    pub(crate) every: Option<NonZeroU64>,
}

/// A world at one tick.
pub struct Sample {
    /// Counted from the scene's start.
    pub tick: u64,
    /// Each with its name.
    pub metrics: Vec<(String, f64)>,
    /// The hash of the world's state.
    pub hash: u64,
}

impl Length {
    /// Without `every`, only the end is measured.
    pub fn new(ticks: u64, every: Option<u64>) -> Result<Self> {
        let zero = || Error::bad_input("every: 0 is too small; it takes 1 or more ticks");
        let every = every.map(|every| NonZeroU64::new(every).ok_or_else(zero)).transpose()?;
        Ok(Self { ticks, every })
    }

    /// The ticks that get a row: as for `teem run`, the start, the multiples and the end.
    pub(crate) fn steps(self, start: u64) -> Result<impl Iterator<Item = u64> + Clone> {
        let end = end_of(start, self.ticks)?;
        let next = move |&tick: &u64| {
            let every = self.every.filter(|_| tick < end)?;
            Some(end.min((tick - tick % every).saturating_add(every.get())))
        };
        Ok(std::iter::successors(Some(self.every.map_or(end, |_| start)), next))
    }

    /// Runs the world. `go_on` is told each batch's ticks, and there is no result if it says no.
    pub fn measure(
        self,
        world: &mut World,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<Vec<Sample>>> {
        let (mut pace, mut samples) = (Pace::default(), Vec::new());
        for tick in self.steps(world.tick())? {
            while world.tick() < tick && !world.has_stopped() {
                if !go_on(pace.advance(world, tick)?.0) {
                    return Ok(None);
                }
            }
            let mut metrics: Vec<_> =
                world.metrics()?.iter().map(|(name, n)| (name.into(), n)).collect();
            metrics.extend(
                world
                    .scene()
                    .tables()
                    .program()
                    .can_stop
                    .then(|| (STOPPED.into(), world.has_stopped().into())),
            );
            samples.push(Sample { tick: world.tick(), metrics, hash: world.hash()? });
            if world.has_stopped() {
                break;
            }
        }
        Ok(Some(samples))
    }
}
