//! A loop that only sums a word over the cells around, as counts of neighbours do. It runs without
//! listing its members, which would take several times as long as summing them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Machine;
use super::columns::{LANES, by_kind};
use super::registers::{Loop, Slot};
use super::selection::Selection;
use crate::arithmetic::Lane;
use crate::geometry::square_around;
use crate::{
    Def, Each, Gather, Inputs, Kernel, Op, Place, Reg, Shape, Source, Space, Stmt, WORK_LIMIT,
    Words,
};

/// The widest radius for which a whole plane is summed.
const MOST_BLURRED: i32 = 16;

pub struct Stencil {
    place: Place,
    /// Where a plane holds several grids, the first cell of the one that is read.
    pub base: Option<Slot>,
    pub sum: Slot,
}

impl Stencil {
    /// `slot` gives the column of a node from outside the loop, if it is one.
    pub fn of(kernel: &Kernel, each: &Each, slot: impl Fn(Reg) -> Option<Slot>) -> Option<Self> {
        let ([lets @ .., Stmt::Feed { values, .. }], [fold]) = (&each.body[..], &each.folds[..])
        else {
            return None;
        };
        let is_plain = matches!(each.source, Source::Square { .. }) && fold.gather == Gather::Sum;
        let loaded = match kernel.node(values[0]).def {
            Def::Apply(Op::Widen, narrow, _) => narrow,
            _ => values[0],
        };
        let Def::Load(place @ Place { space: Space::Plane(_), bits: 32, .. }, index) =
            kernel.node(loaded).def
        else {
            return None;
        };
        let base = match kernel.node(index).def {
            _ if index == each.items[0] => None,
            Def::Apply(Op::Add, base, cell) | Def::Apply(Op::Add, cell, base)
                if cell == each.items[0] =>
            {
                Some(slot(base)?)
            }
            _ => return None,
        };
        let cannot_fail =
            each.caught.is_none() && lets.iter().all(|stmt| matches!(stmt, Stmt::Let(_, None)));
        (is_plain && cannot_fail).then_some(Self { place, base, sum: slot(fold.results[0])? })
    }
}

#[inline(always)]
fn sum_of(words: &[AtomicU32]) -> i64 {
    words.iter().map(|word| i64::from(word.load(Relaxed) as i32)).sum()
}

/// For each cell of a plane, the sum of those around it. Vectors work that out for all cells in the
/// time that a few hundred take one by one.
#[derive(Default)]
pub struct Blur {
    /// The place and the radius that it was last tried for in this run, and whether the sums fit.
    pub of: Option<(Place, i32, bool)>,
    words: Vec<i32>,
    sums: Vec<i32>,
}

/// `words` are grids, one after another, whose sides are longer than two radii.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn blur(shape: Shape, radius: usize, words: &[i32], sums: &mut [i32]) {
    let (width, height) = (shape.width as usize, shape.height as usize);
    let mut columns = vec![0_i32; width + 2 * radius];
    for (grid, sums) in
        words.chunks_exact(width * height).zip(sums.chunks_exact_mut(width * height))
    {
        for (y, sums) in sums.chunks_exact_mut(width).enumerate() {
            columns.fill(0);
            let rows = y + height - radius..=y + height + radius;
            for row in rows.filter(|row| shape.wraps || (height..2 * height).contains(row)) {
                for (sum, word) in
                    columns[radius..].iter_mut().zip(&grid[row % height * width..][..width])
                {
                    *sum = sum.wrapping_add(*word);
                }
            }
            if shape.wraps {
                columns.copy_within(width..width + radius, 0);
                columns.copy_within(radius..2 * radius, width + radius);
            }
            for (sum, own) in sums.iter_mut().zip(&grid[y * width..]) {
                *sum = own.wrapping_neg();
            }
            for first in 0..=2 * radius {
                for (sum, column) in sums.iter_mut().zip(&columns[first..]) {
                    *sum = sum.wrapping_add(*column);
                }
            }
        }
    }
}

