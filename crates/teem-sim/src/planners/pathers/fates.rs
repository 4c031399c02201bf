//! Catches and newcomers, and the counts of lives and flights.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use teem_fixed::{ONE, draw};
use teem_nav::{Maps, Point};
use teem_rules::pather::record::pather_record::*;

use super::memory::Newcomers;
use super::{Warden, has, point};
use crate::bodies::nursery::centre;
use crate::planners::Round;
use crate::state::Changes;
use teem_rules::pather::BODY;
use teem_rules::record::Record;
use teem_scene::Result;
use teem_scene::tables::tick_key;

/// How near a hunter must be to catch, in 16.16 cells. No wall is as thin.
const REACH: u32 = ONE * 3 / 4;
const DRAW_ENTRANCE: u32 = 9110;

impl Warden {
    /// A flight is needless if, by the true shortest ways, no threat could come within the time at
    /// which that prey calms down.
    pub(super) fn count_lives_and_flights(&mut self, watched: &[Pather]) {
        let mut perilous = BTreeMap::new();
        for me in watched {
            let species = me.species as usize;
            let mut tally = self.memory.tallies[species];
            tally.ticks_survived =
                tally.ticks_survived.saturating_add(me.age.min(self.cast.look).into());
            if me.mood == MOOD_STARTLED {
                let perilous =
                    perilous.entry(species).or_insert_with(|| self.perilous_tiles(species));
                let is_needless =
                    !perilous.contains(&point(me.tile)) && !perilous.contains(&point(me.next));
                tally.flights = tally.flights.saturating_add(1);
                tally.needless_flights = tally.needless_flights.saturating_add(is_needless.into());
            }
            self.memory.tallies[species] = tally;
        }
    }

    fn perilous_tiles(&self, species: usize) -> BTreeSet<Point> {
        let Some(fear) = self.cast.fear(species) else { return BTreeSet::new() };
        let threats = self.memory.sightings.iter().enumerate().filter(|(i, _)| has(fear.of, *i));
        threats
            .flat_map(|(i, sightings)| {
                let horizon = u64::from(self.cast.role(i).pace) * u64::from(fear.alarm) * 3 / 2;
                let starts = sightings.iter().map(|seen| point(seen.0));
                within_reach(self.survey.maps(&self.cast, i), starts, horizon)
            })
            .collect()
    }

    /// Each hunter that is not eating takes one prey that it touches.
    pub(super) fn settle_catches(
        &mut self,
        round: &mut Round<'_>,
        watched: &mut Vec<Pather>,
    ) -> Result<()> {
        let cell = |me: &Pather| [me.x, me.y].map(|at| (at >> 16) as i32);
        let mut hunters: BTreeMap<Point, Vec<_>> = BTreeMap::new();
        for me in watched.iter().filter(|me| me.doing < AT_MEAL) {
            let (Some(hunt), [x, y]) = (self.cast.hunt(me.species as usize), cell(me)) else {
                continue;
            };
            (0..9).for_each(|i| {
                hunters.entry([x + i % 3 - 1, y + i / 3 - 1]).or_default().push((me, hunt))
            });
        }
        let (mut meals, mut caught) = (BTreeMap::new(), BTreeSet::new());
        let mut losses: BTreeMap<usize, u32> = BTreeMap::new();
        for prey in watched.iter().filter(|me| me.doing < IN_SHORTCUT) {
            let mut near = hunters.get(&cell(prey)).into_iter().flatten();
            let taker = near.find(|(hunter, hunt)| {
                let [dx, dy] =
                    [hunter.x.abs_diff(prey.x), hunter.y.abs_diff(prey.y)].map(u64::from);
                has(hunt.prey, prey.species as usize)
                    && hunter.id != prey.id
                    && !meals.contains_key(&hunter.id)
                    && !caught.contains(&hunter.id)
                    && dx * dx + dy * dy <= u64::from(REACH).pow(2)
            });
            if let Some((hunter, hunt)) = taker {
                meals.insert(hunter.id, hunt.meal);
                caught.insert(prey.id);
                *losses.entry(prey.species as usize).or_default() += 1;
            }
        }
        if caught.is_empty() {
            return Ok(());
        }
        for (species, count) in losses {
            let tally = &mut self.memory.tallies[species];
            tally.caught = tally.caught.saturating_add(count.into());
            let returns = self.cast.role(species).returns;
            let tick = round.ledger.tick.saturating_add(returns.into());
            self.memory.newcomers.extend((returns != 0).then_some(Newcomers {
                tick,
                species,
                count,
            }));
        }
        let after = |me: Pather| match meals.get(&me.id) {
            _ if caught.contains(&me.id) => None,
            Some(&rest) => Some(Pather { doing: AT_MEAL, rest, ..me }),
            None => Some(me),
        };
        *watched = watched.iter().copied().filter_map(after).collect();

        // A hunter that eats is replaced by itself at its meal, with all that its drives remember.
        let tables = round.scene.tables();
        let mut changes = Changes::deaths(
            tables,
            self.cast.watched,
            caught.iter().chain(meals.keys()).copied().collect(),
        );
        let stored = round.backend.creatures(self.cast.watched)?;
        let is_fed =
            |(_, me): &(usize, Pather)| meals.contains_key(&me.id) && !caught.contains(&me.id);
        let mut fed = stored
            .of(&BODY)
            .pick(stored.of(&BODY).unpacked().enumerate().filter(is_fed).map(|(row, _)| row));
        for bits in fed.parts_mut::<Pather>().0 {
            *bits = after(Pather::unpack(*bits)).map_or(*bits, Record::pack);
        }
        *changes.births.of_mut(&BODY) = fed;
        round.backend.commit(&changes)
    }

    /// Those that are due come in, if their budget has room. With no way in they wait.
    pub(super) fn admit_newcomers(&mut self, round: &mut Round<'_>) -> Result<()> {
        let now = round.ledger.tick;
        if self.memory.newcomers.iter().all(|due| due.tick > now) {
            return Ok(());
        }
        let (key, mut alive) = (tick_key(round.scene.seed(), now), round.backend.census()?.alive);
        let mut nursery = round.nursery();
        self.memory.newcomers.retain(|&Newcomers { tick, species, count }| {
            let maps = self.survey.maps(&self.cast, species);
            let exits = round.scene.fixtures().exits.iter().map(|exit| exit.map(u32::cast_signed));
            let exits: Vec<_> =
                exits.filter(|&at| maps.moves(at).is_ok_and(|moves| !moves.is_empty())).collect();
            let hubs = maps.dead_ends().map_or(&[][..], |dead_ends| dead_ends.hubs());
            let entrances = if exits.is_empty() { hubs } else { &exits };
            if tick > now || entrances.is_empty() {
                return true;
            }
            let room = round.scene.species()[species].budget.saturating_sub(alive[species]);
            for _ in 0..count.min(room) {
                let [x, y] = entrances
                    [draw(key, DRAW_ENTRANCE, nursery.next_id()) as usize % entrances.len()];
                let [x, y] = centre(x as usize, y as usize);
                nursery.add(species, [x, y, 0], None);
                alive[species] += 1;
            }
            false
        });
        round.admit(nursery)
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
