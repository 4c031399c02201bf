//! A drive from the scene's rules: the steerer desires its speed that way, or to stand.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::answer::answers::*;
    use crate::intent::intents::*;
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
        intent.push = stretched(direction_of(answer.way), build.speed) - me.velocity;
        intent.aim = select(zero_vector(), answer.way, answer.has_goal);
        intent
    }
}
