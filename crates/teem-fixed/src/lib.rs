//! Fixed-point numbers, vectors, angles and random draws, each written once and compiled both as Rust and
//! as WGSL.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.
//!
//! ```
//! use teem_fixed::{ONE, scale};
//!
//! assert_eq!(scale(4_000_000_000, ONE / 4), 1_000_000_000);
//! ```
#![deny(clippy::float_arithmetic)]
// The WGSL subset has no method calls, and wgsl-rs adds an undocumented static to each module.
#![allow(clippy::manual_range_contains, missing_docs)]

mod angle;
mod builtin;
mod builtin_vectors;
mod number;
mod random;
mod root;
mod vector;

pub use {
    angle::angles, builtin::builtins, number::numbers, random::draws, root::roots, vector::vectors,
};

pub use angles::{
    ANGLE_MASK, EIGHTH_TURN, HALF_TURN, QUARTER_TURN, UNIT, angle_of, cosine, rotated, sine,
    turn_between, turn_toward,
};
pub use draws::{below, chance, coin, draw, draw_at, scramble, signed_within, unique_key};
pub use numbers::{ONE, scale, weigh};
