//! Bounds on a trip's cost, from the differences between readings.

use super::Maps;
use crate::frame::Frame;
use crate::graph::LineTo;
use crate::{Beacon, Cost, Point, Result, UNREACHABLE};

/// Bounds on the cost of a trip. They may say "close" wrongly, and never "far".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Estimate {
    /// The trip costs at least this. `None` if it is known to be impossible.
    pub lower: Option<Cost>,
    /// The trip costs at most this, by way of the best beacon. `None` if no beacon joins its ends.
    pub upper: Option<Cost>,
}

impl Maps {
    /// Bounds on the cost from one tile to another, without a search.
    pub fn estimate(&self, from: Point, to: Point) -> Result<Estimate> {
        let (a, b) = (self.locate(from)?, self.locate(to)?);
        let beacons = self.current_beacons()?;
        let by_beacons = largest_difference(beacons, a, b);
        let Some(by_beacons) = by_beacons.filter(|_| self.graph.same_region(a, b)) else {
            return Ok(Estimate { lower: None, upper: None });
        };
        let (line, by_beacons) = (&self.graph.line, u64::from(by_beacons));
        let direct = line.direct(from, to);
        let by_line = if direct > by_beacons { line.to(to, direct).from(from) } else { 0 };
        let by_way_of = |beacon: &Beacon| {
            let [there, back] = [beacon.inward()[a as usize], beacon.outward()[b as usize]];
            Some(Cost::of_reading(there)? + Cost::of_reading(back)?)
        };
        let upper = beacons.iter().filter_map(by_way_of).min();
        Ok(Estimate {
            lower: Some(Cost::from_units(by_beacons.max(by_line))),
            upper: if a == b { Some(Cost::ZERO) } else { upper },
        })
    }

    /// The lower bound that each of the [beacons](Self::beacons) gives. `None` from one that shows
    /// the trip to be impossible.
    pub fn differences(&self, from: Point, to: Point) -> Result<Vec<Option<Cost>>> {
        let (a, b) = (self.locate(from)?, self.locate(to)?);
        let beacons = self.current_beacons()?.iter();
        Ok(beacons.map(|beacon| Cost::of_reading(difference(beacon, a, b))).collect())
    }

    pub(super) fn bearing<'a>(&'a self, beacons: &'a [Beacon], goal: u32) -> Bearing<'a> {
        let frame = self.graph.frame;
        Bearing { frame, beacons, goal, line: self.graph.line.to(frame.point(goal), u64::MAX) }
    }
}

/// The lower bound from many tiles to one goal.
pub(super) struct Bearing<'a> {
    frame: Frame,
    beacons: &'a [Beacon],
    pub goal: u32,
    line: LineTo<'a>,
}

impl Bearing<'_> {
    #[inline]
    pub fn lower(&self, from: u32) -> Option<u64> {
        let by_beacons = largest_difference(self.beacons, from, self.goal)?;
        Some(self.line.from(self.frame.point(from)).max(by_beacons.into()))
    }
}

#[inline]
fn largest_difference(beacons: &[Beacon], a: u32, b: u32) -> Option<u32> {
    let largest = beacons.iter().map(|beacon| difference(beacon, a, b)).max().unwrap_or(0);
    (largest != UNREACHABLE).then_some(largest)
}

/// A trip from `a` to `b` costs at least what it gains toward the beacon, and at least what it
/// adds to the way from it. The other two differences are no bounds where moves are one-way.
#[inline]
fn difference(beacon: &Beacon, a: u32, b: u32) -> u32 {
    let (inward, outward, a, b) = (beacon.inward(), beacon.outward(), a as usize, b as usize);
    excess(inward[a], inward[b]).max(excess(outward[b], outward[a]))
}

#[inline]
fn excess(longer: u32, shorter: u32) -> u32 {
    let is_cut_off = longer == UNREACHABLE && shorter != UNREACHABLE;
    if is_cut_off { UNREACHABLE } else { longer.saturating_sub(shorter) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Recipe, Template};

    #[test]
    fn the_estimate_is_the_largest_difference_of_readings() {
        let level = Level::from_text("..").unwrap();
        let mut maps = Maps::bake(&level, &Template::walker(), Recipe::NOTHING).unwrap();
        for readings in [[25, 12], [18, 60], [40, 6]] {
            let inward = readings.map(|tiles| tiles * crate::cost::STRAIGHT).to_vec();
            maps.beacons.push(Beacon { frame: level.frame, tile: 0, inward, outward: None });
        }
        let tiles = |tiles| Some(Cost::from_tiles(tiles));
        assert_eq!(maps.differences([0, 0], [1, 0]).unwrap(), [13.0, 42.0, 34.0].map(tiles));
        assert_eq!(maps.estimate([0, 0], [1, 0]).unwrap().lower, tiles(42.0));
    }
}
