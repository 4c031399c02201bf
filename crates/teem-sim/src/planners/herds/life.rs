//! Hunger, grazing, births and deaths.

use teem_fixed::builtins::vec3i;
use teem_fixed::vectors::stretched;
use teem_fixed::{ONE, UNIT, below, draw, scale};
use teem_rules::intent::intents::Reason;
use teem_rules::steerer::drives::breed::{BREED_INTERVAL, BREED_MATURITY, rule::bar_to_breeding};
use teem_rules::steerer::drives::graze::{GRAZE_APPETITE, GRAZE_REGROWTH};
use teem_rules::steerer::drives::roam::ROAM_MEMBERS;
use teem_rules::steerer::herd::gait::herd_gait::place_beyond;
use teem_rules::steerer::herd::plan::herd_plan::*;
use teem_rules::steerer::keys::{BELLY_FAST, BELLY_MEAL};
use teem_rules::steerer::record::steerer_record::Steerer;

use super::habits::Drive;
use super::memory::{FULL, Mind};
use super::nearby::Nearby;
use super::{Animal, Draw, Herds, Scan, muster};
use crate::bodies::steerer::Ages;
use crate::planners::Round;
use teem_scene::Result;
use teem_scene::tables::Tables;

/// Shares of a belly. An animal is hungry from the first until it is sated, at the third; it joins
/// others that eat below the second; and it is thin below the last.
const HUNGRY: u32 = FULL / 2;
const PECKISH: u32 = FULL / 4 * 3;
const SATED: u32 = FULL / 20 * 19;
const THIN: u32 = FULL / 4;
/// The share of its speed, in `UNIT`s, that the newborn, the thin and the aged each lack.
const WEAKNESS: u32 = UNIT as u32 / 7;
/// Ticks between two growths of the grass.
const GROWTH_INTERVAL: u64 = 64;
/// How near a mate must be, in spacings of the herd.
const COURTSHIP: u32 = 5;

/// Of one that the planner has not met before.
pub fn first_mind(tables: &Tables, id: u32) -> Mind {
    let spare = scale(FULL - HUNGRY, draw(tables.grid.seed_key, Draw::Belly as u32, id) >> 16);
    Mind { id, belly: HUNGRY + spare, vigour: UNIT as u32, ..Mind::default() }
}

/// The share of a belly that goes by in a round, if a whole one takes the ticks in that word.
pub fn in_a_round(drive: &Drive, word: u32) -> u32 {
    (FULL * HERD_ROUND / drive.get(word)).min(FULL)
}

impl Herds {
    /// Grass grows and is eaten, bellies empty, and the starved and the old die.
    pub(super) fn feed(&mut self, scan: &mut Scan<'_>) {
        let grazers = self.kinds.iter().filter_map(|kind| kind.habits.graze);
        if let Some(regrowth) = grazers.map(|graze| graze.get(GRAZE_REGROWTH)).min()
            && scan.tick.is_multiple_of(GROWTH_INTERVAL)
        {
            self.pasture.grow([scan.tick.saturating_sub(GROWTH_INTERVAL), scan.tick], regrowth);
        }
        let tables = scan.scene.tables();
        for animal in &mut scan.animals {
            let (habits, herd) =
                (&self.kinds[animal.species()].habits, &self.memory.herds[animal.species()]);
            let grazes = habits.graze.filter(|_| animal.is_led_by(habits.graze));
            let Animal { me, mind, is_dead } = animal;
            if let Some(belly) = habits.belly() {
                mind.belly = mind.belly.saturating_sub(in_a_round(&belly, BELLY_FAST));
            }
            if let Some(graze) = grazes {
                let bite = in_a_round(&graze, BELLY_MEAL);
                let cells =
                    u64::from(bite) * u64::from(graze.get(GRAZE_APPETITE)) / u64::from(FULL / ONE);
                mind.belly =
                    (mind.belly + scale(bite, self.pasture.crop(me.place, cells))).min(FULL);
            }
            let tempted = mind.belly < PECKISH && herd.lingering > UNIT as u32 / 8;
            let wants_more = mind.is(FEELS_HUNGRY) && mind.belly < SATED;
            mind.set(
                FEELS_HUNGRY,
                habits.belly().is_none() || mind.belly < HUNGRY || tempted || wants_more,
            );
            mind.set(
                FEELS_SATED,
                mind.belly >= SATED || mind.is(FEELS_SATED) && mind.belly >= PECKISH,
            );
            mind.set(FEELS_THIN, mind.belly < THIN);

            let ages = habits.breed.map(|breed| Ages::by(breed.block, tables, me.id));
            let (grown, dies) = ages.map_or((0, None), |ages| (ages.grown, ages.dies));
            let frailties = [
                me.age < grown / 2,
                mind.is(FEELS_THIN),
                dies.is_some_and(|dies| me.age > dies - dies / 8),
            ];
            let build =
                below(draw(tables.grid.seed_key, Draw::Fitness as u32, me.id), UNIT as u32 / 12);
            mind.vigour =
                UNIT as u32 - build - WEAKNESS * frailties.map(u32::from).iter().sum::<u32>();
            *is_dead = mind.belly == 0 && habits.belly().is_some()
                || dies.is_some_and(|dies| me.age >= dies);
            self.memory.tally.deaths += u64::from(*is_dead);
        }
    }

