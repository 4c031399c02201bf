//! A microbe's tick. It decides from the fields as the last tick left them, and then takes its
//! steps, adding to the fields that this tick has already spread and faded.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_tick {
    use crate::cell::cells::*;
    use crate::drive::stacks::*;
    use crate::microbe::drives::microbe_drives::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::microbe::urge::microbe_urge::*;
    use crate::seat::seats::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;

    /// The microbe after asking its drives, before its steps.
    pub fn microbe_turn<W: World>(w: W, before: Microbe, strain: Strain) -> Microbe {
        #![inline]
        let mut verdict = no_verdict();
        let mut seat = top_seat();
        let mut position = 0u32;
        while position < W::setting(w, body_block(before.species) + STACK_SIZE) {
            seat = seat_at::<W>(w, before.species, position, seat);
            if seat.weight != 0u32 {
                let block = drive_block(before.species, position);
                verdict = hear(verdict, microbe_drive::<W>(w, before, block), seat);
            }
            position += 1u32;
        }
        let microbe = obey(before, strain, verdict);
        if must_reappear::<W>(w, microbe, strain) {
            return reappeared::<W>(w, microbe, strain);
        }
        microbe
    }

    /// A microbe that was `TAKING` or `DELIVERING`, once that is settled. `won` tells whether its
    /// claim on the cell ahead did.
    pub fn microbe_deed(before: Microbe, strain: Strain, won: bool) -> Microbe {
        #![inline]
        let mut microbe = before;
        microbe.doing = HALTED;
        if won || before.doing == DELIVERING {
            microbe.load = select(AIR, strain.food, won);
            microbe.heading = rotated(before.heading, HALF_TURN as i32);
            microbe.faded = 0u32;
        }
        microbe
    }

    pub fn food_delivered_by(microbe: Microbe) -> u32 {
        #![inline(always)]
        select(0u32, 1u32, microbe.doing == DELIVERING && microbe.load != AIR)
    }
}
