//! Crowds that find their way through tile levels, the same on every machine.
//!
//! ```
//! use teem_crowd::{Crowd, Level, State};
//!
//! let level = Level::from_text(
//!     "....#....
//!      .........
//!      ....#....",
//! )?;
//! let mut crowd = Crowd::new(&level)?;
//! let scout = crowd.add([0.5, 0.5], 0.3, 2.0)?; // a place, a radius and a speed
//! crowd.set_target(scout, [8.5, 2.5])?;
//! while crowd.unit(scout)?.state != State::Arrived {
//!     crowd.update(1.0 / 60.0)?;
//! }
//! assert_eq!(crowd.unit(scout)?.position, [8.5, 2.5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whatever else happens, no unit enters a wall or passes its speed, and two overlap by less than a
//! quarter of the sum of their radii. All arithmetic is `+ − × ÷` and square roots, which IEEE 754
//! defines exactly, so the same calls give the same bits everywhere.

mod crowd;
mod error;
mod ground;
mod member;
mod placing;
mod route;
mod save;
mod step;
mod unit;
mod vector;

pub use crowd::Crowd;
pub use error::{Error, ErrorKind, Result};
pub use teem_nav::{self as nav, Level, Template, Tile, Units};
pub use unit::{State, Unit, UnitId};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/crowds.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
struct Tutorial;
