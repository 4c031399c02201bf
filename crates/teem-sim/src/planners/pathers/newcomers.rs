//! Newcomers, who take the place of pathers that have been caught.

use teem_fixed::draw;
use teem_scene::Result;
use teem_scene::tables::tick_key;

use super::Pathers;
use super::memory::Newcomers;
use crate::bodies::nursery::centre;
use crate::planners::Round;

const DRAW_ENTRANCE: u32 = 9110;

impl Pathers {
    /// Sends for a newcomer for each that has been caught since the last look.
    pub(super) fn note_losses(&mut self, round: &Round<'_>) {
        for (species, role) in self
            .cast
            .roles
            .iter()
            .enumerate()
            .filter_map(|(species, role)| Some((species, role.as_ref()?)))
        {
            let caught = round
                .ledger
                .tally(&format!("caught_{}", round.scene.species()[species].name))
                .max(0) as u64;
            let count = caught
                .saturating_sub(std::mem::replace(&mut self.memory.tallies[species].caught, caught))
                .min(u32::MAX.into()) as u32;
            let tick = round.ledger.tick.saturating_add(role.returns.into());
            self.memory.newcomers.extend((role.returns != 0 && count != 0).then_some(Newcomers {
                tick,
                species,
                count,
            }));
        }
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
