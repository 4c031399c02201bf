//! The crawler's drives. `build.rs` lists every module that is named here.

pub mod deposit;
pub mod dig;
pub mod fall;
pub mod forage;
// A scene calls it `return`, which is a keyword.
pub mod go_back;
pub mod join;
pub mod scripted;
pub mod wander;

// Drives are looked for in this order, and most worlds do without the rest.
pub mod flee_fire;
pub mod keep_dry;

include!(concat!(env!("OUT_DIR"), "/crawler_drives.rs"));
