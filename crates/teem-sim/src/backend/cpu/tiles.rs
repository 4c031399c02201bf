//! Sleeping tiles.
//!
//! A grid has two buffers. A tile in which a pass changed nothing holds the same in both, so the
//! pass can skip it until something within its reach is stirred.

use std::ops::Range;

use rayon::prelude::*;
use teem_rules::sand::powder::{MAX_SPAN, SAND_REACH_Y};

use crate::state::Region;
use teem_scene::tables::Tables;

pub const TILE_WIDTH: usize = 128;
pub const TILE_HEIGHT: usize = 16;
/// With fewer tiles awake, waking a second thread costs more than it saves.
const TILES_WORTH_SHARING: usize = 24;

#[derive(Clone, Debug)]
pub struct TileSet {
    members: Vec<bool>,
    empty: bool,
}

impl TileSet {
    pub fn is_empty(&self) -> bool {
        self.empty
    }

    pub fn contains(&self, tile: usize) -> bool {
        self.members[tile]
    }

    pub fn insert(&mut self, tile: usize) {
        self.members[tile] = true;
        self.empty = false;
    }

    pub fn extend(&mut self, other: &Self) {
        self.members.iter_mut().zip(&other.members).for_each(|(own, other)| *own |= other);
        self.empty &= other.empty;
    }

    pub fn clear(&mut self) {
        self.members.fill(false);
        self.empty = true;
    }
}

#[derive(Debug)]
pub struct Tiling {
    width: usize,
    height: usize,
    /// For each column of tiles, the columns that a rule can see from it; likewise for rows.
    near_columns: Vec<Vec<usize>>,
    near_rows: Vec<Vec<usize>>,
}

impl Tiling {
    pub fn new(tables: &Tables) -> Self {
        let wraps = tables.grid.wraps != 0;
        Self {
            width: tables.width(),
            height: tables.height(),
            near_columns: within_reach(tables.width(), TILE_WIDTH, MAX_SPAN, wraps),
            near_rows: within_reach(tables.height(), TILE_HEIGHT, SAND_REACH_Y, wraps),
        }
    }

    pub fn across(&self) -> usize {
        self.near_columns.len()
    }

    pub fn down(&self) -> usize {
        self.near_rows.len()
    }

    pub fn none(&self) -> TileSet {
        TileSet { members: vec![false; self.across() * self.down()], empty: true }
    }

    pub fn all(&self) -> TileSet {
        TileSet { members: vec![true; self.across() * self.down()], empty: false }
    }

    pub fn tile_at(&self, x: usize, y: usize) -> usize {
        y / TILE_HEIGHT * self.across() + x / TILE_WIDTH
    }

    pub fn region(&self, column: usize, row: usize) -> Region {
        let (left, top) = (column * TILE_WIDTH, row * TILE_HEIGHT);
        let (width, height) =
            (TILE_WIDTH.min(self.width - left), TILE_HEIGHT.min(self.height - top));
        Region { left, top, width, height }
    }

    pub fn insert_region(&self, set: &mut TileSet, region: Region) {
        let tiles = |cells: Range<usize>, size: usize| cells.start / size..cells.end.div_ceil(size);
        for row in tiles(region.rows(), TILE_HEIGHT) {
            tiles(region.columns(), TILE_WIDTH).for_each(|c| set.insert(row * self.across() + c));
        }
    }

    /// Runs `work` on every tile within reach of a `stirred` one, with the rows of `next` that
    /// the tile lies in, and returns the tiles for which it answered true.
    pub fn sweep<T: Send>(
        &self,
        stirred: &TileSet,
        next: &mut [T],
        work: impl Fn(Region, &mut [T]) -> bool + Sync,
    ) -> TileSet {
        let across = self.across();
        let mut awake = self.widened(stirred);
        let band_size = next.len() / self.height * TILE_HEIGHT;
        let band = |(row, (next, awake)): (usize, (&mut [T], &mut [bool]))| {
            for (column, tile) in awake.iter_mut().enumerate().filter(|(_, awake)| **awake) {
                *tile = work(self.region(column, row), next);
            }
        };
        if awake.iter().filter(|&&tile| tile).count() < TILES_WORTH_SHARING {
            next.chunks_mut(band_size).zip(awake.chunks_mut(across)).enumerate().for_each(band);
        } else {
            let bands = next.par_chunks_mut(band_size).zip(awake.par_chunks_mut(across));
            bands.enumerate().for_each(band);
        }
        TileSet { empty: !awake.contains(&true), members: awake }
    }

    /// Runs `work` on the same tiles as `sweep`, and gives each tile's number with its answer.
    pub fn survey<T: Send>(
        &self,
        stirred: &TileSet,
        work: impl Fn(Region) -> T + Sync,
    ) -> Vec<(usize, T)> {
        let awake = self.widened(stirred);
        let tiles: Vec<_> = (0..awake.len()).filter(|&tile| awake[tile]).collect();
        let answer =
            |&tile: &usize| (tile, work(self.region(tile % self.across(), tile / self.across())));
        if tiles.len() < TILES_WORTH_SHARING {
            tiles.iter().map(answer).collect()
        } else {
            tiles.par_iter().map(answer).collect()
        }
    }

    fn widened(&self, stirred: &TileSet) -> Vec<bool> {
        let across = self.across();
        let mut awake = Vec::with_capacity(stirred.members.len());
        let mut band = vec![false; across];
        for rows in &self.near_rows {
            band.fill(false);
            for row in rows {
                let members = &stirred.members[row * across..][..across];
                band.iter_mut().zip(members).for_each(|(any, member)| *any |= member);
            }
            awake.extend(self.near_columns.iter().map(|columns| columns.iter().any(|&c| band[c])));
        }
        awake
    }
}

/// Along one axis, the tiles that hold a cell within `reach` of each tile. Across a wrapping edge
/// that can be more than the next one, since the last tile may be narrow.
fn within_reach(cells: usize, tile: usize, reach: i32, wraps: bool) -> Vec<Vec<usize>> {
    let size = cells as i32;
    let near = |start: usize| {
        let seen = start as i32 - reach..(start + tile).min(cells) as i32 + reach;
        let inside = seen.filter(|at| wraps || (0..size).contains(at));
        let mut tiles: Vec<_> = inside.map(|at| at.rem_euclid(size) as usize / tile).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    };
    (0..cells).step_by(tile).map(near).collect()
}

/// The row `offset` away from `y`, or `None` beyond a wall.
pub fn row_beside(tables: &Tables, y: usize, offset: isize) -> Option<usize> {
    let height = tables.height();
    let row = y.checked_add_signed(offset).filter(|&row| row < height);
    row.or_else(|| (tables.grid.wraps != 0).then_some(if offset < 0 { height - 1 } else { 0 }))
}
