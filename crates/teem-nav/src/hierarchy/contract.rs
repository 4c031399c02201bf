//! Ranking the corners, by taking them out of the graph from the least important up.
//!
//! Each round takes out the nodes that matter less than all their neighbours. No two of them are
//! joined, so their bypasses are found side by side, and no result depends on the threads.

use super::corners::{self, Corners};
use super::witness::{self, Edge};
use super::{Outline, PIPE, WALK, walk_cost};
use crate::graph::{Graph, Way};
use crate::parallel;

pub fn contract(graph: &Graph, progress: &dyn Fn(f64)) -> Outline {
    let tiles = corners::find(graph);
    let mut core = Core::new(subgoal_graph(graph, &tiles));
    let mut order = Vec::new();
    while !core.nodes.is_empty() {
        order.extend(core.contract_round());
        // The last few nodes have the most edges, so each halving takes about as long.
        let halvings = |nodes: usize| (nodes as f64 + 1.0).log2();
        progress(1.0 - halvings(core.nodes.len()) / halvings(tiles.len()));
    }

    let mut ranks = vec![0; tiles.len()];
    (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank);
    let rank = |node: u32| if node >= PIPE { node } else { ranks[node as usize] };
    let arcs_of = |&node: &u32| {
        let edges = core.edges[node as usize].iter();
        let mut arcs: Vec<_> = edges.map(|edge| [rank(edge.to), rank(edge.via)]).collect();
        arcs.sort_unstable();
        arcs
    };
    let tiles = order.iter().map(|&node| tiles[node as usize]).collect();
    Outline { tiles, arcs: order.iter().map(arcs_of).collect() }
}

fn subgoal_graph(graph: &Graph, tiles: &[u32]) -> Vec<Vec<Edge>> {
    let corners = Corners::new(graph, tiles);
    parallel::map(tiles, |&tile| {
        let (from, mut edges) = (graph.frame.point(tile), Vec::new());
        corners.in_sight(graph, tile, |to| {
            let cost = walk_cost(graph, from, graph.frame.point(tiles[to as usize]));
            edges.push(Edge { to, cost, via: WALK, hops: 1 });
        });
        for pipe in graph.pipes_at(Way::Forward, tile) {
            let to = corners.node(pipe.to).expect("the ends of pipes are nodes");
            improve(&mut edges, Edge { to, cost: pipe.cost, via: PIPE, hops: 1 });
        }
        edges
    })
}

/// Adds an edge, unless there is as cheap a one to the same node.
fn improve(edges: &mut Vec<Edge>, new: Edge) {
    match edges.iter_mut().find(|edge| edge.to == new.to) {
        Some(edge) if new.cost < edge.cost => *edge = new,
        Some(_) => {}
        None => edges.push(new),
    }
}

/// What is left of the graph.
struct Core {
    nodes: Vec<u32>,
    /// A node that was taken out keeps the edges that it had then, which become its arcs.
    edges: Vec<Vec<Edge>>,
    /// How many nodes were taken out beneath each, one above the other.
    levels: Vec<u32>,
    importance: Vec<u32>,
    taken: Vec<bool>,
}

impl Core {
    fn new(edges: Vec<Vec<Edge>>) -> Self {
        let count = edges.len();
        let nodes: Vec<_> = (0..count as u32).collect();
        let (levels, taken) = (vec![0; count], vec![false; count]);
        let mut core = Self { nodes, edges, levels, importance: Vec::new(), taken };
        core.importance = parallel::map(&core.nodes, |&node| core.weigh(node));
        core
    }

    fn contract_round(&mut self) -> Vec<u32> {
        let chosen: Vec<_> =
            self.nodes.iter().copied().filter(|&node| self.is_least(node)).collect();
        chosen.iter().for_each(|&node| self.taken[node as usize] = true);
        self.nodes.retain(|&node| !self.taken[node as usize]);
        let bypass = |&node: &u32| witness::bypasses(&self.edges, &self.taken, node);
        let bypasses = parallel::map(&chosen, bypass);

        let mut touched = Vec::new();
        for &node in &chosen {
            for neighbour in self.edges[node as usize].iter().map(|edge| edge.to) {
                let level = self.levels[node as usize] + 1;
                self.levels[neighbour as usize] = self.levels[neighbour as usize].max(level);
                touched.push(neighbour);
            }
        }
        touched.sort_unstable();
        touched.dedup();
        for &node in &touched {
            self.edges[node as usize].retain(|edge| !self.taken[edge.to as usize]);
        }
        for (from, edge) in bypasses.into_iter().flatten() {
            improve(&mut self.edges[from as usize], edge);
            improve(&mut self.edges[edge.to as usize], Edge { to: from, ..edge });
        }
        for (&node, importance) in touched.iter().zip(parallel::map(&touched, |&n| self.weigh(n))) {
            self.importance[node as usize] = importance;
        }
        chosen
    }

    /// Whether it matters less than every node within two edges.
    fn is_least(&self, node: u32) -> bool {
        // Ties are broken by a shuffle: in reading order they would be taken out in chains.
        let key = |node: u32| (self.importance[node as usize], node.wrapping_mul(0x9e37_79b1));
        let neighbours = |node: u32| self.edges[node as usize].iter().map(|edge| edge.to);
        let own = key(node);
        neighbours(node).all(|other| own < key(other))
            && neighbours(node).flat_map(neighbours).all(|other| own <= key(other))
    }

    /// A node matters more if taking it out adds many edges, or long ones, for those that it
    /// removes, and if many were taken out beneath it. In thousandths.
    fn weigh(&self, node: u32) -> u32 {
        let [added, added_hops] = witness::forecast(&self.edges, node);
        let removed = &self.edges[node as usize];
        let removed_hops: u64 = removed.iter().map(|edge| u64::from(edge.hops)).sum();
        let growth =
            2000 * added / removed.len().max(1) as u64 + 1000 * added_hops / removed_hops.max(1);
        (1000 * u64::from(self.levels[node as usize]) + growth).try_into().unwrap_or(u32::MAX)
    }
}
