//! The rules' view of a state in host memory.

use teem_rules::gene::genes::*;
use teem_rules::ring::rings::ring_by_cells;
use teem_rules::stack::stacks::BODY_GENES;
use teem_rules::world::access::{
    FieldRates, Grid, Material, Neighbour, Ring, World, is_clear_of_edges,
};

use super::{Index, State, Variables};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use teem_scene::tables::{Tables, Tick};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub tables: &'a Tables,
    /// The species table, which may have one creature's genes written over it.
    pub settings: &'a [u32],
    pub tick: Tick,
    pub cells: &'a [u8],
    pub fields: &'a [Vec<u32>],
    pub skyline: &'a [i32],
    /// The fields before this tick's fields pass.
    pub earlier: &'a [&'a [u32]],
    pub index: &'a Index,
    pub plans: &'a [Vec<u32>],
    /// Those of the creature whose turn it is.
    pub variables: &'a [AtomicU32],
}

impl<'a> View<'a> {
    /// Creatures see one another only in the index and in plans, so it has none of them.
    pub fn new(tables: &'a Tables, state: &'a State, tick: Tick) -> Self {
        Self {
            tick,
            cells: state.cells(),
            fields: &state.fields,
            skyline: &state.skyline,
            plans: &state.plans.0,
            ..Self::of_tables(tables)
        }
    }

    /// For rules that read nothing but the tables.
    pub fn of_tables(tables: &'a Tables) -> Self {
        static NOBODY: Index =
            Index { starts: vec![], neighbours: vec![], centres: vec![], has_crowds: false };
        Self {
            tables,
            settings: &tables.settings,
            tick: Tick::default(),
            cells: &[],
            fields: &[],
            skyline: &[],
            earlier: &[],
            index: &NOBODY,
            plans: &[],
            variables: &[],
        }
    }

    /// Lets `rule` see the variables of one row.
    #[inline(always)]
    pub fn in_row<T>(
        &self,
        variables: &Variables,
        row: usize,
        rule: impl FnOnce(&View<'_>) -> T,
    ) -> T {
        let own;
        rule(if variables.is_empty() {
            self
        } else {
            own = View { variables: variables.row(row), ..*self };
            &own
        })
    }

    /// Lets `rule` see the settings that the genes among its variables give. `settings` is a copy of the
    /// species table, which it leaves as it was.
    pub fn with_genes<T>(
        &self,
        species: u32,
        settings: &mut [u32],
        rule: impl FnOnce(&View<'_>) -> T,
    ) -> T {
        let (table, list) = (
            &self.tables.settings,
            self.tables.species_word(species as usize, BODY_GENES) as usize,
        );
        let count = if list == 0 { 0 } else { table[list] };
        let genes = || table[list + 1..].chunks(GENE_WORDS as usize).take(count as usize);
        for gene in genes() {
            let [setting, slot, steps, least, most] =
                [GENE_SETTING, GENE_VARIABLE, GENE_STEPS, GENE_LEAST, GENE_MOST]
                    .map(|word| gene[word as usize]);
            settings[setting as usize] = expressed(self, slot, steps, least, most);
        }
        let result = rule(&View { settings, ..*self });
        genes()
            .map(|gene| gene[GENE_SETTING as usize] as usize)
            .for_each(|setting| settings[setting] = table[setting]);
        result
    }

    #[cold]
    fn ring_at_edge(&self, x: i32, y: i32) -> Ring {
        ring_by_cells(self, x, y)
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
        w.tick.key
    }

    #[inline(always)]
    fn tick(w: Self) -> u32 {
        w.tick.number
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
    fn cells_from(w: Self, site: u32) -> u32 {
        let site = site as usize;
        u32::from_le(bytemuck::pod_read_unaligned(&w.cells[site..site + 4]))
    }

    #[inline(always)]
    fn ring(w: Self, x: i32, y: i32) -> Ring {
        if !is_clear_of_edges(w.tables.grid, x, y, 2) {
            return w.ring_at_edge(x, y);
        }
        let row = |y| World::cells_from(w, w.site(x - 1, y) as u32);
        let (above, level, under) = (row(y - 1), row(y), row(y + 1));
        Ring {
            first_four: level >> 16 & 255 | (under << 8).swap_bytes() << 8,
            last_four: level & 255 | above << 8,
        }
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
        w.settings[word as usize]
    }

    #[inline(always)]
    fn variable(w: Self, slot: u32) -> u32 {
        w.variables[slot as usize].load(Relaxed)
    }

    #[inline(always)]
    fn store(w: Self, slot: u32, value: u32) {
        w.variables[slot as usize].store(value, Relaxed);
    }

    #[inline(always)]
    fn bin_start(w: Self, bin: u32) -> u32 {
        w.index.starts[bin as usize]
    }

    #[inline(always)]
    fn neighbour(w: Self, index: u32) -> Neighbour {
        w.index.neighbours[index as usize]
    }

    #[inline(always)]
    fn centre(w: Self, species: u32) -> Neighbour {
        w.index.centres[species as usize]
    }

    #[inline(always)]
    fn plan(w: Self, plan: u32, word: u32) -> u32 {
        w.plans[plan as usize].get(word as usize).copied().unwrap_or(0)
    }
}
