//! The animals as one round finds them.

use teem_fixed::builtins::Vec3i;
use teem_rules::steerer::BODY;
use teem_rules::steerer::record::steerer_record::Steerer;
use teem_rules::world::access::Neighbour;

use super::habits::Drive;
use super::memory::Mind;
use super::{Herds, life};
use crate::planners::Round;
use crate::state::centres;
use teem_scene::tables::tick_key;
use teem_scene::{Result, Scene};

/// A steerer in a round.
#[derive(Clone, Copy)]
pub struct Animal {
    pub me: Steerer,
    pub mind: Mind,
    pub is_dead: bool,
}

impl Animal {
    pub fn species(&self) -> usize {
        self.me.species as usize
    }

    /// Whether that drive steered it in the last tick.
    pub fn is_led_by(&self, drive: Option<Drive>) -> bool {
        drive.is_some_and(|drive| drive.position() == self.me.drive)
    }
}

/// What a round knows of the world.
pub struct Scan<'a> {
    pub scene: &'a Scene,
    pub tick: u64,
    pub key: u32,
    /// Walkers and those that they mind, in order of id.
    pub animals: Vec<Animal>,
    pub centres: Vec<Neighbour>,
    /// The species and place of each that comes into the world, and whether it is born there.
    pub newcomers: Vec<(usize, Vec3i, bool)>,
}

impl Scan<'_> {
    pub fn members(&self, species: usize) -> impl Iterator<Item = &Animal> + Clone {
        self.animals.iter().filter(move |animal| animal.species() == species && !animal.is_dead)
    }

    pub fn count(&self, species: usize) -> u32 {
        self.centres[species].count as u32
    }
}

impl Herds {
    pub(super) fn scan<'a>(&self, round: &Round<'a>) -> Result<Scan<'a>> {
        let (scene, tick) = (round.scene, round.ledger.tick);
        let is_minded = |species: usize| {
            let looks = self.kinds.iter().flat_map(|kind| [kind.habits.bolt, kind.habits.stalk]);
            self.kinds[species].habits.walks || looks.flatten().any(|look| look.minds(species))
        };
        let minded: Vec<_> = (0..self.kinds.len()).map(is_minded).collect();
        let stored = round.backend.creatures(scene.tables().of(&BODY).species)?;
        let steerers = stored.of(&BODY).unpacked::<Steerer>();
        let mut steerers: Vec<_> = steerers.filter(|me| minded[me.species as usize]).collect();
        steerers.sort_unstable_by_key(|me| me.id);
        let mut minds = self.memory.minds.iter().peekable();
        let animal = |&me: &Steerer| {
            while minds.next_if(|mind| mind.id < me.id).is_some() {}
            let mind = minds.next_if(|mind| mind.id == me.id).copied();
            let mind = mind.unwrap_or_else(|| life::first_mind(scene.tables(), me.id));
            Animal { me, mind, is_dead: false }
        };
        Ok(Scan {
            scene,
            tick,
            key: tick_key(scene.seed(), tick),
            animals: steerers.iter().map(animal).collect(),
            centres: centres(
                scene.tables(),
                steerers.iter().map(|me| (me.id, me.species, me.place)),
            ),
            newcomers: Vec::new(),
        })
    }
}
