//! A loop that only sums a word over the cells around, as counts of neighbours do. It runs without
//! listing its members, which would take several times as long as summing them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Machine;
use super::registers::{Loop, Slot};
use super::selection::Selection;
use crate::geometry::square_around;
use crate::{Def, Each, Gather, Kernel, Op, Place, Reg, Source, Space, Stmt, WORK_LIMIT, Words};

pub struct Stencil {
    place: Place,
    /// What is added to each cell's index.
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

impl Machine<'_> {
    /// Runs it for all lanes, or else tells that it cannot.
    pub(super) fn stencil(&mut self, each: &Loop, stencil: &Stencil, live: &Selection) -> bool {
        let (column, shape) = (self.inputs.column(stencil.place), self.inputs.shape);
        let (Words::Shared(words), 1, 0) = (column.words, column.stride, column.offset) else {
            return false;
        };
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
