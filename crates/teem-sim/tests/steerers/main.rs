//! How steerers behave in a world. The desires alone are tested in `teem-steer`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../support/random.rs"]
mod random;

#[path = "../support/watch.rs"]
mod watch;

mod avoiding;
mod flight;
mod flocking;
mod flocks;
mod goals;
mod herd_life;
mod herd_saves;
mod herding;
mod hunting;
mod index;
mod meeting;
mod paths;
mod properties;
mod scenes;
mod sky;
mod veld;
mod wandering;
