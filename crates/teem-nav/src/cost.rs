//! Travel costs as integers.

use std::fmt;
use std::ops::{Add, RangeInclusive};

use crate::Result;
use crate::error::ensure;

/// The reading of a tile that a map does not reach.
pub const UNREACHABLE: u32 = u32::MAX;

/// A travel cost, or time. It is an integer, so every machine gets the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cost(u64);

impl Cost {
    /// No cost.
    pub const ZERO: Self = Self(0);
    /// A straight step over plain ground: 1,970 units.
    ///
    /// The number is even, for a fall, and makes a diagonal step of 2,786 units short of √2 by
    /// only 4 parts in ten million.
    pub const TILE: Self = Self(STRAIGHT as u64);

    /// The cost of this many units, such as a map's reading.
    pub const fn from_units(units: u64) -> Self {
        Self(units)
    }

    /// The cost of this many straight steps, to the nearest unit. Less than none is none.
    pub fn from_tiles(tiles: f64) -> Self {
        Self((tiles * f64::from(STRAIGHT)).round() as u64)
    }

    /// The integer that maps hold.
    pub const fn units(self) -> u64 {
        self.0
    }

    /// The cost in straight steps over plain ground.
    pub fn tiles(self) -> f64 {
        self.0 as f64 / f64::from(STRAIGHT)
    }

    pub(crate) fn of_reading(reading: u32) -> Option<Self> {
        (reading != UNREACHABLE).then_some(Self(reading.into()))
    }
}

pub(crate) const STRAIGHT: u32 = 1970;
pub(crate) const DIAGONAL: u32 = 2786;

/// What one tile or one shortcut may cost, in tiles. A free move would leave no way downhill.
const PRICES: RangeInclusive<f64> = 0.01..=10_000.0;

/// The units of one tile's or one shortcut's cost.
pub(crate) fn price(tiles: f64) -> Result<u32> {
    let (least, most) = PRICES.into_inner();
    ensure!(BadArgument: PRICES.contains(&tiles), "a cost must be from {least} to {most}, and is {tiles}");
    Ok(Cost::from_tiles(tiles).0 as u32)
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// In tiles.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().fmt(f)
    }
}
