//! The tick as a list of passes, what it takes to run them, and the two backends of the host.

mod cpu;
mod host;
mod index;
mod overview;
mod plain;

use std::borrow::Cow;

use teem_rules::stack::stacks::NO_DRIVE;
use teem_scene::Result;
use teem_scene::tables::{Headcount, MAX_SPECIES, Tables, Tick};

use crate::state::{Changes, Creatures, Region, Samples, State, Window};
pub use cpu::{Cpu, Indexer, thread_count, thread_pool};
pub use host::host_bytes;
pub use index::build as build_index;
pub(crate) use index::members;
pub use plain::Plain;

/// One stage of a tick. Each reads the state that the one before it left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Sand,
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
}

impl Pass {
    pub const ALL: [Self; 7] = [
        Self::Sand,
        Self::Skyline,
        Self::Fields,
        Self::Index,
        Self::Decide,
        Self::Resolve,
        Self::Commit,
    ];

    /// The passes that a scene needs, in order.
    pub fn all_for(tables: &Tables) -> Vec<Self> {
        let (gravity, nests) = (tables.grid.gravity != 0, tables.bodies().any(|body| body.nests));
        let is_needed = |pass: &Self| match pass {
            Self::Sand => gravity,
            Self::Skyline => gravity && nests,
            Self::Fields => tables.field_count > 0,
            Self::Index => tables.index_bins > 0,
            Self::Decide => tables.species_count > 0,
            Self::Resolve => tables.resolving_bodies().next().is_some(),
            Self::Commit => nests,
        };
        Self::ALL.into_iter().filter(is_needed).collect()
    }

    pub fn name(self) -> &'static str {
        ["sand", "skyline", "fields", "index", "decide", "resolve", "commit"][self as usize]
    }
}

/// Milliseconds, by name.
pub type Laps = Vec<(&'static str, f64)>;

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

    /// Runs `passes` once for each tick, and returns when the work is done.
    fn run(&mut self, passes: &[Pass], ticks: &[Tick]) -> Result<()>;

    /// Runs one tick, and returns the milliseconds of its parts by the hardware's own clock. `None`
    /// if it has no such clock, and then nothing has run.
    fn run_timed(&mut self, _passes: &[Pass], _tick: Tick) -> Result<Option<Laps>> {
        Ok(None)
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
}
