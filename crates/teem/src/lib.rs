//! A creature sandbox in falling sand: one seed gives the same world on any CPU or GPU.
//!
//! ```
//! use teem::{Cpu, Picture, Plain, Scene, Stroke, World};
//!
//! let scene = Scene::open("ant-farm")?.with(&["seed=7", "species.ant.count=20"])?;
//! let mut world = World::new(&scene, &Cpu::default())?;
//! world.paint(&Stroke::dab("sand", [200, 20], 6))?;
//! world.run(100)?;
//! assert_eq!(world.metrics()?.get("ants"), Some(20.0));
//! assert!(Picture::of(&world, 1)?.to_png()?.starts_with(b"\x89PNG"));
//!
//! // A save continues exactly, on any engine.
//! let mut twin = World::new(&Scene::from_save(world.to_save()?)?, &Plain)?;
//! world.run(10)?;
//! twin.run(10)?;
//! assert_eq!(twin.hash()?, world.hash()?);
//! # Ok::<(), teem::Error>(())
//! ```
//!
//! A [`Scene`] describes a world, an [`Engine`] runs it, and a [`World`] is the two together.
//! Coordinates are in cells, with x to the right and y down from the top left.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `gpu` | the `Gpu` engine, through wgpu | on |
//! | `app` | the window of the `teem` program, and nothing to the library | on |

#[cfg(feature = "gpu")]
mod gpu;
mod picture;
mod scene;
mod world;

#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use picture::Picture;
pub use scene::Scene;
pub use teem_sim::observe::StateColumn;
pub use teem_sim::{Cpu, Creature, Engine, Error, ErrorKind, Metrics, Plain, Result, Stroke};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
