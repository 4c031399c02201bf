//! Grass, in square plots. Each grows back to what its soil bears.

use teem_fixed::builtins::Vec3i;
use teem_fixed::{ONE, draw_at, weigh};
use teem_rules::world::access::Grid;

use super::Draw;

/// Plots are 8 cells wide, or as much wider as keeps them this few.
const MOST_PLOTS: usize = 1 << 14;
const LEAST_SHIFT: u32 = 3;
/// The soil is random at points this many plots apart, and even between. Each has its 16.16 say.
const SOILS: [(u32, u32); 2] = [(11, 3 * ONE / 4), (3, ONE / 4)];
const POOREST: u32 = ONE / 5;

/// The grass of a world with herds.
#[derive(Clone, Debug)]
pub struct Pasture {
    /// A plot is 2 to this power cells wide.
    pub shift: u32,
    pub columns: usize,
    /// Row by row, as 16.16 shares of the lushest.
    pub grass: Vec<u32>,
    soil: Vec<u32>,
}

impl Pasture {
    /// With all the grass that it bears.
    pub(super) fn new(grid: Grid) -> Self {
        let plots =
            |shift: u32| [grid.width, grid.height].map(|s| (s as usize).div_ceil(1 << shift));
        let fits = |&shift: &u32| plots(shift).iter().product::<usize>() <= MOST_PLOTS;
        let shift = (LEAST_SHIFT..15).find(fits).unwrap_or(15);
        let [columns, rows] = plots(shift);
        let soil = |plot: usize| soil_at(grid, (plot % columns) as u32, (plot / columns) as u32);
        let soil: Vec<_> = (0..columns * rows).map(soil).collect();
        Self { shift, columns, grass: soil.clone(), soil }
    }

    fn plot(&self, place: Vec3i) -> usize {
        let [x, y] = [place.x, place.y].map(|at| at as usize >> (16 + self.shift));
        y * self.columns + x
    }

    pub(super) fn under(&self, place: Vec3i) -> u32 {
        self.grass[self.plot(place)]
    }

    /// Takes up to `cells` (16.16) of full grass, and tells what 16.16 share of that there was.
    pub(super) fn crop(&mut self, place: Vec3i, cells: u64) -> u32 {
        let (plot, wanted) = (self.plot(place), (cells >> (2 * self.shift)).max(1));
        let taken = wanted.min(self.grass[plot].into());
        self.grass[plot] -= taken as u32;
        (taken * u64::from(ONE) / wanted) as u32
    }

    /// Adds what grows from tick `from` to tick `to`, if bare ground needs `regrowth` ticks.
    pub(super) fn grow(&mut self, [from, to]: [u64; 2], regrowth: u32) {
        let grown = |tick: u64| u128::from(tick) * u128::from(ONE) / u128::from(regrowth);
        let more = (grown(to) - grown(from)).min(ONE.into()) as u32;
        self.grass.iter_mut().zip(&self.soil).for_each(|(own, &most)| *own = most.min(*own + more));
    }

    /// The grass that there is, as a share of what the soil bears.
    pub(super) fn cover(&self) -> f64 {
        let [grass, soil] = [&self.grass, &self.soil].map(|all| all.iter().sum::<u32>());
        f64::from(grass) / f64::from(soil)
    }
}

fn soil_at(grid: Grid, column: u32, row: u32) -> u32 {
    let layer = |&(apart, say): &(u32, u32)| {
        let corner = |right: u32, down: u32| {
            let [x, y] = [column / apart + right, row / apart + down].map(|at| at as i32);
            draw_at(grid.seed_key ^ apart, Draw::Soil as u32, x, y) >> 16
        };
        let between = |[a, b]: [u32; 2], at: u32| {
            let share = at % apart * ONE / apart;
            weigh(a, ONE - share, b, share)
        };
        let level =
            between([0, 1].map(|down| between([corner(0, down), corner(1, down)], column)), row);
        teem_fixed::scale(level, say)
    };
    (POOREST + SOILS.iter().map(layer).sum::<u32>()).min(ONE)
}
