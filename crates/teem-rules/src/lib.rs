//! What one cell or one creature does in a tick, written once and compiled both as Rust and as
//! WGSL. Rules read the world through [`World`] and return what should change; backends store it.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.
//!
//! ```
//! use teem_rules::cell::cells::{LOOSE, is_settled, settled};
//!
//! let falling_sand = LOOSE | 1;
//! assert!(!is_settled(falling_sand) && is_settled(settled(falling_sand)));
//! ```
//!
//! [`World`]: world::access::World
#![deny(clippy::float_arithmetic)]
// The WGSL subset has no method calls, and wgsl-rs adds an undocumented static to each module.
#![allow(
    clippy::manual_range_contains,
    clippy::manual_abs_diff,
    clippy::implicit_saturating_sub,
    clippy::manual_is_multiple_of,
    missing_docs
)]

pub mod agent;
pub mod answer;
pub mod catalog;
pub mod cell;
pub mod centre;
pub mod choice;
pub mod crawler;
pub mod field;
pub mod gene;
pub mod index;
pub mod intent;
pub mod life;
pub mod matter;
pub mod microbe;
pub mod nest;
pub mod pather;
pub mod record;
pub mod ring;
pub mod sand;
pub mod sand_lanes;
pub mod sources;
pub mod space;
pub mod stack;
pub mod steerer;
pub mod world;
