//! A hunter's round: it picks a straggler, stalks, charges, and then eats or gets its breath back.

use teem_fixed::builtins::Vec3i;
use teem_fixed::vectors::{at_most, polar, share_of};
use teem_fixed::{ONE, UNIT, scale};
use teem_rules::index::neighbour_index::{QUERY_RADIUS, QUERY_VIEW};
use teem_rules::steerer::drives::charge::{CHARGE_DISTANCE, CHARGE_RECOVERY, CHARGE_STAMINA};
use teem_rules::steerer::drives::devour::{DEVOUR_BELLIES, DEVOUR_RADIUS, rule::devouring_reach};
use teem_rules::steerer::drives::stalk::{STALK_PATIENCE, STALK_SCARCE};
use teem_rules::steerer::herd::gait::herd_gait::place_beyond;
use teem_rules::steerer::herd::plan::herd_plan::*;
use teem_rules::steerer::keys::BELLY_MEAL;
use teem_steer::kernel::flocking::{in_steps, sees, sight_of};

use super::habits::Drive;
use super::life::in_a_round;
use super::memory::{Carcass, FULL, Mind, Sighting, point, vector};
use super::nearby::Nearby;
use super::{Animal, Herds, Scan};

const HUNTING: u32 = FEELS_STALKING | FEELS_CHARGING;
/// Ticks in which a carcass that nobody eats is gone.
const ROTTING: u32 = 2400;
/// Ticks for which a hunter lies low after a stalk that came to nothing.
const SULK: u32 = 64;

impl Herds {
    pub(super) fn hunt(&mut self, scan: &mut Scan<'_>) {
        for carcass in &mut self.memory.carcasses {
            carcass.meat = carcass.meat.saturating_sub(FULL / ROTTING * HERD_ROUND);
        }
        for species in 0..self.kinds.len() {
            let habits = &self.kinds[species].habits;
            let (stalk, devour) = (habits.stalk, habits.devour);
            if stalk.is_none() && devour.is_none() {
                continue;
            }
            let hunters = (0..scan.animals.len()).filter(|&i| scan.animals[i].species() == species);
            let hunters: Vec<_> = hunters.collect();
            if let Some(devour) = devour {
                let places = self.memory.carcasses.iter().map(|carcass| vector(carcass.place));
                let meals =
                    Nearby::new(self.ground.grid, devour.get(DEVOUR_RADIUS), places.enumerate());
                hunters.iter().for_each(|&i| self.dine(&mut scan.animals[i], &devour, &meals));
            }
            let Some(stalk) = stalk else { continue };
            let keen = hunters.iter().any(|&i| scan.animals[i].mind.is(FEELS_HUNGRY | HUNTING));
            let prey =
                scan.animals.iter().enumerate().filter(|(_, a)| keen && stalk.minds(a.species()));
            let prey = Nearby::new(
                self.ground.grid,
                stalk.get(QUERY_RADIUS),
                prey.map(|(i, a)| (i, a.me.place)),
            );
            for hunter in hunters {
                if !scan.animals[hunter].is_dead {
                    scan.animals[hunter].mind = self.prowl(scan, hunter, &stalk, &prey);
                }
            }
        }
        self.memory.carcasses.retain(|carcass| carcass.meat != 0);
    }

