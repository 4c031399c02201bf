//! Searching upward from both ends, and unpacking what is found into tiles.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corners::{self, NONE};
use super::{Hierarchy, PIPE, WALK, walk_cost};
use crate::graph::Graph;
use crate::labels::Labels;
use crate::{Cost, Path, Point};

#[derive(Clone, Copy, Default)]
struct Label {
    cost: u32,
    /// The node before, or `NONE` where the search entered the hierarchy, and the arc from it.
    parent: u32,
    arc: u32,
}

/// The search from one end.
#[derive(Default)]
struct Side {
    labels: Labels<Label>,
    /// The least total that a path through a node can have, and in the low half the node.
    open: BinaryHeap<Reverse<u64>>,
    far_end: Point,
}

/// An arc to be followed to its lower or its higher end, which is the node `to`.
#[derive(Clone, Copy)]
struct Leg {
    arc: u32,
    to: u32,
    rising: bool,
}

thread_local! {
    static SCRATCH: RefCell<([Side; 2], Vec<Leg>)> = RefCell::default();
}

impl Hierarchy {
    /// A shortest path between two tiles of one region. `None` if the budget runs out.
    pub fn path(&self, graph: &Graph, start: u32, goal: u32, budget: u32) -> Option<Path> {
        let (from, to) = (graph.frame.point(start), graph.frame.point(goal));
        let is_direct = corners::is_direct(graph, start, goal);
        let direct = if is_direct { walk_cost(graph, from, to) } else { u32::MAX };
        SCRATCH.with_borrow_mut(|(sides, legs)| {
            let (mut cost, mut summit) = (direct, None);
            if !is_direct || !graph.pipes.is_empty() {
                self.enter(graph, &mut sides[0], start, to);
                self.enter(graph, &mut sides[1], goal, from);
                (cost, summit) = self.meet(graph, sides, direct, budget)?;
            }
            if cost == u32::MAX {
                return None;
            }
            let expected = (cost / graph.line.straight).min(graph.cells.len() as u32);
            let mut tiles = Vec::with_capacity(expected as usize + 1);
            tiles.push(from);
            if let Some(summit) = summit {
                let entrance = self.list_legs(sides, summit, legs);
                walk(graph, &mut tiles, self.points[entrance as usize]);
                self.unpack(graph, legs, &mut tiles);
            }
            walk(graph, &mut tiles, to);
            Some(Path { tiles, cost: Cost::from_units(cost.into()) })
        })
    }

    fn enter(&self, graph: &Graph, side: &mut Side, tile: u32, far_end: Point) {
        side.labels.clear(self.points.len());
        side.open.clear();
        side.far_end = far_end;
        let from = graph.frame.point(tile);
        let mut enter_at = |node: u32| {
            let cost = walk_cost(graph, from, self.points[node as usize]);
            self.label(graph, side, node, Label { cost, parent: NONE, arc: NONE }, u32::MAX);
        };
        match self.corners.node(tile) {
            Some(node) => enter_at(node),
            None => self.corners.in_sight(graph, tile, enter_at),
        }
    }

    /// The least that the rest of the way can cost. With pipes, nothing is cheap to tell.
    #[inline]
    fn rest(&self, graph: &Graph, side: &Side, node: u32) -> u32 {
        match graph.pipes.is_empty() {
            true => walk_cost(graph, self.points[node as usize], side.far_end),
            false => 0,
        }
    }

    #[inline]
    fn label(&self, graph: &Graph, side: &mut Side, node: u32, label: Label, best: u32) {
        side.labels.set(node, label);
        let total = label.cost.saturating_add(self.rest(graph, side, node));
        if total < best {
            side.open.push(Reverse(u64::from(total) << 32 | u64::from(node)));
        }
    }

    /// The least cost, and the highest node on that way, if there is one cheaper than `best`.
    fn meet(
        &self,
        graph: &Graph,
        [forward, backward]: &mut [Side; 2],
        mut best: u32,
        mut budget: u32,
    ) -> Option<(u32, Option<u32>)> {
        let mut summit = None;
        loop {
            let (side, other) = match forward.open.peek() > backward.open.peek() {
                true => (&mut *forward, &*backward),
                false => (&mut *backward, &*forward),
            };
            let next = side.open.pop().map(|Reverse(entry)| ((entry >> 32) as u32, entry as u32));
            let Some((total, node)) = next.filter(|&(total, _)| total < best) else {
                return Some((best, summit));
            };
            let cost = side.labels.at(node).cost;
            if cost + self.rest(graph, side, node) < total {
                continue;
            }
            budget = budget.checked_sub(1)?;
            let through = other.labels.get(node).map(|label| label.cost.saturating_add(cost));
            if let Some(through) = through.filter(|&through| through < best) {
                (best, summit) = (through, Some(node));
            }
            self.expand(graph, side, node, best);
        }
    }

    #[inline]
    fn expand(&self, graph: &Graph, side: &mut Side, node: u32, best: u32) {
        let (cost, numbers) = (side.labels.at(node).cost, self.arcs_of(node));
        let arcs = &self.arcs[numbers.clone()];
        let known = |side: &Side, node| side.labels.get(node).map_or(u32::MAX, |label| label.cost);
        // No shortest path rises through a node that is cheaper to reach from above.
        if arcs.iter().any(|arc| known(side, arc.to).saturating_add(arc.cost) < cost) {
            return;
        }
        for (number, arc) in numbers.zip(arcs) {
            let cost = cost.saturating_add(arc.cost);
            if cost < known(side, arc.to) {
                self.label(
                    graph,
                    side,
                    arc.to,
                    Label { cost, parent: node, arc: number as u32 },
                    best,
                );
            }
        }
    }

    /// Lists the arcs of the path from last to first, and returns its first node.
    fn list_legs(&self, sides: &[Side; 2], summit: u32, legs: &mut Vec<Leg>) -> u32 {
        legs.clear();
        let mut node = summit;
        while let Label { parent: to, arc, .. } = sides[1].labels.at(node) && to != NONE {
            legs.push(Leg { arc, to, rising: false });
            node = to;
        }
        legs.reverse();
        node = summit;
        while let Label { parent, arc, .. } = sides[0].labels.at(node) && parent != NONE {
            legs.push(Leg { arc, to: node, rising: true });
            node = parent;
        }
        node
    }

    fn unpack(&self, graph: &Graph, legs: &mut Vec<Leg>, tiles: &mut Vec<Point>) {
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
fn walk(graph: &Graph, tiles: &mut Vec<Point>, to: Point) {
    let mut at = tiles[tiles.len() - 1];
    for ([x, y], count) in corners::legs(graph.gait, at, to) {
        tiles.extend((1..count + 1).map(|step| [at[0] + x * step, at[1] + y * step]));
        at = [at[0] + x * count, at[1] + y * count];
    }
}
