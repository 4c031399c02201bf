//! Stages, and the memory that they work on.

use crate::Kernel;

/// The most passes of one loop for one subject, times those of the loops around it.
pub const WORK_LIMIT: i64 = 4_000_000;
/// The most rows in the table of one body. A contest keeps a row and its body in one word.
pub const MOST_ROWS: usize = (1 << 28) - 1;

/// Words of [`Space::Globals`] that backends know. Params and results follow them.
pub mod global {
    /// For each body, its rows: the living, and the dead that have not yet been cleared away.
    pub const ROWS: u32 = 0;
    /// The next id, and how many births a budget has refused.
    pub const BORN: u32 = 8;
    pub const REFUSED: u32 = 9;
    /// The first id that has not yet been through its start.
    pub const NEWCOMERS: u32 = 10;
    pub const FIRST_FREE: u32 = 16;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub width: i32,
    pub height: i32,
    /// Cells from one row of the grids to the next.
    pub stride: i32,
    pub wraps: bool,
}

/// How many subjects a kernel has, or how many entries a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Fixed(u32),
    /// One for every `per` rows of a body, rounded up.
    Rows {
        body: usize,
        per: u32,
    },
}

impl Extent {
    pub fn rows(body: usize) -> Self {
        Self::Rows { body, per: 1 }
    }

    /// `rows` gives those of a body.
    pub fn size(self, rows: impl Fn(usize) -> usize) -> usize {
        match self {
            Self::Fixed(size) => size as usize,
            Self::Rows { body, per } => rows(body).div_ceil(per as usize),
        }
    }
}

/// An array with `width` words to an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    pub extent: Extent,
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Globals,
    Plane(usize),
    /// A body's table, whose rows are in order of id.
    Rows(usize),
    /// The grid of matter, four cells to a word.
    Cells,
    Levels(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stage {
    /// The kernel at this position.
    Run(usize),
    /// Zeroes a plane.
    Clear(usize),
    /// Each entry of `to` becomes the sum of those before it in `from`, and a global the sum of all.
    Scan { from: usize, to: usize, total: u32 },
    /// Makes room after a body's rows for as many as a global says, in its planes too.
    Reserve { body: usize, more: u32 },
    /// Only in the ticks that are multiples of a number.
    Every(u32, Vec<Stage>),
    /// With the tick and the key of the next tick.
    Next(Vec<Stage>),
    /// Once, and then until they leave zero in a global.
    Repeat(u32, Vec<Stage>),
}

/// An occasion on which rules run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Marks all rows as alive. It comes first whenever the tables may have changed.
    Enter,
    /// Clears the dead away, and keeps the others in order.
    Compact,
    /// As a world is made, and for creatures that are brought into it later.
    Start,
    Arrive,
    /// Before a tick's other passes, and after them.
    Drives,
    Steps,
    /// These two write only to globals and to planes that are no part of the state.
    Metrics,
    Colours,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub shape: Shape,
    pub kernels: Vec<Kernel>,
    /// The first `cell_variables` hold state. The others are scratch, whose words mean nothing between phases.
    pub planes: Vec<Plane>,
    pub cell_variables: usize,
    /// As they start.
    pub globals: Vec<u32>,
    /// By [`Phase`].
    pub phases: [Vec<Stage>; 8],
    /// Each body that rules touch, with the plane that holds 1 + the species of each row, or 0 for the dead.
    pub bodies: Vec<(usize, usize)>,
    /// A bit for each body that rules can bring births to, and deaths.
    pub bearing: u32,
    pub dying: u32,
    /// In a tick that is no multiple of this, no step brings either, and no run ends without an error.
    pub turnover_every: u32,

    /// Whether a tick can end a run without an error.
    pub can_stop: bool,
}

impl Program {
    pub fn stages(&self, phase: Phase) -> &[Stage] {
        &self.phases[phase as usize]
    }

    /// Whether that body's rows must stay in order of id.
    pub fn touches(&self, body: usize) -> bool {
        self.bodies.iter().any(|&(own, _)| own == body)
    }

    /// The words of all its planes. `rows` gives those of a body.
    pub fn plane_words(&self, rows: impl Fn(usize) -> usize) -> u64 {
        self.planes
            .iter()
            .map(|plane| plane.extent.size(&rows) as u64 * u64::from(plane.width))
            .sum()
    }
}
