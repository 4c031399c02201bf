//! Dijkstra's method, for every tile at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::UNREACHABLE;
use crate::graph::{Graph, Way};

/// Where readings stop rising. A map that holds it is refused.
pub const TOO_FAR: u32 = UNREACHABLE - 1;

const BUCKETS: usize = 32;

/// Tiles whose readings fell, and whose neighbours have yet to hear of it.
///
/// They wait in buckets no wider than the cheapest step, within which order cannot matter, and
/// that is several times as fast as a heap. A cheaper pipe only makes a tile's turn come twice.
pub struct Flood {
    shift: u32,
    /// The number of the bucket that is being emptied.
    current: usize,
    near: [Vec<(u32, u32)>; BUCKETS],
    waiting_near: usize,
    far: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Flood {
    pub fn new(graph: &Graph) -> Self {
        let (shift, near) = (graph.line.straight.ilog2(), std::array::from_fn(|_| Vec::new()));
        Self { shift, current: 0, near, waiting_near: 0, far: BinaryHeap::new() }
    }

    /// Lowers a tile's reading to this one, if it is higher.
    #[inline(always)]
    pub fn offer(&mut self, readings: &mut [u32], tile: u32, reading: u32) {
        if reading < readings[tile as usize] {
            readings[tile as usize] = reading;
            self.push(tile, reading);
        }
    }

    /// Spreads what was offered along the graph's moves.
    pub fn along(&mut self, graph: &Graph, way: Way, readings: &mut [u32]) {
        while let Some((tile, reading)) = self.pop(readings) {
            graph.moves(way, tile, |other, cost| self.offer(readings, other, add(reading, cost)));
        }
    }

    /// Spreads what was offered as if every move were two-way.
    pub fn both_ways(&mut self, graph: &Graph, readings: &mut [u32]) {
        while let Some((tile, reading)) = self.pop(readings) {
            graph.links(tile, |other, cost| self.offer(readings, other, add(reading, cost)));
        }
    }

    #[inline]
    fn push(&mut self, tile: u32, reading: u32) {
        let bucket = (reading >> self.shift) as usize;
        if bucket < self.current + BUCKETS {
            self.near[bucket % BUCKETS].push((tile, reading));
            self.waiting_near += 1;
        } else {
            self.far.push(Reverse((reading, tile)));
        }
    }

    #[inline]
    fn pop(&mut self, readings: &[u32]) -> Option<(u32, u32)> {
        loop {
            match self.near[self.current % BUCKETS].pop() {
                Some((tile, reading)) => {
                    self.waiting_near -= 1;
                    if readings[tile as usize] == reading {
                        return Some((tile, reading));
                    }
                }
                None => self.next_bucket()?,
            }
        }
    }

    fn next_bucket(&mut self) -> Option<()> {
        self.current = match self.far.peek() {
            _ if self.waiting_near > 0 => self.current + 1,
            Some(&Reverse((reading, _))) => (reading >> self.shift) as usize,
            None => {
                self.current = 0;
                return None;
            }
        };
        while let Some(&Reverse((reading, tile))) = self.far.peek()
            && (reading >> self.shift) as usize == self.current
        {
            self.far.pop();
            self.push(tile, reading);
        }
        Some(())
    }
}

/// A reading after one more move.
#[inline]
pub fn add(reading: u32, cost: u32) -> u32 {
    reading.saturating_add(cost).min(TOO_FAR)
}

/// The cost from the nearest of the sources to each tile or, backward, from each tile to it.
pub fn from_sources(graph: &Graph, way: Way, sources: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let (mut flood, mut readings) = (Flood::new(graph), vec![UNREACHABLE; graph.cells.len()]);
    sources.into_iter().for_each(|source| flood.offer(&mut readings, source, 0));
    flood.along(graph, way, &mut readings);
    readings
}

/// The move that leads downhill on readings that were spread this `way`, with its cost.
pub fn downhill(graph: &Graph, way: Way, readings: &[u32], tile: u32) -> Option<(u32, u32)> {
    let (here, mut found) = (readings[tile as usize], None);
    graph.moves(way.reversed(), tile, |other, cost| {
        let there = readings[other as usize];
        if found.is_none() && there < here && add(there, cost) == here {
            found = Some((other, cost));
        }
    });
    found
}
