//! The animals as one round finds them.

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_rules::life::{DEVOUR, GRAZE, STALK};
use teem_rules::space::spaces::far_corner;
use teem_rules::steerer::BODY;
use teem_rules::steerer::record::steerer_record::Steerer;
use teem_rules::world::access::Neighbour;
use teem_scene::tables::tick_key;
use teem_scene::{Kind, Number, Result};

use super::Herds;
use crate::planners::Round;
use crate::state::centres;

const VARS: [&str; 6] = ["hungry", "quarry", "spared", "alarmed", "threat_x", "threat_y"];

/// A steerer, and what its drives remember that bears on a route.
#[derive(Clone, Copy)]
pub struct Animal {
    pub me: Steerer,
    /// What it is bolting from.
    pub threat: Option<Vec3i>,
    /// A bit for each species that it is looking for, being hungry and without a quarry.
    pub wants: u32,
    /// Whether it stands to eat.
    pub lingers: bool,
}

impl Animal {
    pub fn species(&self) -> usize {
        self.me.species as usize
    }
}

/// What a round knows of the world.
pub struct Scan {
    pub tick: u64,
    pub key: u32,
    /// Those with routes and their prey, in order of id.
    animals: Vec<Animal>,
    pub centres: Vec<Neighbour>,
}

impl Scan {
    pub fn members(&self, species: usize) -> impl Iterator<Item = &Animal> + Clone {
        self.animals.iter().filter(move |animal| animal.species() == species)
    }

    pub fn count(&self, species: usize) -> u32 {
        self.centres[species].count as u32
    }
}

impl Herds {
    pub(super) fn scan(&self, round: &Round<'_>) -> Result<Scan> {
        let (scene, tick) = (round.scene, round.ledger.tick);
        let (last, prey) = (far_corner(scene.tables().grid), |species: usize| {
            scene.species()[species].minds(STALK.name)
        });
        let routed =
            (0..self.kinds.len()).filter(|&species| self.kinds[species].habits.has_routes());
        let minded = routed.fold(0, |bits, species| bits | 1 << species | prey(species))
            & scene.tables().of(&BODY).species;
        let vars: Vec<_> =
            scene.species().iter().map(|species| VARS.map(|name| species.var(name))).collect();
        let (stored, mut words, mut animals) =
            (round.backend.creatures(minded)?, Vec::new(), Vec::new());
        for (row, me) in stored
            .of(&BODY)
            .unpacked::<Steerer>()
            .enumerate()
            .filter(|(_, me)| minded >> me.species & 1 != 0)
        {
            let species = &scene.species()[me.species as usize];
            words.clear();
            stored.of(&BODY).copy_row(row, &mut words);
            let [hungry, quarry, spared, alarmed, threat_x, threat_y] =
                vars[me.species as usize].map(|var| var.map(|var| var.get(&words)));
            let get = |number: Option<Number>, kind| number.map(|number| number.to(kind).bits);
            let at = |number, last: i32| {
                (get(number, Kind::Float).unwrap_or(0) >> 16).clamp(0, last.into()) as i32
            };
            let is_keen = get(hungry, Kind::Bool) != Some(0)
                && get(quarry, Kind::Int).is_some_and(|id| id < 0);
            animals.push(Animal {
                me,
                threat: (get(alarmed, Kind::Bool) == Some(1))
                    .then(|| vec3i(at(threat_x, last.x), at(threat_y, last.y), 0)),
                wants: if is_keen {
                    prey(me.species as usize) & !get(spared, Kind::Int).unwrap_or(0) as u32
                } else {
                    0
                },
                lingers: species
                    .kind_of_drive(me.drive)
                    .is_some_and(|kind| [GRAZE.name, DEVOUR.name].contains(&kind)),
            });
        }
        animals.sort_unstable_by_key(|animal| animal.me.id);
        let centres = centres(
            scene.tables(),
            animals.iter().map(|Animal { me, .. }| (me.id, me.species, me.place)),
        );
        Ok(Scan { tick, key: tick_key(scene.seed(), tick), animals, centres })
    }
}
