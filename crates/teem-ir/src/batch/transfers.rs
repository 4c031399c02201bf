//! Loads, stores and atomics between memory and columns. Each common case has a loop with no test in it.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::columns::{Columns, LANES, Lanes, Register};
use super::registers::Slot;
use super::selection::{LaneList, Selection};
use crate::arithmetic::Lane;
use crate::{Atomic, Column, Place, Words, with_width};

impl Columns {
    /// `first` is the index of the first lane, if those of the others count up from it.
    #[inline(always)]
    pub fn load(
        &mut self,
        (column, place): (Column<'_>, Place),
        [slot, index]: [Slot; 2],
        live: &Selection,
        lanes: usize,
        first: Option<usize>,
    ) {
        let (to, [index], list) = self.split_with_list(slot, [index]);
        load(column, place, to, index.lanes(), (live, list, lanes), first);
    }

    /// `run` is the indices, if all lanes are in play and those count up.
    pub fn store(
        &mut self,
        (column, place): (Column<'_>, Place),
        [index, value]: [Slot; 2],
        live: &Selection,
        run: Option<Range<usize>>,
    ) {
        let (words, Column { stride, offset, .. }) = (column.shared(), column);
        if let Some(run) =
            run.filter(|_| place.bits >= 32 && offset + place.bits as usize / 32 <= stride)
        {
            let entries = &words[run.start * stride..run.end * stride];
            return with_width!(
                stride,
                if place.bits == 32 {
                    for (entry, &value) in entries.chunks_exact(stride).zip(self.of::<i32>(value)) {
                        entry[offset].store(value as u32, Relaxed);
                    }
                } else {
                    for (entry, &value) in entries.chunks_exact(stride).zip(self.of::<i64>(value)) {
                        entry[offset].store(value as u32, Relaxed);
                        entry[offset + 1].store((value >> 32) as u32, Relaxed);
                    }
                }
            );
        }
        let ([index, value], lanes) = self.listed([index, value], live);
        store(column, place, index.lanes(), value, lanes);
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
        let (old, [index, value, expected], list) = self.split_with_list(old, operands);
        let (old, column) =
            (old.lanes_mut::<i32>(), Column { words: Words::Shared(column.shared()), ..column });
        let (index, value, expected) =
            (index.lanes::<i32>(), value.lanes::<i32>(), expected.lanes::<i32>());
        macro_rules! update {
            ($atomic:expr, $is_alone:expr) => {
                for &lane in list.of(live) {
                    let lane = usize::from(lane);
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

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn load(
    column: Column<'_>,
    place: Place,
    to: &mut Register,
    index: &Lanes<i32>,
    (live, list, lanes): (&Selection, &mut LaneList, usize),
    first: Option<usize>,
) {
    let Column { words: Words::Shared(words), stride, offset } = column else {
        return match place.bits {
            64 => gather::<i64>(column, place, to.lanes_mut(), index, (live, list, lanes)),
            _ => gather::<i32>(column, place, to.lanes_mut(), index, (live, list, lanes)),
        };
    };
    let column = Column { words: Words::Shared(words), stride, offset };
    let entries = first.and_then(|first| words.get(first * stride..(first + lanes) * stride));
    match (place.bits, entries.filter(|_| 2 * live.len() > lanes && offset < stride)) {
        (64, Some(entries)) if offset + 1 < stride => {
            with_width!(
                stride,
                for (to, entry) in
                    to.lanes_mut::<i64>().iter_mut().zip(entries.chunks_exact(stride))
                {
                    *to = i64::from(entry[offset].load(Relaxed))
                        | i64::from(entry[offset + 1].load(Relaxed)) << 32;
                }
            )
        }
        (64, _) => gather::<i64>(
            column,
            Place { bits: 64, ..place },
            to.lanes_mut(),
            index,
            (live, list, lanes),
        ),
        (_, Some(entries)) => {
            with_width!(
                stride,
                for (to, entry) in
                    to.lanes_mut::<i32>().iter_mut().zip(entries.chunks_exact(stride))
                {
                    *to = entry[offset].load(Relaxed) as i32;
                }
            )
        }
        _ => gather::<i32>(
            column,
            Place { bits: 32, ..place },
            to.lanes_mut(),
            index,
            (live, list, lanes),
        ),
    }
    if place.bits < 32 {
        for word in &mut to.lanes_mut::<i32>()[..lanes.min(LANES)] {
            *word = place.part_of(*word as u32);
        }
    }
}

#[inline(always)]
fn gather<T: Lane>(
    column: Column<'_>,
    place: Place,
    to: &mut Lanes<T>,
    index: &Lanes<i32>,
    (live, list, lanes): (&Selection, &mut LaneList, usize),
) {
    // An index that is out of play may be anything, and reads as 0 if it is out of range.
    if 8 * live.len() >= 7 * lanes {
        for (to, &index) in to[..lanes.min(LANES)].iter_mut().zip(index) {
            *to = T::of(column.load(place, index.into()));
        }
        return;
    }
    for &lane in list.of(live) {
        to[usize::from(lane)] = T::of(column.load(place, index[usize::from(lane)].into()));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn store(column: Column<'_>, place: Place, index: &Lanes<i32>, value: &Register, lanes: &[u8]) {
    let column = Column { words: Words::Shared(column.shared()), ..column };
    match place.bits {
        32 => scatter::<i32>(column, Place { bits: 32, ..place }, index, value.lanes(), lanes),
        64 => scatter::<i64>(column, Place { bits: 64, ..place }, index, value.lanes(), lanes),
        _ => scatter::<i32>(column, place, index, value.lanes(), lanes),
    }
}

#[inline(always)]
fn scatter<T: Lane>(
    column: Column<'_>,
    place: Place,
    index: &Lanes<i32>,
    value: &Lanes<T>,
    lanes: &[u8],
) {
    for &lane in lanes {
        column.store(place, index[usize::from(lane)].into(), value[usize::from(lane)].get());
    }
}
