//! The fields pass: the rule's two blurs over whole rows, so that each row is blurred once, in vectors.

use std::num::Wrapping;

use teem_rules::cell::cells::{AIR, MATERIAL_BITS};
use teem_rules::field::fields::{MAX_LEVEL, Toll, Tolls, WALL, level_at, scent_at, tolls_at};

use super::tiles::{TILE_HEIGHT, TILE_WIDTH, TileSet, Tiling, row_beside};
use crate::state::View;
use crate::state::{Region, State};
use teem_scene::tables::{Tables, Tick};

pub struct Field {
    index: u32,
    next: Vec<u32>,
    /// Each material that emits into this field, and its level.
    emitters: Vec<(u32, u32)>,
    pub stirred: TileSet,
}

struct Source<'a> {
    view: View<'a>,
    index: u32,
    tolls: Tolls,
    cells: &'a [u8],
    levels: &'a [u32],
    emitters: &'a [(u32, u32)],
}

impl Field {
    pub fn new(tables: &Tables, tiling: &Tiling, index: u32) -> Self {
        let emissions = (0..).zip(tables.emissions[index as usize]);
        let emitters = emissions.filter(|&(_, level)| level != WALL).collect();
        Self { index, next: vec![0; tables.sites()], emitters, stirred: tiling.all() }
    }

    /// Just after a step, the levels from before it: a tile that slept is the same in both buffers.
    pub fn earlier(&self) -> &[u32] {
        &self.next
    }

    pub fn step(&mut self, tables: &Tables, tiling: &Tiling, state: &mut State, tick: Tick) {
        if self.stirred.is_empty() {
            return;
        }
        let source = Source {
            view: View::new(tables, state, Default::default()),
            index: self.index,
            tolls: tolls_at(tables.rates[self.index as usize], tick.number),
            cells: state.cells(),
            levels: &state.fields[self.index as usize],
            emitters: &self.emitters,
        };
        let work = |tile: Region, band: &mut [u32]| {
            (self.stirred.contains(tiling.tile_at(tile.left, tile.top))
                || is_reached(&source, tile))
                && step_tile(&source, tile, band)
        };
        self.stirred = tiling.sweep(&self.stirred, &mut self.next, work);
        std::mem::swap(&mut state.fields[self.index as usize], &mut self.next);
    }
}

/// The rule's `blur_axis`. Checks for overflow would keep it off the vector units, and make tests
/// several times slower; the plain backend runs the rule with them.
#[inline(always)]
fn blur_axis(before: u32, middle: u32, after: u32) -> u32 {
    let side = |level: u32| Wrapping(if level >= WALL { middle } else { level });
    let sum = side(before) + Wrapping(middle << 1) + side(after);
    if middle >= WALL { WALL } else { sum.0 }
}

/// The rule's `toll_on`, likewise, in products of 32 bits. The masks drop the mark of a wall.
#[inline(always)]
fn toll_on(level: u32, toll: Toll) -> u32 {
    let high = (level >> 12 & 0xffff).wrapping_mul(toll.mantissa);
    let low = (level & 0xfff).wrapping_mul(toll.mantissa);
    high.wrapping_add(low >> 12).wrapping_add(toll.rounding).wrapping_shr(toll.shift)
}

/// The rule's `part_of`, likewise.
#[inline(always)]
fn part_of(level: u32, tolls: Tolls) -> u32 {
    if level >= WALL { WALL } else { toll_on(level, tolls.part).min(level >> 4) }
}

/// Whether any cell that borders a tile has a level. Otherwise, one that sleeps stays as it is.
fn is_reached(source: &Source<'_>, tile: Region) -> bool {
    let tables = source.view.tables;
    let has_level = |x: i32, y: i32| scent_at(&source.view, source.index, x, y) != 0;
    let row_has_level = |y: usize| {
        let levels = &source.levels[y * tables.stride()..][tile.columns()];
        levels.iter().fold(0, |any, level| any | level) & !WALL != 0
    };
    let (left, right) = (tile.left as i32 - 1, tile.columns().end as i32);
    let rows = [row_beside(tables, tile.top, -1), row_beside(tables, tile.rows().end - 1, 1)];
    rows.into_iter().flatten().any(row_has_level)
        || (tile.top as i32 - 1..=tile.rows().end as i32)
            .any(|y| has_level(left, y) || has_level(right, y))
}

