//! One creature's memory of the moves at which it has failed.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use crate::{Cost, Point};

/// Keeps sums of surcharges along a path far from overflowing.
const MAX_SURCHARGE: u64 = u32::MAX as u64;

/// Why a move failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Hindrance {
    /// Something about the tile that the maps do not know.
    Terrain,
    /// Another creature was in the way, which is not the tile's fault.
    Creature,
}

/// One creature's memory of the moves at which it has failed. Time is in any unit, such as ticks.
///
/// ```
/// use teem_nav::{Cost, Hindrance, Obstacles};
///
/// let mut obstacles = Obstacles::new(2, Cost::from_tiles(20.0), 600);
/// assert!(!obstacles.failed([4, 1], Hindrance::Terrain, 100));
/// // The second failure blames the tile: time to plan again, with `Maps::search_around`.
/// assert!(obstacles.failed([4, 1], Hindrance::Terrain, 101));
/// assert_eq!(obstacles.surcharge([4, 1], 700).tiles(), 20.0);
/// assert_eq!(obstacles.surcharge([4, 1], 701), Cost::ZERO);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Obstacles {
    patience: NonZeroU32,
    surcharge: Cost,
    memory: u64,
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::pairs"))]
    records: BTreeMap<Point, Record>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Record {
    failures: u32,
    forgotten_at: u64,
}

impl Obstacles {
    /// Each `patience` failures at a tile add `surcharge` to its cost, until none has happened
    /// there for the time `memory`.
    pub fn new(patience: u32, surcharge: Cost, memory: u64) -> Self {
        let patience = NonZeroU32::new(patience).unwrap_or(NonZeroU32::MIN);
        Self { patience, surcharge, memory, records: BTreeMap::new() }
    }

    /// Notes a failed move onto a tile. True if the tile now costs more, and so the creature
    /// should plan again.
    pub fn failed(&mut self, onto: Point, hindrance: Hindrance, now: u64) -> bool {
        self.records.retain(|_, record| now < record.forgotten_at);
        if hindrance == Hindrance::Creature {
            return false;
        }
        let record = self.records.entry(onto).or_default();
        record.failures = record.failures.saturating_add(1);
        record.forgotten_at = now.saturating_add(self.memory);
        record.failures.is_multiple_of(self.patience.get())
    }

    /// Notes that a move onto a tile worked, which clears it of blame.
    pub fn succeeded(&mut self, onto: Point) {
        self.records.remove(&onto);
    }

    /// How much more a move onto this tile costs.
    pub fn surcharge(&self, tile: Point, now: u64) -> Cost {
        let record = self.records.get(&tile).filter(|record| now < record.forgotten_at);
        let times = record.map_or(0, |record| record.failures / self.patience);
        Cost::from_units(self.surcharge.units().saturating_mul(times.into()).min(MAX_SURCHARGE))
    }

    /// The tiles that cost more.
    pub fn blamed(&self, now: u64) -> impl Iterator<Item = Point> {
        self.records.keys().copied().filter(move |&tile| self.surcharge(tile, now) > Cost::ZERO)
    }
}

/// Three failures add 20 tiles, for 600 ticks.
impl Default for Obstacles {
    fn default() -> Self {
        Self::new(3, Cost::from_tiles(20.0), 600)
    }
}
