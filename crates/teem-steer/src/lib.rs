//! Steering behaviours in 2D and 3D that give the same force on every machine.
//!
//! A [`Bug`] has a place, a velocity and limits. Each frame, ask it for its [`Steer`], combine the
//! [`Desire`]s that you want, and get a force in your own [`Vector`] type:
//!
//! ```
//! use glam::{Vec2, vec2};
//! use teem_steer::{Bug2, Sphere};
//!
//! let rocks = [Sphere::new(vec2(10.0, 0.0), 2.0)];
//! let home = vec2(20.0, 0.0);
//! let mut bug = Bug2::new(1, Vec2::ZERO, Vec2::ZERO).with_speed(4.0).with_max_force(8.0);
//!
//! let dt = 1.0 / 60.0;
//! for _ in 0..600 {
//!     let steer = bug.steer(dt);
//!     let desire = steer.avoid_obstacles(&rocks, 1.0).or(steer.arrive(home));
//!     bug.advance(steer.force(desire), dt);
//!     assert!(bug.position().distance(rocks[0].centre()) > 2.0);
//! }
//! assert!(bug.position().distance(home) < 0.001);
//! ```
//!
//! # Range and precision
//!
//! Any unit of length and any magnitude will do, since only differences between places count, and
//! those are rescaled for each desire. Directions are good to 0.0002. Neighbours' places are rounded
//! to 1/4096 of the radius of [`Sight`], or finer.
//!
//! No input panics, and no output is NaN or infinite:
//!
//! | Input | Counts as |
//! |---|---|
//! | NaN | zero |
//! | an infinity | the largest `f32` of that sign |
//! | a negative length, speed, force, time, angle or weight | zero |
//! | a `dt` of zero | a pause: no force, and nothing moves on |
//!
//! # Determinism
//!
//! The desires are worked out in integers. The floats round them use only the operations that IEEE
//! 754 defines exactly, and random numbers are hashes of a seed and a bug's id. So the same calls
//! give the same bits on every machine that follows that standard.

mod bug;
mod desire;
mod desires;
pub mod kernel;
mod scale;
mod sphere;
mod steer;
mod vector;

pub use bug::{Bug, Bug2, Bug3};
pub use desire::Desire;
pub use desires::{Path, Sight, Wall, Wander};
pub use sphere::Sphere;
pub use steer::Steer;
pub use vector::Vector;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/steering-library.md")]
struct TheManualsExampleRuns;
