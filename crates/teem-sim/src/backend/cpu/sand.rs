//! The sand pass: whole vectors of cells by the rule's word-wide twin, since most cells only fall or rest.
//! The others go through the rule.

use teem_rules::matter::grains::wet_powder::{
    buoyed_lanes, corrected_wet_lanes, doubtful_wet_lanes, dry_lanes, sunken_lanes,
};
use teem_rules::sand_lanes::lanes::{
    LANE_TOPS, ROCK_LANES, blocked_lanes, corrected_lanes, doubtful_lanes, fallen_lanes, seam_lanes,
};

use super::tiles::{TILE_WIDTH, TileSet, Tiling, row_beside};
use crate::state::View;
use crate::state::{Region, State};
use teem_scene::tables::{Tables, Tick};

const TILE_WORDS: usize = TILE_WIDTH / 4;

pub struct Sand {
    next: Vec<u32>,
    /// A row of the world's walls.
    rock: Vec<u32>,
    pub stirred: TileSet,
}

impl Sand {
    pub fn new(tiling: &Tiling, state: &State) -> Self {
        Self {
            next: vec![0; state.words.len()],
            rock: vec![ROCK_LANES; tiling.across() * TILE_WORDS],
            stirred: tiling.all(),
        }
    }

    /// Returns the tiles that changed, or hold loose grains that yet may.
    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &mut State,
        tick: Tick,
    ) -> TileSet {
        let view = View::new(tables, state, tick);
        let work = |tile, band: &mut [u32]| step_tile(&view, &state.words, &self.rock, tile, band);
        let restless = tiling.sweep(&self.stirred, &mut self.next, work);
        self.stirred.clear();
        std::mem::swap(&mut state.words, &mut self.next);
        restless
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn step_tile(view: &View<'_>, words: &[u32], rock: &[u32], tile: Region, band: &mut [u32]) -> bool {
    let tables = view.tables;
    let pitch = tables.stride() / 4;
    let (first, count) = (tile.left / 4, tile.width.div_ceil(4));
    let row = |y: Option<usize>| y.map_or(&rock[..pitch], |y| &words[y * pitch..][..pitch]);
    let mut restless = 0;
    for (y, next) in tile.rows().zip(band.chunks_mut(pitch)) {
        let rows = [row(row_beside(tables, y, -1)), row(Some(y)), row(row_beside(tables, y, 1))];
        let next = &mut next[first..first + count];
        // Given a constant length, the compiler unrolls the loops into whole vectors.
        restless |= match (<&mut [u32; TILE_WORDS]>::try_from(&mut *next), tables.grid.living) {
            (Ok(next), 0) => step_words::<false>(view, rows, first, y, next),
            (Ok(next), _) => step_words::<true>(view, rows, first, y, next),
            (Err(_), 0) => step_words::<false>(view, rows, first, y, next),
            (Err(_), _) => step_words::<true>(view, rows, first, y, next),
        };
    }
    restless != 0
}

/// Steps the words of row `y` from `first` on. The result is not zero if any is restless. `WET`
/// is for a world with living matter.
#[inline(always)]
fn step_words<const WET: bool>(
    view: &View<'_>,
    rows: [&[u32]; 3],
    first: usize,
    y: usize,
    next: &mut [u32],
) -> u32 {
    let count = next.len();
    let dry = |word| if WET { dry_lanes(word) } else { word };
    let blocked_at = |i: usize| match (rows[0].get(i), rows[1].get(i)) {
        (Some(&above), Some(&word)) => blocked_lanes(dry(above), dry(word)),
        _ => 0,
    };
    let above = &rows[0][first..][..count];
    let words = &rows[1][first..][..count];
    let under = &rows[2][first..][..count];

    let mut blocked = [0; TILE_WORDS + 2];
    blocked[0] = blocked_at(first.wrapping_sub(1));
    blocked[count + 1] = blocked_at(first + count);
    for i in 0..count {
        blocked[i + 1] = blocked_lanes(dry(above[i]), dry(words[i]));
    }
    let mut doubtful = [0; TILE_WORDS];
    let mut any_doubt = 0;
    for i in 0..count {
        let (above, word, under, left, right) =
            (above[i], words[i], under[i], blocked[i], blocked[i + 2]);
        (next[i], doubtful[i]) = if WET {
            let doubtful = doubtful_wet_lanes(dry(above), dry(word), dry(under), left, right);
            let buoyed = buoyed_lanes(view.tables.grid, above, word, under);
            (sunken_lanes(above, word, under), doubtful | buoyed)
        } else {
            (fallen_lanes(above, word), doubtful_lanes(above, word, under, left, right))
        };
        any_doubt |= doubtful[i];
    }
    let grid = view.tables.grid;
    let last_x = (first + count - 1) as i32 * 4;
    if any_doubt | seam_lanes(grid, first as i32 * 4) | seam_lanes(grid, last_x) != 0 {
        correct_words::<WET>(view, first, y, next, &doubtful);
    }
    (0..count).fold(0, |restless, i| restless | (next[i] ^ words[i]) | (next[i] & LANE_TOPS))
}

#[inline(never)]
fn correct_words<const WET: bool>(
    view: &View<'_>,
    first: usize,
    y: usize,
    next: &mut [u32],
    doubtful: &[u32],
) {
    for ((index, word), doubtful) in (first..).zip(next).zip(doubtful) {
        let x = index as i32 * 4;
        let lanes = doubtful | seam_lanes(view.tables.grid, x);
        if lanes != 0 {
            let corrected = if WET { corrected_wet_lanes } else { corrected_lanes };
            *word = corrected(view, x, y as i32, *word, lanes);
        }
    }
}
