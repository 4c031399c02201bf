//! One world's memory on the GPU.

use std::cell::RefCell;
use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use teem_rules::catalog::{BODIES, BodyInfo};
use teem_scene::tables::{Headcount, MAX_MATERIALS, Tables};
use teem_sim::backend::Census;
use teem_sim::state::{Creatures, State};
use teem_sim::{Error, ErrorKind, Result};
use wgpu::{Buffer, BufferUsages};

use crate::device::{Device, Scratch};
use crate::index::IndexBuffers;
use crate::job::{JOB_STRIDE, Job, MAX_JOBS};
use crate::kernels::{Slot, Task};
use crate::profile::Stopwatch;
use crate::rules::{RuleBuffers, Work};
use crate::schedule::Bound;
use crate::table::{PAGED, TableBuffers, rows_in_a_page, sort_bins};
use crate::tables::TablesBuffer;
use crate::tuning::{Order, is_listed, keeps_depths, tuning};

/// Counters. Only the census's `delivered` lasts; the rest is cleared before each reading.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Tally {
    pub census: Census,
    pub nest_area: u32,
    pub nest_depth: u32,
    pub gathered: u32,
    /// The sums of a flock, low word first: its headings, each plus `UNIT`, and its gaps.
    pub flock: [[u32; 2]; 4],
    /// Whether the search for a flier's nearest has taken too long.
    pub gave_up: u32,
    pub materials: [u32; MAX_MATERIALS],
}

/// The bytes of the cells, of all fields' levels, and of the claims.
fn grid_sizes(tables: &Tables) -> [u64; 3] {
    let (sites, has_claims) = (tables.sites() as u64, tables.resolving_bodies().next().is_some());
    [sites, sites * 4 * u64::from(tables.field_count), sites * 4 * u64::from(has_claims)]
}

/// The bytes of each of a world's large buffers.
pub fn sizes(device: &Device, tables: &Tables, creatures: Headcount) -> Vec<u64> {
    let [cells, levels, claims] = grid_sizes(tables);
    let indexed = tables.indexed_bodies().map(|body| creatures.of(body)).sum();
    let rows = BODIES.iter().flat_map(|body| {
        let (all, most) = (creatures.of(body), rows_in_a_page(device, tables, body));
        let pages = (0..all.max(1)).step_by(most).map(move |first| (all - first).min(most as u64));
        pages.flat_map(|rows| TableBuffers::sizes(tables, body, rows))
    });
    [
        cells,
        cells,
        levels,
        levels,
        claims,
        RuleBuffers::size(tables.program(), creatures.0.map(|rows| rows as usize)),
    ]
    .into_iter()
    .chain(IndexBuffers::sizes(tables, indexed))
    .chain(rows)
    .collect()
}

/// Which of each pair of buffers holds the present state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides {
    pub cells: usize,
    pub levels: usize,
}

pub struct Buffers {
    pub jobs: Buffer,
    pub tables: TablesBuffer,
    cells: [Buffer; 2],
    /// One field after another.
    levels: [Buffer; 2],
    skyline: Buffer,
    claims: Buffer,
    pub tally: Buffer,
    pub sides: Sides,
    /// In the order of `BODIES`, and then any further pages.
    pub bodies: Vec<TableBuffers>,
    index: IndexBuffers,
    pub rules: RuleBuffers,
    /// Those of the rules, until buffers are replaced.
    pub rule_groups: RefCell<BTreeMap<(Work, Sides), Bound>>,
    /// For the readings that may come in every tick.
    scratch: RefCell<Option<Scratch>>,
    /// While kernels are timed.
    pub stopwatch: RefCell<Option<Stopwatch>>,
}

impl Buffers {
    pub fn upload(device: &Device, tables: &Tables, state: &State) -> Result<Self> {
        let [cells, levels, claims] = grid_sizes(tables);
        let count = |body: &BodyInfo| state.creatures.of(body).len();
        let mut buffers = Self {
            jobs: device.buffer(
                (MAX_JOBS * JOB_STRIDE) as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            )?,
            tables: TablesBuffer::upload(device, tables, state.plans.clone())?,
            cells: [device.storage(cells)?, device.storage(cells)?],
            levels: [device.storage(levels)?, device.storage(levels)?],
            skyline: device.storage(4 * tables.width() as u64)?,
            claims: device.storage(claims)?,
            tally: device.storage(size_of::<Tally>() as u64)?,
            sides: Sides::default(),
            bodies: BODIES
                .iter()
                .map(|body| TableBuffers::with_room(device, tables, body, count(body)))
                .collect::<Result<_>>()?,
            index: IndexBuffers::with_room(
                device,
                tables,
                tables.indexed_bodies().map(count).sum(),
            )?,
            rules: RuleBuffers::upload(
                device,
                tables.program(),
                std::array::from_fn(|body| count(BODIES[body])),
                &state.variables,
            )?,
            rule_groups: RefCell::default(),
            stopwatch: RefCell::default(),
            scratch: RefCell::default(),
        };
        device.write(buffers.cells(), 0, &state.words)?;
        for (index, field) in state.fields.iter().enumerate() {
            device.write(buffers.levels(), index * tables.sites(), field)?;
        }
        device.write(&buffers.skyline, 0, &state.skyline)?;
        buffers.add_creatures(device, tables, &state.creatures)?;
        device.write(&buffers.tally, 0, &state.delivered)?;
        Ok(buffers)
    }

