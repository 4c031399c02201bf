//! How walkers move, and the routes of their herds.
//!
//! Every few ticks the host plans those routes. The drives read them in a plan.

pub mod gait;
pub mod plan;
pub mod route;

/// The most that `roam.members` can ask for.
pub const MOST_MEMBERS: u32 = 1_000_000;
