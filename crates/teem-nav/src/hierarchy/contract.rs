//! Ranking the corners, by taking them out of the graph from the least important up.
//!
//! Each round takes out nodes that matter less than all their neighbours. No two of them are joined
//! or share a neighbour, so their bypasses are found side by side, and no result depends on the
//! threads.

use super::corners::Corners;
use super::witness::{Edge, Network};
use super::{Outline, PIPE, WALK, walk_cost};
use crate::graph::{Graph, Way};
use crate::labels::Labels;
use crate::parallel;

/// So many nodes that lie together get several rounds in a row, while their edges are in the cache.
const PATCH: usize = 2048;
const ROUNDS_A_PATCH: usize = 12;
/// A round chooses among the least important of a patch, which are one in so many.
const SHORTLIST: usize = 8;
/// A node's growth is forecast again once it has lost one neighbour in so many. Doing it after each
/// loss would make the last nodes, which have the most neighbours, take most of the time.
const STALE: usize = 3;
/// What one level weighs, against a node's growth.
const LEVEL: u32 = 1000;

/// `tiles` are the graph's corners.
pub fn contract(graph: &Graph, mut tiles: Vec<u32>, progress: &dyn Fn(f64)) -> Outline {
    tiles.sort_by_cached_key(|&tile| z_order(tile % graph.frame.width, tile / graph.frame.width));
    let points = tiles.iter().map(|&tile| graph.frame.point(tile)).collect();
    let edges = subgoal_graph(graph, &tiles);
    let mut nodes: Vec<_> = (0..tiles.len() as u32).collect();
    let mut core = Core::new(Network { edges, points, line: &graph.line }, &nodes);
    let mut order = Vec::new();
    while !nodes.is_empty() {
        for patch in nodes.chunks(PATCH) {
            (0..ROUNDS_A_PATCH).for_each(|_| order.extend(core.contract_round(patch)));
        }
        nodes.retain(|&node| !core.taken[node as usize]);
        // The last few nodes have the most edges, so each halving takes about as long.
        let halvings = |nodes: usize| (nodes as f64 + 1.0).log2();
        progress(1.0 - halvings(nodes.len()) / halvings(tiles.len()));
    }

    let mut ranks = vec![0; tiles.len()];
    (0..).zip(&order).for_each(|(rank, &node)| ranks[node as usize] = rank);
    let rank = |node: u32| if node >= PIPE { node } else { ranks[node as usize] };
    let arcs_of = |&node: &u32| {
        let edges = core.network.edges[node as usize].iter();
        let mut arcs: Vec<_> = edges.map(|edge| [rank(edge.to), rank(edge.via)]).collect();
        arcs.sort_unstable();
        arcs
    };
    let tiles = order.iter().map(|&node| tiles[node as usize]).collect();
    Outline { tiles, arcs: order.iter().map(arcs_of).collect() }
}

/// A tile's place on a curve along which any stretch covers a compact area.
fn z_order(x: u32, y: u32) -> u32 {
    (0..16).map(|bit| ((x >> bit & 1) + 2 * (y >> bit & 1)) << (2 * bit)).sum()
}

fn subgoal_graph(graph: &Graph, tiles: &[u32]) -> Vec<Vec<Edge>> {
    let corners = Corners::new(graph, tiles);
    parallel::map(tiles, |&tile| {
        let (from, mut edges) = (graph.frame.point(tile), Vec::new());
        corners.in_sight(graph, tile, |to| {
            let cost = walk_cost(graph, from, graph.frame.point(tiles[to as usize]));
            edges.push(Edge { to, cost, via: WALK, hops: 1 });
        });
        edges.sort_by_key(|edge| edge.cost);
        for pipe in graph.pipes_at(Way::Forward, tile) {
            let to = corners.node(pipe.to).expect("the ends of pipes are nodes");
            improve(&mut edges, Edge { to, cost: pipe.cost, via: PIPE, hops: 1 });
        }
        edges
    })
}

/// Adds an edge in order of cost, unless there is as cheap a one to the same node.
fn improve(edges: &mut Vec<Edge>, new: Edge) {
    if let Some(old) = edges.iter().position(|edge| edge.to == new.to) {
        if edges[old].cost <= new.cost {
            return;
        }
        edges.remove(old);
    }
    edges.insert(edges.partition_point(|edge| edge.cost <= new.cost), new);
}

