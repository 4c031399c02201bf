//! What is baked for one template on one level, and the questions that it answers.

mod astar;
pub(crate) mod bake;
mod estimate;
mod exits;
mod flee;
mod greedy;
mod mend;
mod nearest;
mod recipe;
mod search;
mod update;

use std::fmt;

pub use estimate::Estimate;
pub use flee::Escape;
pub use recipe::Recipe;
pub use search::{Outcome, Path};

use crate::cache::Cache;
use crate::graph::{Graph, Way};
use crate::hierarchy::Hierarchy;
use crate::journal::Watch;
use crate::{Beacon, Cost, DeadEnds, Point, Result, Template};
use update::Pending;

/// What is baked for one template on one level.
///
/// Questions take `&self`, so threads can share it. One that names a tile which is off the map or
/// solid is an error.
///
/// Maps notice when their level is edited. Until they are [updated](Self::update) or
/// [repaired](Self::repair), every question is an error of the kind
/// [`OutOfDate`](crate::ErrorKind::OutOfDate), and those that cannot fail give nothing. A clone is
/// a snapshot: it watches no level until it is updated.
#[derive(Clone, PartialEq, Eq)]
pub struct Maps {
    pub(crate) template: Template,
    pub(crate) recipe: Recipe,
    pub(crate) watch: Watch,
    pub(crate) graph: Graph,
    /// The exits' first, if the recipe has them. See [`Pending`] for maps that were updated.
    pub(crate) beacons: Vec<Beacon>,
    pub(crate) dead_ends: Option<DeadEnds>,
    pub(crate) hierarchy: Option<Hierarchy>,
    /// Made for the first creature that flees.
    pub(crate) hub_maps: Cache<Vec<(u32, Vec<u32>)>>,
    pub(crate) pending: Option<Box<Pending>>,
    /// Since the last bake or repair, so that they may differ from a fresh bake.
    pub(crate) were_mended: bool,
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
        self.current_beacons().unwrap_or_default()
    }

    /// The dead-end map and the hubs, if the recipe has them.
    pub fn dead_ends(&self) -> Option<&DeadEnds> {
        (self.recipe.dead_ends && self.watch.is_current()).then(|| self.current_dead_ends())
    }

    /// Whether searches use a hierarchy, and not A*.
    pub fn has_hierarchy(&self) -> bool {
        self.hierarchy.is_some()
    }

    /// Whether the creature can stay on this tile: it fits, has a hold and does not fall.
    pub fn can_rest(&self, at: Point) -> bool {
        self.watch.is_current() && self.graph.rests_at(at)
    }

    /// Where one move from a tile can lead, and at what cost.
    pub fn moves(&self, from: Point) -> Result<Vec<(Point, Cost)>> {
        let mut moves = Vec::new();
        self.graph.moves(Way::Forward, self.locate(from)?, |to, cost| {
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
            + self
                .hub_maps
                .get()
                .into_iter()
                .flatten()
                .map(|(_, map)| size_of_val(&map[..]))
                .sum::<usize>()
            + self.pending.as_deref().map_or(0, Pending::bytes)
    }

    /// The number of a tile that a question names.
    #[inline]
    pub(crate) fn locate(&self, point: Point) -> Result<u32> {
        self.check_current()?;
        self.graph.locate(point)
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
