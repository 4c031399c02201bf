//! Pictures of teem worlds.
//!
//! One renderer serves the window, PNG files and videos, so that all three look the same. This
//! crate is a part of `teem`, which re-exports what programs need.
//!
//! ```
//! use teem_draw::Picture;
//! use teem_sim::{Cpu, Scene, World};
//!
//! let world = World::new(&Scene::open("ant-farm")?, &Cpu::default())?;
//! let picture = Picture::of(&world, 2)?;
//! assert_eq!((picture.width(), picture.height()), (1024, 576));
//! assert!(picture.to_png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod agents;
mod ant;
mod camera;
mod canvas;
mod colour;
mod creatures;
mod fluids;
mod gpu;
mod ground;
mod look;
mod maps;
mod meadow;
mod microbes;
mod pathers;
mod picture;
mod reel;
mod scent;
mod steerers;
mod trail;
mod upscale;

pub use camera::Camera;
pub use colour::{BACKDROP, mix};
pub use gpu::shader;
pub use look::{Look, Orbit};
pub use maps::{MapLook, MapView, PATH_COLOUR, Trip, map_colour};
pub use picture::{Frame, Picture, picture_size};
pub use reel::Reel;
pub use scent::{SCENT_RANGE, Scents};
pub use steerers::{TICKS_AHEAD, desire_colour};
