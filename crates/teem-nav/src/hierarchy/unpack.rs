//! Turning arcs back into tiles.

use super::{Hierarchy, PIPE, WALK, corners};
use crate::Point;
use crate::graph::Graph;

/// An arc to be followed to its lower or its higher end, which is the node `to`.
#[derive(Clone, Copy)]
pub struct Leg {
    pub arc: u32,
    pub to: u32,
    pub rising: bool,
}

impl Hierarchy {
    /// Adds the tiles of the legs, which are listed from last to first.
    pub(super) fn unpack(&self, graph: &Graph, legs: &mut Vec<Leg>, tiles: &mut Vec<Point>) {
        while let Some(mut leg) = legs.pop() {
            loop {
                let bypass = self.bypasses[leg.arc as usize];
                match bypass.via {
                    WALK => break walk(graph, tiles, self.points[leg.to as usize]),
                    PIPE => break tiles.push(self.points[leg.to as usize]),
                    via => {
                        let last = usize::from(leg.rising);
                        legs.push(Leg { arc: bypass.halves[last], to: leg.to, rising: true });
                        leg = Leg { arc: bypass.halves[1 - last], to: via, rising: false };
                    }
                }
            }
        }
    }
}

/// Adds the direct way from the last of the tiles.
#[inline]
pub fn walk(graph: &Graph, tiles: &mut Vec<Point>, to: Point) {
    let mut at = tiles[tiles.len() - 1];
    for ([x, y], count) in corners::legs(graph.gait, at, to) {
        tiles.extend((1..count + 1).map(|step| [at[0] + x * step, at[1] + y * step]));
        at = [at[0] + x * count, at[1] + y * count];
    }
}
