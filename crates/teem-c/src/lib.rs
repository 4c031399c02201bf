//! Levels, paths, distance estimates and crowds of teem, as a C library. `include/teem.h` is
//! generated from this crate, and `docs/c.md` tells how to use it.
//!
//! # Safety
//!
//! Each pointer that a function takes must be null, or valid for its type and for the count that
//! comes with it. A handle must come from this library, and must not have been freed.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "one rule, above, holds for every function")]

mod boundary;
mod crowd;
mod level;
mod maps;
mod status;

pub use {crowd::*, level::*, maps::*, status::*};
