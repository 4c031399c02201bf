//! The tuned twin of [`travel`]. Most moves are one stride through open cells, which vectors can work out.

use super::columns::{Columns, LANES, Lanes};
use super::registers::Slot;
use super::selection::Selection;
use crate::geometry::travel;
use crate::{Column, Shape};

/// In place of a site, for a move that is longer or that meets a wall.
const UNUSUAL: u32 = u32::MAX;

impl Columns {
    pub fn travel(
        &mut self,
        (shape, cells): (Shape, Column<'_>),
        is_look: bool,
        (to, way): (Slot, [Slot; 4]),
        live: &Selection,
        lanes: usize,
    ) {
        let (to, way, list) = self.split_with_list(to, way);
        let way = way.map(|part| part.lanes::<i32>());
        if is_look {
            let to = to.lanes_mut::<i32>();
            for lane in list.of(live).iter().map(|&lane| usize::from(lane)) {
                to[lane] = travel(shape, cells, way.map(|part| part[lane].into()), true) as i32;
            }
        } else {
            move_all(shape, cells, way, to.lanes_mut(), list.of(live), lanes);
        }
    }
}

/// Where one stride along an axis of so many cells ends, if it starts and ends within the world.
#[inline(always)]
fn stride(from: i32, by: i32, cells: i32, wraps: bool) -> (u32, bool) {
    let (size, goal) = ((cells as u32) << 16, from.wrapping_add(by) as u32);
    let round = if by < 0 { goal.wrapping_add(size) } else { goal.wrapping_sub(size) };
    let goal = if wraps & (goal >= size) { round } else { goal };
    (goal, ((from as u32) < size) & (goal < size) & (by.unsigned_abs() <= 1 << 16))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn move_all(
    shape: Shape,
    cells: Column<'_>,
    [x, y, dx, dy]: [&Lanes<i32>; 4],
    to: &mut Lanes<i64>,
    live: &[u8],
    lanes: usize,
) {
    let site = |x: u32, y: u32| (y >> 16).wrapping_mul(shape.stride as u32).wrapping_add(x >> 16);
    let (mut ends, mut corners) = ([0; LANES], [0; LANES]);
    for lane in 0..lanes.min(LANES) {
        let (to_x, is_short) = stride(x[lane], dx[lane], shape.width, shape.wraps);
        let (to_y, is_also_short) = stride(y[lane], dy[lane], shape.height, shape.wraps);
        to[lane] = i64::from(to_x) << 32 | i64::from(to_y);
        ends[lane] = if is_short & is_also_short { site(to_x, to_y) } else { UNUSUAL };
        corners[lane] = site(to_x, y[lane] as u32);
    }
    let matter = |site: u32| cells.cell(site as usize);
    for &lane in live {
        let lane = usize::from(lane);
        if ends[lane] == UNUSUAL || matter(ends[lane]) | matter(corners[lane]) != 0 {
            std::hint::cold_path();
            let way = [x[lane].into(), y[lane].into(), dx[lane].into(), dy[lane].into()];
            to[lane] = travel(shape, cells, way, false);
        }
    }
}

#[test]
fn any_move_ends_where_the_plain_rule_says() {
    let mut draws = (1..).map(teem_fixed::scramble);
    let mut below = |end: i32| (draws.next().unwrap() % end as u32) as i32;
    for world in 0..400 {
        let (width, height) =
            if world % 8 < 2 { (32_768, 2) } else { (1 + below(9), 1 + below(9)) };
        let shape = Shape { width, height, stride: (width + 3) / 4 * 4, wraps: world % 2 == 0 };
        let matter: Vec<u8> = (0..shape.stride * height).map(|_| (below(5) == 0).into()).collect();
        let words: Vec<u32> =
            matter.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four)).collect();
        let cells = Column { words: crate::Words::Fixed(&words), stride: 1, offset: 0 };
        // Half cells give strides of exactly one cell, and places exactly on an edge.
        let mut column = |first: i32, halves: i32| -> Lanes<i32> {
            std::array::from_fn(|_| ((first + below(halves)) << 15) + below(3) / 2 * below(1 << 15))
        };
        let halves = (2 * width).min(18);
        let left = if world % 16 < 8 { 0 } else { 2 * width - halves };
        let way = [column(left, halves), column(0, 2 * height), column(-3, 7), column(-3, 7)];
        let (mut to, live) = ([0; LANES], Vec::from_iter(0..=u8::MAX));
        move_all(shape, cells, way.each_ref(), &mut to, &live, LANES);
        for lane in 0..LANES {
            let way = way.each_ref().map(|part| part[lane].into());
            assert_eq!(to[lane], travel(shape, cells, way, false), "{way:?} in {shape:?}");
        }
    }
}
