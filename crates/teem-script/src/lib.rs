//! The compiler of a scene's rules, which are written in a subset of Python.
//!
//! [`Module::parse`] reads the code. [`compile`] then walks each function with what the scene declares,
//! inlining every call (`lower`), and builds kernels (`build`). `plan` puts those into stages, with all
//! that makes a step simultaneous: contests, births, and writes that wait for its end.
//!
//! This crate is a part of `teem` and has no stable API of its own: depend on `teem`.

#![allow(missing_docs, reason = "what users see is documented, and checked, in `teem`")]

mod build;
mod declarations;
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
    /// The name of each count that rules keep, and the first of the two globals that have its sum so far.
    pub tallies: Vec<(String, u32)>,
    /// What drives give for skipping, by number.
    pub reasons: Vec<String>,
    /// The planes that [`teem_ir::Phase::Colours`] fills. A colour is `0x01rrggbb`, or 0 for none; a
    /// creature's comes after its id.
    pub cell_colours: Option<usize>,
    pub creature_colours: Vec<(usize, usize)>,
    /// A bit for each species that rules hatch.
    pub hatched: u32,
    /// Whether agents take or drop matter. Only then is the load of one that dies put back.
    pub handles_matter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subjects {
    Cells,
    Plots,
    Rows(usize),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub name: String,
    pub kind: Kind,
    /// The global in which [`teem_ir::Phase::Metrics`] leaves it.
    pub word: u32,
    /// If it is a quotient, the globals of its two floats, which give it with more digits.
    pub ratio: Option<[u32; 2]>,
}

impl Metric {
    pub fn value(&self, globals: &[u32]) -> f64 {
        let read = |kind, word: u32| Number::read(kind, &globals[word as usize..]).value();
        self.ratio.map_or(read(self.kind, self.word), |[top, bottom]| {
            read(Kind::Float, top) / read(Kind::Float, bottom) + 0.0
        })
    }
}

impl Rules {
    /// What has been added to each tally since `seen`, which it brings up to date.
    pub fn newly_tallied(&self, globals: &[u32], seen: &mut Vec<i64>) -> Vec<i64> {
        seen.resize(self.tallies.len(), 0);
        let sums = self
            .tallies
            .iter()
            .map(|&(_, word)| Number::read(Kind::Float, &globals[word as usize..]).bits);
        sums.zip(seen).map(|(sum, seen)| sum.wrapping_sub(std::mem::replace(seen, sum))).collect()
    }

    /// That of the cells first.
    pub fn colour_planes(&self) -> impl Iterator<Item = usize> {
        self.cell_colours.into_iter().chain(self.creature_colours.iter().map(|&(_, plane)| plane))
    }
}
