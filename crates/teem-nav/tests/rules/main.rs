//! What the maps hold and answer. One test program, so that it is linked once.

#[path = "../support/mod.rs"]
mod support;

mod dead_ends;
mod doors;
mod errors;
mod estimates;
mod exits;
mod flight;
#[cfg(feature = "navmesh")]
mod navmesh;
mod platformer;
mod properties;
mod queries;
mod random;
mod searches;
mod templates;
