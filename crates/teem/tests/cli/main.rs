//! The `teem` program as its users run it. One test program, so that it is linked once.
#![cfg(all(target_os = "linux", feature = "app"))]

mod bad_input;
mod bench;
mod harness;
mod interrupt;
mod outputs;
mod run;
mod scenes;
mod verify;
