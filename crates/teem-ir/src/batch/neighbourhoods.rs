//! A loop that only counts those near, and sums their offsets and columns, as flocking does. It tests
//! and adds a vector of members at a time, which is several times as fast as listing them first.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Machine;
use super::columns::Lanes;
use super::registers::{Loop, Slot};
use super::selection::Selection;
use crate::geometry::spans_around;
use crate::{
    Def, Each, Gather, Inputs, Kernel, Place, Reg, Shape, Source, Space, Stmt, WORK_LIMIT,
};

/// Members in a vector.
const WIDTH: usize = 8;
/// A member's row, x and y come before the columns that are summed.
const HEAD: usize = 3;
const MOST_COLUMNS: usize = 4;
/// As a share of a squared distance: twice what six roundings to `f32` can come to.
const RIM: f32 = 6.0 * f32::EPSILON;

/// The count of a subject's neighbours, and the sums of their dx, their dy and each column.
type Sums = [i64; HEAD + MOST_COLUMNS];

/// The planes of an index, and the columns to read of its members.
#[derive(Clone)]
pub struct Reading {
    starts: usize,
    members: usize,
    places: Vec<Place>,
}

/// What a [`Reading`] gives.
pub struct Roll {
    /// An array for each word of the members, with a vector to spare at its end.
    words: Vec<Vec<i32>>,
    /// The largest size of any column's value.
    largest: u32,
}

pub struct Neighbourhood {
    /// The position of its reading among the kernel's.
    reading: usize,
    /// Each result, as one of the [`Sums`] times a factor.
    results: Vec<(Slot, usize, i64)>,
}

impl Neighbourhood {
    /// `slots` hold the results of its folds.
    pub fn of(
        kernel: &Kernel,
        each: &Each,
        slots: &[Slot],
        readings: &mut Vec<Reading>,
    ) -> Option<Self> {
        let (Source::Near(near), None) = (&each.source, each.caught) else { return None };
        let (mut places, mut results) = (Vec::new(), Vec::new());
        let mut term = |value: Reg| match kernel.node(value).def {
            Def::Constant(factor) => Some((0, factor)),
            Def::Load(place @ Place { space: Space::Rows(_), bits: ..=32, .. }, row)
                if row == each.items[0] =>
            {
                places.push(place);
                Some((HEAD + places.len() - 1, 1))
            }
            _ => (1..HEAD).find(|&nth| each.items[nth] == value).map(|nth| (nth, 1)),
        };
        for stmt in &each.body {
            match *stmt {
                Stmt::Let(_, None) => {}
                Stmt::Feed { fold, ref values } if each.folds[fold].gather == Gather::Sum => {
                    results.push(term(values[0]).map(|(sum, factor)| (slots[fold], sum, factor))?)
                }
                _ => return None,
            }
        }
        (places.len() <= MOST_COLUMNS && results.len() == each.folds.len()).then(|| {
            readings.push(Reading { starts: near.starts, members: near.members, places });
            Self { reading: readings.len() - 1, results }
        })
    }
}

impl Reading {
    /// No kernel writes what it reads of others, so this holds for a whole run.
    pub fn roll(&self, inputs: &Inputs<'_>) -> Roll {
        let count = inputs.plane(self.starts).last().map_or(0, |end| end.load(Relaxed) as usize);
        let members = &inputs.plane(self.members).as_chunks::<HEAD>().0[..count];
        let mut words = vec![vec![0; count + WIDTH]; HEAD + self.places.len()];
        let (head, columns) = words.split_at_mut(HEAD);
        for (nth, array) in head.iter_mut().enumerate() {
            array
                .iter_mut()
                .zip(members)
                .for_each(|(word, member)| *word = member[nth].load(Relaxed) as i32);
        }
        for (array, &place) in columns.iter_mut().zip(&self.places) {
            let column = inputs.column(place);
            array
                .iter_mut()
                .zip(&head[0][..count])
                .for_each(|(word, &row)| *word = column.load(place, row.into()) as i32);
        }
        let largest =
            columns.iter().flatten().fold(0, |largest, value| value.unsigned_abs().max(largest));
        Roll { words, largest }
    }
}

/// One who looks for others.
#[derive(Clone, Copy)]
struct Centre {
    x: i32,
    y: i32,
    limit: i64,
    skip: i32,
}

/// From one coordinate to another, the short way round a side of so many cells.
#[inline(always)]
fn way<const GOES_ROUND: bool>(from: i32, to: i32, side: i32) -> i32 {
    let (way, half) = (to.wrapping_sub(from), side << 15);
    let turns = (side << 16) & -i32::from(way < -half) | (-side << 16) & -i32::from(way > half);
    if GOES_ROUND { way.wrapping_add(turns) } else { way }
}

#[cold]
fn exact_sums(centre: Centre, shape: Shape, roll: &[&[i32]], spans: &[Range<usize>]) -> Sums {
    let way = if shape.wraps { way::<true> } else { way::<false> };
    let mut sums = Sums::default();
    for member in spans.iter().cloned().flatten().filter(|&member| roll[0][member] != centre.skip) {
        let dx = i64::from(way(centre.x, roll[1][member], shape.width));
        let dy = i64::from(way(centre.y, roll[2][member], shape.height));
        if dx * dx + dy * dy <= centre.limit {
            let columns = roll[HEAD..].iter().map(|column| i64::from(column[member]));
            sums.iter_mut()
                .zip([1, dx, dy].into_iter().chain(columns))
                .for_each(|(sum, term)| *sum += term);
        }
    }
    sums
}

