//! Shortest paths, by the hierarchy where there is one and otherwise by A*.

use super::{Maps, astar};
use crate::{Cost, Obstacles, Point, Result};

/// A way over tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Path {
    /// Every tile, with both ends. Each is one move from the one before; a shortcut or a jump is one
    /// move. [`Maps::moves_along`] tells how each is made.
    pub tiles: Vec<Point>,
    /// The cost of those moves.
    pub cost: Cost,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[must_use]
pub enum Outcome {
    /// A path to the goal.
    Found(Path),
    /// It stopped early. The path leads to the tile that seemed nearest to the goal.
    Partial(Path),
    /// There is no way to the goal.
    Unreachable,
}

impl Outcome {
    /// The path, if it reaches the goal.
    pub fn found(self) -> Option<Path> {
        match self {
            Self::Found(path) => Some(path),
            Self::Partial(_) | Self::Unreachable => None,
        }
    }
}

impl Maps {
    /// A shortest path, or `None` if there is no way.
    pub fn path(&self, from: Point, to: Point) -> Result<Option<Path>> {
        Ok(self.search(from, to, u32::MAX)?.found())
    }

    /// A shortest path, if one is found by expanding at most `budget` tiles.
    pub fn search(&self, from: Point, to: Point, mut budget: u32) -> Result<Outcome> {
        let (start, goal) = (self.locate(from)?, self.locate(to)?);
        if self.are_known_apart(start, goal) {
            return Ok(Outcome::Unreachable);
        }
        if let Some(hierarchy) = &self.hierarchy {
            // A hierarchy has no partial answer to give, so half is kept for A*.
            if let Some(path) =
                hierarchy.path(&self.graph, &self.beacons, [start, goal], budget / 2)
            {
                return Ok(Outcome::Found(path));
            }
            budget -= budget / 2;
        }
        Ok(astar::search(&self.graph, start, &self.bearing(&self.beacons, goal), budget, |_| 0))
    }

    /// As [`search`](Self::search), for a creature to which the tiles that it blames cost more at
    /// the time `now`. The path's cost includes that.
    pub fn search_around(
        &self,
        from: Point,
        to: Point,
        budget: u32,
        obstacles: &Obstacles,
        now: u64,
    ) -> Result<Outcome> {
        if obstacles.blamed(now).next().is_none() {
            return self.search(from, to, budget);
        }
        let (start, goal) = (self.locate(from)?, self.locate(to)?);
        if self.are_known_apart(start, goal) {
            return Ok(Outcome::Unreachable);
        }
        let surcharge = |tile| obstacles.surcharge(self.graph.frame.point(tile), now).units();
        Ok(astar::search(&self.graph, start, &self.bearing(&self.beacons, goal), budget, surcharge))
    }

    /// After an update, finding the regions anew would cost more than most searches do.
    fn are_known_apart(&self, a: u32, b: u32) -> bool {
        self.pending.is_none() && !self.graph.same_region(a, b)
    }
}
