//! A distance map, stored as the way downhill from each tile.
//!
//! That packs far smaller than the readings do, loses nothing, and cannot describe a move that the
//! level does not have.

use super::wire::{Reader, Writer, damaged};
use crate::flood::{self, TOO_FAR};
use crate::graph::{Graph, SOLID, Way};
use crate::{Result, UNREACHABLE};

/// After the eight directions. The far tile of the pipe or the jump follows the map.
const BY_PIPE: u8 = 8;
/// The beacon itself, or a tile that it does not reach.
const FLAT: u8 = 9;

pub fn write(out: &mut Writer, graph: &Graph, way: Way, readings: &[u32]) {
    let mut far_ends = Vec::new();
    out.0.extend(graph.tiles().map(|tile| {
        let Some((next, cost)) = flood::downhill(graph, way, readings, tile) else { return FLAT };
        let leads_there =
            |&to: &u8| graph.step(way.reversed(), tile, to.into()) == Some((next, cost));
        (0..8).find(leads_there).unwrap_or_else(|| {
            far_ends.push(next);
            BY_PIPE
        })
    }));
    out.words(far_ends);
}

pub fn read(from: &mut Reader<'_>, graph: &Graph, way: Way, beacon: u32) -> Result<Vec<u32>> {
    let mismatch = || damaged("a map does not match its tiles");
    let mut steps = Vec::with_capacity(graph.cells.len());
    for (tile, code) in graph.tiles().zip(from.bytes(graph.cells.len())?) {
        steps.push(match code {
            FLAT => None,
            BY_PIPE => {
                let far_end = from.word()?;
                let back = way.reversed();
                let links = graph.pipes_at(back, tile).chain(graph.jumps_at(back, tile));
                let cost = links.filter(|link| link.to == far_end).map(|link| link.cost).min();
                Some((far_end, cost.ok_or_else(mismatch)?))
            }
            0..8 => Some(graph.step(way.reversed(), tile, code.into()).ok_or_else(mismatch)?),
            _ => return Err(mismatch()),
        });
    }
    add_up(graph, steps, beacon).ok_or_else(mismatch)
}

/// `None` unless every chain of steps ends at the beacon.
fn add_up(graph: &Graph, mut steps: Vec<Option<(u32, u32)>>, beacon: u32) -> Option<Vec<u32>> {
    let (mut readings, mut chain) = (vec![UNREACHABLE; steps.len()], Vec::new());
    if !graph.is(beacon, SOLID) {
        readings[beacon as usize] = 0;
    }
    for mut tile in 0..steps.len() {
        // Each step is used up, so a circle ends on a tile that has no reading.
        while let Some((next, cost)) = steps[tile].take() {
            chain.push((tile, cost));
            tile = next as usize;
        }
        let mut reading = readings[tile];
        while let Some((tile, cost)) = chain.pop() {
            reading = flood::add(reading, cost);
            if reading == TOO_FAR || readings[tile] != UNREACHABLE {
                return None;
            }
            readings[tile] = reading;
        }
    }
    Some(readings)
}
