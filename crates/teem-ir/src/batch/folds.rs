//! Gathering what the lanes of a loop feed it into the lanes of their subjects.

use std::ops::Range;

use super::columns::{Columns, LANES, Lanes, by_kind};
use super::registers::Slot;
use super::selection::Selection;
use crate::Gather;
use crate::arithmetic::Lane;
use crate::scalar::total;

/// The subjects that the lanes of a loop belong to.
pub struct Parents<'a> {
    pub of_lane: [u8; LANES],
    /// Each subject's lane outside the loop, and its lanes within it.
    pub runs: &'a [(u8, Range<usize>)],
}

/// Whether a batch of these adds up within 64 bits.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn are_small(values: &[i64]) -> bool {
    let mut bits = 0;
    for value in values {
        bits |= value.wrapping_add(1 << 54);
    }
    bits >> 55 == 0
}

/// The sum of each run. Long runs are summed with vectors, and short ones as differences of running sums.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sums_of<T: Lane>(
    values: &Lanes<T>,
    live: &Selection,
    runs: &[(u8, Range<usize>)],
    sums: &mut Vec<i64>,
) {
    let lanes = runs.last().map_or(0, |run| run.1.end);
    sums.clear();
    if *live == Selection::all(lanes) && 12 * runs.len() < lanes {
        for (_, run) in runs {
            let mut sum = 0_i64;
            for value in &values[run.clone()] {
                sum = sum.wrapping_add(value.get());
            }
            sums.push(sum);
        }
        return;
    }
    let (mut before, mut sum) = ([0; LANES + 1], 0_i64);
    for lane in live.lanes() {
        before[lane + 1] = values[lane].get();
    }
    for before in &mut before[1..=lanes] {
        sum = sum.wrapping_add(*before);
        *before = sum;
    }
    sums.extend(runs.iter().map(|(_, run)| before[run.end].wrapping_sub(before[run.start])));
}

impl Parents<'_> {
    /// `sums` is scratch.
    pub fn feed(
        &self,
        columns: &mut Columns,
        gather: Gather,
        [results, values]: [&[Slot]; 2],
        live: &Selection,
        sums: &mut Vec<i64>,
    ) {
        let lanes = self.runs.last().map_or(0, |run| run.1.end);
        let parents = self.runs.iter().map(|run| usize::from(run.0));
        let add = |columns: &mut Columns, parent: usize, more: [i64; 2]| {
            let [low, high] = total(
                [
                    columns.of::<i64>(results[0])[parent],
                    columns.of::<i32>(results[1])[parent].into(),
                ],
                more,
            );
            columns.of_mut(results[0])[parent] = low;
            columns.of_mut(results[1])[parent] = high as i32;
        };
        let fits = |fed: &Lanes<i64>| {
            are_small(&fed[..lanes]) || live.lanes().all(|lane| fed[lane].unsigned_abs() < 1 << 54)
        };
        match gather {
            Gather::Sum => by_kind!(results[0].kind, T => {
                by_kind!(values[0].kind, Fed => sums_of::<Fed>(columns.of(values[0]), live, self.runs, sums));
                let results = columns.of_mut::<T>(results[0]);
                for (parent, &sum) in parents.zip(&*sums) {
                    results[parent] = T::of(results[parent].get().wrapping_add(sum));
                }
            }),
            Gather::Total if values.len() == 1 && fits(columns.of(values[0])) => {
                sums_of::<i64>(columns.of(values[0]), live, self.runs, sums);
                parents
                    .zip(&*sums)
                    .for_each(|(parent, &sum)| add(columns, parent, [sum, sum >> 63]));
            }
            Gather::Total => {
                for lane in live.lanes() {
                    let low = columns.get(values[0], lane);
                    let high = values.get(1).map_or(low >> 63, |&high| columns.get(high, lane));
                    add(columns, self.parent_of(lane).into(), [low, high]);
                }
            }
            Gather::Least => live.lanes().for_each(|lane| {
                let keys = |slots: &[Slot], lane: usize| {
                    (columns.of::<i64>(slots[0])[lane], columns.of::<i64>(slots[1])[lane])
                };
                let parent = usize::from(self.of_lane[lane]);
                if keys(values, lane) < keys(results, parent) {
                    for (&result, &value) in results.iter().zip(values) {
                        columns.set(result, parent, columns.get(value, lane));
                    }
                }
            }),
        }
    }

    /// Also where `of_lane` has not been worked out.
    pub fn parent_of(&self, lane: usize) -> u8 {
        self.runs[self.runs.partition_point(|run| run.1.end <= lane)].0
    }
}
