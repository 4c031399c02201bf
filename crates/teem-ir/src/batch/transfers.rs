//! Loads, stores and atomics between memory and columns. Each common case has a loop with no test in it.

use std::sync::atomic::Ordering::Relaxed;

use super::columns::{Columns, LANES, Lanes, by_kind};
use super::registers::Slot;
use super::selection::Selection;
use crate::arithmetic::Lane;
use crate::{Atomic, Column, Place, Words};

impl Columns {
    /// `first` is the index of the first lane, if those of the others count up from it.
    pub fn load(
        &mut self,
        (column, place): (Column<'_>, Place),
        [slot, index]: [Slot; 2],
        live: &Selection,
        lanes: usize,
        first: Option<usize>,
    ) {
        let (to, [index]) = self.split(slot, [index]);
        let (index, is_dense) = (index.lanes(), 3 * live.len() > lanes);
        let Words::Shared(words) = column.words else {
            return by_kind!(slot.kind, T => gather::<T>(column, place, to.lanes_mut(), index, live));
        };
        let Column { stride, offset, .. } = column;
        let column = Column { words: Words::Shared(words), stride, offset };
        let entries = first.and_then(|first| words.get(first * stride..(first + lanes) * stride));
        match (place.bits, entries.filter(|_| is_dense && offset < stride)) {
            (32, Some(entries)) => {
                for (to, entry) in
                    to.lanes_mut::<i32>().iter_mut().zip(entries.chunks_exact(stride))
                {
                    *to = entry[offset].load(Relaxed) as i32;
                }
            }
            (64, Some(entries)) if offset + 1 < stride => {
                for (to, entry) in
                    to.lanes_mut::<i64>().iter_mut().zip(entries.chunks_exact(stride))
                {
                    *to = i64::from(entry[offset].load(Relaxed))
                        | i64::from(entry[offset + 1].load(Relaxed)) << 32;
                }
            }
            (32, None) if live.len() == lanes => {
                for (to, &index) in to.lanes_mut::<i32>()[..lanes.min(LANES)].iter_mut().zip(index)
                {
                    *to = column.load(Place { bits: 32, ..place }, index.into()) as i32;
                }
            }
            (32, None) => {
                gather::<i32>(column, Place { bits: 32, ..place }, to.lanes_mut(), index, live)
            }
            (64, _) => {
                gather::<i64>(column, Place { bits: 64, ..place }, to.lanes_mut(), index, live)
            }
            _ => gather::<i32>(column, place, to.lanes_mut(), index, live),
        }
    }

    pub fn store(
        &self,
        column: Column<'_>,
        place: Place,
        [index, value]: [Slot; 2],
        live: &Selection,
    ) {
        let (column, index) =
            (Column { words: Words::Shared(column.shared()), ..column }, self.of(index));
        match place.bits {
            32 => scatter::<i32>(column, Place { bits: 32, ..place }, index, self.of(value), live),
            64 => scatter::<i64>(column, Place { bits: 64, ..place }, index, self.of(value), live),
            _ => scatter::<i32>(column, place, index, self.of(value), live),
        }
    }

    /// `operands` are the index, the value, and what a replacement expects.
    pub fn update(
        &mut self,
        (column, atomic): (Column<'_>, Atomic),
        old: Slot,
        operands: [Slot; 3],
        live: &Selection,
        is_alone: bool,
    ) {
        let (old, [index, value, expected]) = self.split(old, operands);
        let (old, column) =
            (old.lanes_mut::<i32>(), Column { words: Words::Shared(column.shared()), ..column });
        let (index, value, expected) =
            (index.lanes::<i32>(), value.lanes::<i32>(), expected.lanes::<i32>());
        macro_rules! update {
            ($atomic:expr, $is_alone:expr) => {
                for lane in live.lanes() {
                    let operands = [index[lane].into(), value[lane].into(), expected[lane].into()];
                    old[lane] = column.update($atomic, operands, $is_alone) as i32;
                }
            };
        }
        match (atomic, is_alone) {
            (Atomic::Add, true) => update!(Atomic::Add, true),
            (Atomic::Max, true) => update!(Atomic::Max, true),
            _ => update!(atomic, is_alone),
        }
    }
}

#[inline(always)]
fn gather<T: Lane>(
    column: Column<'_>,
    place: Place,
    to: &mut Lanes<T>,
    index: &Lanes<i32>,
    live: &Selection,
) {
    for lane in live.lanes() {
        to[lane] = T::of(column.load(place, index[lane].into()));
    }
}

#[inline(always)]
fn scatter<T: Lane>(
    column: Column<'_>,
    place: Place,
    index: &Lanes<i32>,
    value: &Lanes<T>,
    live: &Selection,
) {
    if *live == Selection::all(LANES) {
        for (&index, value) in index.iter().zip(value) {
            column.store(place, index.into(), value.get());
        }
        return;
    }
    for lane in live.lanes() {
        column.store(place, index[lane].into(), value[lane].get());
    }
}
