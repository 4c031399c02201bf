//! The steerer on the host.

use teem_fixed::builtins::vec3i;
use teem_fixed::vectors::{direction_of, longest_part, size_of_vector, stretched, vector_or};
use teem_fixed::{ONE, UNIT, below, draw};
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::Intent;
use teem_rules::space::spaces::last_place;
use teem_rules::steerer::drives::BREED;
use teem_rules::steerer::drives::breed::{BREED_LIFESPAN, BREED_MATURITY};
use teem_rules::steerer::drives::steerer_ask;
use teem_rules::steerer::flight::steerer_flight::first_up;
use teem_rules::steerer::record::steerer_record::*;
use teem_rules::steerer::tick::steerer_tick::*;
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;
use teem_steer::kernel::motions::random_direction;

use super::nursery::Birth;
use super::{Body, Mark};
use crate::state::View;

/// Purposes of draws, among those of the herds' planner.
const DRAW_AGE: u32 = (1 << 22) + 3;
const DRAW_LIFESPAN: u32 = (1 << 22) + 4;

/// The course of one animal's life, in ticks.
#[derive(Clone, Copy)]
pub struct Ages {
    pub grown: u32,
    pub dies: Option<u32>,
}

impl Ages {
    /// `None` for a species that does not breed.
    pub fn of(tables: &Tables, species: usize, id: u32) -> Option<Self> {
        let breeds = tables.of(Steerer::INFO).species >> species & 1 != 0 && tables.grid.depth == 0;
        Some(Self::by(tables.blocks_of(species, BREED).next().filter(|_| breeds)?, tables, id))
    }

    /// By the `breed` at that block.
    pub fn by(block: u32, tables: &Tables, id: u32) -> Self {
        let share = 768 + below(draw(tables.grid.seed_key, DRAW_LIFESPAN, id), 513);
        let dies = u64::from(tables.word(block + BREED_LIFESPAN)) * u64::from(share);
        let dies = (dies != 0).then_some(dies.div_ceil(1024) as u32);
        Self { grown: tables.word(block + BREED_MATURITY), dies }
    }

    /// Of one that was not born in the world: grown, and with a quarter of its adult life ahead.
    pub fn founding(self, tables: &Tables, id: u32) -> u32 {
        let adult = self.dies.map_or(0, |dies| dies.saturating_sub(self.grown));
        let share = draw(tables.grid.seed_key, DRAW_AGE, id) >> 16;
        let age = self.grown + teem_fixed::scale(adult - adult / 4, share);
        age.min(self.dies.map_or(u32::MAX, |dies| dies - dies / 4))
    }
}

impl Body for Steerer {
    const INFO: &'static BodyInfo = &teem_rules::steerer::BODY;
    const LED_BY: u32 = STEERER_BLENDS;

    fn ask(self, view: &View<'_>, block: u32) -> Intent {
        steerer_ask(view, self, block)
    }

    #[inline(always)]
    fn neighbour(self, view: &View<'_>) -> Neighbour {
        steerer_neighbour(view, self)
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, _: impl FnMut(Mark)) -> Self {
        steerer_turn(view, self)
    }

    /// One that is scattered sets out at its speed.
    fn newborn(birth: &Birth<'_>) -> Self {
        let &Birth { tables, id, species, .. } = birth;
        let random = direction_of(random_direction(birth.heading_bits(), tables.grid.depth == 0));
        let build = build_of(&View::of_tables(tables), species);
        let speed = if birth.is_scattered { build.speed.min(build.max_speed as i32) } else { 0 };
        let velocity = birth.velocity.map_or(stretched(random, speed), Into::into);
        let heading = vector_or(direction_of(velocity), random);
        let ages = Ages::of(tables, species as usize, id).filter(|_| !birth.has_mother);
        Self {
            id,
            species,
            place: birth.anywhere_in_its_cell().map(|at| at as i32).into(),
            velocity,
            heading,
            up: first_up(tables.grid, heading),
            age: ages.map_or(0, |ages| ages.founding(tables, id)),
            ..Self::default()
        }
    }

    fn is_possible(self, tables: &Tables) -> bool {
        let depth = tables.grid.depth;
        let is_direction =
            |v| longest_part(v) <= UNIT && size_of_vector(v).abs_diff(UNIT as u32) < 16;
        let is_level = [self.velocity.z, self.heading.z] == [0; 2] && self.up == vec3i(0, 0, -UNIT);
        (0..=last_place(depth)).contains(&self.place.z)
            && <[i32; 3]>::from(self.velocity).iter().all(|part| part.unsigned_abs() <= 65 * ONE)
            && is_direction(self.heading)
            && is_direction(self.up)
            && (depth != 0 || is_level)
    }

    fn velocity(self, _: &Tables) -> [f64; 3] {
        <[i32; 3]>::from(self.velocity).map(|part| f64::from(part) / 65_536.0)
    }

    fn life(self, tables: &Tables) -> Option<u32> {
        Some(Ages::of(tables, self.species as usize, self.id)?.dies?.saturating_sub(self.age))
    }

    fn phrase(_: Intent) -> &'static str {
        "steers"
    }
}
