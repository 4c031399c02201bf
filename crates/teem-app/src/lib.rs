//! The sandbox window of teem.
//!
//! This crate is a part of `teem`. `sim` owns the world and knows no widgets; `ui` draws the
//! widgets and never touches the world; `sandbox` holds the window's state and passes messages
//! between the two.
//!
//! ```no_run
//! use teem_app::EngineChoice;
//! use teem_sim::{Cpu, Scene};
//!
//! teem_app::play(Scene::open("ant-trails")?, EngineChoice::Auto(Cpu::default()), &[], || false)?;
//! # Ok::<(), teem_sim::Error>(())
//! ```

#[cfg(target_arch = "wasm32")]
pub mod browser;
mod curves;
mod gesture;
mod mind;
mod palette;
mod paths;
mod platform;
mod recipe;
mod sandbox;
mod screen;
mod settings;
mod sim;
#[cfg(test)]
mod tests;
mod trail_style;
mod ui;
mod view;
#[cfg(not(target_arch = "wasm32"))]
mod window;

pub use sim::EngineChoice;
#[cfg(not(target_arch = "wasm32"))]
pub use window::play;
