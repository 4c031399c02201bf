//! Scenes, worlds, saves and the CPU backends.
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

#[doc(hidden)]
pub mod backend;
#[doc(hidden)]
pub mod bodies;
mod brush;
mod colony;
mod cpu;
mod creature;
mod error;
#[doc(hidden)]
#[cfg_attr(target_arch = "wasm32", path = "files/mounted.rs")]
pub mod files;
mod flock_figures;
#[doc(hidden)]
pub mod herds;
mod host;
#[doc(hidden)]
pub mod inspection;
#[doc(hidden)]
pub mod keeper;
mod memory;
mod metrics;
mod microbe_deeds;
mod neighbours;
mod overview;
#[doc(hidden)]
pub mod patch;
mod pathers;
mod plain;
#[doc(hidden)]
pub mod reasoning;
mod regrowth;
#[doc(hidden)]
pub mod replay;
mod save;
#[doc(hidden)]
pub mod scene;
mod start;
#[doc(hidden)]
pub mod state;
#[doc(hidden)]
pub mod tables;
#[doc(hidden)]
pub mod trails;
#[doc(hidden)]
pub mod verify;
mod view;
mod world;

pub use backend::Engine;
pub use brush::Stroke;
pub use cpu::Cpu;
pub use creature::Creature;
pub use error::{Error, Result};
pub use metrics::Metrics;
pub use plain::Plain;
pub use save::is_damaged_save;
pub use scene::Scene;
pub use world::World;