/// What is left of the graph.
struct Core<'a> {
    network: Network<'a>,
    standings: Vec<Standing>,
    taken: Vec<bool>,
    /// The neighbours of the nodes that this round has chosen.
    claimed: Labels<()>,
}

/// What decides when a node is taken out.
#[derive(Clone, Copy)]
struct Standing {
    /// How many nodes were taken out beneath it, one above the other.
    level: u32,
    growth: u32,
    /// How many neighbours it has lost since its growth was forecast.
    losses: u32,
}

impl<'a> Core<'a> {
    fn new(network: Network<'a>, nodes: &[u32]) -> Self {
        let standing =
            |&node: &u32| Standing { level: 0, growth: growth(&network, node), losses: 0 };
        let standings = parallel::map(nodes, standing);
        Self { network, standings, taken: vec![false; nodes.len()], claimed: Labels::default() }
    }

    /// Takes out some nodes of a patch, and gives them.
    fn contract_round(&mut self, patch: &[u32]) -> Vec<u32> {
        let chosen = self.choose(patch);
        chosen.iter().for_each(|&node| self.taken[node as usize] = true);
        let bypasses = parallel::map(&chosen, |&node| self.network.bypasses(&self.taken, node));

        let (edges, mut stale) = (&mut self.network.edges, Vec::new());
        for (&node, bypasses) in chosen.iter().zip(bypasses) {
            let around = std::mem::take(&mut edges[node as usize]);
            let level = self.standings[node as usize].level + 1;
            for &Edge { to, .. } in &around {
                let (edges, standing) = (&mut edges[to as usize], &mut self.standings[to as usize]);
                edges.retain(|edge| edge.to != node);
                standing.level = standing.level.max(level);
                standing.losses += 1;
                stale.extend((standing.losses as usize * STALE >= edges.len()).then_some(to));
            }
            for (from, edge) in bypasses {
                improve(&mut edges[from as usize], edge);
                improve(&mut edges[edge.to as usize], Edge { to: from, ..edge });
            }
            edges[node as usize] = around;
        }
        let growths = parallel::map(&stale, |&node| growth(&self.network, node));
        for (&node, growth) in stale.iter().zip(growths) {
            let standing = &mut self.standings[node as usize];
            (standing.growth, standing.losses) = (growth, 0);
        }
        chosen
    }

    /// The least important node of all is always chosen with its patch, so the rounds end.
    fn choose(&mut self, patch: &[u32]) -> Vec<u32> {
        let importance = |node: u32| self.standings[node as usize].importance(node);
        let left = patch.iter().filter(|&&node| !self.taken[node as usize]);
        let mut shortlist: Vec<_> = left.map(|&node| (importance(node), node)).collect();
        let length = shortlist.len().div_ceil(SHORTLIST);
        if length < shortlist.len() {
            shortlist.select_nth_unstable(length);
            shortlist.truncate(length);
        }
        shortlist.sort_unstable();

        let mut chosen = Vec::new();
        self.claimed.clear(self.taken.len());
        for (own, node) in shortlist {
            let neighbours = || self.network.edges[node as usize].iter().map(|edge| edge.to);
            if neighbours().all(|it| self.claimed.get(it).is_none() && own < importance(it)) {
                neighbours().for_each(|it| self.claimed.set(it, ()));
                chosen.push(node);
            }
        }
        chosen.sort_unstable();
        chosen
    }
}

impl Standing {
    /// Ties are broken by a shuffle: in the order of their numbers, nodes would go in chains.
    fn importance(self, node: u32) -> u64 {
        let weight = self.level.saturating_mul(LEVEL).saturating_add(self.growth);
        u64::from(weight) << 32 | u64::from(node.wrapping_mul(0x9e37_79b1))
    }
}

/// How many edges it would add to take a node out, and how long ones, for those that it removes.
fn growth(network: &Network<'_>, node: u32) -> u32 {
    let [added, added_hops] = network.forecast(node);
    let removed = &network.edges[node as usize];
    let removed_hops: u64 = removed.iter().map(|edge| u64::from(edge.hops)).sum();
    let growth =
        3000 * added / removed.len().max(1) as u64 + 1000 * added_hops / removed_hops.max(1);
    growth.try_into().unwrap_or(u32::MAX)
}
