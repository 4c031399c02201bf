//! Searching upward from both ends, each by A* toward the other.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::compass::Readings;
use super::corners::{self, NONE};
use super::unpack::{self, Leg};
use super::{Hierarchy, walk_cost};
use crate::graph::Graph;
use crate::labels::Labels;
use crate::{Beacon, Cost, Path, Point};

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
    far_readings: Readings,
}

thread_local! {
    static SCRATCH: RefCell<([Side; 2], Vec<Leg>)> = RefCell::default();
}

struct Search<'a> {
    hierarchy: &'a Hierarchy,
    graph: &'a Graph,
    /// The cost of the best path so far.
    best: u32,
    /// Its highest node, unless it is the direct way.
    summit: Option<u32>,
}

impl Hierarchy {
    /// A shortest path between two tiles of one region. `None` if the budget runs out.
    pub fn path(
        &self,
        graph: &Graph,
        beacons: &[Beacon],
        ends: [u32; 2],
        budget: u32,
    ) -> Option<Path> {
        let points @ [from, to] = ends.map(|end| graph.frame.point(end));
        let is_direct = corners::is_direct(graph, ends[0], ends[1]);
        let best = if is_direct { walk_cost(graph, from, to) } else { u32::MAX };
        let mut search = Search { hierarchy: self, graph, best, summit: None };
        SCRATCH.with_borrow_mut(|(sides, legs)| {
            if !is_direct || !graph.pipes.is_empty() {
                for (side, far) in sides.iter_mut().zip([1, 0]) {
                    side.far_end = points[far];
                    side.far_readings = self.compass.read(beacons, ends[far]);
                    search.enter(side, ends[1 - far]);
                }
                search.meet(sides, budget)?;
            }
            let cost = Cost::of_reading(search.best)?;
            let most_steps = (search.best / graph.line.straight).min(graph.cells.len() as u32);
            let mut tiles = Vec::with_capacity(most_steps as usize + 1);
            tiles.push(from);
            if let Some(summit) = search.summit {
                let entrance = list_legs(sides, summit, legs);
                unpack::walk(graph, &mut tiles, self.points[entrance as usize]);
                self.unpack(graph, legs, &mut tiles);
            }
            unpack::walk(graph, &mut tiles, to);
            Some(Path { tiles, cost })
        })
    }
}

impl Search<'_> {
    fn enter(&self, side: &mut Side, tile: u32) {
        let (Hierarchy { corners, points, .. }, graph) = (self.hierarchy, self.graph);
        side.labels.clear(points.len());
        side.open.clear();
        let from = graph.frame.point(tile);
        let mut enter_at = |node: u32| {
            let cost = walk_cost(graph, from, points[node as usize]);
            self.label(side, node, Label { cost, parent: NONE, arc: NONE });
        };
        match corners.node(tile) {
            Some(node) => enter_at(node),
            None => corners.in_sight(graph, tile, enter_at),
        }
    }

    /// The least that the rest of the way can cost. Pipes can beat the straight line.
    #[inline(always)]
    fn rest(&self, side: &Side, node: u32) -> u32 {
        let by_beacons = self.hierarchy.compass.lower(node, &side.far_readings);
        let by_line = walk_cost(self.graph, self.hierarchy.points[node as usize], side.far_end);
        if self.graph.pipes.is_empty() { by_beacons.max(by_line) } else { by_beacons }
    }

    #[inline(always)]
    fn label(&self, side: &mut Side, node: u32, label: Label) {
        side.labels.set(node, label);
        let total = label.cost.saturating_add(self.rest(side, node));
        if total < self.best {
            side.open.push(Reverse(u64::from(total) << 32 | u64::from(node)));
        }
    }

    /// Goes on until neither side can lead to a better path. `None` if the budget runs out.
    fn meet(&mut self, [forward, backward]: &mut [Side; 2], mut budget: u32) -> Option<()> {
        loop {
            let (side, other) = match forward.open.peek() > backward.open.peek() {
                true => (&mut *forward, &*backward),
                false => (&mut *backward, &*forward),
            };
            let next = side.open.pop().map(|Reverse(entry)| ((entry >> 32) as u32, entry as u32));
            let Some((total, node)) = next.filter(|&(total, _)| total < self.best) else {
                return Some(());
            };
            let cost = side.labels.at(node).cost;
            if cost + self.rest(side, node) == total {
                budget = budget.checked_sub(1)?;
                self.note_meeting(other, node, cost);
                self.expand(side, other, node, cost);
            }
        }
    }

    #[inline(always)]
    fn note_meeting(&mut self, other: &Side, node: u32, cost: u32) {
        let through = other.cost(node).saturating_add(cost);
        if through < self.best {
            (self.best, self.summit) = (through, Some(node));
        }
    }

    #[inline]
    fn expand(&mut self, side: &mut Side, other: &Side, node: u32, cost: u32) {
        let numbers = self.hierarchy.arcs_of(node);
        let arcs = &self.hierarchy.arcs[numbers.clone()];
        for (number, arc) in numbers.zip(arcs) {
            let cost = cost.saturating_add(arc.cost);
            if cost < side.cost(arc.to) {
                self.note_meeting(other, arc.to, cost);
                self.label(side, arc.to, Label { cost, parent: node, arc: number as u32 });
            }
        }
    }
}

impl Side {
    #[inline(always)]
    fn cost(&self, node: u32) -> u32 {
        self.labels.get(node).map_or(u32::MAX, |label| label.cost)
    }

    /// The nodes from this one down to where the search entered, each with its label.
    fn descent(&self, summit: u32) -> impl Iterator<Item = (u32, Label)> {
        let labelled = |node| (node != NONE).then(|| (node, self.labels.at(node)));
        std::iter::successors(labelled(summit), move |(_, label)| labelled(label.parent))
    }
}

/// Lists the arcs of the path from last to first, and returns its first node.
fn list_legs([forward, backward]: &[Side; 2], summit: u32, legs: &mut Vec<Leg>) -> u32 {
    legs.clear();
    let falling = backward.descent(summit).filter(|(_, label)| label.parent != NONE);
    legs.extend(falling.map(|(_, label)| Leg { arc: label.arc, to: label.parent, rising: false }));
    legs.reverse();
    legs.extend(forward.descent(summit).map(|(to, label)| Leg {
        arc: label.arc,
        to,
        rising: true,
    }));
    // No arc leads to the first node.
    legs.pop().map_or(summit, |leg| leg.to)
}
