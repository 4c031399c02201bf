//! Steering behaviours in 2D and 3D that give the same force on every machine.

#[doc(hidden)]
pub mod kernel;
