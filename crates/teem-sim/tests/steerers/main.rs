//! How steerers behave in a world. The desires alone are tested in `teem-steer`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../support/random.rs"]
mod random;

mod avoiding;
mod flight;
mod flocking;
mod flocks;
mod goals;
mod properties;
mod scenes;
mod sky;
mod wandering;
