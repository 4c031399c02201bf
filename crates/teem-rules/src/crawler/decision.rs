//! What a crawler's drive answers.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_decision {
    use crate::drive::stacks::*;
    use teem_fixed::angles::*;

    pub const DO_NOTHING: u32 = 0u32;
    pub const DO_WAIT: u32 = 1u32;
    pub const DO_WALK: u32 = 2u32;
    pub const DO_FALL: u32 = 3u32;
    pub const DO_TAKE: u32 = 4u32;
    pub const DO_DROP: u32 = 5u32;
    pub const DO_DELIVER: u32 = 6u32;

    #[derive(Clone, Copy, Debug)]
    pub struct Decision {
        pub action: u32,
        /// Where to walk, or in whole eighths of a turn the neighbour to take from or drop into.
        pub heading: u32,
        /// If not zero, the ticks for which to ignore scent.
        pub lost: u32,
        pub reason: Reason,
    }

    pub fn suppressed(reason: Reason) -> Decision {
        #![inline(always)]
        Decision { action: DO_NOTHING, heading: 0u32, lost: 0u32, reason }
    }

    pub fn intend(action: u32, heading: u32) -> Decision {
        #![inline(always)]
        Decision { action, heading, lost: 0u32, reason: Reason::Fired }
    }

    pub fn walk(heading: u32) -> Decision {
        #![inline(always)]
        intend(DO_WALK, heading)
    }

    pub fn take_from(way: u32) -> Decision {
        #![inline(always)]
        intend(DO_TAKE, way * EIGHTH_TURN)
    }

    pub fn drop_into(way: u32) -> Decision {
        #![inline(always)]
        intend(DO_DROP, way * EIGHTH_TURN)
    }
}
