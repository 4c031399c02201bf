//! A drive from the scene's rules: the microbe turns that way.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::answer::answers::*;
    use crate::choice::choices::*;
    use crate::intent::intents::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn scripted<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline]
        let answer = answer_at::<W>(w, block);
        if !answer.has_fired {
            return skip(Reason::Scripted);
        }
        if is_zero(answer.way) {
            return intend(ACT_WAIT);
        }
        // A microbe adds up the weighted turns of a blend, and this is to be a share of their mean.
        let blend = W::setting(w, block + DRIVE_BLEND);
        let mut weights = 0u32;
        let mut position = 0u32;
        while position < W::setting(w, body_block(microbe.species) + STACK_SIZE) {
            let entry = entry_at::<W>(w, microbe.species, position);
            weights += select(0u32, entry.weight, entry.blend == blend);
            position += 1u32;
        }
        let turn = turn_between(microbe.heading, angle_of(answer.way.x, answer.way.y));
        steer(signed_like(((abs(turn) as u32) << 16u32) / max(weights, 2u32), turn))
    }
}