    pub(super) fn breed(&mut self, scan: &mut Scan<'_>) {
        for (species, kind) in self.kinds.iter().enumerate() {
            let Some(breed) = kind.habits.breed else { continue };
            let budget = scan.scene.species()[species].budget;
            let room = budget.saturating_sub(scan.count(species));
            let odds = (u64::from(HERD_ROUND) << 32) / u64::from(breed.get(BREED_INTERVAL));
            let odds = u128::from(odds) * u128::from(room) / u128::from(budget.max(1));
            let maturity = breed.get(BREED_MATURITY);
            let is_ready = |animal: &&Animal| {
                u128::from(draw(scan.key, Draw::Birth as u32, animal.me.id)) < odds
                    && bar_to_breeding(animal.me.age, maturity, animal.mind.moods)
                        == Reason::NothingToDo
            };
            let mothers: Vec<_> = scan.members(species).filter(is_ready).map(|a| a.me).collect();
            if mothers.is_empty() {
                continue;
            }
            let adults: Vec<_> =
                scan.members(species).map(|a| a.me).filter(|me| me.age >= maturity).collect();
            let reach = COURTSHIP * kind.habits.spacing.max(2 * kind.habits.build.size);
            let nearby =
                Nearby::new(self.ground.grid, reach, adults.iter().map(|me| me.place).enumerate());
            let has_mate = |mother: &&Steerer| {
                let mut others = nearby.around(mother.place).map(|i| adults[i]);
                others.any(|me| {
                    me.id != mother.id && self.ground.distance(mother.place, me.place) <= reach
                })
            };
            for mother in mothers.iter().filter(has_mate).take(room as usize) {
                let side = vec3i(-mother.heading.y, mother.heading.x, 0);
                let beside = place_beyond(
                    self.ground.grid,
                    mother.place,
                    stretched(side, kind.habits.build.size as i32),
                );
                let is_open = self.ground.is_open_between(mother.place, beside)
                    && self.ground.room(self.ground.site_under(beside)) != 0;
                scan.newcomers.push((species, if is_open { beside } else { mother.place }, true));
            }
        }
    }

    /// Brings each herd that has `members` to that size. The youngest leave, and others join at
    /// its edge.
    pub(super) fn resize(&self, scan: &mut Scan<'_>) {
        for (species, kind) in self.kinds.iter().enumerate() {
            let (Some(roam), Some(footing)) = (kind.habits.roam, &kind.footing) else { continue };
            if roam.get(ROAM_MEMBERS) == 0 {
                continue;
            }
            let wanted = roam.get(ROAM_MEMBERS).min(scan.scene.species()[species].budget);
            scan.newcomers.retain(|newcomer| newcomer.0 != species);
            let living = scan.animals.iter_mut().filter(|a| a.species() == species && !a.is_dead);
            living.skip(wanted as usize).for_each(|animal| animal.is_dead = true);
            let count = scan.members(species).count() as u32;
            if count == wanted {
                continue;
            }
            let stands =
                scan.members(species).filter_map(|a| footing.foothold(&self.ground, a.me.place));
            let centre = scan.centres[species].place;
            let camp =
                stands.min_by_key(|&site| self.ground.distance(self.ground.middle(site), centre));
            if let Some(camp) = camp.or_else(|| muster::camp(&self.ground, footing, &[], scan.key))
            {
                let places =
                    muster::ranks(&self.ground, footing, camp, kind.habits.spacing, count..wanted);
                scan.newcomers.extend(places.into_iter().map(|place| (species, place, false)));
            }
        }
    }

    /// Takes the dead out of the world, and puts the newcomers into it.
    pub(super) fn settle_lives(&mut self, scan: &Scan<'_>, round: &mut Round<'_>) -> Result<()> {
        let mut nursery = round.nursery();
        for &(species, place, is_born) in &scan.newcomers {
            let place = [place.x as u32, place.y as u32, 0];
            if is_born {
                nursery.bear(species, place)
            } else {
                nursery.add(species, place, None)
            }
            self.memory.tally.births += u64::from(is_born);
        }
        let mut changes = nursery.finish(&mut round.ledger.born)?;
        changes.deaths[teem_rules::steerer::BODY.index()] =
            scan.animals.iter().filter(|a| a.is_dead).map(|a| a.me.id).collect();
        round.backend.commit(&changes)
    }
}
