//! A steerer's tick. It sees its neighbours as the index has them, from before any of them moved.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_tick {
    use crate::choice::choices::*;
    use crate::space::spaces::*;
    use crate::steerer::drives::steerer_stack::*;
    use crate::steerer::flight::steerer_flight::*;
    use crate::steerer::herd::gait::herd_gait::*;

    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn steerer_turn<W: World>(w: W, me: Steerer) -> Steerer {
        #![inline]
        steerer_move::<W>(w, me, steerer_choice::<W>(w, me))
    }

    pub fn steerer_neighbour<W: World>(_w: W, me: Steerer) -> Neighbour {
        #![inline(always)]
        let speed = max(extent_along(me.velocity, me.heading), 0i32);
        Neighbour { place: me.place, heading: me.heading, speed, count: 1i32 }
    }

    pub fn steerer_move<W: World>(w: W, before: Steerer, choice: Choice) -> Steerer {
        #![inline]
        if is_walker::<W>(w, before.species) {
            return walker_move::<W>(w, before, choice);
        }
        flier_move::<W>(w, before, choice)
    }

    pub fn flier_move<W: World>(w: W, before: Steerer, choice: Choice) -> Steerer {
        #![inline]
        let mut me = accelerated(before, build_of::<W>(w, before.species), choice);
        if !is_flat(W::grid(w)) {
            me = banked(me, before.heading);
        }
        flown::<W>(w, me)
    }
}
