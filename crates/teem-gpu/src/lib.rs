//! The wgpu backend: the rules of `teem-rules`, linked into one compute shader.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.
//!
//! ```
//! use teem_sim::{Cpu, Scene, World};
//!
//! let scene = Scene::open("ant-farm")?;
//! let mut on_card = World::new(&scene, &teem_gpu::Gpu::open()?)?;
//! let mut on_host = World::new(&scene, &Cpu::default())?;
//! on_card.run(20)?;
//! on_host.run(20)?;
//! assert_eq!(on_card.hash()?, on_host.hash()?);
//! # Ok::<(), teem_sim::Error>(())
//! ```

mod backend;
mod buffers;
mod card;
mod charts;
mod crawlers;
mod engine;
mod failover;
mod kernels;
mod link;
mod microbes;
mod profile;
mod readings;
mod roster;
mod schedule;
mod sort;
mod steerers;
mod surroundings;

pub use engine::Gpu;
