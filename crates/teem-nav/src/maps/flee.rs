//! Where prey should run.

use std::cmp::Reverse;

use super::Maps;
use crate::cost::STRAIGHT;
use crate::error::ensure;
use crate::flood;
use crate::graph::Way;
use crate::{Cost, Point, Result};

const STEP: i64 = STRAIGHT as i64;
/// A hub that a threat can reach within this is no refuge.
const ALARM: i64 = 11 * STEP;
/// A lead beyond this is worth no more.
const AMPLE: i64 = 3 * ALARM;
/// The cost for a threat that cannot get there.
const NEVER: i64 = 1 << 40;

/// What a creature should do to get away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Escape {
    /// The tile to go to next. `None` if it does best to stay: it is at its refuge, it is
    /// cornered, or no threat can reach it.
    pub next: Option<Point>,
    /// The exit or hub that it makes for. `None` if it reaches none first, and can only dodge.
    pub refuge: Option<Point>,
}

impl Maps {
    /// The next move away from some threats, each of which has its own maps of the same level and
    /// is taken to be as fast as the creature.
    ///
    /// It runs for an exit or a hub that it reaches before any of them, weighing its lead against
    /// the length of the way. If there is none, it takes the move that gains time and leads least
    /// into a dead end. The recipe must have the exits' maps and the dead ends.
    pub fn flee(&self, from: Point, threats: &[(&Self, Point)]) -> Result<Escape> {
        let tile = self.locate(from)?;
        threats.iter().try_for_each(|(maps, _)| self.check_same_level(maps))?;
        ensure!(NotBaked: self.recipe.dead_ends, "the recipe of these maps left out the dead ends");
        let exits = self.exit_maps()?;
        let peril = self.peril(threats, tile, None)?;
        if peril == NEVER {
            return Ok(Escape::default());
        }
        let exits = exits.iter().map(|exit| (exit.tile, exit.inward(), true));
        let hubs = self.hub_maps().iter().map(|(hub, map)| (*hub, &map[..], false));
        let mut best: Option<(i64, u32, &[u32])> = None;
        for (refuge, map, is_exit) in exits.chain(hubs) {
            let Some(mine) = Cost::of_reading(map[tile as usize]) else { continue };
            let (mine, theirs) = (mine.units() as i64, self.peril(threats, refuge, Some(map))?);
            let safety = if is_exit { AMPLE } else { theirs.min(AMPLE) };
            let worth = (theirs - mine).min(AMPLE) + safety / 2 - mine / 4;
            let is_won = mine + STEP < theirs || mine == 0 && is_exit;
            if is_won && safety > ALARM && best.is_none_or(|(most, ..)| worth > most) {
                best = Some((worth, refuge, map));
            }
        }
        let point = |tile| self.graph.frame.point(tile);
        Ok(match best {
            Some((_, refuge, map)) => {
                let step = flood::downhill(&self.graph, Way::Backward, map, tile);
                Escape { next: step.map(|(next, _)| point(next)), refuge: Some(point(refuge)) }
            }
            None => Escape { next: self.dodge(threats, tile, peril)?.map(point), refuge: None },
        })
    }

    /// Of the moves that gain time on the threats, the one that leads least into a dead end.
    fn dodge(&self, threats: &[(&Self, Point)], tile: u32, now: i64) -> Result<Option<u32>> {
        let depths = self.current_dead_ends().depths();
        let (mut choices, mut best) = (Vec::new(), None);
        self.graph.moves(Way::Forward, tile, |next, _| choices.push(next));
        for next in choices {
            let peril = self.peril(threats, next, None)?;
            let worth = peril - 2 * i64::from(depths[next as usize]);
            best = best.max((peril > now).then_some((worth, Reverse(next))));
        }
        Ok(best.map(|(_, Reverse(next))| next))
    }

    /// The least that it can cost any threat to get to a tile. The creature's own `map` to that
    /// tile gives the true cost for those that move as it does.
    fn peril(&self, threats: &[(&Self, Point)], tile: u32, map: Option<&[u32]>) -> Result<i64> {
        threats.iter().try_fold(NEVER, |least, &(maps, at)| {
            let cost = match map.filter(|_| maps.template.moves_like(&self.template)) {
                Some(map) => Cost::of_reading(map[maps.locate(at)? as usize]),
                None => maps.estimate(at, self.graph.frame.point(tile))?.lower,
            };
            Ok(cost.map_or(least, |cost| least.min(cost.units() as i64)))
        })
    }

    /// Each hub with every tile's cost to it.
    pub(super) fn hub_maps(&self) -> &[(u32, Vec<u32>)] {
        let hubs = self.current_dead_ends().hubs();
        self.hub_maps.get_or(|| {
            let map = |&hub: &Point| {
                let hub = self.graph.frame.index(hub).expect("hubs are on the map");
                (hub, flood::from_sources(&self.graph, Way::Backward, [hub]))
            };
            hubs.iter().map(map).collect()
        })
    }
}
