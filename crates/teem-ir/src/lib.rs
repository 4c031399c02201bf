//! What the rules of a scene compile to, and two of the three engines that run it.
//!
//! A [`Program`] is lists of stages over flat arrays of words. It knows nothing of contests, births or
//! turns: `teem-script` has spelled all that out. [`scalar`] runs a kernel a subject at a time, and is
//! the oracle; [`batch`] runs each instruction over many; `teem-gpu` writes kernels out as WGSL.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.

#![allow(missing_docs, reason = "what users see is documented, and checked, in `teem`")]

pub mod arithmetic;
pub mod batch;
mod geometry;
mod kernel;
mod memory;
mod program;
pub mod scalar;

pub use kernel::*;
pub use memory::{Column, Fault, Inputs, Memory, Words};
pub use program::*;
