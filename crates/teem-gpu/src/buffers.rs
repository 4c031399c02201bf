//! One world's memory on the card.

use bytemuck::{Pod, Zeroable};
use teem_rules::crawler::record::crawler_record::PackedCrawler;
use teem_rules::crawler::tick::crawler_tick::Plan;
use teem_sim::Result;
use teem_sim::backend::Census;
use teem_sim::state::State;
use teem_sim::tables::Tables;
use wgpu::{Buffer, BufferUsages};

use crate::card::Card;
use crate::kernels::Slot;
use crate::schedule::{JOB_STRIDE, MAX_JOBS};

/// Counters. Only the census's `delivered` lasts; the rest is cleared before each reading.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Tally {
    pub census: Census,
    pub nest_area: u32,
    pub nest_depth: u32,
    pub gathered: u32,
}

/// The bytes of a world's large buffers.
pub struct Sizes {
    pub cells: u64,
    pub levels: u64,
    pub claims: u64,
    pub crawlers: u64,
    pub plans: u64,
}

impl Sizes {
    pub fn new(tables: &Tables, creatures: u64) -> Self {
        let sites = tables.sites() as u64;
        Self {
            cells: sites,
            levels: sites * 4 * u64::from(tables.field_count),
            claims: if tables.species_count > 0 { sites * 4 } else { 0 },
            crawlers: creatures * size_of::<PackedCrawler>() as u64,
            plans: creatures * size_of::<Plan>() as u64,
        }
    }

    pub fn largest(&self) -> u64 {
        self.cells.max(self.levels).max(self.claims).max(self.crawlers)
    }

    pub fn total(&self) -> u64 {
        2 * (self.cells + self.levels) + self.claims + self.crawlers + self.plans
    }
}

/// Which of each pair of buffers holds the present state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides {
    pub cells: usize,
    pub levels: usize,
}

pub struct Buffers {
    pub jobs: Buffer,
    tables: Buffer,
    cells: [Buffer; 2],
    /// One field after another.
    levels: [Buffer; 2],
    pub skyline: Buffer,
    pub crawlers: Buffer,
    plans: Buffer,
    claims: Buffer,
    pub tally: Buffer,
    pub sides: Sides,
    pub crawler_count: usize,
}

impl Buffers {
    pub fn upload(card: &Card, tables: &Tables, state: &State) -> Result<Self> {
        let sizes = Sizes::new(tables, state.crawlers.len() as u64);
        let buffers = Self {
            jobs: card.buffer(
                (MAX_JOBS * JOB_STRIDE) as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            )?,
            tables: card.storage(size_of::<Tables>() as u64)?,
            cells: [card.storage(sizes.cells)?, card.storage(sizes.cells)?],
            levels: [card.storage(sizes.levels)?, card.storage(sizes.levels)?],
            skyline: card.storage(4 * tables.width() as u64)?,
            crawlers: card.storage(sizes.crawlers)?,
            plans: card.storage(sizes.plans)?,
            claims: card.storage(sizes.claims)?,
            tally: card.storage(size_of::<Tally>() as u64)?,
            sides: Sides::default(),
            crawler_count: state.crawlers.len(),
        };
        card.note_bytes(sizes.total());
        card.write(&buffers.tables, 0, std::slice::from_ref(tables))?;
        card.write(buffers.cells(), 0, &state.words)?;
        for (index, field) in state.fields.iter().enumerate() {
            card.write(buffers.levels(), index * tables.sites(), field)?;
        }
        card.write(&buffers.skyline, 0, &state.skyline)?;
        card.write(&buffers.crawlers, 0, &state.crawlers)?;
        card.write(&buffers.tally, 0, &state.delivered)?;
        Ok(buffers)
    }

    pub fn download(&self, card: &Card, tables: &Tables) -> Result<State> {
        let field = |index| card.read(self.levels(), index * tables.sites(), tables.sites());
        Ok(State {
            words: card.read(self.cells(), 0, tables.sites() / 4)?,
            fields: (0..tables.field_count as usize).map(field).collect::<Result<_>>()?,
            crawlers: card.read(&self.crawlers, 0, self.crawler_count)?,
            delivered: card.read(&self.tally, 0, tables.species_count as usize)?,
            skyline: card.read(&self.skyline, 0, tables.width())?,
        })
    }

    pub fn cells(&self) -> &Buffer {
        &self.cells[self.sides.cells]
    }

    pub fn levels(&self) -> &Buffer {
        &self.levels[self.sides.levels]
    }

    /// Makes room for `count` crawlers, keeping those there are.
    pub fn reserve_crawlers(&mut self, card: &Card, tables: &Tables, count: usize) -> Result<()> {
        if Sizes::new(tables, count as u64).crawlers <= self.crawlers.size() {
            return Ok(());
        }
        let sizes = Sizes::new(tables, count as u64 + count as u64 / 8 + 256);
        let (crawlers, plans) = (card.storage(sizes.crawlers)?, card.storage(sizes.plans)?);
        card.note_bytes(sizes.total());
        card.submit(|encoder| {
            encoder.copy_buffer_to_buffer(&self.crawlers, 0, &crawlers, 0, self.crawlers.size())
        });
        (self.crawlers, self.plans) = (crawlers, plans);
        Ok(())
    }

    /// `None` for the slots that a reading brings its own buffer for.
    pub fn in_slot(&self, slot: Slot) -> Option<&Buffer> {
        Some(match slot {
            Slot::Job => &self.jobs,
            Slot::Tables => &self.tables,
            Slot::CellsIn | Slot::CellsEdit => self.cells(),
            Slot::CellsOut => &self.cells[1 - self.sides.cells],
            Slot::LevelsIn | Slot::LevelsEdit => self.levels(),
            Slot::LevelsOut => &self.levels[1 - self.sides.levels],
            Slot::SkylineIn | Slot::SkylineEdit => &self.skyline,
            Slot::Crawlers => &self.crawlers,
            Slot::Plans => &self.plans,
            Slot::Claims => &self.claims,
            Slot::Tally => &self.tally,
            Slot::Scratch | Slot::GatheredCrawlers => return None,
        })
    }
}
