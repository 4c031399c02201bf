//! The maps of one exit or beacon, and their repair after an edit.

use crate::error::ensure;
use crate::flood::{self, Flood, TOO_FAR};
use crate::frame::Frame;
use crate::graph::{Graph, SOLID, Way};
use crate::{Cost, Point, Result, UNREACHABLE};

/// A tile with a map of every other tile's travel cost to it: an exit, or one that the bake chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beacon {
    pub(crate) frame: Frame,
    pub(crate) tile: u32,
    pub(crate) inward: Vec<u32>,
    /// Only where it differs from `inward`.
    pub(crate) outward: Option<Vec<u32>>,
}

impl Beacon {
    /// Where it stands.
    pub fn at(&self) -> Point {
        self.frame.point(self.tile)
    }

    /// The cost from a tile to the beacon. `None` if the tile is off the map, solid or cut off.
    pub fn cost_from(&self, tile: Point) -> Option<Cost> {
        Cost::of_reading(self.inward[self.frame.index(tile)? as usize])
    }

    /// Each tile's cost to the beacon, row by row, in [units](Cost::units), or [`UNREACHABLE`].
    pub fn inward(&self) -> &[u32] {
        &self.inward
    }

    /// The cost from the beacon to each tile. Where every move is two-way at one cost, it is the
    /// same slice as [`inward`](Self::inward).
    pub fn outward(&self) -> &[u32] {
        self.outward.as_ref().unwrap_or(&self.inward)
    }

    /// Bakes a beacon's maps, or mends those that it had before the `changed` tiles changed.
    pub(crate) fn bake(graph: &Graph, tile: u32, old: Option<(Self, &[u32])>) -> Result<Self> {
        let source = Some(tile).filter(|&tile| !graph.is(tile, SOLID));
        let (old, changed) = old.unzip();
        let map = |way, old_map: Option<Vec<u32>>| match old_map.zip(changed) {
            Some((readings, changed)) => mend(graph, way, source, readings, changed),
            None => flood::from_sources(graph, way, source),
        };
        let (inward, outward) = old.map(|old| (old.inward, old.outward)).unzip();
        let outward = (!graph.symmetric)
            .then(|| map(Way::Forward, outward.flatten().or_else(|| inward.clone())));
        let beacon = Self { frame: graph.frame, tile, inward: map(Way::Backward, inward), outward };
        let [x, y] = beacon.at();
        for readings in [&beacon.inward].into_iter().chain(&beacon.outward) {
            check_readings(readings, format_args!("to or from {x},{y}"))?;
        }
        Ok(beacon)
    }

    /// Whether every move from these tiles costs at least the difference of its readings.
    pub(crate) fn bounds_moves_from(&self, graph: &Graph, tiles: &[u32]) -> bool {
        let (inward, outward, mut holds) = (self.inward(), self.outward(), true);
        for &from in tiles {
            graph.moves(Way::Forward, from, |to, cost| {
                let (from, to) = (from as usize, to as usize);
                holds &= inward[from] <= inward[to].saturating_add(cost)
                    && outward[to] <= outward[from].saturating_add(cost);
            });
        }
        holds
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.inward()) + self.outward.as_deref().map_or(0, size_of_val)
    }
}

/// Refuses a map in which a way is too long to be told.
pub(crate) fn check_readings(readings: &[u32], way: impl std::fmt::Display) -> Result<()> {
    let limit = Cost::from_units(TOO_FAR.into());
    ensure!(
        TooLarge: !readings.contains(&TOO_FAR),
        "a way {way} costs more than a map can hold, which is {limit:.0} tiles"
    );
    Ok(())
}

/// Forgets the readings that no move bears out any more, then floods in from the edge of the gap.
pub(crate) fn mend(
    graph: &Graph,
    way: Way,
    source: Option<u32>,
    mut readings: Vec<u32>,
    changed: &[u32],
) -> Vec<u32> {
    let best_offer = |readings: &[u32], tile: u32| {
        let mut best = if Some(tile) == source { 0 } else { UNREACHABLE };
        graph.moves(way.reversed(), tile, |other, cost| {
            if readings[other as usize] != UNREACHABLE {
                best = best.min(flood::add(readings[other as usize], cost));
            }
        });
        best
    };
    let (mut suspects, mut gap) = (changed.to_vec(), changed.to_vec());
    while let Some(tile) = suspects.pop() {
        let reading = readings[tile as usize];
        if reading != UNREACHABLE && best_offer(&readings, tile) > reading {
            readings[tile as usize] = UNREACHABLE;
            gap.push(tile);
            graph.moves(way, tile, |other, cost| {
                if (flood::add(reading, cost)..UNREACHABLE).contains(&readings[other as usize]) {
                    suspects.push(other);
                }
            });
        }
    }
    let offers: Vec<_> = gap.into_iter().map(|tile| (tile, best_offer(&readings, tile))).collect();
    let mut flood = Flood::new(graph);
    offers.into_iter().for_each(|(tile, offer)| flood.offer(&mut readings, tile, offer));
    flood.along(graph, way, &mut readings);
    readings
}
