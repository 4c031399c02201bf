//! From a scene's text to checked tables, and the other things that users hand to teem: strokes,
//! commands, and the envelopes of saves and shared runs.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.
//!
//! ```
//! let scene = teem_scene::Scene::open("ant-farm")?.with(&["species.ant.count=9"])?;
//! assert_eq!(scene.headcount().total(), 9);
//! # Ok::<(), teem_scene::Error>(())
//! ```

#![allow(missing_docs, reason = "what users see is documented, and checked, in `teem`")]

pub mod command;
mod error;
#[cfg_attr(target_arch = "wasm32", path = "files/mounted.rs")]
pub mod files;
pub mod memory;
pub mod run_file;
pub mod save_file;
mod scene;
pub mod stroke;
pub mod tables;
pub mod text;

pub use error::{Error, ErrorKind, Result};
pub use scene::*;
pub use stroke::Stroke;
pub use teem_script::{
    FLOAT_ONE, Kind, Mistake, Number, OF_PLOTS, PLOT_SHIFT, Subjects, Variable, size_of_variable,
};
