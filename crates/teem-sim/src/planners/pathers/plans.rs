//! The hunters' routes. One that is planned at a look takes effect at the next.

use std::collections::BTreeSet;

use teem_nav::{Cost, Hindrance, Maps, Obstacles, Outcome};
use teem_rules::pather::record::pather_record::{AT_MEAL, FALL_COST, IN_EXIT, Pather};
use teem_rules::world::access::NOWHERE;
use teem_scene::Scene;

use super::cast::Hunt;
use super::memory::{Failure, Pursuit, Sighting};
use super::{Pathers, has, point, tile};

/// Tiles of a route that are kept. A hunter that has run them all plans again at once.
pub const LONGEST_ROUTE: usize = 64;
/// The obstacle tracker: this many failures at a tile add this many tiles to its cost, until it
/// has had none for this many ticks.
const PATIENCE: u32 = 3;
const SURCHARGE: u64 = 20;
const GRUDGE: u64 = 600;

impl Pathers {
    /// Puts the last look's routes into effect, and gives the hunters. `watched` are in order of id.
    pub(super) fn adopt_routes(&mut self, watched: &[Pather]) -> Vec<Pather> {
        let hunts =
            |me: &&Pather| self.cast.hunt(me.species as usize).is_some() && me.doing != IN_EXIT;
        let (hunters, mut known): (Vec<_>, _) =
            (watched.iter().filter(hunts).copied().collect(), self.memory.take_pursuits());
        for me in &hunters {
            let mut pursuit =
                known.remove(&me.id).unwrap_or(Pursuit { id: me.id, ..Pursuit::default() });
            pursuit.route = pursuit.pending.take().unwrap_or(pursuit.route);
            if is_at_meal(me) {
                (pursuit.route, pursuit.quarry) = (Vec::new(), None);
            }
            self.memory.pursuits.push(pursuit);
        }
        hunters
    }

    /// For those hunters, as they were at `now`.
    pub(super) fn plan(&mut self, scene: &Scene, hunters: &[Pather], now: u64) {
        let mut pursuits = std::mem::take(&mut self.memory.pursuits);
        for species in 0..self.cast.roles.len() {
            let Some(hunt) = self.cast.hunt(species) else { continue };
            let chase = Chase {
                hunt,
                maps: self.survey.maps(&self.cast, species),
                pathers: self,
                scene,
                lead: self.cast.role(species).pace * self.cast.look,
                now,
            };
            let mut claimed = BTreeSet::new();
            for (me, pursuit) in
                hunters.iter().zip(&mut pursuits).filter(|(me, _)| me.species as usize == species)
            {
                chase.carry_on(pursuit, me, &claimed);
                claimed.extend(pursuit.quarry);
            }
        }
        self.memory.pursuits = pursuits;
    }
}

fn is_at_meal(me: &Pather) -> bool {
    me.doing == AT_MEAL || me.meal != 0
}

/// What the hunters of one species have in common at one look.
struct Chase<'a> {
    hunt: Hunt,
    maps: &'a Maps,
    pathers: &'a Pathers,
    scene: &'a Scene,
    /// The most that one travels before a new plan takes effect.
    lead: u32,
    now: u64,
}