    fn dine(&mut self, animal: &mut Animal, devour: &Drive, meals: &Nearby) {
        let (ground, carcasses) = (&self.ground, &mut self.memory.carcasses);
        let distance = |&i: &usize| ground.distance(animal.me.place, vector(carcasses[i].place));
        let is_in_sight = |i: &usize| {
            carcasses[*i].meat != 0
                && distance(i) <= devour.get(DEVOUR_RADIUS)
                && ground.is_open_between(animal.me.place, vector(carcasses[*i].place))
        };
        let meals = meals.around(animal.me.place).filter(|_| !animal.mind.is(FEELS_SATED));
        let meal = meals.filter(is_in_sight).min_by_key(distance).map(|i| (i, distance(&i)));
        animal.mind.set(FEELS_FEEDING, meal.is_some());
        let Some((meal, distance)) = meal else { return };
        let (carcass, size) =
            (&mut carcasses[meal], self.kinds[animal.species()].habits.build.size);
        animal.mind.set(HUNTING | FEELS_WINDED, false);
        animal.mind.quarry = Sighting { place: carcass.place, ..Sighting::default() };
        if distance <= devouring_reach(size) && animal.is_led_by(Some(*devour)) {
            let its_size = self.kinds[carcass.species].habits.build.size;
            // In 16.16: how many bellies the whole carcass fills.
            let bellies = (u64::from(devour.get(DEVOUR_BELLIES)) * u64::from(its_size)
                / u64::from(size))
            .max(1);
            let left = u64::from(carcass.meat).saturating_mul(bellies) >> 16;
            let bite = left.min(in_a_round(devour, BELLY_MEAL).into());
            carcass.meat -= (bite << 16).div_ceil(bellies).min(carcass.meat.into()) as u32;
            animal.mind.belly = (animal.mind.belly + bite as u32).min(FULL);
        }
    }

    /// The hunter's mind after this round.
    fn prowl(&mut self, scan: &mut Scan<'_>, hunter: usize, stalk: &Drive, prey: &Nearby) -> Mind {
        let own @ Animal { me, mut mind, .. } = scan.animals[hunter];
        let charge = self.kinds[own.species()].habits.charge;
        let begin = |mut mind: Mind, mood: u32, ticks: u32| {
            mind.set(HUNTING | FEELS_WINDED, false);
            mind.set(mood, true);
            Mind { patience: ticks, ..mind }
        };
        mind.patience = mind.patience.saturating_sub(HERD_ROUND);
        if mind.is(FEELS_WINDED) {
            return if mind.patience == 0 { begin(mind, 0, 0) } else { mind };
        }
        if !mind.is(HUNTING) {
            let is_keen = mind.is(FEELS_HUNGRY) && !mind.is(FEELS_FEEDING);
            let quarry = is_keen.then(|| self.straggler(scan, &own, stalk, prey)).flatten();
            let Some(quarry) = quarry else { return mind };
            self.memory.tally.hunts_begun += 1;
            mind.quarry = Sighting::of(&quarry.me);
            mind = begin(mind, FEELS_STALKING, stalk.get(STALK_PATIENCE));
        }
        let found = scan.animals.binary_search_by_key(&mind.quarry.id, |animal| animal.me.id);
        let quarry = found.ok().map(|i| scan.animals[i]).filter(|quarry| !quarry.is_dead);
        let Some(quarry) = quarry else { return begin(mind, FEELS_WINDED, SULK) };
        let distance = self.ground.distance(me.place, quarry.me.place);
        mind.quarry = Sighting::of(&quarry.me);

        if let Some(charge) = charge.filter(|_| mind.is(FEELS_CHARGING)) {
            if let Some(victim) =
                self.caught(scan, &own, prey).filter(|_| own.is_led_by(Some(charge)))
            {
                let victim = &mut scan.animals[victim];
                victim.is_dead = true;
                self.memory.tally.kills += 1;
                let (species, place) = (victim.species(), point(victim.me.place));
                self.memory.carcasses.push(Carcass { species, place, meat: FULL });
                return begin(mind, FEELS_WINDED, SULK);
            }
            let is_spent = mind.patience == 0;
            return if is_spent {
                begin(mind, FEELS_WINDED, charge.get(CHARGE_RECOVERY))
            } else {
                mind
            };
        }
        let is_seen = distance <= stalk.get(QUERY_RADIUS) / 2 * 3
            && self.ground.is_open_between(me.place, quarry.me.place);
        let bolts = quarry.mind.is(FEELS_ALARMED);
        let is_within =
            |charge: &Drive| distance <= charge.get(CHARGE_DISTANCE) / 2 * (2 + u32::from(bolts));
        if let Some(charge) = charge.filter(|charge| is_seen && is_within(charge)) {
            return begin(mind, FEELS_CHARGING, charge.get(CHARGE_STAMINA));
        }
        if bolts || !is_seen || mind.patience == 0 {
            return begin(mind, FEELS_WINDED, SULK);
        }
        // It makes for the side on which the quarry's herd is, to come between the two.
        let to_herd = self.ground.way(quarry.me.place, scan.centres[quarry.species()].place);
        let cutting =
            place_beyond(self.ground.grid, quarry.me.place, at_most(to_herd / 2, distance / 3));
        mind.quarry.place = point(cutting);
        mind
    }

