//! The `teem` program as its users run it. One test program, so that it is linked once.
#![cfg(all(target_os = "linux", feature = "app"))]

#[path = "../pages/mod.rs"]
mod pages;

mod as_saved;
mod bad_input;
mod bench;
mod examples;
mod harness;
mod interrupt;
mod limits;
mod microbes;
mod nav;
mod nav_crowd;
mod new_species;
mod outputs;
mod run;
mod scenes;
mod shared_runs;
mod stored;
mod streams;
mod sweep;
mod validate;
mod verify;
