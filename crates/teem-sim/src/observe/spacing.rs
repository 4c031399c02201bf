//! Which way fliers head, and how far they are from their nearest. Sums are in integers, so that their order cannot show.

use rayon::prelude::*;
use teem_scene::tables::Tables;

use crate::backend::Flock;
use crate::state::{Creatures, Table};

/// Smaller parts of the tree are not worth another thread.
const SPLIT_ALONE: usize = 1 << 14;

type Place = [i32; 3];

pub fn flock_of(tables: &Tables, creatures: &Creatures) -> Flock {
    let vectors = |names: [&'static str; 3]| {
        creatures.0.iter().filter(|table| table.body().flies).flat_map(move |table: &Table| {
            let columns = names.map(|name| table.column(name));
            table.packed().map(move |record| columns.map(|column| column.get(record) as i32))
        })
    };
    let headings = vectors(["heading_x", "heading_y", "heading_z"])
        .fold([0_i64; 3], |sum, heading| [0, 1, 2].map(|i| sum[i] + i64::from(heading[i])));
    Flock { headings, gaps: gaps(tables, vectors(["x", "y", "z"]).collect()) }
}

/// The sum of every place's distance to its nearest. The neighbour index knows only what lies within
/// a radius, and no single creature of a crowd, so this uses a k-d tree.
fn gaps(tables: &Tables, mut places: Vec<Place>) -> u64 {
    if places.len() < 2 {
        return 0;
    }
    let mut axes = vec![0; places.len()];
    split(&mut places, &mut axes);
    let periods = tables.sides().map(|side| i64::from(side * tables.grid.wraps) << 16);
    let tree = Tree { places: &places, axes: &axes };
    (0..places.len()).into_par_iter().map(|own| tree.gap(own, periods)).sum()
}

/// Puts the median of the widest axis in the middle, and does the same to both halves.
fn split(places: &mut [Place], axes: &mut [u8]) {
    let width = |axis: &usize| {
        let parts = places.iter().map(|place| place[*axis]);
        parts.clone().max().unwrap_or(0) - parts.min().unwrap_or(0)
    };
    let Some(axis) = (0..3).max_by_key(width).filter(|_| places.len() > 1) else { return };
    let middle = places.len() / 2;
    let (low, _, high) = places.select_nth_unstable_by_key(middle, |place| place[axis]);
    let (low_axes, high_axes) = axes.split_at_mut(middle);
    high_axes[0] = axis as u8;
    if middle < SPLIT_ALONE {
        split(low, low_axes);
        split(high, &mut high_axes[1..]);
    } else {
        rayon::join(|| split(low, low_axes), || split(high, &mut high_axes[1..]));
    }
}

struct Tree<'a> {
    places: &'a [Place],
    axes: &'a [u8],
}

impl Tree<'_> {
    /// `periods` are the world's sides if it wraps, and else zero.
    fn gap(&self, own: usize, periods: [i64; 3]) -> u64 {
        let (place, mut best) = (self.places[own].map(i64::from), u64::MAX);
        // Each bit says whether to look from beyond the nearer edge of one axis.
        for beyond in 0..8 {
            let (mut image, mut to_edges) = (place, 0);
            for axis in (0..3).filter(|axis| beyond >> axis & 1 != 0) {
                let (at, period) = (place[axis], periods[axis]);
                image[axis] += if 2 * at < period { period } else { -period };
                to_edges +=
                    if period == 0 { u64::MAX / 4 } else { at.min(period - at).pow(2) as u64 };
            }
            if to_edges < best.min(u64::MAX / 4) {
                self.search(0..self.places.len(), own, image, &mut best);
            }
        }
        best.isqrt()
    }

    /// Lowers `best`, a squared distance, to that of the nearest place in `part` other than `own`.
    fn search(&self, part: std::ops::Range<usize>, own: usize, from: [i64; 3], best: &mut u64) {
        if part.is_empty() || *best == 0 {
            return;
        }
        let middle = part.start + part.len() / 2;
        let way = [0, 1, 2].map(|axis| from[axis] - i64::from(self.places[middle][axis]));
        let squares = way.map(|part| part.unsigned_abs().pow(2));
        if middle != own {
            *best = squares.into_iter().fold(0, u64::saturating_add).min(*best);
        }
        let (axis, [low, high]) =
            (usize::from(self.axes[middle]), [part.start..middle, middle + 1..part.end]);
        let [near, far] = if way[axis] < 0 { [low, high] } else { [high, low] };
        self.search(near, own, from, best);
        if squares[axis] < *best {
            self.search(far, own, from, best);
        }
    }
}
