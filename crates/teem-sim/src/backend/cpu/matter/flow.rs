//! The flow of liquids and gases, a row of blocks at a time in vector instructions.

use teem_rules::cell::cells::is_moving;
use teem_rules::matter::flow::flowing::*;
use teem_rules::matter::parcel::parcels::{WALL_PARCEL, is_liquid, parcel_of};
use teem_scene::tables::{Tables, Tick};

use crate::backend::cpu::tiles::{TILE_WIDTH, TileSet, Tiling};
use crate::state::{Region, State, View};

/// Those that a row of a tile touches, rounded up to whole vectors.
const BLOCKS: usize = (TILE_WIDTH / 2 + 1).next_multiple_of(8);

pub struct Flow {
    next: Vec<u32>,
    /// By cell.
    parcels: Box<[u32; 256]>,
    /// Since the last tick, and in those before it. A tile sleeps once its cells have stayed put in
    /// every division into blocks.
    pub stirred: [TileSet; FLOW_PERIOD as usize],
}

/// The left and the right parcels of one row of a row of blocks.
struct Row {
    firsts: [u32; BLOCKS],
    seconds: [u32; BLOCKS],
    /// Whether it may hold a liquid or a gas.
    flows: bool,
    /// Whether it may hold anything at rest.
    rests: bool,
}

impl Flow {
    pub fn new(tables: &Tables, tiling: &Tiling) -> Self {
        let view = View::of_tables(tables);
        Self {
            next: vec![0; tables.sites() / 4],
            parcels: Box::new(std::array::from_fn(|cell| parcel_of(&view, cell as u32))),
            stirred: std::array::from_fn(|_| tiling.all()),
        }
    }

    /// Returns the tiles that changed, or hold fluid in motion.
    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &mut State,
        tick: Tick,
    ) -> TileSet {
        if self.stirred.iter().all(TileSet::is_empty) {
            return tiling.none();
        }
        let mut stirred = tiling.none();
        self.stirred.iter().for_each(|recent| stirred.extend(recent));
        self.stirred.rotate_right(1);
        self.stirred[0].clear();
        let view = View::new(tables, state, tick);
        let restless = tiling.sweep(&stirred, &mut self.next, |tile, band| {
            step_tile(&view, &self.parcels, tile, bytemuck::cast_slice_mut(band))
        });
        std::mem::swap(&mut state.words, &mut self.next);
        restless
    }
}

impl Row {
    const WALL: Self = Self {
        firsts: [WALL_PARCEL; BLOCKS],
        seconds: [WALL_PARCEL; BLOCKS],
        flows: false,
        rests: true,
    };

    /// The blocks from column `left` on that cover `tile`, with a wall beyond every edge.
    #[inline(always)]
    fn read(&mut self, view: &View<'_>, parcels: &[u32; 256], tile: Region, left: i32, y: i32) {
        let grid = view.tables.grid;
        if !(0..grid.height).contains(&y) {
            *self = Self::WALL;
            return;
        }
        let cells = &view.cells[y as usize * view.tables.stride()..][..grid.width as usize];
        let (blocks, mut any) = ((tile.columns().end as i32 - left + 1) as usize / 2, 0);
        let skipped = usize::from(left < 0);
        let inside = &cells[(left + 2 * skipped as i32) as usize..];
        let (pairs, rest) = inside.as_chunks();
        let halves = self.firsts[skipped..blocks].iter_mut().zip(&mut self.seconds[skipped..]);
        for ((first, second), &[one, other]) in halves.zip(pairs) {
            (*first, *second) = (parcels[usize::from(one)], parcels[usize::from(other)]);
            any |= *first | *second;
        }
        if left < 0 {
            (self.firsts[0], self.seconds[0]) = (WALL_PARCEL, parcels[usize::from(cells[0])]);
            any |= self.seconds[0];
        }
        if let (&[cell], true) = (rest, skipped + pairs.len() < blocks) {
            let last = blocks - 1;
            (self.firsts[last], self.seconds[last]) = (parcels[usize::from(cell)], WALL_PARCEL);
            any |= self.firsts[last];
        }
        let near = &cells[tile.left.max(1) - 1..cells.len().min(tile.columns().end + 1)];
        self.rests = near.iter().fold(0, |most, &cell| most.max(cell as i8)) > 0;
        self.flows = is_liquid(any) || is_moving(any);
    }

