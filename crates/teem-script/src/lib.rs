//! The compiler of a scene's rules, which are written in a subset of Python.
//!
//! [`Module::parse`] reads the code. [`compile`] then walks each function with what the scene declares,
//! inlining every call (`lower`), and builds kernels (`build`). `plan` puts those into stages, with all
//! that makes a step simultaneous: contests, births, and writes that wait for its end.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.

#![allow(missing_docs, reason = "what users see is documented, and checked, in `teem`")]

mod build;
mod lower;
mod mistake;
mod model;
mod module;
mod plan;
pub mod reference;
mod subset;
mod vocabulary;

use teem_ir::Program;

pub use mistake::{Mistake, Source};
pub use model::*;
pub use module::Module;
pub use plan::compile;

/// Compiled rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub program: Program,
    /// What went wrong, by site, from site 1 on. `None` is a condition to stop.
    pub sites: Vec<Option<Mistake>>,
    /// By kernel: what its subjects are.
    pub subjects: Vec<Subjects>,
    pub metrics: Vec<Metric>,
    /// What drives give for skipping, by number.
    pub reasons: Vec<String>,
    /// The planes that [`teem_ir::Phase::Colours`] fills. A colour is `0x01rrggbb`, or 0 for none; a
    /// creature's comes after its id.
    pub cell_colours: Option<usize>,
    pub creature_colours: Vec<(usize, usize)>,
    /// A bit for each species that rules hatch.
    pub hatched: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subjects {
    Cells,
    Rows(usize),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub name: String,
    pub kind: Kind,
    /// The global in which [`teem_ir::Phase::Metrics`] leaves it.
    pub word: u32,
}

impl Rules {
    /// That of the cells first.
    pub fn colour_planes(&self) -> impl Iterator<Item = usize> {
        self.cell_colours.into_iter().chain(self.creature_colours.iter().map(|&(_, plane)| plane))
    }
}
