//! The beacons' readings at each node, coarse and side by side, so that a lower bound between two
//! nodes takes one cache line and a few vector instructions.

use crate::{Beacon, UNREACHABLE};

const BEACONS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Readings([i16; BEACONS]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compass {
    /// The low bits of a reading that are dropped.
    shift: u32,
    nodes: Vec<Readings>,
}

impl Compass {
    pub fn new(beacons: &[Beacon], tiles: impl Iterator<Item = u32>) -> Self {
        let readings = best_of(beacons).iter().flat_map(Beacon::inward);
        let largest = readings.copied().filter(|&reading| reading != UNREACHABLE).max();
        let shift =
            (u32::BITS - largest.unwrap_or(0).leading_zeros()).saturating_sub(i16::BITS - 1);
        let blank = Self { shift, nodes: Vec::new() };
        Self { nodes: tiles.map(|tile| blank.read(beacons, tile)).collect(), shift }
    }

    /// A beacon of another region reads 0 at both ends of any trip.
    #[inline]
    pub fn read(&self, beacons: &[Beacon], tile: u32) -> Readings {
        let mut readings = Readings::default();
        for (coarse, beacon) in readings.0.iter_mut().zip(best_of(beacons)) {
            let reading = beacon.inward()[tile as usize];
            *coarse = if reading == UNREACHABLE { 0 } else { (reading >> self.shift) as i16 };
        }
        readings
    }

    /// The least that the way from a node to a tile with these readings can cost.
    #[inline]
    pub fn lower(&self, node: u32, other: &Readings) -> u32 {
        let pairs = self.nodes[node as usize].0.iter().zip(&other.0);
        let largest = pairs.map(|(&a, &b)| a.max(b).wrapping_sub(a.min(b))).fold(0, i16::max);
        // The dropped bits may have made up almost one step of the difference.
        (largest as u32).saturating_sub(1) << self.shift
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}

/// The bake's own come last, and are the better placed.
fn best_of(beacons: &[Beacon]) -> &[Beacon] {
    &beacons[beacons.len().saturating_sub(BEACONS)..]
}
