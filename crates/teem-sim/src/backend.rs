//! The tick as a list of passes, and what it takes to run them.

use std::borrow::Cow;

use teem_rules::crawler::record::crawler_record::PackedCrawler;
use teem_rules::drive::stacks::MAX_DRIVES;

use crate::Result;
pub use crate::memory::{check_host, in_words};
use crate::patch::{Samples, Window};
use crate::state::{Region, State};
use crate::tables::{MAX_SPECIES, Tables};

/// One stage of a tick. Each reads the state that the one before it left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Sand,
    Skyline,
    Fields,
    /// Each creature runs its drives, moves and files its claim.
    Drives,
    /// Claims are settled; grains are taken and dropped, and scent is laid.
    Deeds,
    /// Creatures step out from under what was just dropped.
    Displacement,
}

impl Pass {
    /// The passes that a scene needs, in order.
    pub fn all_for(tables: &Tables) -> Vec<Self> {
        let (gravity, creatures) = (tables.grid.gravity != 0, tables.species_count > 0);
        let passes = [
            (Self::Sand, gravity),
            (Self::Skyline, gravity && creatures),
            (Self::Fields, tables.field_count > 0),
            (Self::Drives, creatures),
            (Self::Deeds, creatures),
            (Self::Displacement, creatures),
        ];
        passes.into_iter().filter_map(|(pass, needed)| needed.then_some(pass)).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sand => "sand",
            Self::Skyline => "skyline",
            Self::Fields => "fields",
            Self::Drives => "drives",
            Self::Deeds => "deeds",
            Self::Displacement => "displacement",
        }
    }
}

/// Counts of creatures, by species.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Census {
    pub delivered: [u32; MAX_SPECIES],
    pub alive: [u32; MAX_SPECIES],
    /// Then by position in the stack.
    pub on_drive: [[u32; MAX_DRIVES as usize]; MAX_SPECIES],
}

/// The air below the horizon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nest {
    pub area: u32,
    pub depth: u32,
}

/// Something that can run worlds: [`Cpu`](crate::Cpu), [`Plain`](crate::Plain) or a GPU. All give
/// the same bits. Its methods are internal, so it cannot be implemented outside teem.
pub trait Engine {
    /// Refuses a world too large for this engine, before any of it is built.
    #[doc(hidden)]
    fn check(&self, tables: &Tables, creatures: u64) -> Result<()>;

    #[doc(hidden)]
    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>>;
}

/// One world's state on one engine.
pub trait Backend: Send {
    fn name(&self) -> &'static str;

    /// The card that it runs on, if any.
    fn adapter(&self) -> Option<&str> {
        None
    }

    /// Runs `passes` once for each tick's key, and returns when the work is done.
    fn run(&mut self, passes: &[Pass], keys: &[u32]) -> Result<()>;

    fn state(&self) -> Result<Cow<'_, State>>;

    /// A region's cells, row by row.
    fn read_cells(&self, region: Region) -> Result<Vec<u8>>;

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()>;

    /// In any order.
    fn crawlers(&self) -> Result<Cow<'_, [PackedCrawler]>>;

    /// Keeps the first `keep` of `crawlers()`, and appends `more`.
    fn splice_crawlers(&mut self, keep: usize, more: &[PackedCrawler]) -> Result<()>;

    fn census(&self) -> Result<Census>;

    fn nest(&self, horizon: &[i32]) -> Result<Nest>;

    fn sample(&self, window: Window) -> Result<Samples>;
}
