//! How deep each tile lies in a pocket that has one way out.

mod centre;
mod ground;
mod slices;

use crate::cost::STRAIGHT;
use crate::flood;
use crate::frame::Frame;
use crate::graph::{Graph, Way};
use crate::{Cost, Point, UNREACHABLE, siting};
use slices::{Axis, Slices};

/// How deep each tile lies in a pocket that has one way out, and the hubs that lie in none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeadEnds {
    frame: Frame,
    depths: Vec<u32>,
    deepest: u32,
    hubs: Vec<Point>,
}

impl DeadEnds {
    /// From 0, on a loop round an obstacle or a way between exits, to 1, at the end of the level's
    /// deepest pocket or in a trap. `None` where the creature cannot be.
    pub fn value(&self, tile: Point) -> Option<f64> {
        let depth = Cost::of_reading(self.depths[self.frame.index(tile)? as usize])?;
        Some(depth.units() as f64 / f64::from(self.deepest))
    }

    /// Each tile's cost of getting out of its pocket, row by row, in [units](Cost::units), or
    /// [`UNREACHABLE`] where the creature cannot be.
    pub fn depths(&self) -> &[u32] {
        &self.depths
    }

    /// The depth that has the value 1. It is never zero.
    pub fn deepest(&self) -> Cost {
        Cost::from_units(self.deepest.into())
    }

    /// Up to eight tiles to flee to: well connected, far apart and in no pocket. If the creature
    /// can use an exit, they lie only where one leads.
    pub fn hubs(&self) -> &[Point] {
        &self.hubs
    }

    pub(crate) fn bake(graph: &Graph) -> Self {
        let visited = ground::visited(graph);
        let mut depths = flood::from_sources(graph, Way::Backward, thoroughfares(graph, &visited));
        for (depth, _) in depths.iter_mut().zip(&visited).filter(|(_, visited)| !**visited) {
            *depth = UNREACHABLE;
        }
        let trapped = deepest(&depths);
        for (depth, _) in depths.iter_mut().zip(&visited).filter(|(_, visited)| **visited) {
            *depth = trapped.min(*depth);
        }
        let hubs = siting::hubs(graph, &depths);
        Self::new(graph.frame, depths, &hubs)
    }

    pub(crate) fn new(frame: Frame, depths: Vec<u32>, hubs: &[u32]) -> Self {
        let hubs = hubs.iter().map(|&hub| frame.point(hub)).collect();
        Self { frame, deepest: deepest(&depths), depths, hubs }
    }
}

fn deepest(depths: &[u32]) -> u32 {
    depths
        .iter()
        .copied()
        .filter(|depth| (1..UNREACHABLE).contains(depth))
        .max()
        .unwrap_or(STRAIGHT)
}

/// The tiles that lie in no pocket.
fn thoroughfares(graph: &Graph, visited: &[bool]) -> Vec<u32> {
    let exits: Vec<_> =
        graph.exits.iter().copied().filter(|&exit| visited[exit as usize]).collect();
    let safe = ground::without_traps(graph, visited, &exits);
    let ground = ground::with_bridges(graph, &safe);
    let [rows, columns] = [Axis::Rows, Axis::Columns].map(|axis| Slices::new(graph, &ground, axis));
    let (by_row, by_column) = (rows.peel(&exits), columns.peel(&exits));

    let mut tiles = Vec::new();
    let mut centres = centre::Centres::new(graph);
    for mut piece in rows.pieces(&exits) {
        piece.tiles.retain(|&tile| safe[tile as usize]);
        match piece.exits[..] {
            // With no way to lead anywhere, all of it is one pocket.
            [] if !piece.has_loop => tiles.extend(centres.of(&piece.tiles)),
            [exit] if !piece.has_loop => tiles.push(exit),
            _ => tiles.extend(piece.tiles.into_iter().filter(|&tile| {
                !by_row[rows.slice_of(tile)] && !by_column[columns.slice_of(tile)]
            })),
        }
    }
    tiles
}
