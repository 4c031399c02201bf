//! The microbe's drives. `build.rs` lists every module that is named here.

pub mod avoid;
pub mod collect;
pub mod deliver;
pub mod feed;
pub mod scripted;
pub mod sniff;
pub mod wander;

// Drives are looked for in this order, and most worlds do without the rest.
pub mod flee_fire;

include!(concat!(env!("OUT_DIR"), "/microbe_drives.rs"));

/// The kind that the CPU has a tuned twin of.
pub const SNIFF: u32 = Kind::sniff as u32;
