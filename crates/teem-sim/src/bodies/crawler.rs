//! The crawler on the host.

use teem_rules::catalog::BodyInfo;
use teem_rules::crawler::drives::crawler_ask;
use teem_rules::crawler::record::crawler_record::*;
use teem_rules::crawler::rescue::crawler_rescue::is_buried;
use teem_rules::crawler::tick::crawler_tick::*;
use teem_rules::field::fields::MAX_LEVEL;
use teem_rules::intent::intents::*;
use teem_rules::world::access::NOWHERE;
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;

use super::nursery::Birth;
use super::{Body, Mark, is_cell};
use crate::state::View;

impl Body for Crawler {
    const INFO: &'static BodyInfo = &teem_rules::crawler::BODY;
    const LED_BY: u32 = CRAWLER_BLENDS;

    fn ask(self, view: &View<'_>, block: u32) -> Intent {
        crawler_ask(view, self, block)
    }

    #[inline(always)]
    fn neighbour(self, view: &View<'_>) -> Neighbour {
        crawler_neighbour(view, self)
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, _: impl FnMut(Mark)) -> Self {
        crawler_turn(view, self)
    }

    #[inline(always)]
    fn claim(self, view: &View<'_>) -> u32 {
        crawler_claim(view, self)
    }

    #[inline(always)]
    fn resolve(self, view: &View<'_>, won: bool, matter: u32) -> (Self, Effect) {
        let after = crawler_resolve(view, self, won, matter);
        (after, crawler_effect(view, self, after, won))
    }

    #[inline(always)]
    fn has_act(self) -> bool {
        crawler_has_act(self)
    }

    #[inline(always)]
    fn commit(self, view: &View<'_>) -> Option<Self> {
        is_buried(view, self).then(|| crawler_commit(view, self))
    }

    fn newborn(birth: &Birth<'_>) -> Self {
        let (&Birth { id, species, place: [x, y, _], .. }, heading) = (birth, birth.heading());
        // Its last move is at most a cell.
        let [vx, vy, _] =
            birth.velocity.unwrap_or_default().map(|part| (part / 16).clamp(-4096, 4096));
        Self { id, species, x, y, vx, vy, heading, ..Self::default() }
    }

    fn is_possible(self, tables: &Tables) -> bool {
        (self.home == NOWHERE || is_cell(tables, self.home)) && self.trail <= MAX_LEVEL
    }

    fn velocity(self, _: &Tables) -> [f64; 3] {
        [self.vx, self.vy, 0].map(|part| f64::from(part) / 4_096.0)
    }

    fn life(self, tables: &Tables) -> Option<u32> {
        let life = tables.species_word(self.species as usize, CRAWLER_LIFE);
        (life != 0).then(|| life.saturating_sub(self.age))
    }

    fn before_drives(self, view: &View<'_>) -> Result<Self, &'static str> {
        let ant = aged(view, self);
        if is_buried(view, ant) { Err("buried, and getting out") } else { Ok(oriented(view, ant)) }
    }

    fn phrase(intent: Intent) -> &'static str {
        match intent.act {
            ACT_MOVE => "walks",
            ACT_FALL => "falls",
            ACT_TAKE => "takes a grain",
            ACT_DROP => "puts its load down",
            ACT_DELIVER => "delivers its food",
            _ => "works in place",
        }
    }
}
