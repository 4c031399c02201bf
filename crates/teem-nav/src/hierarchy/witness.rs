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

/// How hard to look. A witness that is missed costs a needless bypass, and never a wrong answer.
#[derive(Clone, Copy)]
pub enum Effort {
    Guess,
    Full,
}

impl Effort {
    fn nodes(self) -> usize {
        match self {
            Self::Guess => 12,
            Self::Full => 300,
        }
    }
}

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

/// The bypasses of `node`, each with the node that it starts from. Witnesses avoid `taken` nodes.
pub fn bypasses(
    edges: &[Vec<Edge>],
    taken: &[bool],
    node: u32,
    effort: Effort,
) -> Vec<(u32, Edge)> {
    let (around, mut bypasses) = (&edges[node as usize], Vec::new());
    SEARCH.with_borrow_mut(|search| {
        for (place, first) in around.iter().enumerate() {
            search.wanted.clear();
            search.wanted.extend(around[place + 1..].iter().map(|second| Edge {
                to: second.to,
                cost: first.cost.saturating_add(second.cost),
                via: node,
                hops: first.hops.saturating_add(second.hops),
            }));
            search.run(edges, first.to, effort, |other| other != node && !taken[other as usize]);
            bypasses.extend(search.wanted.iter().map(|&edge| (first.to, edge)));
        }
    });
    bypasses
}

impl Search {
    /// Strikes from `wanted` what has a witness.
    fn run(
        &mut self,
        edges: &[Vec<Edge>],
        from: u32,
        effort: Effort,
        allowed: impl Fn(u32) -> bool,
    ) {
        let Self { costs, open, wanted } = self;
        costs.clear(edges.len());
        costs.set(from, 0);
        open.clear();
        open.push(Reverse(from.into()));
        let mut left = effort.nodes();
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
