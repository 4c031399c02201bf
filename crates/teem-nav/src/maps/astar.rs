//! A*, with the estimate as its heuristic.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::estimate::Bearing;
use super::{Outcome, Path};
use crate::Cost;
use crate::graph::{Graph, Way};
use crate::labels::Labels;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: u64,
    parent: u32,
}

/// The estimated total, and then the estimated rest, so that a tie goes to the tile nearer the goal.
type Entry = Reverse<(u64, u64, u32)>;

thread_local! {
    static SCRATCH: RefCell<(Labels<Label>, BinaryHeap<Entry>)> = RefCell::default();
}

pub fn search(
    graph: &Graph,
    start: u32,
    bearing: &Bearing<'_>,
    budget: u32,
    surcharge: impl Fn(u32) -> u64,
) -> Outcome {
    let Some(rest) = bearing.lower(start) else { return Outcome::Unreachable };
    SCRATCH.with_borrow_mut(|(labels, open)| {
        labels.clear(graph.cells.len());
        labels.set(start, Label { cost: 0, parent: start });
        open.clear();
        open.push(Reverse((rest, rest, start)));
        let (mut expanded, mut nearest) = (0, (rest, start));
        while let Some(Reverse((total, rest, tile))) = open.pop() {
            let cost = total - rest;
            if labels.at(tile).cost < cost {
                continue;
            }
            if tile == bearing.goal {
                return Outcome::Found(trace(graph, labels, tile));
            }
            nearest = if rest < nearest.0 { (rest, tile) } else { nearest };
            if expanded == budget {
                return Outcome::Partial(trace(graph, labels, nearest.1));
            }
            expanded += 1;
            graph.moves(Way::Forward, tile, |next, step| {
                let cost = cost + u64::from(step) + surcharge(next);
                if labels.get(next).is_none_or(|label| cost < label.cost) {
                    labels.set(next, Label { cost, parent: tile });
                    open.extend(bearing.lower(next).map(|rest| Reverse((cost + rest, rest, next))));
                }
            });
        }
        Outcome::Unreachable
    })
}

fn trace(graph: &Graph, labels: &Labels<Label>, end: u32) -> Path {
    let parent = |&tile: &u32| Some(labels.at(tile).parent).filter(|&parent| parent != tile);
    let mut tiles: Vec<_> =
        std::iter::successors(Some(end), parent).map(|tile| graph.frame.point(tile)).collect();
    tiles.reverse();
    Path { tiles, cost: Cost::from_units(labels.at(end).cost) }
}
