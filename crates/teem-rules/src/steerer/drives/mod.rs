//! The steerer's drives. `build.rs` lists every module that is named here.

pub mod align;
pub mod arrive;
pub mod avoid_collisions;
pub mod avoid_obstacles;
pub mod avoid_walls;
pub mod cohere;
pub mod contain;
pub mod evade;
pub mod flee;
pub mod follow_field;
pub mod follow_leader;
pub mod follow_path;
pub mod follow_scout;
pub mod gather;
pub mod head;
pub mod hide;
pub mod interpose;
pub mod pursue;
pub mod roam;
pub mod scripted;
pub mod seek;
pub mod separate;
pub mod wander;

// Drives are looked for in this order, and most worlds do without the rest.
pub mod flee_fire;

include!(concat!(env!("OUT_DIR"), "/steerer_drives.rs"));

// The kinds that tuned kernels and planners look out for.
pub const SEPARATE: u32 = Kind::separate as u32;
pub const ALIGN: u32 = Kind::align as u32;
pub const COHERE: u32 = Kind::cohere as u32;
pub const WANDER: u32 = Kind::wander as u32;
pub const AVOID_WALLS: u32 = Kind::avoid_walls as u32;
pub const GATHER: u32 = Kind::gather as u32;
pub const ROAM: u32 = Kind::roam as u32;
pub const FOLLOW_SCOUT: u32 = Kind::follow_scout as u32;
