//! Registers as columns, and the tight loops of arithmetic over them.
//!
//! Those are plain `for` loops: an iterator's own loop may stay out of line, and then lacks the vector
//! instructions that are chosen at run time.

use super::registers::Slot;
use super::selection::{LaneList, Selection};
use crate::arithmetic::{Lane, Visitor, visit};
use crate::{Op, Type};

/// A lane's number fits a byte, so that no index needs a check.
pub const LANES: usize = 256;
pub type Lanes<T> = [T; LANES];

/// Runs an expression with a name for the type that holds a kind of number.
macro_rules! by_kind {
    ($kind:expr, $lane:ident => $work:expr) => {
        match $kind {
            $crate::Type::Narrow => {
                type $lane = i32;
                $work
            }
            $crate::Type::Wide => {
                type $lane = i64;
                $work
            }
        }
    };
}
pub(super) use by_kind;

/// Narrow numbers take only its first half, so a vector holds twice as many of them. Without the
/// padding, those halves would all compete for one half of the processor's cache.
#[derive(Clone)]
#[repr(align(64))]
pub struct Register(Lanes<i64>, #[expect(dead_code)] [u8; 320]);

impl Register {
    const ZEROS: Self = Self([0; LANES], [0; _]);

    #[inline(always)]
    pub fn lanes<T: Lane>(&self) -> &Lanes<T> {
        bytemuck::cast_slice(&self.0).first_chunk().expect("it has room for either kind")
    }

    #[inline(always)]
    pub fn lanes_mut<T: Lane>(&mut self) -> &mut Lanes<T> {
        bytemuck::cast_slice_mut(&mut self.0)
            .first_chunk_mut()
            .expect("it has room for either kind")
    }
}

#[derive(Default)]
pub struct Columns {
    registers: Vec<Register>,
    list: LaneList,
}

impl Columns {
    pub fn grow_to(&mut self, slots: usize) {
        self.registers.resize(slots.max(self.registers.len()), Register::ZEROS);
    }

    #[inline(always)]
    pub fn of<T: Lane>(&self, slot: Slot) -> &Lanes<T> {
        self.registers[slot.index].lanes()
    }

    /// Columns to read, and the lanes in play.
    #[inline(always)]
    pub fn listed<const N: usize>(
        &mut self,
        slots: [Slot; N],
        live: &Selection,
    ) -> ([&Register; N], &[u8]) {
        (slots.map(|slot| &self.registers[slot.index]), self.list.of(live))
    }

    #[inline(always)]
    pub fn of_mut<T: Lane>(&mut self, slot: Slot) -> &mut Lanes<T> {
        self.registers[slot.index].lanes_mut()
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot, lane: usize) -> i64 {
        by_kind!(slot.kind, T => self.of::<T>(slot)[lane].get())
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, lane: usize, value: i64) {
        by_kind!(slot.kind, T => self.of_mut(slot)[lane] = T::of(value))
    }

    /// The first so many lanes.
    pub fn fill(&mut self, slot: Slot, lanes: usize, value: i64) {
        by_kind!(slot.kind, T => self.of_mut(slot)[..lanes].fill(T::of(value)))
    }

    /// Only the lanes in play.
    pub fn fill_live(&mut self, slot: Slot, live: &Selection, value: i64) {
        by_kind!(slot.kind, T => {
            let column = self.registers[slot.index].lanes_mut::<T>();
            self.list.of(live).iter().for_each(|&lane| column[usize::from(lane)] = T::of(value));
        })
    }

    /// One column to write, and others to read.
    #[inline(always)]
    pub fn split<const N: usize>(
        &mut self,
        to: Slot,
        from: [Slot; N],
    ) -> (&mut Register, [&Register; N]) {
        let (own, others, _) = self.split_with_list(to, from);
        (own, others)
    }

    #[inline(always)]
    pub fn split_with_list<const N: usize>(
        &mut self,
        to: Slot,
        from: [Slot; N],
    ) -> (&mut Register, [&Register; N], &mut LaneList) {
        static NONE: Register = Register::ZEROS;
        let (before, rest) = self.registers.split_at_mut(to.index);
        let (own, after) = rest.split_first_mut().expect("every slot has a column");
        let mut others = [&NONE; N];
        for (other, Slot { index, .. }) in others.iter_mut().zip(from) {
            *other = if index < to.index { &before[index] } else { &after[index - to.index - 1] };
        }
        (own, others, &mut self.list)
    }

    /// Tells whether any result is not the true one, if it `is_checked`. It may write lanes that are out of play.
    #[inline(always)]
    pub fn apply(
        &mut self,
        (op, is_checked): (Op, bool),
        to: Slot,
        operands: [Slot; 2],
        live: &Selection,
        lanes: usize,
    ) -> bool {
        let (to, [a, b], list) = self.split_with_list(to, operands);
        apply(op, operands[0].kind, Pass { to, a, b, live, list, lanes, is_checked })
    }

    #[inline(always)]
    pub fn select(&mut self, slot: Slot, operands: [Slot; 3], lanes: usize) {
        let (to, [test, a, b]) = self.split(slot, operands);
        by_kind!(slot.kind, T => select::<T>(&mut to.lanes_mut()[..lanes], test.lanes(), a.lanes(), b.lanes()))
    }

    /// It writes only the lanes in play.
    #[inline(always)]
    pub fn copy(&mut self, slot: Slot, from: Slot, live: &Selection) {
        let (to, [from], list) = self.split_with_list(slot, [from]);
        by_kind!(slot.kind, T => copy::<T>(to.lanes_mut(), from.lanes(), live, list))
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn select<T: Lane>(to: &mut [T], test: &Lanes<i32>, a: &Lanes<T>, b: &Lanes<T>) {
    for lane in 0..to.len().min(LANES) {
        to[lane] = std::hint::select_unpredictable(test[lane] != 0, a[lane], b[lane]);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn copy<T: Lane>(to: &mut Lanes<T>, from: &Lanes<T>, live: &Selection, list: &mut LaneList) {
    if live.len() == LANES {
        return *to = *from;
    }
    for &lane in list.of(live) {
        to[usize::from(lane)] = from[usize::from(lane)];
    }
}

struct Pass<'a> {
    to: &'a mut Register,
    a: &'a Register,
    b: &'a Register,
    live: &'a Selection,
    list: &'a mut LaneList,
    lanes: usize,
    is_checked: bool,
}

impl Visitor for Pass<'_> {
    type Output = bool;

    #[inline(always)]
    fn cheap<A: Lane, B: Lane, R: Lane>(self, op: impl Fn(i64, i64) -> (i64, bool)) -> bool {
        if self.live.is_dense(self.lanes) {
            let (to, a, b) = (self.to.lanes_mut::<R>(), self.a.lanes::<A>(), self.b.lanes::<B>());
            let (lanes, mut wrong) = (self.lanes.min(LANES), false);

            if !self.is_checked {
                for lane in 0..lanes {
                    to[lane] = R::of(op(a[lane].get(), b[lane].get()).0);
                }
                return false;
            }
            for lane in 0..lanes {
                let (value, is_wrong) = op(a[lane].get(), b[lane].get());
                to[lane] = R::of(value);
                wrong |= is_wrong;
            }
            // The lanes that are out of play may hold anything.
            if !wrong {
                return false;
            }
        }
        self.costly::<A, B, R>(op)
    }

    #[inline(always)]
    fn costly<A: Lane, B: Lane, R: Lane>(self, op: impl Fn(i64, i64) -> (i64, bool)) -> bool {
        let (to, a, b) = (self.to.lanes_mut::<R>(), self.a.lanes::<A>(), self.b.lanes::<B>());
        let mut wrong = false;
        for &lane in self.list.of(self.live) {
            let lane = usize::from(lane);
            let (value, is_wrong) = op(a[lane].get(), b[lane].get());
            to[lane] = R::of(value);
            wrong |= is_wrong;
        }
        wrong
    }
}

#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn apply(op: Op, kind: Type, pass: Pass<'_>) -> bool {
    visit(op, kind, pass)
}
