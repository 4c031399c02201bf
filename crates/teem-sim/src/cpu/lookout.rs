//! The tuned twins of a steerer's sums over its neighbours: a vector of mates at a time, each lane
//! with sums of its own.

use teem_fixed::UNIT;
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_rules::steerer::index::steerer_index::*;
use teem_rules::steerer::record::steerer_record::{high_half, low_half};
use teem_rules::steerer::senses::steerer_senses::steps_to;
use teem_rules::world::access::{Grid, Mate};
use teem_steer::kernel::flocking::*;

use super::columns::Sheet;
use crate::neighbours::{LANES, Mates};
use crate::view::View;

/// A sum over neighbours, as a row of numbers.
pub trait Tally: Copy {
    fn from_row(row: [i32; 7]) -> Self;
    fn to_row(self) -> [i32; 7];
    /// With `count` more, which may be none.
    fn with(self, sight: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self;
}

impl Tally for Company {
    #[inline(always)]
    fn from_row([count, x, y, z, right, down, deep]: [i32; 7]) -> Self {
        Self { count, offsets: vec3i(x, y, z), headings: vec3i(right, down, deep) }
    }

    #[inline(always)]
    fn to_row(self) -> [i32; 7] {
        let Self { count, offsets, headings } = self;
        [count, offsets.x, offsets.y, offsets.z, headings.x, headings.y, headings.z]
    }

    #[inline(always)]
    fn with(self, _: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self {
        joined_by(self, steps, heading, count)
    }
}

impl Tally for Pressure {
    #[inline(always)]
    fn from_row([count, x, y, z, on_top, ..]: [i32; 7]) -> Self {
        Self { count, on_top, push: vec3i(x, y, z) }
    }

    #[inline(always)]
    fn to_row(self) -> [i32; 7] {
        [self.count, self.push.x, self.push.y, self.push.z, self.on_top, 0, 0]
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

/// What the lookout sees, itself included. `SIMPLE` is for a flat world and a view all round, which
/// leaves out half the work.
#[inline(always)]
pub fn survey<T: Tally, const SIMPLE: bool>(
    view: &View<'_>,
    lattice: Lattice,
    mut lookout: Lookout,
) -> [i32; 7] {
    let mut sums = Sheet::<7, LANES>::zeroed();
    let mut grid = view.tables.grid;
    if SIMPLE {
        (grid.depth, lookout.place.z, lookout.sight.edge) = (0, 0, -UNIT);
    }
    while !is_swept(lookout.sweep) {
        let mut span = mates_of_sweep(view, lattice, lookout.sweep);
        while span.start < span.end {
            add_vector::<T, SIMPLE>(&mut sums, grid, &view.index.mates, span, &lookout);
            span.start += LANES as u32;
        }
        lookout.sweep = swept_on(lattice, lookout.sweep);
    }
    sums.totals()
}

#[inline(always)]
fn add_vector<T: Tally, const SIMPLE: bool>(
    sums: &mut Sheet<7, LANES>,
    grid: Grid,
    mates: &Mates,
    span: Span,
    lookout: &Lookout,
) {
    let lanes = span.start as usize..span.start as usize + LANES;
    let (x, y) = (&mates.x[lanes.clone()], &mates.y[lanes.clone()]);
    let z = if SIMPLE { &[0; LANES] } else { &mates.z[lanes.clone()] };
    let (xy, z_count) = (&mates.heading_xy[lanes.clone()], &mates.heading_z_count[lanes]);
    for lane in 0..LANES {
        let deep = if SIMPLE { 0 } else { high_half(z_count[lane]) };
        let heading = vec3i(high_half(xy[lane]), low_half(xy[lane]), deep);
        let mate = Mate { place: vec3i(x[lane], y[lane], z[lane]), ..Mate::default() };
        let mut steps = steps_to(grid, lookout.sight, lookout.place, mate);
        steps.z = if SIMPLE { 0 } else { steps.z };
        let counts = (lane as u32) < span.end - span.start;
        let counts = counts & sees(lookout.sight, lookout.heading, steps);
        let count = low_half(z_count[lane]) & -i32::from(counts);
        sums.set(
            lane,
            T::from_row(sums.get(lane)).with(lookout.sight, steps, heading, count).to_row(),
        );
    }
}
