//! What any backend tells of running a scene's rules, and how those of the host run them.

mod machine;
mod memory;

use teem_ir::{MOST_ROWS, global};
use teem_rules::catalog::BODIES;
use teem_scene::tables::Headcount;
use teem_scene::{Error, ErrorKind, Result};

use super::Pass;
use crate::state::Table;
pub use machine::Machine;

/// What has come of running some ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ran {
    /// Those before any that has a halt.
    pub ticks: usize,
    /// The next id, and the births that budgets have refused in these ticks.
    pub born: u32,
    pub refused: u32,
    /// What they have added to each of the rules' tallies.
    pub tallies: Vec<i64>,
    pub halt: Option<Halt>,
}

/// A fault of the rules, or their `@stop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    pub site: u32,
    pub culprit: Culprit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    World,
    /// y × width + x.
    Cell(usize),
    Plot(usize),
    Creature {
        id: u32,
        species: u32,
    },
}

/// What the rules' metrics or colours have left.
#[derive(Debug, Default)]
pub struct Look {
    pub halt: Option<Halt>,
    pub globals: Vec<u32>,
    /// The words of each of `Rules::colour_planes`, if it was for colours.
    pub colours: Vec<Vec<u32>>,
}

/// The globals that a backend sets before it runs these passes.
pub fn first_globals(
    creatures: Headcount,
    born: u32,
    passes: &[Pass],
) -> [u32; global::FIRST_FREE as usize] {
    let mut words = [0; _];
    words[global::ROWS as usize..]
        .iter_mut()
        .zip(creatures.0)
        .for_each(|(word, rows)| *word = rows as u32);
    words[global::BORN as usize] = born;
    words[global::NEWCOMERS as usize] = if let [Pass::Arrive(first)] = *passes { first } else { 0 };
    words
}

/// Refuses births that would take a body's table past its limit.
pub fn too_many_rows(body: usize, rows: usize) -> Result<()> {
    let why = || {
        format!(
            "the rules would have {rows} {} alive, over the limit of {MOST_ROWS}",
            BODIES[body].plural
        )
    };
    if rows <= MOST_ROWS { Ok(()) } else { Err(Error::new(ErrorKind::Failed, why())) }
}

impl Culprit {
    pub fn in_row(table: &Table, row: usize) -> Self {
        let record = table.packed().nth(row).expect("it has that row");
        Self::Creature {
            id: table.column("id").get(record),
            species: table.column("species").get(record),
        }
    }
}
