//! The counts of lives and flights.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use teem_nav::{Maps, Point};
use teem_rules::pather::estimate::pather_estimate::open_cost;
use teem_rules::pather::record::pather_record::*;

use super::{Pathers, has, point};
use teem_scene::Scene;

impl Pathers {
    /// A flight is needless if, by the true shortest ways, no threat could come within the time at
    /// which that prey calms down.
    pub(super) fn count_lives_and_flights(&mut self, scene: &Scene, watched: &[Pather]) {
        for me in watched {
            let species = me.species as usize;
            let mut tally = self.memory.tallies[species];
            tally.ticks_survived =
                tally.ticks_survived.saturating_add(me.age.min(self.cast.look).into());
            if me.mood == MOOD_STARTLED {
                let is_needless = !self.is_in_peril(scene, me);
                tally.flights = tally.flights.saturating_add(1);
                tally.needless_flights = tally.needless_flights.saturating_add(is_needless.into());
            }
            self.memory.tallies[species] = tally;
        }
    }

    fn is_in_peril(&self, scene: &Scene, me: &Pather) -> bool {
        let Some(fear) = self.cast.fear(me.species as usize) else { return false };
        let (tiles, ticks) = ([me.tile, me.next].map(point), u64::from(fear.alarm) * 3 / 2);
        (0..self.cast.roles.len()).filter(|&species| has(fear.of, species)).any(|species| {
            let role = self.cast.roles[species].as_ref();
            let pace = role
                .map_or((scene.top_speed(species) * f64::from(STRAIGHT_COST)) as u64, |role| {
                    role.pace.into()
                });
            let (horizon, mut near) = (pace * ticks, Vec::new());
            let enough = (horizon
                + u64::from(DEAREST_JUMP) * u64::from(is_jumping(*me))
                + u64::from(2 * DIAGONAL_COST))
            .min(u32::MAX.into()) as u32;
            self.news.look_around(scene, species, self.survey.lookout(me.next), enough, |seen| {
                near.push(seen.0);
                enough
            });
            // A threat of another body goes by the straight line.
            if role.is_none() {
                return near
                    .iter()
                    .any(|&threat| u64::from(open_cost(0, threat, me.next)) <= horizon);
            }
            let maps = self.survey.maps(&self.cast, species);
            let may_reach = |threat: &Point| {
                tiles.iter().any(|&tile| {
                    maps.estimate(*threat, tile)
                        .is_ok_and(|own| own.lower.is_some_and(|cost| cost.units() <= horizon))
                })
            };
            let reached =
                within_reach(maps, near.into_iter().map(point).filter(may_reach), horizon);
            tiles.iter().any(|tile| reached.contains(tile))
        })
    }
}

/// The tiles that can be reached from any of `starts` for at most `horizon`.
fn within_reach(maps: &Maps, starts: impl Iterator<Item = Point>, horizon: u64) -> BTreeSet<Point> {
    let mut open: BinaryHeap<_> = starts.map(|start| Reverse((0, start))).collect();
    let mut reached = BTreeSet::new();
    while let Some(Reverse((spent, at))) = open.pop() {
        if reached.insert(at) {
            let moves = maps.moves(at).unwrap_or_default().into_iter();
            let onward = moves.map(|(to, cost)| (spent + cost.units(), to));
            open.extend(
                onward
                    .filter(|(spent, to)| *spent <= horizon && !reached.contains(to))
                    .map(Reverse),
            );
        }
    }
    reached
}
