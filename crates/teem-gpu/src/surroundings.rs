//! Reading back only what one creature can sense, so that watching it costs little in any world.

use std::ops::Range;

use teem_rules::world::access::NOWHERE;
use teem_sim::Result;
use teem_sim::state::{Creatures, Region, State, Window, write_region};

use crate::schedule::Runner;

/// Up to this many bytes of creatures are read whole, which is quicker than searching among them.
const FEW_CREATURES: u64 = 4 << 20;
/// How far a creature is looked for from where it was last seen, in cells.
const STRAYING: usize = 64;

/// A creature's id and cell.
pub type Sighting = Option<(u32, [usize; 2])>;

impl Runner<'_> {
    /// A state that is empty beyond `reach` cells from the creature, and where that is now.
    pub fn surroundings(&self, id: u32, reach: usize, last: Sighting) -> Result<(State, Sighting)> {
        // Zeroed memory that is never touched costs nothing.
        let mut state =
            State { plans: self.buffers.tables.plans.clone(), ..State::empty(self.tables) };
        let are_many = self.buffers.headcount().bytes(self.tables) > FEW_CREATURES;
        if let Some((_, cell)) = last.filter(|&(own, _)| own == id && are_many) {
            state.creatures = self.fill(&mut state, cell, reach + STRAYING, u32::MAX)?;
            let is_near = |now: &[usize; 2]| (0..2).all(|i| now[i].abs_diff(cell[i]) <= STRAYING);
            if let Some(now) = state.creatures.cell_of(id).filter(is_near) {
                return self.fill_home(&mut state, id).map(|()| (state, Some((id, now))));
            }
        }
        state.creatures = self.creatures(u32::MAX)?;
        let Some(cell) = state.creatures.cell_of(id) else { return Ok((state, None)) };
        self.fill(&mut state, cell, reach, 0)?;
        self.fill_home(&mut state, id).map(|()| (state, Some((id, cell))))
    }

    /// Reads the cells and levels around a cell into `state`, and gives those species there.
    fn fill(
        &self,
        state: &mut State,
        cell: [usize; 2],
        reach: usize,
        species: u32,
    ) -> Result<Creatures> {
        let (tables, mut creatures) = (self.tables, Creatures::default());
        // Under gravity an ant knows whether the sky is open above it, however far that is.
        let height = if tables.grid.gravity != 0 { tables.height() } else { reach };
        for rows in stretches(cell[1], height, tables.height()) {
            for columns in stretches(cell[0], reach, tables.width()) {
                let (left, top) = (columns.start, rows.start);
                let region = Region { left, top, width: columns.len(), height: rows.len() };
                creatures.append(&self.copy(state, Window { region, step: 1, species })?);
            }
        }
        Ok(creatures)
    }

    /// A creature that remembers its home checks that it still stands, from any distance.
    fn fill_home(&self, state: &mut State, id: u32) -> Result<()> {
        let home = state.creatures.find(id).and_then(|(table, row)| {
            Some(table.body().column("home")?.get(table.packed().nth(row)?))
        });
        let Some(home) = home.filter(|&home| home != NOWHERE) else {
            return Ok(());
        };
        let region =
            Region { left: home as usize & 0xffff, top: home as usize >> 16, width: 1, height: 1 };
        self.copy(state, Window { region, step: 1, species: 0 }).map(drop)
    }

    fn copy(&self, state: &mut State, window: Window) -> Result<Creatures> {
        let samples = self.sample(window)?;
        write_region(self.tables, state.cells_mut(), window.region, &samples.cells);
        for (field, levels) in state.fields.iter_mut().zip(&samples.levels) {
            write_region(self.tables, field, window.region, levels);
        }
        Ok(samples.creatures)
    }
}

/// The one or two parts of a side that lie within `reach` of `at`, if its ends were joined.
fn stretches(at: usize, reach: usize, side: usize) -> impl Iterator<Item = Range<usize>> {
    let (start, length) =
        if 2 * reach < side { ((at + side - reach) % side, 2 * reach + 1) } else { (0, side) };
    let parts = [start..side.min(start + length), 0..(start + length).saturating_sub(side)];
    parts.into_iter().filter(|part| !part.is_empty())
}
