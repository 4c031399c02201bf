//! Creatures of any body see, fear, hunt and feed on one another, and breed and evolve.

#[path = "../common/mod.rs"]
mod common;

mod births;
mod colonies;
mod contact;
mod field;
mod heredity;
mod limits;
mod meeting;
mod stored;