    /// The prey in sight that is the farthest out of its herd, the weakest, the slowest and the nearest.
    fn straggler(
        &self,
        scan: &Scan<'_>,
        hunter: &Animal,
        stalk: &Drive,
        prey: &Nearby,
    ) -> Option<Animal> {
        let (ground, place) = (&self.ground, hunter.me.place);
        let sight = sight_of(stalk.get(QUERY_RADIUS), stalk.get(QUERY_VIEW));
        let is_game = |other: &&Animal| {
            other.me.id != hunter.me.id
                && !other.is_dead
                && !other.mind.is(FEELS_ALARMED)
                && !is_scarce(scan, stalk, other.species())
                && sees(
                    sight,
                    hunter.me.heading,
                    in_steps(sight, ground.way(place, other.me.place)),
                )
                && ground.is_open_between(place, other.me.place)
        };
        let ease = |other: &&Animal| {
            let (species, kind) = (other.species(), &self.kinds[other.species()]);
            let out = ground.distance(other.me.place, scan.centres[species].place);
            let edge = kind.radius(scan.count(species)) + kind.habits.spacing;
            2 * share_of(out, 3 * edge) + 3 * (UNIT - other.mind.vigour as i32)
                - share_of(polar(other.me.velocity).size, kind.habits.build.max_speed) / 2
                - share_of(ground.distance(place, other.me.place), stalk.get(QUERY_RADIUS))
        };
        prey.around(place).map(|i| &scan.animals[i]).filter(is_game).max_by_key(ease).copied()
    }

    /// The nearest prey that a hunter touches.
    fn caught(&self, scan: &Scan<'_>, hunter: &Animal, prey: &Nearby) -> Option<usize> {
        let size = |animal: &Animal| self.kinds[animal.species()].habits.build.size;
        let distance = |&i: &usize| self.ground.distance(hunter.me.place, scan.animals[i].me.place);
        let stalk = self.kinds[hunter.species()].habits.stalk?;
        // In a crowd its quarry may not be among those that are found nearby.
        let quarry =
            scan.animals.binary_search_by_key(&hunter.mind.quarry.id, |animal| animal.me.id);
        let is_touched = |i: &usize| {
            let other = &scan.animals[*i];
            other.me.id != hunter.me.id
                && !other.is_dead
                && !is_scarce(scan, &stalk, other.species())
                && distance(i) <= size(hunter) + size(other)
                && self.ground.is_open_between(hunter.me.place, other.me.place)
        };
        prey.around(hunter.me.place).chain(quarry).filter(is_touched).min_by_key(distance)
    }

    /// Where a hungry pride should look: at the herd that is the fullest for the way to it.
    pub(super) fn likeliest_prey(&self, scan: &Scan<'_>, hunters: usize) -> Option<Vec3i> {
        let stalk = self.kinds[hunters].habits.stalk?;
        let distance =
            |species: usize, to: Vec3i| self.ground.distance(scan.centres[species].place, to);
        let promise = |&species: &usize| {
            let plenty = share_of(scan.count(species), scan.scene.species()[species].budget);
            let way = distance(hunters, scan.centres[species].place) / ONE;
            plenty.pow(2) as u32 / (way + 4 * stalk.get(QUERY_RADIUS).div_ceil(ONE))
        };
        let game = (0..self.kinds.len()).filter(|&species| {
            stalk.minds(species) && scan.count(species) != 0 && !is_scarce(scan, &stalk, species)
        });
        let species = game.max_by_key(promise)?;
        scan.members(species)
            .map(|animal| animal.me.place)
            .min_by_key(|&place| distance(species, place))
    }
}

fn is_scarce(scan: &Scan<'_>, stalk: &Drive, species: usize) -> bool {
    scan.count(species) < scale(scan.scene.species()[species].budget, stalk.get(STALK_SCARCE))
}
