//! Questions about exits, which the maps answer without a search.

use std::cmp::Reverse;

use super::Maps;
use crate::error::ensure;
use crate::flood::downhill;
use crate::graph::Way;
use crate::{Beacon, Cost, Error, ErrorKind, Point, Result};

impl Maps {
    /// The map of the exit with this number.
    pub fn exit_map(&self, exit: usize) -> Result<&Beacon> {
        let maps = self.exit_maps()?;
        maps.get(exit).ok_or_else(|| match maps.len() {
            0 => Error::of(
                ErrorKind::NoSuchExit,
                format!("there is no exit {exit}: the level has no exits"),
            ),
            count => Error::of(
                ErrorKind::NoSuchExit,
                format!("there is no exit {exit}: the last is {}", count - 1),
            ),
        })
    }

    /// The next tile on a shortest way to an exit. `None` at the exit, or where it is out of reach.
    pub fn downhill(&self, exit: usize, from: Point) -> Result<Option<Point>> {
        let (map, tile) = (self.exit_map(exit)?, self.locate(from)?);
        let step = downhill(&self.graph, Way::Backward, map.inward(), tile);
        Ok(step.map(|(next, _)| self.graph.frame.point(next)))
    }

    /// The number and the cost of the exit that is cheapest to reach. The lower number wins a tie.
    pub fn nearest_exit(&self, from: Point) -> Result<Option<(usize, Cost)>> {
        let costs = self.exit_costs(from)?.into_iter().enumerate();
        Ok(costs.filter_map(|(exit, cost)| Some((exit, cost?))).min_by_key(|&(_, cost)| cost))
    }

    /// The exits that a creature reaches sooner than all its rivals, each of which has its own
    /// maps of the same level. A tie goes to the rival.
    pub fn exits_first_to(&self, from: Point, rivals: &[(&Self, Point)]) -> Result<Vec<usize>> {
        let mut costs = self.exit_costs(from)?;
        for (rival, at) in rivals {
            self.check_same_level(rival)?;
            for (mine, theirs) in costs.iter_mut().zip(rival.exit_costs(*at)?) {
                mine.take_if(|mine| theirs.is_some_and(|theirs| theirs <= *mine));
            }
        }
        Ok((0..costs.len()).filter(|&exit| costs[exit].is_some()).collect())
    }

    /// A group's likeliest exit: of those that most of its members can reach, the one with the
    /// least cost in all.
    pub fn group_exit(members: &[(&Self, Point)]) -> Result<Option<usize>> {
        let Some((first, _)) = members.first() else { return Ok(None) };
        let mut totals = vec![(0, Cost::ZERO); first.exit_maps()?.len()];
        for (member, at) in members {
            first.check_same_level(member)?;
            for (total, cost) in totals.iter_mut().zip(member.exit_costs(*at)?) {
                *total = cost.map_or(*total, |cost| (total.0 + 1, total.1 + cost));
            }
        }
        let reached = (0..totals.len()).filter(|&exit| totals[exit].0 > 0);
        Ok(reached.min_by_key(|&exit| (Reverse(totals[exit].0), totals[exit].1)))
    }

    pub(super) fn exit_maps(&self) -> Result<&[Beacon]> {
        ensure!(NotBaked: self.recipe.exit_maps, "the recipe of these maps left out the exits");
        Ok(&self.current_beacons()?[..self.graph.exits.len()])
    }

    fn exit_costs(&self, from: Point) -> Result<Vec<Option<Cost>>> {
        let tile = self.locate(from)? as usize;
        Ok(self.exit_maps()?.iter().map(|map| Cost::of_reading(map.inward()[tile])).collect())
    }

    pub(super) fn check_same_level(&self, other: &Self) -> Result<()> {
        self.check_current().and(other.check_current())?;
        ensure!(
            OutOfDate: self.watch == other.watch,
            "the creatures' maps are of different levels"
        );
        Ok(())
    }
}
