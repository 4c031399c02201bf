//! The tuned twins of a steerer's sums over its neighbours. Steerers that stand close together look
//! round as a party, one in each lane of a vector, and all of them weigh up each neighbour at once.
//!
//! A party sweeps more bins than any of its members would. That cannot show, because a neighbour in
//! range of a steerer always lies within its own sweep.

use std::ops::Range;

use teem_fixed::UNIT;
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_rules::index::neighbour_index::*;
use teem_rules::space::spaces::{is_flat, way_between};
use teem_rules::steerer::senses::steerer_senses::Query;
use teem_rules::world::access::{Grid, Neighbour};
use teem_steer::kernel::flocking::*;

use crate::backend::cpu::lanes::Lanes;
use crate::state::View;

/// The most steerers in a party.
pub const LANES: usize = 16;

/// A sum over neighbours, as a row of numbers.
pub trait Tally: Copy {
    /// Whether a neighbour costs so much to add that sifting out the far ones first pays.
    const IS_DEAR: bool;

    fn from_row(row: [i32; 7]) -> Self;
    fn to_row(self) -> [i32; 7];
    /// What one neighbour adds.
    fn of_neighbour(sight: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self;
}

impl Tally for Company {
    const IS_DEAR: bool = false;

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
    fn of_neighbour(_: Sight, steps: Vec3i, heading: Vec3i, count: i32) -> Self {
        joined_by(no_company(), steps, heading, count)
    }
}

impl Tally for Pressure {
    const IS_DEAR: bool = true;

    #[inline(always)]
    fn from_row([count, x, y, z, on_top, ..]: [i32; 7]) -> Self {
        Self { count, on_top, push: vec3i(x, y, z) }
    }

    #[inline(always)]
    fn to_row(self) -> [i32; 7] {
        [self.count, self.push.x, self.push.y, self.push.z, self.on_top, 0, 0]
    }

    #[inline(always)]
    fn of_neighbour(sight: Sight, steps: Vec3i, _: Vec3i, count: i32) -> Self {
        pressed_by(no_pressure(), sight, steps, count)
    }
}

/// What a query has to mind. Each takes in those before it, and costs more.
const DISTANCE: u8 = 0;
const EDGES: u8 = 1;
const ANGLES: u8 = 2;
const DEPTH: u8 = 3;

pub struct Party {
    /// Its members' positions in their batch.
    pub members: Range<usize>,
    /// Each one's place and heading. Spare lanes hold any steerer, and their sums mean nothing.
    eyes: Lanes<6, LANES>,
    /// The box around the members.
    least: [u32; 3],
    most: [u32; 3],
}

impl Party {
    #[inline(always)]
    pub fn new(members: Range<usize>, eyes: Lanes<6, LANES>) -> Self {
        let (mut least, mut most) = ([u32::MAX; 3], [0; 3]);
        for axis in 0..3 {
            for &at in &eyes.0[axis][..members.len()] {
                (least[axis], most[axis]) = (least[axis].min(at as u32), most[axis].max(at as u32));
            }
        }
        Self { members, eyes, least, most }
    }

    /// What each sees, itself included.
    #[inline(always)]
    pub fn survey<T: Tally>(
        &self,
        view: &View<'_>,
        bin_grid: BinGrid,
        query: Query,
    ) -> Lanes<7, LANES> {
        let is_inland = |axis: usize, extent: u32| {
            self.least[axis] > query.radius && self.most[axis] + query.radius < extent
        };
        let is_inland = is_inland(0, bin_grid.across.extent) && is_inland(1, bin_grid.down.extent);
        if !is_flat(view.tables.grid) {
            self.sum::<T, DEPTH>(view, bin_grid, query)
        } else if query.sight.edge != -UNIT {
            self.sum::<T, ANGLES>(view, bin_grid, query)
        } else if bin_grid.wraps && !is_inland {
            self.sum::<T, EDGES>(view, bin_grid, query)
        } else {
            self.sum::<T, DISTANCE>(view, bin_grid, query)
        }
    }

    #[inline(always)]
    fn sweep(&self, bin_grid: BinGrid, radius: u32) -> Sweep {
        let stretch = |axis: usize, along: Axis| {
            let half = (self.most[axis] - self.least[axis]).div_ceil(2);
            stretch_around(along, bin_grid.wraps, self.least[axis] + half, radius + half)
        };
        sweep_over(
            stretch(0, bin_grid.across),
            stretch(1, bin_grid.down),
            stretch(2, bin_grid.deep),
        )
    }

    #[inline(always)]
    fn sum<T: Tally, const MINDS: u8>(
        &self,
        view: &View<'_>,
        bin_grid: BinGrid,
        query: Query,
    ) -> Lanes<7, LANES> {
        let (grid, mut sums) = (view.tables.grid, Lanes::zeroed());
        let mut sweep = self.sweep(bin_grid, query.radius);
        while !is_swept(sweep) {
            let Span { start, end } = neighbours_of_sweep(view, bin_grid, sweep);
            let neighbours = &view.index.neighbours[start as usize..end as usize];
            if T::IS_DEAR && MINDS == DISTANCE {
                for neighbours in neighbours.chunks(u64::BITS as usize) {
                    let mut near = self.within_reach(neighbours, query.radius);
                    while near != 0 {
                        let neighbour = neighbours[near.trailing_zeros() as usize];
                        self.add::<T, MINDS>(&mut sums, grid, query.sight, neighbour);
                        near &= near - 1;
                    }
                }
            } else {
                for &neighbour in neighbours {
                    self.add::<T, MINDS>(&mut sums, grid, query.sight, neighbour);
                }
            }
            sweep = swept_on(bin_grid, sweep);
        }
        sums
    }

    /// A bit for each of up to 64 neighbours that is within `radius` of the box, in a plane without edges.
    #[inline(always)]
    fn within_reach(&self, neighbours: &[Neighbour], radius: u32) -> u64 {
        let is_near = |axis: usize, at: i32| {
            let beyond_corner = (at as u32 + radius).wrapping_sub(self.least[axis]);
            beyond_corner <= self.most[axis] - self.least[axis] + 2 * radius
        };
        let bit = |neighbour: &Neighbour| {
            u64::from(is_near(0, neighbour.place.x) & is_near(1, neighbour.place.y))
        };
        neighbours.iter().rev().fold(0, |near, neighbour| near << 1 | bit(neighbour))
    }

    #[inline(always)]
    fn add<T: Tally, const MINDS: u8>(
        &self,
        sums: &mut Lanes<7, LANES>,
        grid: Grid,
        sight: Sight,
        neighbour: Neighbour,
    ) {
        let flattened = |v: Vec3i| vec3i(v.x, v.y, if MINDS < DEPTH { 0 } else { v.z });
        for lane in 0..LANES {
            let [x, y, z, right, down, deep] = self.eyes.get(lane);
            let place = vec3i(x, y, z);
            let way = match MINDS {
                DISTANCE => neighbour.place - place,
                _ => way_between(grid, place, neighbour.place),
            };
            let steps = flattened(in_steps(sight, way));
            let seen = is_in_range(sight, steps)
                & (MINDS < ANGLES || is_in_angle(sight, vec3i(right, down, deep), steps));
            // A masked sum would keep the sums in memory, where a count of none lets them stay in registers.
            let count = neighbour.count & -i32::from(seen);
            sums.add(
                lane,
                T::of_neighbour(sight, steps, flattened(neighbour.heading), count).to_row(),
            );
        }
    }
}
