//! Who hunts, fears and chases whom, as the planner needs it from the species table.

use teem_rules::pather::drives::chase::CHASE_TARGET;
use teem_rules::pather::drives::flee::{FLEE_ALARM, FLEE_FROM};
use teem_rules::pather::drives::hunt::*;
use teem_rules::pather::drives::{CHASE, FLEE, HUNT};
use teem_rules::pather::record::pather_record::*;

use super::has;
use crate::state::View;
use teem_scene::Scene;

/// The most ticks between looks.
const LONGEST_LOOK: u32 = 4;

pub struct Cast {
    /// By species; `None` for other bodies.
    pub roles: Vec<Option<Role>>,
    /// A bit for each species that the planner must look at.
    pub watched: u32,
    /// Ticks between looks.
    pub look: u32,
}

pub struct Role {
    /// A position in the scene's templates.
    pub template: usize,
    pub pace: u32,
    pub returns: u32,
    pub fear: Option<Fear>,
    pub hunt: Option<Hunt>,
}

#[derive(Clone, Copy)]
pub struct Fear {
    pub of: u32,
    pub alarm: u32,
}

#[derive(Clone, Copy)]
pub struct Hunt {
    pub prey: u32,
    pub range: u32,
    pub replan: u32,
    pub budget: u32,
}

impl Cast {
    pub fn of(scene: &Scene) -> Self {
        let tables = scene.tables();
        let word = |block: u32, word: u32| tables.word(block + word);
        let (mut watched, mut in_chases) = (0, 0);
        let mut role = |species: usize| {
            let highest = |kind| tables.blocks_of(species, kind).next();
            let fear = highest(FLEE)
                .map(|at| Fear { of: word(at, FLEE_FROM), alarm: word(at, FLEE_ALARM) });
            let hunt = highest(HUNT).map(|at| Hunt {
                prey: word(at, HUNT_PREY),
                range: word(at, HUNT_RANGE),
                replan: word(at, HUNT_REPLAN),
                budget: word(at, HUNT_BUDGET),
            });
            let with_itself = |others: u32| if others == 0 { 0 } else { others | 1 << species };
            in_chases |= hunt.map_or(0, |hunt| with_itself(hunt.prey));
            tables
                .blocks_of(species, FLEE)
                .for_each(|at| watched |= with_itself(word(at, FLEE_FROM)));
            tables.blocks_of(species, CHASE).for_each(|at| watched |= word(at, CHASE_TARGET));
            Role {
                template: scene.template_of(species).expect("it is a pather"),
                pace: top_pace(&View::of_tables(tables), species as u32),
                returns: tables.species_word(species, PATHER_RETURNS),
                fear,
                hunt,
            }
        };
        let roles = scene.species().iter().enumerate();
        let roles: Vec<_> =
            roles.map(|(i, species)| (species.body.reads_maps).then(|| role(i))).collect();

        // Often enough that none of them gets a whole tile on between looks.
        let racers = roles.iter().enumerate().filter(|(i, _)| has(in_chases, *i));
        let fastest = racers.filter_map(|(_, role)| Some(role.as_ref()?.pace)).max().unwrap_or(1);
        let look = (STRAIGHT_COST * 3 / 4 / fastest).clamp(1, LONGEST_LOOK);
        Self { roles, watched: watched | in_chases, look: 1 << look.ilog2() }
    }

    /// Of a species that is known to be a pather.
    pub fn role(&self, species: usize) -> &Role {
        self.roles[species].as_ref().expect("only pathers are looked at")
    }

    pub fn fear(&self, species: usize) -> Option<Fear> {
        self.roles[species].as_ref()?.fear
    }

    pub fn hunt(&self, species: usize) -> Option<Hunt> {
        self.roles[species].as_ref()?.hunt
    }

    pub fn is_hunted(&self, species: usize) -> bool {
        (0..self.roles.len()).filter_map(|i| self.hunt(i)).any(|hunt| has(hunt.prey, species))
    }
}