type Vector = [i32; WIDTH];

#[inline(always)]
fn each_lane(of: impl Fn(usize) -> i32) -> Vector {
    let mut vector = [0; WIDTH];
    for (lane, own) in vector.iter_mut().enumerate() {
        *own = of(lane);
    }
    vector
}

/// The same in 32 bits, for sums that fit those. Distances are compared as floats, so it gives up if
/// a member is so near the rim that their rounding could matter.
#[inline(always)]
fn quick_sums<const WORDS: usize, const GOES_ROUND: bool>(
    Centre { x, y, limit, skip }: Centre,
    shape: Shape,
    roll: [&[i32]; WORDS],
    spans: &[Range<usize>],
) -> Option<Sums> {
    let [within, beyond] = [limit as f32 * (1.0 - RIM), limit as f32 * (1.0 + RIM)];
    let (mut sums, mut doubts) = ([[0_i32; WIDTH]; WORDS], [0; WIDTH]);
    for span in spans {
        let mut first = span.start;
        while first < span.end {
            let left = span.end.wrapping_sub(first) as i32;
            let mut words = [[0; WIDTH]; WORDS];
            for word in 0..WORDS {
                words[word] = *roll[word][first..].first_chunk().expect("a vector is to spare");
            }
            let dx = each_lane(|lane| way::<GOES_ROUND>(x, words[1][lane], shape.width));
            let dy = each_lane(|lane| way::<GOES_ROUND>(y, words[2][lane], shape.height));
            let square =
                |lane: usize| dx[lane] as f32 * dx[lane] as f32 + dy[lane] as f32 * dy[lane] as f32;
            let others =
                each_lane(|lane| -i32::from((words[0][lane] != skip) & ((lane as i32) < left)));
            let near = each_lane(|lane| others[lane] & -i32::from(square(lane) <= within));
            doubts = each_lane(|lane| {
                doubts[lane] | near[lane] ^ others[lane] & -i32::from(square(lane) <= beyond)
            });
            (words[0], words[1], words[2]) = ([1; WIDTH], dx, dy);
            for word in 0..WORDS {
                sums[word] =
                    each_lane(|lane| sums[word][lane].wrapping_add(words[word][lane] & near[lane]));
            }
            first = first.wrapping_add(WIDTH);
        }
    }
    let mut all = Sums::default();
    for word in 0..WORDS {
        all[word] = sums[word].into_iter().fold(0, i32::wrapping_add).into();
    }
    (doubts == [0; WIDTH]).then_some(all)
}

/// Gives the sums of each lane, unless the work of one is over the limit.
#[multiversion::multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+bmi2",
    "x86_64+avx2+bmi1+bmi2"
))]
fn sums_of_all<const WORDS: usize>(
    shape: Shape,
    (starts, roll): (&[AtomicU32], &Roll),
    ([xs, ys, reaches, skips, shifts, bases, works], limits): ([&Lanes<i32>; 7], &Lanes<i64>),
    live: &Selection,
) -> Option<Vec<Sums>> {
    let Roll { words, largest } = roll;
    let roll: [&[i32]; WORDS] = std::array::from_fn(|word| &words[word.min(words.len() - 1)][..]);
    let (mut spans, mut all) = (Vec::new(), Vec::with_capacity(live.len()));
    for lane in live.lanes() {
        let centre = Centre { x: xs[lane], y: ys[lane], limit: limits[lane], skip: skips[lane] };
        let operands = [
            centre.x.into(),
            centre.y.into(),
            reaches[lane].into(),
            shifts[lane].into(),
            bases[lane].into(),
        ];
        let (candidates, goes_round) = spans_around(shape, starts, operands, &mut spans);
        if candidates.max(1) as i64 * i64::from(works[lane]) > WORK_LIMIT {
            return None;
        }
        let fits =
            candidates as u64 * u64::from(reaches[lane].unsigned_abs().max(*largest)) < 1 << 31;
        let quick = match goes_round {
            _ if !fits => None,
            true => quick_sums::<WORDS, true>(centre, shape, roll, &spans),
            false => quick_sums::<WORDS, false>(centre, shape, roll, &spans),
        };
        all.push(quick.unwrap_or_else(|| exact_sums(centre, shape, &roll, &spans)));
    }
    Some(all)
}

impl Machine<'_> {
    /// Runs it for all lanes, or else tells that it cannot.
    pub(super) fn neighbourhood(
        &mut self,
        each: &Loop,
        own: &Neighbourhood,
        live: &Selection,
    ) -> bool {
        let (reading, roll) = &self.rolls[own.reading];
        let index = (self.inputs.plane(reading.starts), roll);
        let [x, y, reach, limit, skip, shift, base, work] = each.operands;
        let operands = (
            [x, y, reach, skip, shift, base, work].map(|slot| self.columns.of(slot)),
            self.columns.of(limit),
        );
        let all = match reading.places.len() {
            0 => sums_of_all::<HEAD>(self.inputs.shape, index, operands, live),
            1 | 2 => sums_of_all::<{ HEAD + 2 }>(self.inputs.shape, index, operands, live),
            _ => sums_of_all::<{ HEAD + MOST_COLUMNS }>(self.inputs.shape, index, operands, live),
        };
        let Some(all) = all else { return false };
        for &(slot, sum, factor) in &own.results {
            for (lane, sums) in live.lanes().zip(&all) {
                self.columns.set(slot, lane, sums[sum].wrapping_mul(factor));
            }
        }
        true
    }
}
