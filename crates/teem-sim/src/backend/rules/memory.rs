//! A state and the scratch planes, as the kernels of the rules address them.

use std::sync::atomic::AtomicU32;

use teem_ir::{Column, Memory, Program, Space, Words};
use teem_rules::catalog::BODIES;

use crate::state::{State, Table, Variables};

/// A state that rules may change, or only look at.
pub enum Access<'a> {
    Change(&'a mut State),
    Look(&'a State),
}

impl Access<'_> {
    pub fn state(&self) -> &State {
        match self {
            Self::Change(state) => state,
            Self::Look(state) => state,
        }
    }
}

pub struct HostMemory<'a> {
    program: &'a Program,
    globals: Words<'a>,
    planes: Vec<Words<'a>>,
    cells: Words<'a>,
    levels: Vec<Words<'a>>,
    /// The records of each body, and their variables.
    rows: Vec<(Words<'a>, &'a Variables)>,
    record_words: [usize; BODIES.len()],
}

fn shared(words: &mut [u32]) -> Words<'_> {
    let words: &mut [AtomicU32] = zerocopy::transmute_mut!(words);
    Words::Shared(words)
}

impl<'a> HostMemory<'a> {
    pub fn new(
        program: &'a Program,
        access: &'a mut Access<'_>,
        globals: &'a mut [u32],
        scratch: &'a mut [Vec<u32>],
    ) -> Self {
        let all_shared = |grids: &'a mut [Vec<u32>]| grids.iter_mut().map(|words| shared(words));
        let (globals, scratch) =
            (shared(globals), all_shared(&mut scratch[program.cell_variables..]));
        let record_words =
            std::array::from_fn(|body| access.state().creatures.0[body].record_words());
        match access {
            Access::Change(State { words, fields, variables, creatures, .. }) => Self {
                program,
                globals,
                planes: all_shared(variables).chain(scratch).collect(),
                cells: shared(words),
                levels: all_shared(fields).collect(),
                rows: creatures
                    .0
                    .iter_mut()
                    .map(Table::words_mut)
                    .map(|(records, rest)| (shared(records), rest))
                    .collect(),
                record_words,
            },
            Access::Look(State { words, fields, variables, creatures, .. }) => Self {
                program,
                globals,
                planes: variables.iter().map(|words| Words::Fixed(words)).chain(scratch).collect(),
                cells: Words::Fixed(words),
                levels: fields.iter().map(|words| Words::Fixed(words)).collect(),
                rows: creatures
                    .0
                    .iter()
                    .map(Table::words)
                    .map(|(records, rest)| (Words::Fixed(records), rest))
                    .collect(),
                record_words,
            },
        }
    }
}

impl Memory for HostMemory<'_> {
    fn column(&self, space: Space, word: u32) -> Column<'_> {
        let (offset, alone) =
            (word as usize, |words| Column { words, stride: 1, offset: word as usize });
        match space {
            Space::Globals => alone(self.globals),
            Space::Cells => alone(self.cells),
            Space::Levels(field) => alone(self.levels[field]),
            Space::Plane(plane) => Column {
                words: self.planes[plane],
                stride: self.program.planes[plane].width as usize,
                offset,
            },
            Space::Rows(body) => {
                let ((records, variables), record_words) =
                    (self.rows[body], self.record_words[body]);
                let (words, stride) = variables.words();
                match offset.checked_sub(record_words) {
                    Some(offset) => Column { words: Words::Shared(words), stride, offset },
                    None => Column { words: records, stride: record_words, offset },
                }
            }
        }
    }
}
