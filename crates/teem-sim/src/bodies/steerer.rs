//! The steerer on the host.

use teem_fixed::builtins::vec3i;
use teem_fixed::vectors::{direction_of, longest_part, size_of_vector, stretched, vector_or};
use teem_fixed::{ONE, UNIT};
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::Intent;
use teem_rules::space::spaces::last_place;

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

        Self {
            id,
            species,
            place: birth.anywhere_in_its_cell().map(|at| at as i32).into(),
            velocity,
            heading,
            up: first_up(tables.grid, heading),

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

    fn phrase(_: Intent) -> &'static str {
        "steers"
    }
}
