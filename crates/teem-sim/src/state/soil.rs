//! Patchy ground that follows from the seed. Walkers are drawn on it where nobody grazes, and it is the soil
//! under the grass in a save of format 1.

use teem_fixed::{ONE, draw_at, scale, weigh};
use teem_rules::world::access::Grid;

/// It is random at points this many plots apart, and even between. Each layer has its 16.16 say.
const LAYERS: [(u32, u32); 2] = [(11, 3 * ONE / 4), (3, ONE / 4)];
const POOREST: u32 = ONE / 5;
const DRAW_SOIL: u32 = (1 << 22) + 2;

/// Of a plot, as a 16.16 share of the richest.
pub fn soil_at(grid: Grid, column: u32, row: u32) -> u32 {
    let layer = |&(apart, say): &(u32, u32)| {
        let corner = |right: u32, down: u32| {
            let [x, y] = [column / apart + right, row / apart + down].map(|at| at as i32);
            draw_at(grid.seed_key ^ apart, DRAW_SOIL, x, y) >> 16
        };
        let between = |[a, b]: [u32; 2], at: u32| {
            let share = at % apart * ONE / apart;
            weigh(a, ONE - share, b, share)
        };
        scale(
            between([0, 1].map(|down| between([corner(0, down), corner(1, down)], column)), row),
            say,
        )
    };
    (POOREST + LAYERS.iter().map(layer).sum::<u32>()).min(ONE)
}
