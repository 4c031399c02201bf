//! Which bypasses it takes to remove a node: one for each pair of its neighbours, unless a witness
//! is found, which is another way between them that is no longer.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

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

/// How many nodes a search may settle. A witness that is missed costs a needless bypass, and never
/// a wrong answer.
const THOROUGH: usize = 2000;
const HASTY: usize = 12;
/// A forecast searches from this many neighbours. Among scattered obstacles a node has a hundred,
/// and searching from all makes a bake several times as long.
const SAMPLES: usize = 3;

#[derive(Default)]
struct Search {
    costs: Labels<u32>,
    open: BinaryHeap<Reverse<u64>>,
    /// The neighbours that have no witness yet, each with the cost of its bypass.
    wanted: Vec<Edge>,
}

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// The bypasses of `node`, each with the node that it starts from. Witnesses avoid `taken` nodes,
/// of which it is one.
pub fn bypasses(edges: &[Vec<Edge>], taken: &[bool], node: u32) -> Vec<(u32, Edge)> {
    let (around, mut bypasses) = (&edges[node as usize], Vec::new());
    SEARCH.with_borrow_mut(|search| {
        for (place, first) in around.iter().enumerate() {
            search.want(first, node, &around[place + 1..]);
            search.run(edges, first.to, THOROUGH, |other| !taken[other as usize]);
            bypasses.extend(search.wanted.iter().map(|&edge| (first.to, edge)));
        }
    });
    bypasses
}

/// About how many bypasses `node` would need, and their hops together.
pub fn forecast(edges: &[Vec<Edge>], node: u32) -> [u64; 2] {
    let around = &edges[node as usize];
    let is_sampled = around.len() > 2 * SAMPLES;
    let mut totals = [0; 2];
    SEARCH.with_borrow_mut(|search| {
        for turn in 0..if is_sampled { SAMPLES } else { around.len() } {
            let (first, others) = match is_sampled {
                true => (&around[(2 * turn + 1) * around.len() / (2 * SAMPLES)], &around[..]),
                false => (&around[turn], &around[turn + 1..]),
            };
            search.want(first, node, others);
            search.run(edges, first.to, HASTY, |other| other != node);
            totals[0] += search.wanted.len() as u64;
            totals[1] += search.wanted.iter().map(|edge| u64::from(edge.hops)).sum::<u64>();
        }
    });
    // A sample looks at its pairs from both ends.
    let scaled = |total| total * around.len() as u64 / (2 * SAMPLES as u64);
    if is_sampled { totals.map(scaled) } else { totals }
}

impl Search {
    /// Starts with a bypass of `via` from one of its neighbours to each of the others.
    fn want(&mut self, first: &Edge, via: u32, others: &[Edge]) {
        self.wanted.clear();
        self.wanted.extend(others.iter().filter(|other| other.to != first.to).map(|second| Edge {
            to: second.to,
            cost: first.cost.saturating_add(second.cost),
            via,
            hops: first.hops.saturating_add(second.hops),
        }));
    }

    /// Strikes from `wanted` what has a witness, settling no more nodes than are `left`.
    fn run(
        &mut self,
        edges: &[Vec<Edge>],
        from: u32,
        mut left: usize,
        allowed: impl Fn(u32) -> bool,
    ) {
        let Self { costs, open, wanted } = self;
        costs.clear(edges.len());
        costs.set(from, 0);
        open.clear();
        open.push(Reverse(from.into()));
        while left > 0
            && let Some(horizon) = wanted.iter().map(|edge| edge.cost).max()
            && let Some(Reverse(entry)) = open.pop()
        {
            let (cost, node) = ((entry >> 32) as u32, entry as u32);
            if cost >= horizon {
                break;
            }
            if costs.at(node) < cost {
                continue;
            }
            left -= 1;
            for edge in &edges[node as usize] {
                let cost = cost.saturating_add(edge.cost);
                if cost <= horizon
                    && costs.get(edge.to).is_none_or(|old| cost < old)
                    && allowed(edge.to)
                {
                    costs.set(edge.to, cost);
                    open.push(Reverse(u64::from(cost) << 32 | u64::from(edge.to)));
                }
            }
            wanted.retain(|edge| costs.get(edge.to).is_none_or(|cost| cost > edge.cost));
        }
    }
}
