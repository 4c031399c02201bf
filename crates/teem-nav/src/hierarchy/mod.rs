//! The fast exact search of uniform grids: a contraction hierarchy over the corners of walls.
//!
//! Corners are ranked, and arcs are added that bypass the lower ones, until every shortest path
//! can be had by only rising in rank and then only falling. A search from each end then looks at
//! a few dozen nodes, however long the path is.

mod compass;
mod contract;
mod corners;
mod query;
mod unpack;
mod witness;

use std::ops::Range;

use crate::graph::{Graph, Way};
use crate::template::Gait;
use crate::{Beacon, Point};
use compass::Compass;
pub use contract::contract;
use corners::Corners;
pub use corners::find as find_corners;

/// In place of a bypassed node: the arc is a direct way over tiles.
pub const WALK: u32 = u32::MAX;
/// In place of a bypassed node: the arc is a pipe.
pub const PIPE: u32 = u32::MAX - 1;
/// About the most that a bake holds for each corner, as measured among scattered rocks.
const WORKING_BYTES_A_CORNER: u64 = 512;

/// A hierarchy without what can be worked out from it. A node's number is its rank.
#[derive(Default)]
pub struct Outline {
    /// Each node's tile.
    pub tiles: Vec<u32>,
    /// Each node's arcs, in order: the higher node that each leads to, and what it bypasses.
    pub arcs: Vec<Vec<[u32; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Arc {
    to: u32,
    cost: u32,
}

/// What an arc stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bypass {
    /// A node, `WALK` or `PIPE`.
    via: u32,
    /// That node's arcs to this arc's lower and higher ends.
    halves: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hierarchy {
    corners: Corners,
    compass: Compass,
    points: Vec<Point>,
    /// Where each node's arcs start.
    first_arc: Vec<u32>,
    arcs: Vec<Arc>,
    bypasses: Vec<Bypass>,
}

impl Hierarchy {
    pub fn suits(graph: &Graph) -> bool {
        graph.symmetric && matches!(graph.gait, Gait::Walker | Gait::Walker4)
    }

    pub fn bytes_to_bake(corners: usize) -> u64 {
        WORKING_BYTES_A_CORNER * corners as u64
    }

    /// `None` unless the nodes are the graph's corners and every arc unpacks to real moves, so
    /// that an outline from a file cannot lead through a wall or in circles.
    pub fn assemble(graph: &Graph, beacons: &[Beacon], outline: &Outline) -> Option<Self> {
        let mut tiles = outline.tiles.clone();
        tiles.sort_unstable();
        if !Self::suits(graph) || tiles != corners::find(graph) {
            return None;
        }
        let mut hierarchy = Self {
            corners: Corners::new(graph, &outline.tiles),
            points: outline.tiles.iter().map(|&tile| graph.frame.point(tile)).collect(),
            compass: Compass::new(beacons, outline.tiles.iter().copied()),
            first_arc: vec![0],
            arcs: Vec::new(),
            bypasses: Vec::new(),
        };
        for (node, arcs) in (0..).zip(&outline.arcs) {
            let mut previous = node;
            for &[to, via] in arcs {
                let higher = *outline.tiles.get(to as usize).filter(|_| to > previous)?;
                let ends = [outline.tiles[node as usize], higher];
                let (cost, halves) = hierarchy.measure(graph, [node, to], ends, via)?;
                hierarchy.arcs.push(Arc { to, cost });
                hierarchy.bypasses.push(Bypass { via, halves });
                previous = to;
            }
            hierarchy.first_arc.push(hierarchy.arcs.len().try_into().ok()?);
        }
        Some(hierarchy)
    }

    /// The cost and the halves of an arc between these nodes, which stand on these tiles.
    fn measure(
        &self,
        graph: &Graph,
        nodes: [u32; 2],
        [a, b]: [u32; 2],
        via: u32,
    ) -> Option<(u32, [u32; 2])> {
        match via {
            WALK => (corners::is_direct(graph, a, b) && corners::is_direct(graph, b, a))
                .then(|| (walk_cost(graph, graph.frame.point(a), graph.frame.point(b)), [0; 2])),
            PIPE => graph.pipes_at(Way::Forward, a).find(|p| p.to == b).map(|p| (p.cost, [0; 2])),
            _ if via >= nodes[0] => None,
            _ => {
                let arcs = self.arcs_of(via);
                let half =
                    |to| self.arcs[arcs.clone()].binary_search_by_key(&to, |arc| arc.to).ok();
                let [low, high] = [half(nodes[0])?, half(nodes[1])?].map(|half| arcs.start + half);
                let cost = self.arcs[low].cost.saturating_add(self.arcs[high].cost);
                Some((cost, [low as u32, high as u32]))
            }
        }
    }

    pub fn outline(&self, graph: &Graph) -> Outline {
        let arcs_of =
            |node| self.arcs_of(node).map(|arc| [self.arcs[arc].to, self.bypasses[arc].via]);
        Outline {
            tiles: self.points.iter().filter_map(|&point| graph.frame.index(point)).collect(),
            arcs: (0..self.points.len() as u32).map(|node| arcs_of(node).collect()).collect(),
        }
    }

    #[inline]
    fn arcs_of(&self, node: u32) -> Range<usize> {
        self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize
    }

    pub fn bytes(&self) -> usize {
        self.corners.bytes()
            + self.compass.bytes()
            + size_of_val(&self.points[..])
            + size_of_val(&self.first_arc[..])
            + size_of_val(&self.arcs[..])
            + size_of_val(&self.bypasses[..])
    }
}

/// Costs in the hierarchy stop at `u32::MAX`. A path that long is left to A*.
#[inline]
fn walk_cost(graph: &Graph, from: Point, to: Point) -> u32 {
    graph.line.direct(from, to).try_into().unwrap_or(u32::MAX)
}
