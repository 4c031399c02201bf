//! A drive from the scene's rules: the steerer desires its speed that way, or to stand.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::answer::answers::*;
    use crate::intent::intents::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn scripted<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let answer = answer_at::<W>(w, block);
        if !answer.has_fired {
            return skip(Reason::Scripted);
        }
        let build = build_of::<W>(w, me.species);
        let mut intent = intend(ACT_MOVE);
        let mut velocity =
            stretched(direction_of(answer.way), speed_of_answer(answer, build.speed as u32) as i32);
        if is_walker::<W>(w, me.species) {
            velocity = herd_stride::<W>(w, me, block, velocity);
        }
        intent.push = velocity - me.velocity;
        intent.aim = select(zero_vector(), answer.way, answer.has_goal);
        intent
    }
}
