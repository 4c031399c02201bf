//! A microbe's tick. It decides from the fields as the last tick left them, and then takes its
//! steps, adding to the fields that this tick has already spread and faded.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_tick {
    use crate::cell::cells::*;
    use crate::index::neighbour_index::*;
    use crate::intent::intents::*;
    use crate::microbe::drives::microbe_stack::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    /// The microbe after asking its drives, before its steps.
    pub fn microbe_turn<W: World>(w: W, before: Microbe) -> Microbe {
        #![inline]
        let strain = strain_of::<W>(w, before.species);
        let microbe = obey(before, strain, microbe_choice::<W>(w, before));
        if must_reappear::<W>(w, microbe, strain) {
            return reappeared::<W>(w, microbe, strain);
        }
        microbe
    }

    /// The cell that it means to take, or `NOWHERE`.
    pub fn microbe_claim<W: World>(w: W, microbe: Microbe) -> u32 {
        #![inline(always)]
        if microbe.act != ACT_TAKE {
            return NOWHERE;
        }
        let ahead = spot_ahead::<W>(w, microbe);
        ahead.site
    }

    pub fn microbe_has_act(microbe: Microbe) -> bool {
        #![inline(always)]
        microbe.act > ACT_WAIT
    }

    /// The microbe after taking or delivering. `won` tells whether its claim did, and `matter` is then in that cell.
    pub fn microbe_resolve<W: World>(_w: W, before: Microbe, won: bool, matter: u32) -> Microbe {
        #![inline(always)]
        let mut microbe = before;
        microbe.act = min(before.act, ACT_WAIT);
        if won || before.act == ACT_DELIVER {
            microbe.load = select(AIR, material_of(matter), won);
            microbe.heading = rotated(before.heading, HALF_TURN as i32);
            microbe.faded = 0u32;
        }
        microbe
    }

    pub fn microbe_effect<W: World>(_w: W, before: Microbe, _after: Microbe, _won: bool) -> Effect {
        #![inline(always)]
        let delivered = select(0u32, 1u32, before.act == ACT_DELIVER && before.load != AIR);
        Effect { cell: AIR, delivered, field: 0u32, level: 0u32, adds: false }
    }

    pub fn microbe_neighbour<W: World>(w: W, microbe: Microbe) -> Neighbour {
        #![inline(always)]
        let speed = W::setting(w, body_block(microbe.species) + MICROBE_SPEED);
        flat_neighbour(
            microbe.x,
            microbe.y,
            direction_at(microbe.heading),
            select(0u32, speed, microbe.act == ACT_MOVE),
        )
    }
}
