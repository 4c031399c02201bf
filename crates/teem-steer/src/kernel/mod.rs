//! Every desire in integers, written once for games, the CPU and the GPU. It has no stable API.
//!
//! A desire sees places as offsets from the bug, whose parts are under 2²⁹, and velocities whose
//! parts are under 2²⁴. The two need not share a unit. It answers with the change of velocity that
//! it wants, and leaves it to the caller to limit that to what the bug can do in one step.
#![deny(clippy::float_arithmetic)]
// The WGSL subset has no method calls, and wgsl-rs adds an undocumented static to each module.
#![allow(clippy::manual_range_contains, clippy::manual_abs_diff, missing_docs)]

mod avoid;
mod flock;
mod goal;
mod motion;
mod path;
mod quarry;
mod wander;

pub use {
    avoid::avoiding, flock::flocking, goal::goals, motion::motions, path::paths, quarry::quarries,
    wander::wandering,
};
