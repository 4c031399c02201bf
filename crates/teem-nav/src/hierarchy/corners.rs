//! The subgoal graph of a uniform grid (Uras, Koenig and Hernández, 2013).
//!
//! A shortest path need only bend beside the outer corners of walls. So those tiles, with the ends
//! of pipes, are the nodes, and two are joined if every direct way between them is clear of walls
//! and of other nodes.

use crate::Point;
use crate::graph::{DIRECTIONS, EAST, Graph, NORTH, PIPED, SOUTH, WEST};
use crate::template::Gait;

/// Set in a run that ends on a corner, and not before a wall.
const AT_CORNER: u16 = 1 << 15;

/// A direct way goes first in one direction and then in another. These are the pairs.
const OCTANTS: [(usize, &[usize]); 4] =
    [(4, &[EAST, SOUTH]), (5, &[SOUTH, WEST]), (6, &[WEST, NORTH]), (7, &[NORTH, EAST])];
const QUADRANTS: [(usize, &[usize]); 2] = [(SOUTH, &[EAST, WEST]), (NORTH, &[EAST, WEST])];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corners {
    /// For each tile and straight direction, the steps to the first corner or wall.
    runs: Vec<[u16; 4]>,
    /// Each corner's node, and `NONE` for other tiles.
    nodes: Vec<u32>,
}

pub const NONE: u32 = u32::MAX;

/// The tiles that are corners, in reading order.
pub fn find(graph: &Graph) -> Vec<u32> {
    let is_corner = |&tile: &u32| {
        let juts_between = |&(_, sides): &(usize, &[usize])| {
            sides.iter().all(|&side| graph.can_move(tile, side))
                && !graph.can_move(graph.ahead(tile, sides[0], 1), sides[1])
        };
        graph.is(tile, PIPED) || OCTANTS.iter().any(juts_between)
    };
    graph.tiles().filter(is_corner).collect()
}

impl Corners {
    /// A corner's node is its place in `tiles`.
    pub fn new(graph: &Graph, tiles: &[u32]) -> Self {
        let mut nodes = vec![NONE; graph.cells.len()];
        (0..).zip(tiles).for_each(|(node, &tile)| nodes[tile as usize] = node);
        let mut runs = vec![[0; 4]; graph.cells.len()];
        let mut extend = |tile: u32, directions: [usize; 2]| {
            for direction in directions.into_iter().filter(|&to| graph.can_move(tile, to)) {
                let next = graph.ahead(tile, direction, 1) as usize;
                let beyond = if nodes[next] == NONE { runs[next][direction] } else { AT_CORNER };
                runs[tile as usize][direction] = beyond + 1;
            }
        };
        graph.tiles().for_each(|tile| extend(tile, [WEST, NORTH]));
        graph.tiles().rev().for_each(|tile| extend(tile, [EAST, SOUTH]));
        Self { runs, nodes }
    }

    #[inline]
    pub fn node(&self, tile: u32) -> Option<u32> {
        Some(self.nodes[tile as usize]).filter(|&node| node != NONE)
    }

    /// Visits the nodes that a tile is joined to.
    #[inline]
    pub fn in_sight(&self, graph: &Graph, from: u32, mut visit: impl FnMut(u32)) {
        // Looks along a run, if no more than `limit` tiles, and returns how many are clear.
        let look = |tile: u32, direction: usize, limit: u16, visit: &mut dyn FnMut(u32)| {
            let run = self.runs[tile as usize][direction];
            let steps = run & !AT_CORNER;
            if run == steps || steps > limit {
                return steps.min(limit);
            }
            visit(self.nodes[graph.ahead(tile, direction, steps.into()) as usize]);
            steps - 1
        };
        let (sectors, straights) = match graph.gait {
            Gait::Walker4 => (&QUADRANTS[..], &[EAST, WEST][..]),
            _ => (&OCTANTS[..], &[EAST, SOUTH, WEST, NORTH][..]),
        };
        let mut clear = [0; 4];
        straights.iter().for_each(|&side| clear[side] = look(from, side, u16::MAX, &mut visit));
        for &(first, sides) in sectors {
            let (mut tile, mut clear) = (from, clear);
            while graph.can_move(tile, first) {
                tile = graph.ahead(tile, first, 1);
                if let Some(node) = self.node(tile) {
                    visit(node);
                    break;
                }
                sides
                    .iter()
                    .for_each(|&side| clear[side] = look(tile, side, clear[side], &mut visit));
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.nodes[..])
    }
}

/// The direct way between two tiles, as two legs: each a step, and how often it is taken.
#[inline]
pub fn legs(gait: Gait, from: Point, to: Point) -> [(Point, i32); 2] {
    let (x, y) = (to[0] - from[0], to[1] - from[1]);
    let (across, down) = ([x.signum(), 0], [0, y.signum()]);
    match gait {
        Gait::Walker4 => [(down, y.abs()), (across, x.abs())],
        _ => [
            ([across[0], down[1]], x.abs().min(y.abs())),
            (if x.abs() > y.abs() { across } else { down }, (x.abs() - y.abs()).abs()),
        ],
    }
}

/// Whether the direct way between two tiles can be walked.
pub fn is_direct(graph: &Graph, from: u32, to: u32) -> bool {
    let mut tile = from;
    for (step, count) in legs(graph.gait, graph.frame.point(from), graph.frame.point(to)) {
        let Some(direction) = DIRECTIONS.iter().position(|&other| other == step) else { continue };
        for _ in 0..count {
            if !graph.can_move(tile, direction) {
                return false;
            }
            tile = graph.ahead(tile, direction, 1);
        }
    }
    true
}
