//! The pather on the host.

use teem_fixed::cosine;
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::*;
use teem_rules::pather::drives::pather_ask;
use teem_rules::pather::nerves::pather_nerves::unnerved;
use teem_rules::pather::record::pather_record::*;
use teem_rules::pather::tick::pather_tick::*;
use teem_rules::world::access::{NOWHERE, Neighbour, way_x, way_y};
use teem_scene::tables::Tables;

use super::nursery::Birth;
use super::{Body, Mark, is_cell};
use crate::state::View;

impl Body for Pather {
    const INFO: &'static BodyInfo = &teem_rules::pather::BODY;
    const LED_BY: u32 = PATHER_BLENDS;

    fn ask(self, view: &View<'_>, block: u32) -> Intent {
        pather_ask(view, self, block)
    }

    #[inline(always)]
    fn neighbour(self, view: &View<'_>) -> Neighbour {
        pather_neighbour(view, self)
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, _: impl FnMut(Mark)) -> Self {
        pather_turn(view, self)
    }

    fn newborn(birth: &Birth<'_>) -> Self {
        let &Birth { id, species, place: [x, y, _], .. } = birth;
        // It sets out along a row, which any template can.
        let leftward = u32::from(cosine(birth.heading()) < 0);
        stood_on(
            Self { id, species, heading: 4 * leftward, leftward, ..Self::default() },
            y & !0xffff | x >> 16,
        )
    }

    fn is_possible(self, tables: &Tables) -> bool {
        let step = [tile_x(self.next) - tile_x(self.tile), tile_y(self.next) - tile_y(self.tile)];
        let dearest = teem_nav::Cost::from_tiles(10_000.0).units();
        let is_its_move = match (self.doing, self.cost) {
            (ON_TILE | AT_MEAL | IN_EXIT, 0) => step == [0, 0] && self.paid == 0,
            (UNDER_WAY | AT_MEAL, FALL_COST | STRAIGHT_COST | DIAGONAL_COST) => {
                step == [way_x(self.heading), way_y(self.heading)] && self.paid < self.cost
            }
            (UNDER_WAY | AT_MEAL, cost) => {
                is_jumping(self) && self.paid < cost && cost < DEAREST_JUMP
            }
            (IN_SHORTCUT, cost) => self.paid < cost && u64::from(cost) <= dearest,
            _ => false,
        };
        is_cell(tables, self.tile)
            && is_cell(tables, self.next)
            && (self.snag == NOWHERE || is_cell(tables, self.snag))
            && self.mood <= MOOD_AFRAID
            && is_its_move
    }

    fn relocated(self) -> Self {
        stood_on(self, self.y & !0xffff | self.x >> 16)
    }

    fn velocity(self, _: &Tables) -> [f64; 3] {
        let glides = self.cost != 0 && self.doing != IN_SHORTCUT;
        let rate = if glides { f64::from(self.pace) / f64::from(self.cost) } else { 0.0 };
        let along =
            |part: fn(u32) -> i32| f64::from(part(self.next) - part(self.tile)) * rate + 0.0;
        [along(tile_x), along(tile_y), 0.0]
    }

    fn before_drives(self, view: &View<'_>) -> Result<Self, &'static str> {
        Ok(Self { rest: self.rest.saturating_sub(1), ..unnerved(view, self) })
    }

    /// It chooses only on a tile, and keeps to that choice until it reaches the next.
    fn is_bound(self) -> Option<&'static str> {
        match self.doing {
            AT_MEAL if self.cost != 0 || self.rest != 0 => Some("eats"),
            IN_SHORTCUT => Some("takes a shortcut"),
            _ => (self.cost != 0).then_some("is on its way"),
        }
    }

    fn phrase(intent: Intent) -> &'static str {
        match intent.act {
            ACT_HIDE => "stays in an exit",
            _ if intent.cost != 0 => "is on its way",
            _ => "stays put",
        }
    }
}
