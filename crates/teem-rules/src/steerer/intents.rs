//! From a steering desire to an intent.

#[wgsl_rs::wgsl(skip_validation)]
pub mod steerer_intents {
    use crate::intent::intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_steer::kernel::goals::*;
    use teem_steer::kernel::motions::*;

    /// `otherwise` is why, if the desire wants nothing.
    pub fn intent_from(want: Want, otherwise: Reason) -> Intent {
        #![inline(always)]
        let mut intent = intend(ACT_MOVE);
        intent.reason = select(otherwise, Reason::Fired, want.is_active);
        intent.push = want.change;
        intent.aim = want.aim;
        intent
    }

    /// Brakes that begin `slowing` away, or sooner if the steerer needs that to stop.
    pub fn brakes_of<W: World>(w: W, me: Steerer, slowing: u32) -> Brakes {
        #![inline]
        let build = build_of::<W>(w, me.species);
        let speed = max(build.speed as u32, 1u32);
        let ticks = min(speed / max(build.max_force, 1u32) + 1u32, 536870912u32 / speed);
        Brakes { slowing: max(slowing, speed * ticks), stride: speed }
    }
}
