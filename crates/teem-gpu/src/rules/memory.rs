//! Which buffer a place of the rules lies in, and the WGSL that reads and writes it.

use std::collections::{BTreeMap, BTreeSet};

use teem_ir::{Def, Kernel, Place, Source, Space, Stmt};
use teem_rules::catalog::BODIES;
use teem_scene::tables::Tables;

use crate::table::{BLOCK_SHIFT, block_shift, in_blocks};

/// Wider planes lie in blocks, as rows do. Only kernels use those: no stage clears one, and no host reads one.
const WIDEST_IN_ORDER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Globals,
    Planes,
    Cells,
    Levels,
    /// One of the parts of a body's table.
    Rows {
        body: usize,
        part: usize,
    },
}

/// Each allows what those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Read,
    Write,
    Atomic,
}

impl Binding {
    pub fn number(self) -> u32 {
        match self {
            Self::Globals => 1,
            Self::Planes => 2,
            Self::Cells => 3,
            Self::Levels => 4,
            Self::Rows { body, part } => (5 + 3 * body + part) as u32,
        }
    }

    fn name(self) -> String {
        if self == Self::Globals {
            "globals.words".into()
        } else {
            format!("buffer_{}", self.number())
        }
    }
}

/// What one kernel uses.
pub struct Memory<'a> {
    tables: &'a Tables,
    pub buffers: BTreeMap<Binding, Access>,
    pub planes: BTreeSet<usize>,
}

impl<'a> Memory<'a> {
    pub fn of(tables: &'a Tables, kernel: &Kernel) -> Self {
        let mut memory = Self {
            tables,
            buffers: [(Binding::Globals, Access::Write)].into(),
            planes: BTreeSet::new(),
        };
        for node in &kernel.nodes {
            match node.def {
                Def::Load(place, _) => memory.note(place, Access::Read),
                Def::Travel { .. } => memory.note(Place::word(Space::Cells, 0), Access::Read),
                _ => {}
            }
        }
        kernel.walk(|stmt| match stmt {
            Stmt::Store { place, .. } => memory.note(*place, Access::Write),
            Stmt::Atomic { place, .. } => memory.note(*place, Access::Atomic),
            Stmt::Each(each) if let Source::Near(near) = &each.source => {
                [near.starts, near.members].into_iter().for_each(|plane| {
                    memory.note(Place::word(Space::Plane(plane), 0), Access::Read)
                });
            }
            _ => {}
        });
        memory
    }

    fn note(&mut self, place: Place, access: Access) {
        let known =
            self.buffers.entry(self.address(place.space, place.word, "").0).or_insert(access);
        *known = access.max(*known);
        if let Space::Plane(plane) = place.space {
            self.planes.insert(plane);
        }
    }

    /// `index` is an expression of type `u32`.
    fn address(&self, space: Space, word: u32, index: &str) -> (Binding, String) {
        match space {
            Space::Globals => (Binding::Globals, format!("{word}u")),
            Space::Plane(plane) => {
                let width = self.tables.program().planes[plane].width as usize;
                let shift = if width > WIDEST_IN_ORDER { BLOCK_SHIFT } else { 0 };
                (
                    Binding::Planes,
                    format!("plane_{plane} + {}", in_blocks(index, word as usize, width, shift)),
                )
            }
            Space::Cells => (Binding::Cells, index.into()),
            Space::Levels(field) => {
                (Binding::Levels, format!("{}u + {index}", field * self.tables.sites()))
            }
            Space::Rows(body) => {
                let (hot, word) = (2 * BODIES[body].hot_pairs, word as usize);
                let (part, stride, offset) = if word < hot {
                    (word / 2, 2, word % 2)
                } else {
                    (2, self.tables.row_words(BODIES[body]) - hot, word - hot)
                };
                (
                    Binding::Rows { body, part },
                    in_blocks(index, offset, stride, block_shift(self.tables, BODIES[body])),
                )
            }
        }
    }

    pub fn declarations(&self) -> String {
        let declared =
            self.buffers.iter().filter(|(binding, _)| **binding != Binding::Globals).map(
                |(binding, access)| {
                    let (access, word) =
                        [("read", "u32"), ("read_write", "u32"), ("read_write", "atomic<u32>")]
                            [*access as usize];
                    format!(
                        "@group(0) @binding({}) var<storage, {access}> {}: array<{word}>;\n",
                        binding.number(),
                        binding.name()
                    )
                },
            );
        let cells = if self.buffers.contains_key(&Binding::Cells) {
            self.word(Space::Cells, 0, "word")
        } else {
            "0u".into()
        };
        declared.collect::<String>()
            + &format!("fn word_of_cells(word: u32) -> u32 {{ return {cells}; }}\n")
    }

    /// The word itself, and whether it is atomic.
    pub fn reference(&self, space: Space, word: u32, index: &str) -> (String, bool) {
        let (binding, address) = self.address(space, word, index);
        (format!("{}[{address}]", binding.name()), self.buffers[&binding] == Access::Atomic)
    }

    pub fn word(&self, space: Space, word: u32, index: &str) -> String {
        let (reference, is_atomic) = self.reference(space, word, index);
        if is_atomic { format!("atomicLoad(&{reference})") } else { reference }
    }

    fn set_word(&self, space: Space, word: u32, index: &str, value: &str) -> String {
        let (reference, is_atomic) = self.reference(space, word, index);
        if is_atomic {
            format!("atomicStore(&{reference}, {value});")
        } else {
            format!("{reference} = {value};")
        }
    }

    pub fn load(
        &self,
        Place { space, word, shift, bits, is_signed }: Place,
        index: &str,
    ) -> String {
        let low = self.word(space, word, index);
        match (bits, is_signed) {
            (64, _) => format!("Wide({low}, {})", self.word(space, word + 1, index)),
            (32, _) => format!("i32({low})"),
            (_, true) => format!("i32({low} << {}u) >> {}u", 32 - bits - shift, 32 - bits),
            (_, false) => format!("i32(({low} << {}u) >> {}u)", 32 - bits - shift, 32 - bits),
        }
    }

    pub fn store(
        &self,
        Place { space, word, shift, bits, .. }: Place,
        index: &str,
        value: &str,
    ) -> String {
        let set = |word, value: String| self.set_word(space, word, index, &value);
        match bits {
            64 => set(word, format!("{value}.x")) + &set(word + 1, format!("{value}.y")),
            32 => set(word, format!("u32({value})")),
            _ => {
                let mask = u32::MAX >> (32 - bits) << shift;
                set(
                    word,
                    format!(
                        "({} & {}u) | ((u32({value}) << {shift}u) & {mask}u)",
                        self.word(space, word, index),
                        !mask
                    ),
                )
            }
        }
    }
}
