//! What is baked for one template on one level, and the questions that it answers.

mod astar;
pub(crate) mod bake;
mod estimate;
mod exits;
mod greedy;
mod recipe;
mod search;

use std::fmt;

pub use estimate::Estimate;
pub use recipe::Recipe;
pub use search::{Outcome, Path};

use crate::graph::{AIRBORNE, Graph, USABLE, Way};
use crate::hierarchy::Hierarchy;
use crate::{Beacon, Cost, DeadEnds, Point, Result, Template};

/// What is baked for one template on one level.
///
/// Questions take `&self`, so threads can share it. One that names a tile which is off the map or
/// solid is an error.
#[derive(Clone, PartialEq, Eq)]
pub struct Maps {
    pub(crate) template: Template,
    pub(crate) recipe: Recipe,
    /// Of the level that was baked.
    pub(crate) fingerprint: u64,
    pub(crate) graph: Graph,
    /// The exits' first, if the recipe has them.
    pub(crate) beacons: Vec<Beacon>,
    pub(crate) dead_ends: Option<DeadEnds>,
    pub(crate) hierarchy: Option<Hierarchy>,
}

impl Maps {
    /// The template that they were baked for.
    pub fn template(&self) -> &Template {
        &self.template
    }

    /// What was asked for.
    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// The maps of the exits, by their numbers, and then those of the bake's own beacons.
    pub fn beacons(&self) -> &[Beacon] {
        &self.beacons
    }

    /// The dead-end map and the hubs, if the recipe has them.
    pub fn dead_ends(&self) -> Option<&DeadEnds> {
        self.dead_ends.as_ref()
    }

    /// Whether searches use a hierarchy, and not A*.
    pub fn has_hierarchy(&self) -> bool {
        self.hierarchy.is_some()
    }

    /// Whether the creature can stay on this tile: it fits, has a hold and does not fall.
    pub fn can_rest(&self, at: Point) -> bool {
        let rests = |tile| self.graph.is(tile, USABLE) && !self.graph.is(tile, AIRBORNE);
        self.graph.frame.index(at).is_some_and(rests)
    }

    /// Where one move from a tile can lead, and at what cost.
    pub fn moves(&self, from: Point) -> Result<Vec<(Point, Cost)>> {
        let mut moves = Vec::new();
        self.graph.moves(Way::Forward, self.graph.locate(from)?, |to, cost| {
            moves.push((self.graph.frame.point(to), Cost::from_units(cost.into())));
        });
        Ok(moves)
    }

    /// The memory that they take, in bytes.
    pub fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.beacons.iter().map(Beacon::bytes).sum::<usize>()
            + self.dead_ends.as_ref().map_or(0, |dead_ends| size_of_val(dead_ends.depths()))
            + self.hierarchy.as_ref().map_or(0, Hierarchy::bytes)
    }
}

/// Without the readings, of which there are millions.
impl fmt::Debug for Maps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maps")
            .field("template", &self.template)
            .field("recipe", &self.recipe)
            .field("beacons", &self.beacons.iter().map(Beacon::at).collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
