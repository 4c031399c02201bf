//! What the drives of herd animals share.
//!
//! Every few ticks the host plans the herds' routes and keeps the books of hunger, fear and hunts.
//! The drives read what it found in a plan, and steer by that in each tick.

pub mod gait;
pub mod plan;
pub mod route;

/// The most that `roam.members` can ask for.
pub const MOST_MEMBERS: u32 = 1_000_000;
