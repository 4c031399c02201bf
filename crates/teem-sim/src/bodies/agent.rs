//! The agent on the host.

use teem_rules::agent::drives::agent_ask;
use teem_rules::agent::record::agent_record::*;
use teem_rules::agent::tick::agent_tick::*;
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::Intent;
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;

use super::nursery::Birth;
use super::{Body, Mark};
use crate::state::View;

impl Body for Agent {
    const INFO: &'static BodyInfo = &teem_rules::agent::BODY;
    const LED_BY: u32 = AGENT_BLENDS;

    fn ask(self, view: &View<'_>, block: u32) -> Intent {
        agent_ask(view, self, block)
    }

    #[inline(always)]
    fn neighbour(self, view: &View<'_>) -> Neighbour {
        agent_neighbour(view, self)
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, _: impl FnMut(Mark)) -> Self {
        agent_turn(view, self)
    }

    /// One that is given a place and no velocity faces right.
    fn newborn(birth: &Birth<'_>) -> Self {
        let (&Birth { id, species, place: [x, y, _], .. }, [vx, vy, _]) =
            (birth, birth.velocity.unwrap_or_default());
        let angle = if birth.is_scattered || [vx, vy] != [0; 2] { birth.heading() } else { 0 };
        Self { id, species, x, y, vx, vy, heading: angle * STEPS_AN_ANGLE, ..Self::default() }
    }

    fn is_possible(self, _: &Tables) -> bool {
        self.heading / STEPS_AN_ANGLE < 1 << 16 && self.age <= i32::MAX as u32
    }

    fn velocity(self, _: &Tables) -> [f64; 3] {
        [self.vx, self.vy, 0].map(|part| f64::from(part) / 65_536.0)
    }

    fn phrase(intent: Intent) -> &'static str {
        if teem_fixed::vectors::is_zero(intent.push) { "stays put" } else { "moves" }
    }
}
