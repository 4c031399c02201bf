//! The methods of `Steer`. Each takes differences of places, scales them to integers, asks the
//! kernel, and scales the answer back.

mod avoid;
mod doorway;
mod flock;
mod goal;
mod path;
mod quarry;
mod wall;
mod wander;

pub use {flock::Sight, path::Path, wall::Wall, wander::Wander};
