//! The tuned twins of a steerer's sums over its neighbours: a vector of mates at a time, each lane
//! with sums of its own.

use std::ops::Range;

use teem_fixed::builtins::{Vec3i, vec3i};
use teem_rules::steerer::index::steerer_index::*;
use teem_rules::steerer::record::steerer_record::{high_half, low_half};
use teem_rules::steerer::senses::steerer_senses::near_steps;
use teem_rules::steerer::space::steerer_space::way_between;
use teem_rules::world::access::Grid;
use teem_steer::kernel::flocking::*;

use super::columns::Sheet;
use crate::neighbours::{LANES, Mates};
use crate::view::View;

/// A sum over neighbours, as a row of numbers.
pub trait Tally: Copy {
    /// How many of the first numbers can be other than zero in a plane.
    const FLAT_WORDS: usize;

    fn from_row(row: [i32; 7]) -> Self;
    fn to_row(self) -> [i32; 7];
    /// With `count` more, which may be none.
    fn with(self, sight: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self;
}

impl Tally for Company {
    const FLAT_WORDS: usize = 5;

    #[inline(always)]
    fn from_row([count, x, y, right, down, z, deep]: [i32; 7]) -> Self {
        Self { count, offsets: vec3i(x, y, z), headings: vec3i(right, down, deep) }
    }

    #[inline(always)]
    fn to_row(self) -> [i32; 7] {
        let Self { count, offsets, headings } = self;
        [count, offsets.x, offsets.y, headings.x, headings.y, offsets.z, headings.z]
    }

    #[inline(always)]
    fn with(self, _: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self {
        joined_by(self, steps, heading, count)
    }
}

impl Tally for Pressure {
    const FLAT_WORDS: usize = 4;

    #[inline(always)]
    fn from_row([count, x, y, on_top, z, ..]: [i32; 7]) -> Self {
        Self { count, on_top, push: vec3i(x, y, z) }
    }

    #[inline(always)]
    fn to_row(self) -> [i32; 7] {
        [self.count, self.push.x, self.push.y, self.on_top, self.push.z, 0, 0]
    }

    #[inline(always)]
    fn with(self, sight: Sight, steps: Vec3i, _: Vec3i, count: i32) -> Self {
        pressed_by(self, sight, steps, count)
    }
}

/// One steerer, looking round.
#[derive(Clone, Copy)]
pub struct Lookout {
    pub place: Vec3i,
    pub heading: Vec3i,
    pub sight: Sight,
    pub sweep: Sweep,
}

/// The columns of the index that sums need, cut to one length so that one check covers them all.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    x: &'a [i32],
    y: &'a [i32],
    z: &'a [i32],
    heading_xy: &'a [u32],
    heading_z_count: &'a [u32],
}

impl<'a> Columns<'a> {
    #[inline(always)]
    pub fn of(mates: &'a Mates) -> Self {
        let Mates { x, y, z, heading_xy, heading_z_count, .. } = mates;
        Self { x, y, z, heading_xy, heading_z_count }.part(0..x.len())
    }

    #[inline(always)]
    fn part(self, range: Range<usize>) -> Self {
        Self {
            x: &self.x[range.clone()],
            y: &self.y[range.clone()],
            z: &self.z[range.clone()],
            heading_xy: &self.heading_xy[range.clone()],
            heading_z_count: &self.heading_z_count[range],
        }
    }
}

/// What the lookout sees, itself included. `PLAIN` is for a look that `is_plain_look`.
#[inline(always)]
pub fn survey<T: Tally, const PLAIN: bool>(
    view: &View<'_>,
    mates: Columns<'_>,
    lattice: Lattice,
    lookout: &Lookout,
) -> [i32; 7] {
    let (grid, starts) = (view.tables.grid, &view.index.starts[..]);
    let mut sums = Sheet::<7, LANES>::zeroed();
    let Sweep { columns, rows, layers, .. } = lookout.sweep;
    let (across, end) = (lattice.across.bins, columns.first + columns.count);
    // Where a row wraps, its second part starts again from the first column.
    for (first, end) in [(columns.first, end.min(across)), (0, end.saturating_sub(across))] {
        if end == 0 {
            break;
        }
        for layer in 0..if PLAIN { 1 } else { layers.count } {
            let layer = if PLAIN { 0 } else { bin_in(lattice.deep, layers, layer) };
            for row in 0..rows.count {
                let base = bin_at(lattice, 0, bin_in(lattice.down, rows, row), layer);
                let (mut slot, end) =
                    (starts[(base + first) as usize], starts[(base + end) as usize]);
                // Even for an empty span: a wasted vector costs less than a branch taken wrongly.
                loop {
                    let vector = mates.part(slot as usize..slot as usize + LANES);
                    add_vector::<T, PLAIN>(&mut sums, grid, vector, (end - slot) as i32, lookout);
                    slot += LANES as u32;
                    if slot >= end {
                        break;
                    }
                }
            }
        }
    }
    sums.totals(if PLAIN { T::FLAT_WORDS } else { 7 })
}

/// Adds the first `wanted` of a vector of mates.
#[inline(always)]
fn add_vector<T: Tally, const PLAIN: bool>(
    sums: &mut Sheet<7, LANES>,
    grid: Grid,
    mates: Columns<'_>,
    wanted: i32,
    lookout: &Lookout,
) {
    const ORDER: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let Lookout { place, sight, .. } = *lookout;
    for (lane, order) in ORDER.into_iter().enumerate() {
        let (xy, z_count) = (mates.heading_xy[lane], mates.heading_z_count[lane]);
        let heading =
            vec3i(high_half(xy), low_half(xy), if PLAIN { 0 } else { high_half(z_count) });
        let way = way_between(grid, place, vec3i(mates.x[lane], mates.y[lane], mates.z[lane]));
        // A lane that is not wanted may be anywhere, which `near_steps` could overflow on.
        let keep = -i32::from(order < wanted);
        let steps = if PLAIN {
            near_steps(sight, way.x & keep, way.y & keep)
        } else {
            in_steps(sight, way)
        };
        let seen =
            if PLAIN { is_in_range(sight, steps) } else { sees(sight, lookout.heading, steps) };
        let count = low_half(z_count) & keep & -i32::from(seen);
        sums.set(lane, T::from_row(sums.get(lane)).with(sight, steps, heading, count).to_row());
    }
}
