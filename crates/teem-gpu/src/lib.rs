//! The wgpu backend: the rules of `teem-rules`, linked into one compute shader.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.
//!
//! ```
//! use teem_sim::{Cpu, Scene, World};
//!
//! let scene = Scene::open("ant-farm")?;
//! let mut on_gpu = World::new(&scene, &teem_gpu::Gpu::open()?)?;
//! let mut on_host = World::new(&scene, &Cpu::default())?;
//! on_gpu.run(20)?;
//! on_host.run(20)?;
//! assert_eq!(on_gpu.hash()?, on_host.hash()?);
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod backend;
mod buffers;
mod compiling;
mod device;
mod drawing;
mod engine;
mod failover;
mod index;
mod job;
mod kernels;
mod link;
mod profile;
#[cfg(not(target_arch = "wasm32"))]
mod race;
mod readings;
mod rows;
mod rules;
mod schedule;
mod surroundings;
mod table;
mod tables;
mod tuning;

pub use engine::Gpu;
#[cfg(not(target_arch = "wasm32"))]
pub use race::{Race, WarmUp};
