//! The intents that a microbe's drives have, and how it obeys them.

#[wgsl_rs::wgsl(skip_validation)]
pub mod microbe_intents {
    use crate::choice::choices::*;
    use crate::intent::intents::*;
    use crate::microbe::record::microbe_record::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;

    /// Clockwise, in 65,536ths of a turn.
    pub fn steer(turn: i32) -> Intent {
        #![inline(always)]
        let mut intent = intend(ACT_MOVE);
        intent.push.x = turn;
        intent
    }

    pub fn nourish(ticks: u32) -> Intent {
        #![inline(always)]
        let mut intent = intend(ACT_FEED);
        intent.ticks = ticks;
        intent
    }

    /// The microbe a tick older, turned as its drives decided.
    pub fn obey(before: Microbe, strain: Strain, choice: Choice) -> Microbe {
        #![inline(always)]
        let mut microbe = before;
        microbe.act = select(choice.intent.act, ACT_MOVE, choice.voices == 0u32);
        microbe.heading =
            rotated(microbe.heading, select(0i32, choice.push.x, microbe.act == ACT_MOVE));
        microbe.age += 1u32;
        microbe.life = max(min(microbe.life + choice.gain, 65536u32), 1u32) - 1u32;
        microbe.drive = choice.position;
        // It rounds up at some ages and down at others, or a slow decay would gain on its rate.
        let rounding = ((microbe.age & 65535u32) * 40503u32) & 65535u32;
        let left =
            ((32768u32 - microbe.faded) * (65536u32 - strain.trail_decay) + rounding) >> 16u32;
        microbe.faded = 32768u32 - max(left, 1u32);
        microbe
    }
}
