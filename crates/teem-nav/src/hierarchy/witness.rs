//! Which bypasses it takes to remove a node: one for each pair of its neighbours, unless a witness
//! is found, which is another way between them that is no longer.
//!
//! Among scattered obstacles a node comes to have dozens of neighbours, and nearly every pair of
//! them has a witness of one or two edges. So those are looked for first, and only the few pairs
//! that are left get an A* search.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Point;
use crate::graph::Line;
use crate::labels::Labels;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    pub cost: u32,
    /// The node that it bypasses, `WALK` or `PIPE`.
    pub via: u32,
    /// How many edges of the first graph it stands for.
    pub hops: u32,
}

/// The graph in which witnesses are looked for.
pub struct Network<'a> {
    /// Each node's, from the cheapest up. A node that was taken out keeps the edges that it had
    /// then, which become its arcs.
    pub edges: Vec<Vec<Edge>>,
    pub points: Vec<Point>,
    pub line: &'a Line,
}

/// How many nodes a search may expand. A witness that is missed, for that or because a pipe beats
/// the straight line, costs a needless bypass and never a wrong answer.
const THOROUGH: usize = 300;
const HASTY: usize = 1;
/// A forecast looks at about so many pairs, but at those of two neighbours at least.
const SAMPLED_PAIRS: usize = 128;

#[derive(Default)]
struct Search {
    /// The cost of each node's edge to the goal, or `u32::MAX`.
    to_goal: Vec<u32>,
    costs: Labels<u32>,
    /// The least total that a way through a node can have, the node, and its cost so far.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
}

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

impl Network<'_> {
    /// The bypasses of `node`, each with the node that it starts from. Witnesses avoid `taken`
    /// nodes, of which it is one.
    pub fn bypasses(&self, taken: &[bool], node: u32) -> Vec<(u32, Edge)> {
        let (around, mut bypasses) = (&self.edges[node as usize], Vec::new());
        let allowed = |other: u32| !taken[other as usize];
        for (place, first) in around.iter().enumerate() {
            let add = |bypass| bypasses.push((first.to, bypass));
            self.unwitnessed(node, first, &around[place + 1..], THOROUGH, allowed, add);
        }
        bypasses
    }

    /// About how many bypasses `node` would need, and their hops together.
    pub fn forecast(&self, node: u32) -> [u64; 2] {
        let around = &self.edges[node as usize];
        let samples = (SAMPLED_PAIRS / around.len().max(1)).max(2);
        let is_sampled = around.len() > 2 * samples;
        let mut totals = [0; 2];
        for turn in 0..if is_sampled { samples } else { around.len() } {
            let (first, others) = match is_sampled {
                true => (&around[(2 * turn + 1) * around.len() / (2 * samples)], &around[..]),
                false => (&around[turn], &around[turn + 1..]),
            };
            let add = |bypass: Edge| totals = [totals[0] + 1, totals[1] + u64::from(bypass.hops)];
            self.unwitnessed(node, first, others, HASTY, |other| other != node, add);
        }
        // A sample looks at its pairs from both ends.
        let scaled = |total| total * around.len() as u64 / (2 * samples as u64);
        if is_sampled { totals.map(scaled) } else { totals }
    }

    /// Visits each bypass of `via`, from its `first` neighbour to one of the `others`, for which no
    /// witness is found among the `allowed` nodes.
    fn unwitnessed(
        &self,
        via: u32,
        first: &Edge,
        others: &[Edge],
        effort: usize,
        allowed: impl Fn(u32) -> bool + Copy,
        mut visit: impl FnMut(Edge),
    ) {
        let (goal, last_edges) = (first.to, &self.edges[first.to as usize]);
        SEARCH.with_borrow_mut(|search| {
            search.to_goal.resize(search.to_goal.len().max(self.edges.len()), u32::MAX);
            search.to_goal[goal as usize] = 0;
            for edge in last_edges.iter().filter(|edge| allowed(edge.to)) {
                search.to_goal[edge.to as usize] = edge.cost;
            }
            for &Edge { to, cost, hops, .. } in others {
                let cost = first.cost.saturating_add(cost);
                if !search.finds_way(self, [to, goal], cost, effort, allowed) {
                    visit(Edge { to, cost, via, hops: first.hops.saturating_add(hops) });
                }
            }
            search.to_goal[goal as usize] = u32::MAX;
            last_edges.iter().for_each(|edge| search.to_goal[edge.to as usize] = u32::MAX);
        });
    }

    #[inline]
    fn edges_within(&self, node: u32, cost: u32) -> impl Iterator<Item = &Edge> {
        self.edges[node as usize].iter().take_while(move |edge| edge.cost <= cost)
    }
}

impl Search {
    /// Whether a way that costs at most `limit` is found by expanding at most `effort` nodes.
    #[inline]
    fn finds_way(
        &mut self,
        network: &Network<'_>,
        [start, goal]: [u32; 2],
        limit: u32,
        effort: usize,
        allowed: impl Fn(u32) -> bool,
    ) -> bool {
        let Self { to_goal, costs, open } = self;
        let arrives_in_two = |node: u32, spare: u32| {
            let through = |edge: &Edge| u64::from(edge.cost) + u64::from(to_goal[edge.to as usize]);
            network.edges_within(node, spare).any(|edge| through(edge) <= spare.into())
        };
        if to_goal[start as usize] < limit || arrives_in_two(start, limit) {
            return true;
        }
        costs.clear(network.edges.len());
        costs.set(start, 0);
        open.clear();
        let (mut node, mut cost, goal) = (start, 0, network.points[goal as usize]);
        for _ in 0..effort {
            for edge in network.edges_within(node, limit - cost) {
                let cost = cost + edge.cost;
                let rest = network.line.direct(network.points[edge.to as usize], goal);
                let total = u64::from(cost) + rest;
                if total <= limit.into()
                    && costs.get(edge.to).is_none_or(|old| cost < old)
                    && allowed(edge.to)
                {
                    costs.set(edge.to, cost);
                    open.push(Reverse((total, edge.to, cost)));
                }
            }
            let mut waiting = std::iter::from_fn(|| open.pop());
            let next = waiting.find(|&Reverse((_, node, cost))| costs.at(node) == cost);
            let Some(Reverse(next)) = next else { break };
            (_, node, cost) = next;
            if arrives_in_two(node, limit - cost) {
                return true;
            }
        }
        false
    }
}
