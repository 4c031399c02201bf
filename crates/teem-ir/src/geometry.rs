//! The members of a loop, and straight ways through the grid.
//! `teem-gpu/src/shaders/rules/geometry.wgsl` is its twin.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::arithmetic::modulo;
use crate::{Column, Each, Inputs, Shape, Source, WORK_LIMIT};

/// The items of a loop's members, for one subject after another.
#[derive(Default)]
pub struct Members {
    /// Only the first `count` of each mean anything.
    pub items: [Vec<i32>; 3],
    pub count: usize,
    /// Scratch: the members of an index that are in the bins around one subject.
    spans: Vec<Range<usize>>,
}

/// Cells or bins along one axis, going round from the last to the first. None comes twice.
#[derive(Clone, Copy)]
struct Stretch {
    first: i32,
    count: i32,
    all: i32,
}

impl Stretch {
    /// The bins that hold any place from `low` to `high`, of `size` places in all.
    #[inline(always)]
    fn of([low, high]: [i64; 2], size: i64, shift: i64, wraps: bool) -> Self {
        let (bin, all) = (|at: i64| (at >> shift) as i32, ((size - 1) >> shift) as i32 + 1);
        if !wraps || (low >= 0 && high < size) {
            let first = bin(low.max(0));
            return Self { first, count: bin(high.min(size - 1)) + 1 - first, all };
        }
        if high - low + (1 << shift) > size {
            return Self { first: 0, count: all, all };
        }
        let first = bin(if low < 0 { low + size } else { low });
        Self {
            first,
            count: bin(if high >= size { high - size } else { high }) + all + 1 - first,
            all,
        }
    }

    #[inline(always)]
    fn nth(self, nth: i32) -> i32 {
        let at = self.first + nth;
        if at >= self.all { at - self.all } else { at }
    }
}

/// One who looks for others, in a world with these sides.
#[derive(Clone, Copy)]
struct Centre {
    x: i64,
    y: i64,
    limit: i64,
    skip: i64,
    sides: [i64; 2],
}

impl Centre {
    /// Writes the items of those that are near, and counts them. Out of line, its loop has the registers to itself.
    #[inline(never)]
    fn list<const GOES_ROUND: bool>(
        self,
        members: &[[AtomicU32; 3]],
        spans: &[Range<usize>],
        [rows, dxs, dys]: [&mut [i32]; 3],
    ) -> usize {
        let (dxs, dys, mut found) = (&mut dxs[..rows.len()], &mut dys[..rows.len()], 0);
        let way = |from: i64, to: &AtomicU32, side: i64| {
            let way = i64::from(to.load(Relaxed)).wrapping_sub(from);
            let back = select_unpredictable(way > side >> 1, side, 0);
            let ahead = select_unpredictable(way < -(side >> 1), side, 0);
            if GOES_ROUND { way.wrapping_sub(back).wrapping_add(ahead) } else { way }
        };
        for span in spans {
            for [row, x, y] in &members[span.clone()] {
                let (row, dx, dy) = (
                    row.load(Relaxed) as i32,
                    way(self.x, x, self.sides[0]),
                    way(self.y, y, self.sides[1]),
                );
                (rows[found], dxs[found], dys[found]) = (row, dx as i32, dy as i32);
                let square = dx.wrapping_mul(dx).wrapping_add(dy.wrapping_mul(dy));
                found = found
                    .wrapping_add(usize::from((square <= self.limit) & (row != self.skip as i32)));
            }
        }
        found
    }
}

impl Members {
    #[inline(always)]
    fn room_for(&mut self, more: usize) -> [&mut [i32]; 3] {
        let (start, end) = (self.count, self.count + more);
        if self.items[0].len() < end {
            self.items.iter_mut().for_each(|items| items.resize(2 * end, 0));
        }
        let [first, second, third] = &mut self.items;
        [&mut first[start..end], &mut second[start..end], &mut third[start..end]]
    }

    /// Adds those of one subject, and gives the work within the loop, or `None` if that is over the
    /// limit. `operands` are those of its source, and `planes` those of its index.
    #[inline(always)]
    pub fn add(
        &mut self,
        each: &Each,
        operands: &[i64; 7],
        outer_work: i64,
        shape: Shape,
        planes: [&[AtomicU32]; 2],
    ) -> Option<i64> {
        let work_of = |count: i64| match each.site {
            Some(_) => Some(count.max(1) * outer_work).filter(|&work| work <= WORK_LIMIT),
            None => Some(1),
        };
        let [width, height] = [shape.width, shape.height].map(i64::from);
        match each.source {
            Source::Range { .. } => {
                let [start, count, ..] = *operands;
                let (work, count) = (work_of(count)?, count.max(0) as usize);
                let [items, ..] = self.room_for(count);
                items
                    .iter_mut()
                    .enumerate()
                    .for_each(|(nth, item)| *item = (start as i32).wrapping_add(nth as i32));
                self.count += count;
                Some(work)
            }
            Source::Square { .. } => {
                let [x, y, radius, ..] = *operands;
                let across = Stretch::of([x - radius, x + radius], width, 0, shape.wraps);
                let down = Stretch::of([y - radius, y + radius], height, 0, shape.wraps);
                let work = work_of(i64::from(across.count) * i64::from(down.count))?;
                self.add_square(across, down, (y * width + x) as i32);
                Some(work)
            }
            Source::Near(_) => {
                let [x, y, reach, limit, skip, shift, base] = *operands;
                let (sides, mut spans) =
                    ([width << 16, height << 16], std::mem::take(&mut self.spans));
                let (candidates, goes_round) =
                    spans_around(shape, planes[0], [x, y, reach, shift, base], &mut spans);
                let work = work_of(candidates as i64)?;
                let (centre, room) =
                    (Centre { x, y, limit, skip, sides }, self.room_for(candidates));
                let found = match goes_round {
                    true => centre.list::<true>(planes[1].as_chunks().0, &spans, room),
                    false => centre.list::<false>(planes[1].as_chunks().0, &spans, room),
                };
                (self.count, self.spans) = (self.count + found, spans);
                Some(work)
            }
        }
    }

