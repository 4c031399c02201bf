//! The microbe on the host.

use teem_fixed::{UNIT, cosine, sine};
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::*;
use teem_rules::microbe::drives::microbe_ask;
use teem_rules::microbe::motion::microbe_motion::*;
use teem_rules::microbe::record::microbe_record::*;
use teem_rules::microbe::tick::microbe_tick::*;
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;

use super::nursery::Birth;
use super::{Body, Mark};
use crate::state::View;

impl Body for Microbe {
    const INFO: &'static BodyInfo = &teem_rules::microbe::BODY;
    const LED_BY: u32 = MICROBE_BLENDS;

    fn ask(self, view: &View<'_>, block: u32) -> Intent {
        microbe_ask(view, self, block)
    }

    #[inline(always)]
    fn neighbour(self, view: &View<'_>) -> Neighbour {
        microbe_neighbour(view, self)
    }

    #[inline(always)]
    fn claim(self, view: &View<'_>) -> u32 {
        microbe_claim(view, self)
    }

    #[inline(always)]
    fn resolve(self, view: &View<'_>, won: bool, matter: u32) -> (Self, Effect) {
        let after = microbe_resolve(view, self, won, matter);
        (after, microbe_effect(view, self, after, won))
    }

    #[inline(always)]
    fn turn(self, view: &View<'_>, mut lay: impl FnMut(Mark)) -> Self {
        let strain = strain_of(view, self.species);
        let mut lay = |me: Self| {
            lay(Mark {
                field: field_laid(me, strain),
                site: site_under(view.tables.grid, me.x, me.y),
                amount: amount_laid(me, strain),
            })
        };
        let mut me = microbe_turn(view, self);
        if marks_its_start(me) {
            lay(me);
        }
        for _ in 0..strain.steps {
            me = next_step(view, me, strain);
            lay(me);
        }
        me
    }

    #[inline(always)]
    fn has_act(self) -> bool {
        microbe_has_act(self)
    }

    fn newborn(birth: &Birth<'_>) -> Self {
        let (id, species, [x, y, _]) = (birth.id, birth.species, birth.anywhere_in_its_cell());
        let strain = strain_of(&View::of_tables(birth.tables), species);
        newborn(Self { id, species, ..Self::default() }, strain, x, y, birth.heading())
    }

    fn is_possible(self, _: &Tables) -> bool {
        !self.has_act()
    }

    fn velocity(self, tables: &Tables) -> [f64; 3] {
        let strain = strain_of(&View::of_tables(tables), self.species);
        let speed = if self.act == ACT_MOVE { strain.steps * strain.step_length } else { 0 };
        // Adding zero turns a negative zero into a plain one.
        let along =
            |part: i32| f64::from(part) / f64::from(UNIT) * f64::from(speed) / 65_536.0 + 0.0;
        [along(cosine(self.heading)), along(sine(self.heading)), 0.0]
    }

    fn life(self, tables: &Tables) -> Option<u32> {
        (tables.species_word(self.species as usize, MICROBE_LIFE) != 0).then_some(self.life)
    }

    fn phrase(intent: Intent) -> &'static str {
        match intent.act {
            ACT_FEED => "gains life",
            ACT_TAKE => "takes food",
            ACT_DELIVER => "turns round at its base",
            _ => ["turns left", "swims on", "turns right"][(1 + intent.push.x.signum()) as usize],
        }
    }
}
