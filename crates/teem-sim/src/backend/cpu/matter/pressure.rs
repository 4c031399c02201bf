//! Pressure, worked out only from the cells that can give: those on the rim of a pool.

use rayon::prelude::*;
use teem_rules::cell::cells::{MOVING, PACKED};
use teem_rules::matter::parcel::parcels::{is_liquid, is_pooled, parcel_at, parcel_of};
use teem_rules::matter::pressure::pressures::*;
use teem_rules::world::access::{cell_at, wrapped};
use teem_scene::tables::{Tables, Tick};

use super::Change;
use super::rows::{marked, padded_row, shifted_row};
use crate::backend::cpu::tiles::{TILE_WIDTH, TileSet, Tiling, row_beside};
use crate::state::{Region, State, View};

/// Ticks without a change near any pool between looks at whether all are level. A look costs about
/// as much as these ticks do.
const PATIENCE: u32 = 64;
/// With fewer cells on rims, waking a second thread costs more than it saves.
const RIM_WORTH_SHARING: usize = 1024;

pub struct Pressure {
    pub stirred: TileSet,
    /// By tile.
    rims: Vec<Vec<[i32; 2]>>,
    quiet_ticks: u32,
    /// No draw could move a cell. Pressure reaches far, so all pools sleep and wake together.
    pub is_level: bool,
}

impl Pressure {
    pub fn new(tiling: &Tiling) -> Self {
        let rims = vec![Vec::new(); tiling.across() * tiling.down()];
        Self { stirred: tiling.all(), rims, quiet_ticks: 0, is_level: true }
    }

    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &State,
        tick: Tick,
    ) -> Vec<Vec<Change>> {
        let view = &View::new(tables, state, tick);
        if !self.stirred.is_empty() {
            for (tile, rim) in tiling.survey(&self.stirred, |tile| rim_in(view, tile)) {
                if !rim.is_empty() || !self.rims[tile].is_empty() {
                    (self.rims[tile], self.quiet_ticks, self.is_level) = (rim, 0, false);
                }
            }
            self.stirred.clear();
        }
        if self.is_level {
            return Vec::new();
        }
        self.quiet_ticks = (self.quiet_ticks + 1) % PATIENCE;
        if self.quiet_ticks == 0 {
            self.is_level = !self.rims.par_iter().flatten().any(|&place| could_give(view, place));
        }
        let tide = tide_of(view);
        let changes = |rim: &Vec<[i32; 2]>| {
            rim.iter().filter_map(|&place| exchange(view, tide, place)).flatten().collect()
        };
        if self.rims.iter().map(Vec::len).sum::<usize>() < RIM_WORTH_SHARING {
            self.rims.iter().filter(|rim| !rim.is_empty()).map(changes).collect()
        } else {
            self.rims.par_iter().map(changes).collect()
        }
    }
}

/// The pooled cells with anything else above or beside them, and the moving ones that have a footing.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn rim_in(view: &View<'_>, tile: Region) -> Vec<[i32; 2]> {
    let (tables, mut rim) = (view.tables, Vec::new());
    for y in tile.rows() {
        let row_at = |offset| padded_row(view, tile, row_beside(tables, y, offset));
        let (above, cells, under) = (row_at(-1), row_at(0), row_at(1));
        let [left, right] = [-1, 1].map(|side| shifted_row(view, tile, &cells, y, side));
        let mut marks = [0; TILE_WIDTH];
        for i in 0..TILE_WIDTH {
            let cell = cells[i];
            let borders = (above[i] != cell) | (left[i] != cell) | (right[i] != cell);
            let is_still = (cell != 0) & (cell < PACKED as u8);
            let stands = (cell >= MOVING as u8) & (under[i] as i8 > 0);
            marks[i] = u8::from(is_still & borders | stands);
        }
        let liquid = marked(&marks).filter(|&i| is_liquid(parcel_of(view, cells[i].into())));
        rim.extend(liquid.map(|i| [(tile.left + i) as i32, y as i32]));
    }
    rim
}

/// What a cell's spurt or its port changes: itself, and the cell that it goes to.
fn exchange(view: &View<'_>, tide: Tide, [x, y]: [i32; 2]) -> Option<[Change; 2]> {
    let (grid, pool) = (view.tables.grid, parcel_at(view, x, y));
    let swap = |to_x, to_y, cell| {
        let goal = [wrapped(to_x, grid.width), wrapped(to_y, grid.height)];
        [([x, y], cell_at(view, to_x, to_y)), (goal, cell)]
    };
    if spurts(view, tide, x, y) {
        return Some(swap(x + face_x(tide.side) * tide.jet, y, pool & 255 | MOVING));
    }
    let giver = shore_at(grid, x, y, FACE_UP);
    if !is_pooled(pool) || !is_port(view, tide, pool, giver) {
        return None;
    }
    let taker = paired_port(view, tide, pool, giver);
    passes_cell(view, tide, pool, giver, taker).then(|| {
        swap(taker.x + face_x(taker.face), taker.y + face_y(taker.face), gained_cell(pool, taker))
    })
}

/// False only if `exchange` would be `None` in every tick.
fn could_give(view: &View<'_>, [x, y]: [i32; 2]) -> bool {
    let (grid, pool) = (view.tables.grid, parcel_at(view, x, y));
    if (2..=LONGEST_JET).any(|jet| can_spurt(view, x, y, jet) || can_spurt(view, x, y, -jet)) {
        return true;
    }
    let giver = shore_at(grid, x, y, FACE_UP);
    let is_corner = |shore| !is_flat_shore(view, pool, shore);
    let is_open = is_open_shore(view, pool, giver);
    if !(is_pooled(pool) && (is_open || is_lidded(view, giver) && is_corner(giver))) {
        return false;
    }
    let takes = |taker: Shore| {
        face_y(taker.face) <= 0
            && is_downstream(grid, giver, taker, true)
            && can_gain(view, pool, taker)
            && (is_open && is_downstream(grid, giver, taker, false)
                || is_corner(giver) && is_corner(taker))
    };
    [1, 3].into_iter().any(|turn| {
        let outline =
            std::iter::successors(Some(giver), |&shore| Some(shore_after(view, pool, shore, turn)));
        let ahead = outline.skip(1).take(PRESSURE_REACH as usize);
        ahead.take_while(|&shore| !is_same_shore(shore, giver)).any(takes)
    })
}