    #[inline(always)]
    fn add_square(&mut self, across: Stretch, down: Stretch, own: i32) {
        let ([cells, xs, ys], mut found) = (self.room_for((across.count * down.count) as usize), 0);
        for y in (0..down.count).map(|nth| down.nth(nth)) {
            for x in (0..across.count).map(|nth| across.nth(nth)) {
                let cell = y.wrapping_mul(across.all).wrapping_add(x);
                (cells[found], xs[found], ys[found]) = (cell, x, y);
                found = found.wrapping_add(usize::from(cell != own));
            }
        }
        self.count += found;
    }
}

/// The cells of a square with its middle, as spans of their indices.
pub fn square_around(
    shape: Shape,
    x: i32,
    y: i32,
    radius: i32,
) -> impl Iterator<Item = Range<usize>> {
    let stretch = |at: i32, size: i32| {
        Stretch::of([i64::from(at - radius), i64::from(at + radius)], size.into(), 0, shape.wraps)
    };
    let (across, down) = (stretch(x, shape.width), stretch(y, shape.height));
    (0..down.count).flat_map(move |nth| {
        let (row, end) = (down.nth(nth) * across.all, across.first + across.count);
        let span = |first: i32, end: i32| (row + first) as usize..(row + end) as usize;
        [span(across.first, end.min(across.all)), span(0, (end - across.all).max(0))]
    })
}

/// Lists the members of an index that are in the bins around a place. Gives their count, and whether
/// any of them could lie across a wrapping edge.
#[inline(always)]
pub fn spans_around(
    shape: Shape,
    starts: &[AtomicU32],
    [x, y, reach, shift, base]: [i64; 5],
    spans: &mut Vec<Range<usize>>,
) -> (usize, bool) {
    let sides = [shape.width, shape.height].map(|side| i64::from(side) << 16);
    let across = Stretch::of([x - reach, x + reach], sides[0], shift, shape.wraps);
    let down = Stretch::of([y - reach, y + reach], sides[1], shift, shape.wraps);
    let start = |bin: i32| starts[bin as usize].load(Relaxed) as usize;
    // A row of bins is one span of members, or two if it goes round the edge.
    let (end, mut candidates) = (across.first + across.count, 0);
    spans.clear();
    for nth in 0..down.count {
        let row = base as i32 + down.nth(nth) * across.all;
        let mut note = |span: Range<usize>| {
            candidates += span.len();
            spans.push(span);
        };
        note(start(row + across.first)..start(row + end.min(across.all)));
        if end > across.all {
            note(start(row)..start(row + end - across.all));
        }
    }
    (
        candidates,
        shape.wraps && (x.min(y) < reach || x + reach >= sides[0] || y + reach >= sides[1]),
    )
}

/// The planes that a loop's source reads.
pub fn planes_of<'a>(each: &Each, inputs: &Inputs<'a>) -> [&'a [AtomicU32]; 2] {
    match &each.source {
        Source::Near(near) => [near.starts, near.members].map(|plane| inputs.plane(plane)),
        _ => [&[], &[]],
    }
}

/// [`crate::Def::Travel`]. It goes in equal strides of at most a cell along either axis.
#[inline(always)]
pub fn travel(shape: Shape, cells: Column<'_>, [x, y, dx, dy]: [i64; 4], is_look: bool) -> i64 {
    let round = |at: i64, size: i32, shift: u32| {
        if shape.wraps { modulo(at, i64::from(size) << shift) } else { at }
    };
    let is_open = |column: i64, row: i64| {
        let (column, row) = (round(column, shape.width, 0), round(row, shape.height, 0));
        let is_inside = (column as u64) < shape.width as u64 && (row as u64) < shape.height as u64;
        let site = row.wrapping_mul(shape.stride.into()).wrapping_add(column) as usize;
        is_inside & (cells.cell(site) == 0)
    };
    let (goal, strides) = ([x + dx, y + dy], (dx.abs().max(dy.abs()) + 0xffff) >> 16);
    let mut at = [x, y];
    for stride in 1..strides + 1 {
        let next = if stride == strides {
            goal
        } else {
            [x + dx * stride / strides, y + dy * stride / strides]
        };
        let (column, row, to_column, to_row) =
            (at[0] >> 16, at[1] >> 16, next[0] >> 16, next[1] >> 16);
        let is_straight = (column == to_column) | (row == to_row);
        let is_exempt = ((column == to_column) & (row == to_row))
            | (is_look && (to_column, to_row) == (goal[0] >> 16, goal[1] >> 16));
        let has_gap = is_open(to_column, row) | is_straight || is_open(column, to_row);
        if !(has_gap & (is_exempt | is_open(to_column, to_row))) {
            break;
        }
        at = next;
    }
    match is_look {
        true => (at == goal).into(),
        false => round(at[0], shape.width, 16) << 32 | round(at[1], shape.height, 16) & 0xffff_ffff,
    }
}
