//! The pather's drives. `build.rs` lists every module that is named here.

pub mod chase;
pub mod flee;
pub mod hunt;
pub mod scripted;
pub mod travel;
pub mod wander;

// Drives are looked for in this order, and most worlds do without the rest.
pub mod flee_fire;

include!(concat!(env!("OUT_DIR"), "/pather_drives.rs"));

// The kinds that the planner looks out for.
pub const FLEE: u32 = Kind::flee as u32;
pub const HUNT: u32 = Kind::hunt as u32;
pub const CHASE: u32 = Kind::chase as u32;
