//! A part of a world to read back.

use super::{Creatures, Region};

/// Every `step`th cell of a region, both across and down, from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub region: Region,
    pub step: usize,
    /// A bit for each species whose creatures to list.
    pub species: u32,
}

impl Window {
    pub fn columns(&self) -> usize {
        self.region.width.div_ceil(self.step)
    }

    pub fn rows(&self) -> usize {
        self.region.height.div_ceil(self.step)
    }

    pub(crate) fn pick<T: Copy>(&self, grid: &[T], stride: usize) -> Vec<T> {
        let mut samples = Vec::with_capacity(self.columns() * self.rows());
        for y in self.region.rows().step_by(self.step) {
            samples.extend(grid[y * stride..][self.region.columns()].iter().step_by(self.step));
        }
        samples
    }
}

/// A window's contents as a backend holds them.
#[derive(Debug)]
pub struct Samples {
    pub cells: Vec<u8>,
    pub levels: Vec<Vec<u32>>,
    /// Those anywhere in the window's region.
    pub creatures: Creatures,
}
