pub use crate::matter::heat::FLEE_FIRE as INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::field::fields::*;
    use crate::intent::intents::*;
    use crate::matter::heat::heats::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    /// It turns to the coolest of eight places a cell away.
    pub fn flee_fire<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline(never)]
        let grid = W::grid(w);
        let field = heat_field::<W>(w, block);
        if field == UNSET {
            return skip(Reason::Cool);
        }
        let here = W::earlier_level(w, field, site_under(grid, microbe.x, microbe.y));
        if !is_scorching::<W>(w, block, here) {
            return skip(Reason::Cool);
        }
        let mut least = WALL;
        let mut best = 0i32;
        for ray in 1i32..9i32 {
            let turn =
                select(-1i32, 1i32, (ray & 1i32) == 0i32) * (ray / 2i32) * (EIGHTH_TURN as i32);
            let spot = spot_along(grid, microbe, rotated(microbe.heading, turn), ONE);
            if spot.site != NOWHERE && W::earlier_level(w, field, spot.site) < least {
                least = W::earlier_level(w, field, spot.site);
                best = turn;
            }
        }
        steer(best)
    }
}
