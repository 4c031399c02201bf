//! Travel by the estimate alone.

use super::estimate::Bearing;
use super::{Maps, Outcome, Path};
use crate::graph::Way;
use crate::{Cost, Point, Result};

impl Maps {
    /// The neighbour with the lowest estimate to the goal. `None` at the goal, and where the
    /// creature is stuck: no neighbour seems nearer than it is.
    pub fn greedy_step(&self, from: Point, to: Point) -> Result<Option<Point>> {
        let (tile, goal) = (self.locate(from)?, self.locate(to)?);
        let step = self.step_toward(&self.bearing(self.current_beacons()?, goal), tile);
        Ok(step.map(|(next, _)| self.graph.frame.point(next)))
    }

    /// Takes greedy steps and, once stuck, goes on by a [search](Self::search) with this budget.
    /// With a budget of 0, being stuck gives [`Outcome::Partial`]. The path may not be the shortest.
    pub fn greedy_path(&self, from: Point, to: Point, budget: u32) -> Result<Outcome> {
        let (mut tile, goal) = (self.locate(from)?, self.locate(to)?);
        let (bearing, mut walked) =
            (self.bearing(self.current_beacons()?, goal), Path { tiles: vec![], cost: Cost::ZERO });
        while let Some((next, cost)) = self.step_toward(&bearing, tile) {
            walked.tiles.push(self.graph.frame.point(tile));
            (tile, walked.cost) = (next, walked.cost + Cost::from_units(cost.into()));
        }
        let joined = |rest: Path| Path {
            tiles: [walked.tiles, rest.tiles].concat(),
            cost: walked.cost + rest.cost,
        };
        Ok(match self.search(self.graph.frame.point(tile), to, budget)? {
            Outcome::Found(rest) => Outcome::Found(joined(rest)),
            Outcome::Partial(rest) => Outcome::Partial(joined(rest)),
            // A greedy fall can land in a trap that a planned way goes round.
            Outcome::Unreachable => self.search(from, to, budget)?,
        })
    }

    /// The estimate must fall with each step, so greedy travel cannot go in circles.
    fn step_toward(&self, bearing: &Bearing<'_>, tile: u32) -> Option<(u32, u32)> {
        let here = bearing.lower(tile).filter(|_| self.graph.same_region(tile, bearing.goal))?;
        let mut best = None;
        self.graph.moves(Way::Forward, tile, |next, cost| {
            let offer =
                bearing.lower(next).filter(|&rest| rest < here).map(|rest| (rest, cost, next));
            best = best.into_iter().chain(offer).min();
        });
        best.map(|(_, cost, next)| (next, cost))
    }
}