    #[inline(always)]
    fn duo(&self, block: usize) -> Duo {
        Duo { first: self.firsts[block], second: self.seconds[block] }
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn step_tile(view: &View<'_>, parcels: &[u32; 256], tile: Region, band: &mut [u8]) -> bool {
    let (grid, stride, key) = (view.tables.grid, view.tables.stride(), flow_key_of(view));
    let offset = block_columns(view).offset;
    let (left, top) = (tile.left as i32 - offset, tile.top as i32 - block_rows(view).offset);
    let mut storage = [Row::WALL; 4];
    let [mut over, mut upper, mut lower, mut under] = storage.each_mut();
    over.read(view, parcels, tile, left, top - 1);
    upper.read(view, parcels, tile, left, top);
    let (blocks, mut restless) = ((tile.width / 2 + 1).next_multiple_of(8), false);
    for y in (top..tile.rows().end as i32).step_by(2) {
        lower.read(view, parcels, tile, left, y + 1);
        under.read(view, parcels, tile, left, y + 2);
        let flows = upper.flows || lower.flows;
        let mut rows = [[0_u16; BLOCKS]; 2];
        let around = [&*over, upper, lower, under];
        if flows && (upper.rests || lower.rests || under.rests) {
            flow_blocks::<true>(around, key, [left, y], blocks, &mut rows);
        } else if flows {
            flow_blocks::<false>(around, key, [left, y], blocks, &mut rows);
        }
        for (y, row) in (y..).zip(&rows).filter(|(y, _)| tile.rows().contains(&(*y as usize))) {
            let before = &view.cells[y as usize * stride..][tile.columns()];
            let next = &mut band[(y as usize - tile.top) * stride..][tile.columns()];
            let flowed = &bytemuck::cast_slice(row)[offset as usize..][..tile.width];
            next.copy_from_slice(if flows { flowed } else { before });
            if grid.wraps != 0 {
                mend_seams(view, tile, y, next);
            }
            let stirs = |any, (&new, &old): (&u8, &u8)| any | (new ^ old) | (new & new << 1 & 128);
            restless |= next.iter().zip(before).fold(0, stirs) != 0;
        }
        std::mem::swap(&mut over, &mut lower);
        std::mem::swap(&mut upper, &mut under);
    }
    restless
}

/// Writes the upper and the lower two cells of so many blocks, the first of which starts at (x, y).
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "adapters keep it from being vectorised")]
fn flow_blocks<const IS_GROUNDED: bool>(
    [over, upper, lower, under]: [&Row; 4],
    key: u32,
    [x, y]: [i32; 2],
    blocks: usize,
    rows: &mut [[u16; BLOCKS]; 2],
) {
    for i in 0..blocks.min(BLOCKS) {
        let bits = block_draw(key, x.wrapping_add((i as i32) << 1), y);
        let cells = flowed_parcels(
            over.duo(i),
            upper.duo(i),
            lower.duo(i),
            under.duo(i),
            bits,
            IS_GROUNDED,
        );
        (rows[0][i], rows[1][i]) = (cells as u16, (cells >> 16) as u16);
    }
}

/// Puts the cells near a wrapping edge right, by the rule.
#[inline(never)]
fn mend_seams(view: &View<'_>, tile: Region, y: i32, next: &mut [u8]) {
    let grid = view.tables.grid;
    let is_seam = is_near_seam(grid, y, grid.height);
    let ends = if is_seam { tile.width } else { tile.width.min(2) };
    for i in (0..ends).chain((tile.width - ends).max(ends)..tile.width) {
        let x = (tile.left + i) as i32;
        if is_seam || is_near_seam(grid, x, grid.width) {
            next[i] = flowed_cell(view, x, y) as u8;
        }
    }
}
