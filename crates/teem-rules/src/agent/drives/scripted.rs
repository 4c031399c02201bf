//! A drive from the scene's rules: the agent goes that way at its speed, and not past a goal.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::agent::record::agent_record::*;
    use crate::answer::answers::*;
    use crate::intent::intents::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    pub fn scripted<W: World>(w: W, me: Agent, block: u32) -> Intent {
        #![inline]
        let answer = answer_at::<W>(w, block);
        if !answer.has_fired {
            return skip(Reason::Scripted);
        }
        let speed = speed_of_answer(answer, agent_speed::<W>(w, me));
        let mut intent = intend(ACT_MOVE);
        intent.push = select(
            stretched(direction_of(answer.way), speed as i32),
            at_most(answer.way, speed),
            answer.has_goal,
        );
        intent
    }
}
