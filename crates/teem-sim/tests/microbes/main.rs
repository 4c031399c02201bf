//! How microbes behave, in worlds small enough to work out on paper.

#[path = "../common/mod.rs"]
mod common;
#[path = "../support/random.rs"]
mod random;

mod avoiding;
mod cost;
mod dish;
mod gathering;
mod isotropy;
mod life;
mod patterns;
mod properties;
mod sniffing;
mod stacks;
mod trails;
mod walls;
