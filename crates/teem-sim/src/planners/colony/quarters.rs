//! How much room a colony has, and whether it has lost much of it.

use serde::{Deserialize, Serialize};
use teem_fixed::ONE;
use teem_rules::crawler::duty::crawler_duty::{COLONY_ALARM, COLONY_ROOM, COLONY_WORDS};

/// A nest has collapsed once it has lost more than one part in this many.
const COLLAPSE: u32 = 4;
/// The most and the fewest ants that a collapse calls to dig, as shares. The rest carry on, so a
/// colony that cannot mend its nest still eats.
const FULL_ALARM: u32 = ONE * 7 / 8;
const LEAST_ALARM: u32 = ONE / 4;

/// Areas are in cells.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quarters {
    area: u32,
    ants: u32,
    /// The most area that it has had, as far as its ants still need it.
    held: u32,
    pub collapsed: bool,
}

impl Quarters {
    /// `space` is what a young ant wants, in 16.16 cells.
    pub fn note(&mut self, area: u32, ants: u32, space: u32) {
        let needed = (u64::from(ants) * u64::from(space)) >> 16;
        let held = u64::from(self.held.max(area)).min(needed) as u32;
        // A few grains that roll back into a first hole are no collapse.
        let grave = if self.collapsed { 0 } else { (held / COLLAPSE).max(space / ONE) };
        *self = Self { area, ants, held, collapsed: held.saturating_sub(area) > grave };
    }

    pub fn plan(self) -> [u32; COLONY_WORDS as usize] {
        let mut words = [0; COLONY_WORDS as usize];
        let room = u64::from(self.area) * 16 / u64::from(self.ants.max(1));
        words[COLONY_ROOM as usize] = room.min(u32::MAX.into()) as u32;
        if self.collapsed {
            // The call is at its loudest until the loss is no more than would have set it off.
            let lost = u64::from(self.held.saturating_sub(self.area));
            let alarm = lost * u64::from(COLLAPSE * FULL_ALARM) / u64::from(self.held.max(1));
            words[COLONY_ALARM as usize] =
                alarm.clamp(LEAST_ALARM.into(), FULL_ALARM.into()) as u32;
        }
        words
    }
}