    /// The state of a world that has these creatures.
    pub fn download(
        &self,
        device: &Device,
        tables: &Tables,
        creatures: Creatures,
    ) -> Result<State> {
        let field = |index| device.read(self.levels(), index * tables.sites(), tables.sites());
        Ok(State {
            words: device.read(self.cells(), 0, tables.sites() / 4)?,
            fields: (0..tables.field_count as usize).map(field).collect::<Result<_>>()?,
            variables: (0..tables.cell_variables.len())
                .map(|plane| self.rules.read_plane(device, tables.program(), plane, |_| 0))
                .collect::<Result<_>>()?,
            creatures,
            delivered: device.read(&self.tally, 0, tables.species_count as usize)?,
            skyline: device.read(&self.skyline, 0, tables.width())?,
            plans: self.tables.plans.clone(),
        })
    }

    /// A buffer of at least so many words, which may hold anything.
    pub fn scratch(&self, device: &Device, words: usize) -> Result<Buffer> {
        let (bytes, mut kept) = (4 * words as u64, self.scratch.borrow_mut());
        let scratch = kept
            .take()
            .filter(|scratch| scratch.size() >= bytes)
            .map_or_else(|| device.scratch(bytes), Ok)?;
        Ok(Buffer::clone(kept.insert(scratch)))
    }

    pub fn cells(&self) -> &Buffer {
        &self.cells[self.sides.cells]
    }

    pub fn levels(&self) -> &Buffer {
        &self.levels[self.sides.levels]
    }

    pub fn headcount(&self) -> Headcount {
        let count = |body: usize| self.pages(body).map(|page| self.bodies[page].count as u64).sum();
        Headcount(std::array::from_fn(count))
    }

    /// The positions of a body's tables.
    pub fn pages(&self, body: usize) -> impl Iterator<Item = usize> + use<> {
        let end = if body == PAGED.index() { self.bodies.len() } else { 0 };
        std::iter::once(body).chain(BODIES.len()..end)
    }

    /// Makes room for so many rows of each body. Tells whether buffers were replaced by larger ones, which
    /// makes bind groups stale.
    pub fn make_room(
        &mut self,
        device: &Device,
        tables: &Tables,
        needed: [usize; BODIES.len()],
    ) -> Result<bool> {
        if self.bodies.iter().zip(needed).all(|(own, needed)| own.holds(needed)) {
            return Ok(false);
        }
        self.rule_groups.get_mut().clear();
        self.bodies
            .iter_mut()
            .zip(needed)
            .try_for_each(|(own, needed)| own.reserve(device, tables, needed).map(drop))?;
        let rooms: [usize; _] = std::array::from_fn(|body| self.bodies[body].room);
        let room = tables.indexed_bodies().map(|body| rooms[body.index()]).sum();
        if room > self.index.room {
            self.index = IndexBuffers::with_room(device, tables, room)?;
        }
        device.note_bytes(
            sizes(device, tables, Headcount(rooms.map(|room| room as u64))).iter().sum(),
        );
        self.rules.fit(device, tables.program(), rooms).map(|()| true)
    }

    /// Tells the same.
    pub fn add_creatures(
        &mut self,
        device: &Device,
        tables: &Tables,
        more: &Creatures,
    ) -> Result<bool> {
        let needed = std::array::from_fn(|body| self.bodies[body].count + more.0[body].len());
        let mut have_grown = self.make_room(device, tables, needed)?;
        for more in &more.0 {
            let mut done = self.bodies[more.body().index()].append(device, more, 0)?;
            for page in BODIES.len().. {
                if done == more.len() {
                    break;
                }
                have_grown |= self.make_room_in_page(device, tables, page, more.len() - done)?;
                done = self.bodies[page].append(device, more, done)?;
            }
        }
        device.note_bytes(sizes(device, tables, self.headcount()).iter().sum());
        Ok(have_grown)
    }

