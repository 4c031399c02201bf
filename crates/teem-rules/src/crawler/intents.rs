//! The intents that a crawler's drives have.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_intents {
    use crate::intent::intents::*;
    use teem_fixed::angles::*;
    use teem_fixed::vectors::*;

    /// To take or to drop, `heading` is a whole number of eighths of a turn.
    pub fn act_toward(act: u32, heading: u32) -> Intent {
        #![inline(always)]
        let mut intent = intend(act);
        intent.heading = heading;
        intent
    }

    pub fn walk(heading: u32) -> Intent {
        #![inline(always)]
        let mut intent = act_toward(ACT_MOVE, heading);
        intent.push = direction_at(heading) * 16i32;
        intent
    }

    pub fn take_from(way: u32) -> Intent {
        #![inline(always)]
        act_toward(ACT_TAKE, way * EIGHTH_TURN)
    }

    pub fn drop_into(way: u32) -> Intent {
        #![inline(always)]
        act_toward(ACT_DROP, way * EIGHTH_TURN)
    }
}
