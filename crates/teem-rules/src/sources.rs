//! The rules as WGSL modules, for the GPU's linker.
//!
//! Only a build script may use them. They are megabytes of pointers, which a program would have to
//! relocate as it starts, and so keep in memory.

use wgsl_rs::Source;

use crate::catalog::{Body, BodyInfo};
use crate::{agent, crawler, microbe, pather, steerer};

/// The modules that the rules of cells and of the index start from.
pub const SHARED: &[&Source] = &[
    &crate::field::fields::WGSL_SOURCE,
    &crate::sand_lanes::lanes::WGSL_SOURCE,
    &crate::matter::grains::wet_powder::WGSL_SOURCE,
    &crate::matter::flow::flowing::WGSL_SOURCE,
    &crate::matter::pressure::pressures::WGSL_SOURCE,
    &crate::matter::reaction::reacting::WGSL_SOURCE,
    &crate::nest::nests::WGSL_SOURCE,
    &crate::gene::genes::WGSL_SOURCE,
    &crate::centre::centres::WGSL_SOURCE,
    &crate::index::neighbour_index::WGSL_SOURCE,
];

/// The module with a body's turn.
pub fn tick(body: &BodyInfo) -> &'static Source {
    match body.kind {
        Body::Crawler => &crawler::tick::crawler_tick::WGSL_SOURCE,
        Body::Microbe => &microbe::tick::microbe_tick::WGSL_SOURCE,
        Body::Steerer => &steerer::tick::steerer_tick::WGSL_SOURCE,
        Body::Pather => &pather::tick::pather_tick::WGSL_SOURCE,
        Body::Agent => &agent::tick::agent_tick::WGSL_SOURCE,
    }
}

/// The module of each of a body's `rules`.
pub fn drives(body: &BodyInfo) -> &'static [&'static Source] {
    match body.kind {
        Body::Crawler => crawler::drives::SOURCES,
        Body::Microbe => microbe::drives::SOURCES,
        Body::Steerer => steerer::drives::SOURCES,
        Body::Pather => pather::drives::SOURCES,
        Body::Agent => agent::drives::SOURCES,
    }
}