impl Chase<'_> {
    /// `claimed` are the quarries of its elders.
    fn carry_on(&self, pursuit: &mut Pursuit, me: &Pather, claimed: &BTreeSet<u32>) {
        let blames_anew = pursuit.note_snag(me, self.now);
        let has_run_out = pursuit.route.iter().rev().take(2).any(|&tile| tile == me.next);
        if !is_at_meal(me) && (self.now >= pursuit.due || blames_anew || has_run_out) {
            let mut route = self.committed(&pursuit.route, me);
            let start = route.pop().expect("it has a tile");
            let quarry = self.quarry(me.id, start, pursuit.quarry, claimed);
            let onward = quarry.and_then(|prey| self.search(start, prey.0, pursuit));
            pursuit.pending = Some(onward.map_or(Vec::new(), |onward| {
                route.into_iter().chain(onward).take(LONGEST_ROUTE).collect()
            }));
            pursuit.quarry = quarry.map(|prey| prey.1);
            pursuit.due = self.now.saturating_add(self.hunt.replan.into());
        }
    }

    /// The tiles of its old route to which it may have set out before a new one takes effect.
    fn committed(&self, route: &[u32], me: &Pather) -> Vec<u32> {
        let ahead = route.iter().rposition(|&tile| tile == me.next).filter(|_| me.snag == NOWHERE);
        let ahead = ahead.map_or(&[][..], |here| &route[here + 1..]);
        let moves = self.lead.checked_sub(me.cost - me.paid).map_or(0, |left| left / FALL_COST + 1);
        let open = ahead.iter().take_while(|&&tile| self.maps.moves(point(tile)).is_ok());
        [me.next].into_iter().chain(open.copied().take(moves as usize)).collect()
    }

    /// The nearest prey in range. Its present quarry counts as a quarter nearer, so that it does
    /// not dither between two. It leaves the quarry of an elder alone if there is other prey.
    fn quarry(
        &self,
        id: u32,
        from: u32,
        present: Option<u32>,
        claimed: &BTreeSet<u32>,
    ) -> Option<Sighting> {
        let (range, lookout) =
            (Cost::TILE.units() * u64::from(self.hunt.range), self.pathers.survey.lookout(from));
        let distance = |Sighting(tile, its_id)| {
            let units = self.maps.estimate(point(from), point(tile)).ok()?.lower?.units();
            Some(if Some(its_id) == present { units * 3 / 4 } else { units })
                .filter(|&units| units <= range && its_id != id)
        };
        let enough = |best: Option<((bool, u64, u32), Sighting)>| {
            let bound = best
                .filter(|((is_claimed, ..), _)| !is_claimed)
                .map_or(range, |((_, units, _), _)| units);
            ((bound + 1) * 4 / 3 + 1).min(u32::MAX.into()) as u32
        };
        let mut best = None;
        for species in
            (0..self.scene.species().len()).filter(|&species| has(self.hunt.prey, species))
        {
            self.pathers.news.look_around(self.scene, species, lookout, enough(best), |prey| {
                let ranked =
                    distance(prey).map(|units| ((claimed.contains(&prey.1), units, prey.1), prey));
                best = best.into_iter().chain(ranked).min_by_key(|&(rank, _)| rank);
                enough(best)
            });
        }
        best.map(|(_, prey)| prey)
    }

    fn search(
        &self,
        from: u32,
        to: u32,
        pursuit: &Pursuit,
    ) -> Option<impl Iterator<Item = u32> + use<>> {
        let (obstacles, budget) = (pursuit.obstacles(), self.hunt.budget);
        match self.maps.search_around(point(from), point(to), budget, &obstacles, self.now).ok()? {
            Outcome::Found(path) | Outcome::Partial(path) => Some(path.tiles.into_iter().map(tile)),
            Outcome::Unreachable => None,
        }
    }
}

impl Pursuit {
    /// Tells whether a tile now costs more. Waiting for another creature leaves no snag, and so
    /// blames no tile.
    fn note_snag(&mut self, me: &Pather, now: u64) -> bool {
        self.failures
            .retain(|failure| now < failure.tick.saturating_add(GRUDGE) && failure.tile != me.tile);
        if me.snag == NOWHERE || me.snag == me.tile {
            return false;
        }
        let costs_more = self.obstacles().failed(point(me.snag), Hindrance::Terrain, now);
        let earlier = self.failures.iter().position(|failure| failure.tile == me.snag);
        let count = earlier.map_or(0, |i| self.failures.remove(i).count).saturating_add(1);
        self.failures.push(Failure { tile: me.snag, count, tick: now });
        costs_more
    }

    /// The tracker as its failures have left it.
    fn obstacles(&self) -> Obstacles {
        let mut obstacles =
            Obstacles::new(PATIENCE, Cost::from_units(SURCHARGE * Cost::TILE.units()), GRUDGE);
        for failure in &self.failures {
            for _ in 0..failure.count {
                obstacles.failed(point(failure.tile), Hindrance::Terrain, failure.tick);
            }
        }
        obstacles
    }
}