impl Blur {
    /// `None` if they might not fit 32 bits. No kernel writes what it reads of others, so they hold for a whole run.
    fn sums(
        &mut self,
        shape: Shape,
        (place, radius): (Place, i32),
        plane: &[AtomicU32],
    ) -> Option<&[i32]> {
        if self.of.is_none() {
            self.words.clear();
            self.words.extend(plane.iter().map(|word| word.load(Relaxed) as i32));
            self.sums.resize(plane.len(), 0);
            let bits = self.words.iter().fold(0, |bits, word| bits | word.unsigned_abs());
            let fits = i64::from(bits) * (2 * i64::from(radius) + 1).pow(2) < 1 << 31;
            blur(shape, radius as usize, &self.words, &mut self.sums);
            self.of = Some((place, radius, fits));
        }
        (self.of == Some((place, radius, true))).then_some(&self.sums)
    }
}

impl Machine<'_> {
    /// Looks the sums up, where one thread asks for much of a plane with one radius. Or else it tells that it has not.
    fn blurred(
        &mut self,
        each: &Loop,
        stencil: &Stencil,
        plane: &[AtomicU32],
        live: &Selection,
    ) -> bool {
        let (Inputs { shape, subjects, .. }, [xs, ys, radii, .., works]) =
            (self.inputs, each.operands);
        let (Some(first), true) =
            (live.lanes().next(), self.is_alone && 8 * subjects >= plane.len())
        else {
            return false;
        };
        let radius = self.columns.of::<i32>(radii)[first];
        if !(1..=MOST_BLURRED).contains(&radius) || 2 * radius >= shape.width.min(shape.height) {
            return false;
        }
        let Some(sums) = self.blur.sums(shape, (stencil.place, radius), plane) else {
            return false;
        };
        let (results, [xs, ys, radii, works, bases]) =
            self.columns.split(stencil.sum, [xs, ys, radii, works, stencil.base.unwrap_or(xs)]);
        let [xs, ys, radii, works, bases] =
            [xs, ys, radii, works, bases].map(|column| column.lanes::<i32>());
        let (bases, most_work) = (
            if stencil.base.is_some() { bases } else { &[0; LANES] },
            WORK_LIMIT / i64::from(2 * radius + 1).pow(2),
        );
        let mut is_right = true;
        by_kind!(stencil.sum.kind, T => live.lanes().for_each(|lane| {
            let sum = sums.get(bases[lane].wrapping_add(ys[lane].wrapping_mul(shape.width)).wrapping_add(xs[lane]) as usize);
            is_right &= sum.is_some() & (radii[lane] == radius) & (i64::from(works[lane]) <= most_work);
            results.lanes_mut()[lane] = T::of(sum.copied().unwrap_or(0).into());
        }));
        is_right
    }

    /// Runs it for all lanes, or else tells that it cannot.
    pub(super) fn stencil(&mut self, each: &Loop, stencil: &Stencil, live: &Selection) -> bool {
        let (column, shape) = (self.inputs.column(stencil.place), self.inputs.shape);
        let (Words::Shared(words), 1, 0) = (column.words, column.stride, column.offset) else {
            return false;
        };
        if self.blurred(each, stencil, words, live) {
            return true;
        }
        let [xs, ys, radii, .., works] = each.operands.map(|slot| *self.columns.of::<i32>(slot));
        let bases = stencil.base.map_or([0; _], |base| *self.columns.of::<i32>(base));
        let (width, cells) = (shape.width as usize, (shape.width * shape.height) as usize);
        for lane in live.lanes() {
            let (x, y, radius) = (xs[lane], ys[lane], radii[lane]);
            let side = 2 * i64::from(radius) + 1;
            let grid = words.get(bases[lane] as u32 as usize..).and_then(|rest| rest.get(..cells));
            let is_allowed =
                side * side <= WORK_LIMIT && side * side * i64::from(works[lane]) <= WORK_LIMIT;
            let Some(grid) = grid.filter(|_| is_allowed) else { return false };
            let is_inside =
                x >= radius && y >= radius && x + radius < shape.width && y + radius < shape.height;
            let own = y as usize * width + x as usize;
            macro_rules! square {
                ($radius:literal) => {{
                    let rows = &grid[own - $radius * (width + 1)..];
                    let mut sum = 0;
                    for row in 0..=2 * $radius {
                        sum += sum_of(&rows[row * width..][..2 * $radius + 1]);
                    }
                    sum
                }};
            }
            let sum = match radius {
                1 if is_inside => square!(1),
                2 if is_inside => square!(2),
                _ => square_around(shape, x, y, radius).map(|span| sum_of(&grid[span])).sum(),
            };
            self.columns.set(stencil.sum, lane, sum - sum_of(&grid[own..=own]));
        }
        true
    }
}
