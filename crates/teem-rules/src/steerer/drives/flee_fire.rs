pub use crate::matter::heat::FLEE_FIRE as INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::matter::heat::heats::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_steer::kernel::goals::*;

    pub fn flee_fire<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline(never)]
        let x = me.place.x >> 16u32;
        let y = me.place.y >> 16u32;
        if !feels_heat::<W>(w, block, x, y) {
            return skip(Reason::Cool);
        }
        let way = cooler_way::<W>(w, block, x, y);
        let want = want_follow_field(motion_of::<W>(w, me), vec3i(way.x, way.y, 0i32));
        intent_from(want, Reason::NowhereToGo)
    }
}
