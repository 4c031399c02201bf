//! A loop that only counts those near, and sums their offsets and columns, as flocking does. It tests
//! and adds a vector of members at a time, which is several times as fast as listing them first.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Machine;
use super::columns::Lanes;
use super::registers::{Loop, Slot};
use super::selection::Selection;
use crate::geometry::spans_around;
use crate::{Def, Each, Gather, Inputs, Kernel, Place, Reg, Shape, Source, Space, Stmt, WORK_LIMIT};

/// Members in a vector.
const WIDTH: usize = 8;
/// A member's row, x and y come before the columns that are summed.
const HEAD: usize = 3;
const MOST_COLUMNS: usize = 4;

/// The count of a subject's neighbours, and the sums of their dx, their dy and each column.
type Sums = [i64; HEAD + MOST_COLUMNS];

/// The planes of an index, and the columns to read of its members.
#[derive(Clone)]
pub struct Reading {
    starts: usize,
    members: usize,
    places: Vec<Place>,
}

/// What a [`Reading`] gives: an array for each word of the members, with a vector to spare at its end.
pub type Roll = Vec<Vec<i32>>;

pub struct Neighbourhood {
    /// The position of its reading among the kernel's.
    reading: usize,
    /// Each result, as one of the [`Sums`] times a factor.
    results: Vec<(Slot, usize, i64)>,
}

impl Neighbourhood {
    /// `slots` hold the results of its folds.
    pub fn of(kernel: &Kernel, each: &Each, slots: &[Slot], readings: &mut Vec<Reading>) -> Option<Self> {
        let (Source::Near(near), None) = (&each.source, each.caught) else { return None };
        let (mut places, mut results) = (Vec::new(), Vec::new());
        let mut term = |value: Reg| match kernel.node(value).def {
            Def::Constant(factor) => Some((0, factor)),
            Def::Load(place @ Place { space: Space::Rows(_), bits: ..=32, .. }, row) if row == each.items[0] => {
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
        let array = |word: &dyn Fn(&[AtomicU32; HEAD]) -> i32| members.iter().map(word).chain([0; WIDTH]).collect();
        let head = (0..HEAD).map(|nth| array(&|member| member[nth].load(Relaxed) as i32));
        let columns = self.places.iter().map(|&place| {
            let column = inputs.column(place);
            array(&|member| column.load(place, member[0].load(Relaxed).into()) as i32)
        });
        head.chain(columns).collect()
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

#[inline(always)]
fn sums_around<const WORDS: usize, const GOES_ROUND: bool>(
    Centre { x, y, limit, skip }: Centre,
    shape: Shape,
    roll: [&[i32]; WORDS],
    spans: &[Range<usize>],
) -> Sums {
    let way = |from: i32, to: i32, side: i32| {
        let (way, half) = (to.wrapping_sub(from), side << 15);
        let turns = (side << 16) & -i32::from(way < -half) | (-side << 16) & -i32::from(way > half);
        i64::from(if GOES_ROUND { way.wrapping_add(turns) } else { way })
    };
    let mut sums = [[0_i64; WIDTH]; WORDS];
    for span in spans {
        let mut first = span.start;
        while first < span.end {
            let left = span.end.wrapping_sub(first) as i32;
            let mut words = [&[0; WIDTH]; WORDS];
            for word in 0..WORDS {
                words[word] = roll[word][first..].first_chunk().expect("a vector is to spare");
            }
            let (mut terms, mut masks) = ([[0_i64; WIDTH]; WORDS], [0_i64; WIDTH]);
            for lane in 0..WIDTH {
                let (dx, dy) = (way(x, words[1][lane], shape.width), way(y, words[2][lane], shape.height));
                let is_near = dx.wrapping_mul(dx).wrapping_add(dy.wrapping_mul(dy)) <= limit;
                masks[lane] = -i64::from(is_near & (words[0][lane] != skip) & ((lane as i32) < left));
                (terms[0][lane], terms[1][lane], terms[2][lane]) = (1, dx, dy);
                for word in HEAD..WORDS {
                    terms[word][lane] = words[word][lane].into();
                }
            }
            for word in 0..WORDS {
                for lane in 0..WIDTH {
                    sums[word][lane] = sums[word][lane].wrapping_add(terms[word][lane] & masks[lane]);
                }
            }
            first = first.wrapping_add(WIDTH);
        }
    }
    let mut all = Sums::default();
    for word in 0..WORDS {
        for lane in 0..WIDTH {
            all[word] = all[word].wrapping_add(sums[word][lane]);
        }
    }
    all
}

/// Gives the sums of each lane, unless the work of one is over the limit.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn sums_of_all<const WORDS: usize>(
    shape: Shape,
    (starts, roll): (&[AtomicU32], &Roll),
    ([xs, ys, reaches, skips, shifts, bases, works], limits): ([&Lanes<i32>; 7], &Lanes<i64>),
    live: &Selection,
) -> Option<Vec<Sums>> {
    let roll: [&[i32]; WORDS] = std::array::from_fn(|word| &roll[word.min(roll.len() - 1)][..]);
    let (mut spans, mut all) = (Vec::new(), Vec::with_capacity(live.len()));
    for lane in live.lanes() {
        let centre = Centre { x: xs[lane], y: ys[lane], limit: limits[lane], skip: skips[lane] };
        let operands = [centre.x.into(), centre.y.into(), reaches[lane].into(), shifts[lane].into(), bases[lane].into()];
        let (candidates, goes_round) = spans_around(shape, starts, operands, &mut spans);
        if candidates.max(1) as i64 * i64::from(works[lane]) > WORK_LIMIT {
            return None;
        }
        all.push(match goes_round {
            true => sums_around::<WORDS, true>(centre, shape, roll, &spans),
            false => sums_around::<WORDS, false>(centre, shape, roll, &spans),
        });
    }
    Some(all)
}

impl Machine<'_> {
    /// Runs it for all lanes, or else tells that it cannot.
    pub(super) fn neighbourhood(&mut self, each: &Loop, own: &Neighbourhood, live: &Selection) -> bool {
        let (reading, roll) = &self.rolls[own.reading];
        let index = (self.inputs.plane(reading.starts), roll);
        let [x, y, reach, limit, skip, shift, base, work] = each.operands;
        let operands = ([x, y, reach, skip, shift, base, work].map(|slot| self.columns.of(slot)), self.columns.of(limit));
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
