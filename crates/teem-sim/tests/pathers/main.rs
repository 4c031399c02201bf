//! Levels as worlds, and the pathers that live in them.

mod burrow;
#[path = "../common/mod.rs"]
mod common;
mod fear;
mod hunting;
mod jumping;
mod levels;
mod moving;
mod room;
mod swarms;
