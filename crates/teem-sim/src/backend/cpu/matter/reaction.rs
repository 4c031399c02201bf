//! Reactions: vectors of draws find the few sparks, and the rule settles those.

use teem_rules::cell::cells::{AIR, MATERIAL_BITS};
use teem_rules::matter::reaction::reacting::*;
use teem_rules::world::access::{World, wrapped};
use teem_scene::tables::{MAX_MATERIALS, Tables, Tick};

use super::Change;
use super::rows::{marked, padded_row, shifted_row};
use crate::backend::cpu::tiles::{TILE_WIDTH, TileSet, Tiling, row_beside};
use crate::state::{Region, State, View};

/// Each kind of spark, and where the second cell is.
const KINDS: [(u32, [i32; 2]); 3] =
    [(SPARK_RIGHT, [1, 0]), (SPARK_BELOW, [0, 1]), (SPARK_ALONE, [0, 0])];

/// The chances of a material's slots.
type Chances = [[u32; 256]; MAX_MATERIALS];

pub struct Reactions {
    /// Also the tiles in which something may yet react.
    pub stirred: TileSet,
    chances: Box<Chances>,
    rains: bool,
}

impl Reactions {
    pub fn new(tables: &Tables, tiling: &Tiling) -> Self {
        let mut chances = Box::new([[0; 256]; MAX_MATERIALS]);
        let rows = chances.iter_mut().zip(&tables.materials);
        for (chances, material) in rows.filter(|(_, material)| material.reactions != 0) {
            let row = &tables.settings[material.reactions as usize..][..REACTION_SLOTS as usize];
            chances[..row.len()].copy_from_slice(row);
        }
        let rains = tables.word(tables.materials[AIR as usize].reactions + RAIN_CHANCE) != 0;
        Self { stirred: tiling.all(), chances, rains }
    }

    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &State,
        tick: Tick,
    ) -> Vec<Vec<Change>> {
        let (view, mut lists) = (&View::new(tables, state, tick), Vec::new());
        if self.rains {
            let drops = (0..tables.grid.width).filter(|&x| raindrop(view, x) != AIR);
            lists.push(drops.map(|x| ([x, 0], reacted_cell(view, x, 0))).collect());
        }
        if self.stirred.is_empty() {
            return lists;
        }
        let tiles = tiling.survey(&self.stirred, |tile| step_tile(view, &self.chances, tile));
        self.stirred.clear();
        for (tile, changes) in tiles {
            if let Some(changes) = changes {
                self.stirred.insert(tile);
                lists.push(changes);
            }
        }
        lists
    }
}

/// `None` if nothing in it can react. A tile has the sparks whose first cell it holds.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn step_tile(view: &View<'_>, chances: &Chances, tile: Region) -> Option<Vec<Change>> {
    let (tables, mut changes) = (view.tables, None);
    let keys = KINDS.map(|(kind, _)| spark_key(view, kind));
    let material = |cell: u8| usize::from(cell & MATERIAL_BITS as u8);
    let mut odds = [[0; TILE_WIDTH]; KINDS.len()];
    for y in tile.rows() {
        // The rule finds no spark beyond a wall, so what is there does not matter.
        let cells = padded_row(view, tile, Some(y));
        let under = padded_row(view, tile, row_beside(tables, y, 1));
        let beside = shifted_row(view, tile, &cells, y, 1);
        for i in 0..tile.width.min(TILE_WIDTH) {
            let slots = &chances[material(cells[i])];
            odds[0][i] = slots[SPARK_RIGHT as usize | material(beside[i])];
            odds[1][i] = slots[SPARK_BELOW as usize | material(under[i])];
            odds[2][i] = slots[SPARK_ALONE as usize];
        }
        for ((odds, key), (_, way)) in odds.iter().zip(keys).zip(KINDS) {
            if odds.iter().fold(0, |any, odds| any | odds) == 0 {
                continue;
            }
            let (changes, mut sparks) = (changes.get_or_insert_default(), [0; TILE_WIDTH]);
            for i in 0..TILE_WIDTH {
                let x = tile.left as i32 | i as i32;
                sparks[i] = u8::from(spark_draw(key, x, y as i32) < odds[i]);
            }
            for i in marked(&sparks) {
                settle(view, [(tile.left + i) as i32, y as i32], way, changes);
            }
        }
    }
    changes
}

/// Lists what a spark changes, if its cells have picked it.
#[inline(never)]
fn settle(view: &View<'_>, [x, y]: [i32; 2], [dx, dy]: [i32; 2], changes: &mut Vec<Change>) {
    let grid = view.tables.grid;
    let picks = |[x, y]: [i32; 2], way: [i32; 2]| {
        let spark = picked_spark(view, x, y);
        (spark.lot != 0 && [spark.dx, spark.dy] == way)
            .then(|| ([x, y], turned_cell(view, World::cell(view, x, y), spark.product)))
    };
    let Some(first) = picks([x, y], [dx, dy]) else { return };
    let other = [wrapped(x + dx, grid.width), wrapped(y + dy, grid.height)];
    if dx == dy {
        changes.push(first);
    } else if let Some(second) = picks(other, [-dx, -dy]) {
        changes.extend([first, second]);
    }
}
