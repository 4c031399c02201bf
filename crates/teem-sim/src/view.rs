//! The rules' view of a state in host memory.

use teem_rules::world::access::{FieldRates, Grid, Material, World};

use crate::state::State;
use crate::tables::Tables;

pub struct View<'a> {
    pub tables: &'a Tables,
    key: u32,
    cells: &'a [u8],
    fields: &'a [Vec<u32>],
    skyline: &'a [i32],
    /// The fields before this tick's fields pass.
    pub earlier: &'a [&'a [u32]],
}

impl<'a> View<'a> {
    pub fn new(tables: &'a Tables, state: &'a State, key: u32) -> Self {
        Self {
            tables,
            key,
            cells: state.cells(),
            fields: &state.fields,
            skyline: &state.skyline,
            earlier: &[],
        }
    }

    /// Microbes do not read the present fields, which leaves those free to be written.
    pub fn for_microbes(
        tables: &'a Tables,
        words: &'a [u32],
        earlier: &'a [&'a [u32]],
        key: u32,
    ) -> Self {
        Self { cells: bytemuck::cast_slice(words), earlier, ..Self::of_tables(tables, key) }
    }

    /// For rules that read nothing but the tables.
    pub fn of_tables(tables: &'a Tables, key: u32) -> Self {
        Self { tables, key, cells: &[], fields: &[], skyline: &[], earlier: &[] }
    }

    #[inline(always)]
    fn site(&self, x: i32, y: i32) -> usize {
        debug_assert!(teem_rules::world::access::is_inside(self.tables.grid, x, y));
        y as usize * self.tables.stride() + x as usize
    }
}

impl World for &View<'_> {
    #[inline(always)]
    fn grid(w: Self) -> Grid {
        w.tables.grid
    }

    #[inline(always)]
    fn tick_key(w: Self) -> u32 {
        w.key
    }

    #[inline(always)]
    fn cell(w: Self, x: i32, y: i32) -> u32 {
        w.cells[w.site(x, y)].into()
    }

    #[inline(always)]
    fn cell_in(w: Self, site: u32) -> u32 {
        w.cells[site as usize].into()
    }

    #[inline(always)]
    fn earlier_level(w: Self, field: u32, site: u32) -> u32 {
        w.earlier[field as usize][site as usize]
    }

    #[inline(always)]
    fn level(w: Self, field: u32, x: i32, y: i32) -> u32 {
        w.fields[field as usize][w.site(x, y)]
    }

    #[inline(always)]
    fn skyline(w: Self, x: i32) -> i32 {
        w.skyline[x as usize]
    }

    #[inline(always)]
    fn material(w: Self, index: u32) -> Material {
        w.tables.materials[index as usize]
    }

    #[inline(always)]
    fn rates(w: Self, field: u32) -> FieldRates {
        w.tables.rates[field as usize]
    }

    #[inline(always)]
    fn emission(w: Self, field: u32, index: u32) -> u32 {
        w.tables.emissions[field as usize][index as usize]
    }

    #[inline(always)]
    fn setting(w: Self, word: u32) -> u32 {
        w.tables.settings[word as usize]
    }
}
