//! What the maps hold and answer. One test program, so that it is linked once.

#[path = "../support/mod.rs"]
mod support;

mod dead_ends;
mod errors;
mod estimates;
mod exits;
#[cfg(feature = "navmesh")]
mod navmesh;
mod properties;
mod random;
mod searches;
mod templates;