/// Tells whether the tile must stay awake. A level that kept still in this tick's rounding may move
/// in the next, so only a tile without any sleeps.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn step_tile(source: &Source<'_>, tile: Region, band: &mut [u32]) -> bool {
    // Given a constant width, the compiler unrolls the loops into whole vectors.
    if tile.width == TILE_WIDTH {
        step_rows(source, Region { width: TILE_WIDTH, ..tile }, band)
    } else {
        step_rows(source, tile, band)
    }
}

/// The parts of a row of a tile, from `MARGIN` on, with that of the cell to either side.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Parts([u32; TILE_WIDTH + 2 * MARGIN]);
const MARGIN: usize = 16;

#[inline(always)]
fn step_rows(source: &Source<'_>, tile: Region, band: &mut [u32]) -> bool {
    let (tables, tolls, width) = (source.view.tables, source.tolls, tile.width);
    // Parts are worked out two rows ahead: reading across stores still on their way would stall.
    let [a, b, c, d] = &mut [Parts([WALL; TILE_WIDTH + 2 * MARGIN]); 4];
    let (mut spent, mut own_parts, mut lower, mut lowest) = (a, b, c, d);
    let row_under = |y: Option<usize>| row_beside(tables, y?, 1);
    find_parts(source, tile, row_beside(tables, tile.top, -1), spent);
    find_parts(source, tile, Some(tile.top), own_parts);
    find_parts(source, tile, row_under(Some(tile.top)), lower);

    let [above, middle, under] = &mut [[0; TILE_WIDTH]; 3];
    let (mut above, mut middle, mut under) =
        (&mut above[..width], &mut middle[..width], &mut under[..width]);
    blur_row(spent, above);
    blur_row(own_parts, middle);
    let mut stays_awake = false;
    for (y, next) in tile.rows().zip(band.chunks_mut(tables.stride())) {
        if y + 1 < tile.top + TILE_HEIGHT {
            find_parts(source, tile, row_under(row_under(Some(y))), lowest);
        }
        blur_row(lower, under);
        let start = y * tables.stride() + tile.left;
        let (cells, own) = (&source.cells[start..][..width], &source.levels[start..][..width]);
        let (parts, next) = (&own_parts.0[MARGIN..][..width], &mut next[tile.left..][..width]);
        for i in 0..width {
            // In a wall, its mark cancels the mark of the blur.
            let kept = own[i].wrapping_sub(parts[i] << 4);
            let level = kept.wrapping_add(blur_axis(above[i], middle[i], under[i])).min(MAX_LEVEL);
            let level = level.wrapping_sub(toll_on(level, tolls.fade));
            next[i] = if u32::from(cells[i]) == AIR { level } else { WALL };
        }
        for &(material, level) in source.emitters {
            // Few rows have any, and looking costs far less than storing.
            let is_its = |cell: u8| cell & MATERIAL_BITS as u8 == material as u8;
            if !cells.iter().fold(false, |any, &cell| any | is_its(cell)) {
                continue;
            }
            for i in 0..width {
                next[i] = if is_its(cells[i]) { level } else { next[i] };
            }
        }
        if !stays_awake {
            let mut signs = 0;
            for i in 0..width {
                signs |= next[i] ^ own[i] | next[i] & !WALL;
            }
            stays_awake = signs != 0;
        }
        (above, middle, under) = (middle, under, above);
        (spent, own_parts, lower, lowest) = (own_parts, lower, lowest, spent);
    }
    stays_awake
}

#[inline(always)]
fn find_parts(source: &Source<'_>, tile: Region, y: Option<usize>, parts: &mut Parts) {
    let Some(y) = y else { return parts.0.fill(WALL) };
    let levels = &source.levels[y * source.view.tables.stride() + tile.left..][..tile.width];
    for (part, &level) in parts.0[MARGIN..][..tile.width].iter_mut().zip(levels) {
        *part = part_of(level, source.tolls);
    }
    let beside = |x: i32| part_of(level_at(&source.view, source.index, x, y as i32), source.tolls);
    parts.0[MARGIN - 1] = beside(tile.left as i32 - 1);
    parts.0[MARGIN + tile.width] = beside((tile.left + tile.width) as i32);
}

#[inline(always)]
fn blur_row(parts: &Parts, blurred: &mut [u32]) {
    let parts = &parts.0[MARGIN - 1..][..blurred.len() + 2];
    for i in 0..blurred.len() {
        blurred[i] = blur_axis(parts[i], parts[i + 1], parts[i + 2]);
    }
}
