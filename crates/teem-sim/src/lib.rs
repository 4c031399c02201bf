//! Worlds, their saves and the CPU backends. Each folder uses only those before it in `ARCHITECTURE.md`.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`, which
//! re-exports what programs need.
//!
//! ```
//! use teem_sim::{Cpu, Scene, Stroke, World};
//!
//! let scene = Scene::open("ant-farm")?;
//! let mut world = World::new(&scene, &Cpu::default())?;
//! world.paint(&Stroke::dab("ants", [100, 20], 3))?;
//! world.run(10)?;
//! assert_eq!(world.creatures()?.len(), 7);
//! # Ok::<(), teem_sim::Error>(())
//! ```

#![allow(missing_docs, reason = "what users see is documented, and checked, in `teem`")]

pub mod backend;
pub mod bodies;
pub mod history;
pub mod observe;
mod persist;
pub mod planners;
pub mod start;
pub mod state;
pub mod world;

pub use backend::{Cpu, Engine, Plain};
pub use observe::{Creature, Metrics};
pub use teem_scene::{Error, ErrorKind, Result, Scene, Stroke};
pub use world::World;