    /// The same for so many more microbes in one of their further pages, which may be a new one.
    fn make_room_in_page(
        &mut self,
        device: &Device,
        tables: &Tables,
        page: usize,
        more: usize,
    ) -> Result<bool> {
        if page == MAX_JOBS {
            let (name, most) = (&device.info.name, self.headcount().of(PAGED));
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("{name} holds at most {most} microbes"),
            ));
        }
        if page == self.bodies.len() {
            self.bodies.push(TableBuffers::with_room(device, tables, PAGED, more)?);
        }
        let own = &mut self.bodies[page];
        own.reserve(device, tables, own.count + more)
    }

    /// For the kernels of one of `bodies`, and for those that need none.
    pub fn job(&self, tables: &Tables, page: usize) -> Job {
        let own @ &TableBuffers { body, .. } = &self.bodies[page];
        let (used, order) = (tables.of(body), tuning(body).order);
        let at = |name: &str| {
            body.column(name).map_or(0, |column| 32 * column.word as u32 + column.shift)
        };
        let before = tables.indexed_bodies().take_while(|other| other.kind != body.kind);
        let index_ranks_at = (self.index.room
            + before.map(|other| self.bodies[other.index()].count).sum::<usize>())
            as u32;
        let sort_bins = sort_bins(tables, body, own.count as u64) as u32;
        let is_listed = is_listed(tables, body) && sort_bins != 0;
        Job {
            grid: tables.grid,
            field_count: tables.field_count,
            species_count: tables.species_count,
            index_bins: tables.index_bins,
            keeps_depths: keeps_depths(tables).into(),
            count: own.count as u32,
            stride: own.widths[2] as u32,
            hot_pairs: body.hot_pairs as u32,
            block_shift: own.block_shift as u32,
            variables: (own.widths[2] - used.variables) as u32,
            id_at: at("id"),
            species_at: at("species"),
            drive_at: at("drive"),
            x_at: at("x"),
            y_at: at("y"),
            load_at: at("load"),
            heading_at: at("heading"),
            sort_bins,
            sorts_by_tile: (order == Order::Tiles).into(),
            is_listed: is_listed.into(),
            ranks_at: match order {
                Order::Index => index_ranks_at,
                _ if is_listed => own.count as u32,
                _ => 0,
            },
            index_ranks_at,
            indexed: used.indexed,
            first_bin: used.bins.start,
            end_bin: used.bins.end,
            ..Job::default()
        }
    }

    /// `None` for the scratch buffer, which a reading brings along.
    pub fn in_slot(&self, slot: Slot, task: Task) -> Option<&Buffer> {
        let (own, index) = (&self.bodies[task.1], &self.index);
        let follows_index = tuning(task.body()).order == Order::Index;
        Some(match slot {
            Slot::Job => &self.jobs,
            Slot::Tables => &self.tables.buffer,
            Slot::CellsIn | Slot::CellsEdit => self.cells(),
            Slot::CellsOut => &self.cells[1 - self.sides.cells],
            Slot::LevelsIn | Slot::LevelsEdit => self.levels(),
            Slot::LevelsOut | Slot::LevelsEarlier => &self.levels[1 - self.sides.levels],
            Slot::SkylineIn | Slot::SkylineEdit => &self.skyline,
            Slot::Claims => &self.claims,
            Slot::Tally => &self.tally,
            Slot::Scratch | Slot::Easel | Slot::SharedEasel | Slot::Chains | Slot::Chained => {
                return None;
            }
            Slot::Planes => &self.rules.planes,
            Slot::FirstPairs => &own.parts[0],
            Slot::SecondPairs => &own.parts[1],
            Slot::Rows => &own.parts[2],
            Slot::Order if follows_index || task.0.fills_the_index() => &index.order,
            Slot::Order => &own.order,
            Slot::SortBins => &own.sort_bins,
            // The index is stale after a sort anyway.
            Slot::Spare if follows_index => &index.neighbour_depths,
            Slot::Spare => &own.spare,
            Slot::BinCounts => &index.counts,
            Slot::BinBlocks => &index.blocks,
            Slot::BinStarts | Slot::BinStartsOut => &index.starts,
            Slot::Neighbours | Slot::NeighboursOut => &index.neighbours,
            Slot::NeighbourDepths | Slot::NeighbourDepthsOut => &index.neighbour_depths,
        })
    }
}
