//! Everything that changes as a world runs, and how rules see it.

mod centres;
mod creatures;
mod soil;
mod view;
mod window;

use std::collections::BTreeMap;

use teem_rules::cell::cells::material_of;
use teem_rules::field::fields::WALL;
use teem_rules::world::access::{Neighbour, PLANS};
use teem_scene::save_file::Memories;
pub use teem_scene::tables::Region;
use teem_scene::tables::{Headcount, Tables};

pub use centres::centres;
pub use creatures::{Changes, Creatures, Table, Variables};
pub use soil::soil_at;
pub use view::View;
pub use window::{Samples, Window};

/// Words that several threads may write.
pub fn shared(words: &mut [u32]) -> &[std::sync::atomic::AtomicU32] {
    let words: &mut [_] = zerocopy::transmute_mut!(words);
    words
}

/// The neighbour index in host memory.
#[derive(Default, PartialEq)]
pub struct Index {
    /// For each bin, and for the end, how many neighbours come before it.
    pub starts: Vec<u32>,
    pub neighbours: Vec<Neighbour>,
    /// By species, if a drive asks for them.
    pub centres: Vec<Neighbour>,
    pub has_crowds: bool,
}

/// What a backend holds. Grids are in rows of `Tables::stride`, and their padding stays zero.
#[derive(Clone, Debug)]
pub struct State {
    /// Four cells to a word, the first in the low byte.
    pub words: Vec<u32>,
    pub fields: Vec<Vec<u32>>,
    /// The words of each cell variable. These alone have no padding.
    pub variables: Vec<Vec<u32>>,
    pub creatures: Creatures,
    /// Food delivered, by species.
    pub delivered: Vec<u32>,
    /// Worked out from the cells in every tick, so neither hashed nor saved.
    pub skyline: Vec<i32>,
    /// Drawn by planners from what they remember, so neither hashed nor saved.
    pub plans: Plans,
}

/// Lists of words that the host writes and rules read.
#[derive(Clone, Debug, Default)]
pub struct Plans(pub [Vec<u32>; PLANS as usize]);

impl Plans {
    /// Writes over a plan from word `first` on. It grows to fit, with zeros in any gap.
    pub fn write(&mut self, plan: usize, first: usize, words: &[u32]) {
        let (plan, end) = (&mut self.0[plan], first + words.len());
        plan.resize(end.max(plan.len()), 0);
        plan[first..end].copy_from_slice(words);
    }
}

/// What the host keeps beside a backend's state.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub tick: u64,
    /// How many creatures have ever lived, which is the next one's id.
    pub born: u32,
    /// How many births of the rules a budget has refused.
    pub refused: u64,
    /// The counts that rules keep, by name. None is 0.
    pub tallies: BTreeMap<String, i64>,
    /// The row at which each column's ground began. Air below it is the nest.
    pub horizon: Vec<i32>,
    /// Empty in a running world, whose planners hold their own: see `World::full_ledger`.
    pub memories: Memories,
}

impl Ledger {
    pub fn tally(&self, name: &str) -> i64 {
        self.tallies.get(name).copied().unwrap_or(0)
    }

    pub fn add_to_tally(&mut self, name: &str, more: i64) {
        match self.tally(name).wrapping_add(more) {
            0 => self.tallies.remove(name),
            sum => self.tallies.insert(name.into(), sum),
        };
    }
}

impl State {
    /// It has no cell variables yet.
    pub fn empty(tables: &Tables) -> Self {
        Self {
            words: vec![0; tables.sites() / 4],
            fields: (0..tables.field_count).map(|_| vec![0; tables.sites()]).collect(),
            variables: Vec::new(),
            creatures: Creatures::new(tables),
            delivered: vec![0; tables.species_count as usize],
            skyline: vec![0; tables.width()],
            plans: Plans::default(),
        }
    }

    /// The bytes that one copy of a state takes.
    pub fn bytes(tables: &Tables, creatures: Headcount) -> u64 {
        let words = tables
            .cell_variables
            .iter()
            .map(|own| (own.value.kind.words() * tables.values_of_variable(&own.name)) as u64);
        tables.sites() as u64 * (1 + 4 * u64::from(tables.field_count))
            + 4 * words.sum::<u64>()
            + creatures.bytes(tables)
    }

    pub fn cells(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn cells_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }
}

/// Whether any of a state's `words` is not air.
pub fn has_matter(words: &[u32]) -> bool {
    words.chunks(256).any(|chunk| chunk.iter().fold(0, |any, word| any | word) != 0)
}

/// Marks the matter that is a wall to a field. The fields pass does so too, but only as it writes, so
/// a new wall would swallow what spreads to it in its first tick.
pub fn mark_walls(tables: &Tables, field: usize, cells: &[u8], levels: &mut [u32]) {
    for (level, &cell) in levels.iter_mut().zip(cells).filter(|&(_, &cell)| cell != 0) {
        if tables.emissions[field][material_of(cell.into()) as usize] == WALL {
            *level = WALL;
        }
    }
}

/// A region of a grid, row by row.
pub fn read_region<T: Copy>(tables: &Tables, grid: &[T], region: Region) -> Vec<T> {
    let row = |y: usize| &grid[y * tables.stride()..][region.columns()];
    region.rows().map(row).collect::<Vec<_>>().concat()
}

pub fn write_region<T: Copy>(tables: &Tables, grid: &mut [T], region: Region, values: &[T]) {
    for (y, row) in region.rows().zip(values.chunks(region.width)) {
        grid[y * tables.stride()..][region.columns()].copy_from_slice(row);
    }
}

/// A grid's rows without their padding.
pub fn rows<'a, T>(tables: &Tables, grid: &'a [T]) -> impl Iterator<Item = &'a [T]> + use<'a, T> {
    let width = tables.width();
    grid.chunks(tables.stride()).map(move |row| &row[..width])
}

const _: () = assert!(cfg!(target_endian = "little"), "cells and saves are little-endian");
