//! What a drive that is written as rules has answered.
//!
//! Rules run before the tick's other passes, and leave the answer in the drive's variables.
//! Each body's `scripted` drive turns that into an intent of its own.

use crate::catalog::{DriveInfo, variables};

pub const INFO: DriveInfo = DriveInfo {
    name: "scripted",
    about: "A drive from the scene's rules.",
    variables: VARIABLES,
    is_scripted: true,
    ..DriveInfo::PLAIN
};

variables! {
    /// One of the answers below, or from `ANSWER_SKIP` on, the number of a reason.
    ANSWER = "answer" in 0..=65_535,
    /// The way to go, with no part over 4,096 cells.
    ANSWER_X = "dx" in -268_435_456..=268_435_456 per 65_536.0,
    ANSWER_Y = "dy" in -268_435_456..=268_435_456 per 65_536.0,
    ANSWER_Z = "dz" in -268_435_456..=268_435_456 per 65_536.0,
    /// Negative for its own.
    ANSWER_SPEED = "speed_wanted" in -65_536..=4_194_304 per 65_536.0,
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod answers {
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;

    /// The way ends at a goal, or it is only a direction.
    pub const ANSWER_TOWARD: i32 = 1i32;
    pub const ANSWER_ALONG: i32 = 2i32;
    pub const ANSWER_STAY: i32 = 3i32;
    pub const ANSWER_SKIP: i32 = 4i32;
    pub const OWN_SPEED: i32 = -65536i32;

    #[derive(Clone, Copy)]
    pub struct Answered {
        pub has_fired: bool,
        pub has_goal: bool,
        /// Zero to stay.
        pub way: Vec3i,
        pub speed: i32,
    }

    pub fn speed_of_answer(answer: Answered, own: u32) -> u32 {
        #![inline(always)]
        select(answer.speed as u32, own, answer.speed < 0i32)
    }

    /// It reads the variables by their positions, since the linker gives each body its own names.
    pub fn answer_at<W: World>(w: W, block: u32) -> Answered {
        #![inline]
        let answer = recall::<W>(w, block, 0u32);
        let way = vec3i(
            recall::<W>(w, block, 1u32),
            recall::<W>(w, block, 2u32),
            recall::<W>(w, block, 3u32),
        );
        let speed = recall::<W>(w, block, 4u32);
        Answered {
            has_fired: answer != 0i32 && answer < ANSWER_SKIP,
            has_goal: answer == ANSWER_TOWARD,
            way: select(way, zero_vector(), answer == ANSWER_STAY || speed == 0i32),
            speed,
        }
    }
}
