//! The part of a world that one picture shows, sampled no finer than its pixels.

use teem_rules::cell::cells::{is_loose, material_of};
use teem_rules::crawler::record::crawler_record::{PackedCrawler, unpack_crawler};
use teem_rules::field::fields::WALL;

use crate::state::Region;

/// Every `step`th cell of a region, both across and down, from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub region: Region,
    pub step: usize,
}

impl Window {
    pub fn columns(&self) -> usize {
        self.region.width.div_ceil(self.step)
    }

    pub fn rows(&self) -> usize {
        self.region.height.div_ceil(self.step)
    }

    pub(crate) fn contains(&self, x: u32, y: u32) -> bool {
        self.region.columns().contains(&(x as usize)) && self.region.rows().contains(&(y as usize))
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
    /// Those anywhere in the window's region, in any order.
    pub crawlers: Vec<PackedCrawler>,
}

/// A window's contents, ready to draw. Samples are indexed `row * window.columns() + column`.
#[derive(Debug)]
pub struct Patch {
    pub window: Window,
    /// For each column of samples, the world row at which the ground began. Air from there down
    /// is a tunnel.
    pub horizon: Vec<i32>,
    samples: Samples,
}

/// What it takes to draw a creature.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: u32,
    /// An index into `Scene::species`.
    pub species: usize,
    /// In cells.
    pub position: [f32; 2],
    /// Radians, clockwise on screen from the right.
    pub heading: f32,
    pub moving: bool,
    pub age: u32,
    /// An index into `Scene::materials`; 0 is nothing.
    pub load: usize,
}

impl Patch {
    pub(crate) fn new(window: Window, horizon: &[i32], mut samples: Samples) -> Self {
        samples.crawlers.sort_unstable_by_key(|ant| ant.id);
        let horizon =
            horizon[window.region.columns()].iter().step_by(window.step).copied().collect();
        Self { window, horizon, samples }
    }

    /// An index into `Scene::materials`; 0 is air.
    #[inline]
    pub fn material(&self, sample: usize) -> usize {
        material_of(self.samples.cells[sample].into()) as usize
    }

    #[inline]
    pub fn is_loose(&self, sample: usize) -> bool {
        is_loose(self.samples.cells[sample].into())
    }

    /// From 0 to 4,000.
    #[inline]
    pub fn level(&self, field: usize, sample: usize) -> f32 {
        level_in_units(self.samples.levels[field][sample])
    }

    /// In order of id.
    pub fn figures(&self) -> impl ExactSizeIterator<Item = Figure> {
        self.samples.crawlers.iter().map(|&bits| {
            let ant = unpack_crawler(bits);
            Figure {
                id: ant.id,
                species: ant.species as usize,
                position: [ant.x as f32 / 65_536.0, ant.y as f32 / 65_536.0],
                heading: ant.heading as f32 / 65_536.0 * std::f32::consts::TAU,
                moving: (ant.vx, ant.vy) != (0, 0),
                age: ant.age,
                load: ant.load as usize,
            }
        })
    }
}

#[inline]
pub(crate) fn level_in_units(stored: u32) -> f32 {
    (stored & !WALL) as f32 / 65_536.0
}
