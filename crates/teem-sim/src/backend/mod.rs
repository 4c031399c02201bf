//! The tick as a list of passes, what it takes to run them, and the two backends of the host.

mod cpu;
mod drawing;
mod host;
mod index;
mod overview;
mod plain;
mod rules;

use std::borrow::Cow;
use std::ops::Range;

use teem_ir::Phase;
use teem_rules::stack::stacks::NO_DRIVE;
use teem_scene::Result;
use teem_scene::tables::{Headcount, MAX_MATERIALS, MAX_SPECIES, Tables, Tick};

use crate::state::{Changes, Creatures, Region, Samples, State, Window};
pub use cpu::{Cpu, Indexer, thread_count, thread_pool};
pub use drawing::{Drawing, Drawn};
pub use host::host_bytes;
pub use index::build as build_index;
pub(crate) use index::members;
pub use plain::Plain;
pub use rules::{Culprit, Halt, Look, Ran, first_globals, too_many_rows};

/// One stage of a tick. Each reads the state that the one before it left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The scene's `@start` rules: for all of a new world, or for the creatures from an id on.
    Start,
    Arrive(u32),
    /// Its `@drive` rules leave their answers, and the metrics that its rules read are taken.
    Drives,
    Sand,
    /// Liquids and gases flow, pressure levels pools, and cells react.
    Matter,
    Skyline,
    /// It keeps the levels from before it, for the bodies that lay trail.
    Fields,
    /// The species that anyone looks at are sorted into the neighbour index.
    Index,
    /// Each creature runs its drives, moves and files its claim, a body after another.
    Decide,
    /// Contested cells go to the highest key, and acts take effect.
    Resolve,
    /// Creatures adapt to the cells as those acts left them.
    Commit,
    /// The scene's `@step` rules, and then its `@stop`.
    Steps,
}

impl Pass {
    /// Those of a tick.
    pub const ALL: [Self; 10] = [
        Self::Drives,
        Self::Sand,
        Self::Matter,
        Self::Skyline,
        Self::Fields,
        Self::Index,
        Self::Decide,
        Self::Resolve,
        Self::Commit,
        Self::Steps,
    ];

    /// The passes that a scene needs, in order.
    pub fn all_for(tables: &Tables) -> Vec<Self> {
        let (gravity, nests) = (tables.grid.gravity != 0, tables.bodies().any(|body| body.nests));
        let is_needed = |pass: &Self| match pass {
            Self::Sand => gravity,
            Self::Matter => tables.has_flow() || tables.has_reactions(),
            Self::Skyline => gravity && nests,
            Self::Fields => tables.field_count > 0,
            Self::Index => tables.index_bins > 0,
            Self::Decide => tables.deciding_bodies().next().is_some(),
            Self::Resolve => tables.resolving_bodies().next().is_some(),
            Self::Commit => nests,
            rule => rule.phase().is_some_and(|phase| !tables.program().stages(phase).is_empty()),
        };
        Self::ALL.into_iter().filter(is_needed).collect()
    }

    /// That of the scene's rules which it runs, if it is no built-in pass.
    pub fn phase(self) -> Option<Phase> {
        match self {
            Self::Start => Some(Phase::Start),
            Self::Arrive(_) => Some(Phase::Arrive),
            Self::Drives => Some(Phase::Drives),
            Self::Steps => Some(Phase::Steps),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start | Self::Arrive(_) => "start",
            Self::Drives => "drives",
            Self::Sand => "sand",
            Self::Matter => "matter",
            Self::Skyline => "skyline",
            Self::Fields => "fields",
            Self::Index => "index",
            Self::Decide => "decide",
            Self::Resolve => "resolve",
            Self::Commit => "commit",
            Self::Steps => "steps",
        }
    }
}

/// Milliseconds, by name.
pub type Laps = Vec<(String, f64)>;

/// Counts of creatures, by species.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Census {
    pub delivered: [u32; MAX_SPECIES],
    pub alive: [u32; MAX_SPECIES],
    /// Then by the position in the stack of the drive that fired last. The last counts those on none.
    pub on_drive: [[u32; NO_DRIVE as usize + 1]; MAX_SPECIES],
}

/// The air below the horizon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nest {
    pub area: u32,
    pub depth: u32,
}

/// Sums over all creatures that fly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flock {
    pub headings: [i64; 3],
    /// Of the distance from each to its nearest, in 16.16.
    pub gaps: u64,
}

/// Something that can run worlds. All give the same bits.
pub trait Engine {
    /// Refuses a world too large for this engine, before any of it is built.
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()>;

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>>;
}

/// One world's state on one engine.
pub trait Backend: Send {
    fn name(&self) -> &'static str;

    /// The GPU that it runs on, if any.
    fn adapter(&self) -> Option<&str> {
        None
    }

    /// What it runs on, to start another world there.
    fn engine(&self) -> Box<dyn Engine>;

    /// Runs `passes` once for each tick, and returns when the work is done or the rules have ended it.
    /// `born` is the next id.
    fn run(&mut self, passes: &[Pass], ticks: &[Tick], born: u32) -> Result<Ran>;

    /// Runs the rules' metrics or their colours.
    fn look(&self, phase: Phase, tick: Tick) -> Result<Look>;

    /// Times each kernel from now on, if the hardware has a clock of its own, and tells whether it has.
    fn start_timing(&mut self) -> bool {
        false
    }

    /// Ends that, and gives the times.
    fn laps(&mut self) -> Result<Laps> {
        Ok(Laps::new())
    }

    /// Learns that the ticks asked for are done, and may get ready for a picture.
    fn rest(&mut self) {}

    fn state(&self) -> Result<Cow<'_, State>>;

    /// A state that need be right only within `reach` cells of the creature with this id.
    fn state_around(&self, _id: u32, _reach: usize) -> Result<Cow<'_, State>> {
        self.state()
    }

    /// A region's cells, row by row.
    fn read_cells(&self, region: Region) -> Result<Vec<u8>>;

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()>;

    /// A region of a field, row by row.
    fn read_levels(&self, field: usize, region: Region) -> Result<Vec<u32>>;

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()>;

    /// Some words of a cell variable.
    fn read_variable(&self, variable: usize, words: Range<usize>) -> Result<Vec<u32>>;

    /// Writes over a plan from word `first` on. It grows to fit, with zeros in any gap.
    fn write_plan(&mut self, plan: u32, first: usize, words: &[u32]) -> Result<()>;

    /// Writes over a word of the species table.
    fn write_setting(&mut self, address: u32, word: u32) -> Result<()>;

    fn headcount(&self) -> Headcount;

    /// At least those of the species that have a bit set.
    fn creatures(&self, species: u32) -> Result<Cow<'_, Creatures>>;

    /// Applies deaths and births. Storage grows to fit.
    fn commit(&mut self, changes: &Changes) -> Result<()>;

    fn census(&self) -> Result<Census>;

    fn nest(&self, horizon: &[i32]) -> Result<Nest>;

    fn sample(&self, window: Window) -> Result<Samples>;

    /// Both in one wait for a GPU. `None` leaves the work to the host, as the next two may.
    fn census_and_flock(&self) -> Result<(Census, Option<Flock>)> {
        Ok((self.census()?, None))
    }

    /// The cells of each material.
    fn count_matter(&self) -> Result<Option<[u32; MAX_MATERIALS]>> {
        Ok(None)
    }

    fn draw(&self, _: &Drawing, _: Tick) -> Result<Option<Drawn>> {
        Ok(None)
    }
}
