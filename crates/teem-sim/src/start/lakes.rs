//! Lakes: each a chain of pools that bends as it goes, so that some have bays.

use teem_fixed::{UNIT, cosine, draw, rotated, signed_within, sine};
use teem_rules::cell::cells::AIR;

use crate::state::{Region, State};
use teem_scene::tables::Tables;

const DRAW_LAKE: u32 = (1 << 21) + 64;
/// Pools in a lake, and cells from one to the next.
const POOLS: i64 = 30;
const STRIDE: i64 = 3;
/// The most that a lake bends from one pool to the next, in 65,536ths of a turn.
const BEND: u32 = 1500;

/// Fills air with `count` lakes of a material, where the world is at least twice their size.
pub fn dig(tables: &Tables, state: &mut State, count: u32, material: u32) {
    let (size, unit) = ([tables.width() as i64, tables.height() as i64], i64::from(UNIT));
    let fresh = tables.materials[material as usize].fresh as u8;
    if tables.width().min(tables.height()) < teem_scene::LEAST_LAKE_SIDE {
        return;
    }
    for lake in 0..count {
        let bits = |purpose: u32| draw(tables.grid.seed_key, DRAW_LAKE + purpose, lake);
        let within = |purpose, length: i64| (i64::from(bits(purpose)) * length) >> 32;
        // Each starts in a strip of its own, well inside the world.
        let along = (i64::from(lake) * 100 + within(0, 100)) * size[0] / (100 * i64::from(count));
        let mut at = [size[0] / 8 + along * 3 / 4, size[1] / 5 + within(1, size[1] * 3 / 5)]
            .map(|at| at * unit);
        let (mut heading, bend) = (bits(2) >> 16, signed_within(bits(3), BEND));
        for pool in 0..POOLS {
            let swell = i64::from(sine((pool * 32_768 / (POOLS - 1)) as u32)) * (4 + within(4, 6));
            let ripple = 2 * i64::from(sine(pool as u32 * 7000 + (bits(5) >> 16)));
            let radius = 6 * unit + swell + ripple;
            let [start, end] = [-radius, radius + unit].map(|side| at.map(|at| (at + side) / unit));
            if let Some(region) = Region::clipped(tables, start, end) {
                for (x, y) in region.rows().flat_map(|y| region.columns().map(move |x| (x, y))) {
                    let square =
                        (x as i64 * unit - at[0]).pow(2) + (y as i64 * unit - at[1]).pow(2);
                    let cell = &mut state.cells_mut()[y * tables.stride() + x];
                    if square < radius * radius && u32::from(*cell) == AIR {
                        *cell = fresh;
                    }
                }
            }
            at = [
                at[0] + STRIDE * i64::from(cosine(heading)),
                at[1] + STRIDE * i64::from(sine(heading)),
            ];
            heading = rotated(heading, bend);
        }
    }
}
