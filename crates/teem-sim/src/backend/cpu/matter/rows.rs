//! Rows of a tile at their full width, over which a loop becomes whole vectors.

use teem_rules::cell::cells::ROCK;
use teem_rules::world::access::cell_at;

use crate::backend::cpu::tiles::TILE_WIDTH;
use crate::state::{Region, View};

pub type TileRow = [u8; TILE_WIDTH];

/// The tile's columns of row `y`, and then air. `None` is the row beyond a wall.
#[inline(always)]
pub fn padded_row(view: &View<'_>, tile: Region, y: Option<usize>) -> TileRow {
    let Some(y) = y else { return [ROCK as u8; TILE_WIDTH] };
    let cells = &view.cells[y * view.tables.stride()..][tile.columns()];
    cells.try_into().unwrap_or_else(|_| {
        let mut row = [0; TILE_WIDTH];
        row[..tile.width].copy_from_slice(cells);
        row
    })
}

/// For each of the `cells` of row `y`, the one to its left if `side` is −1, or else to its right.
#[inline(always)]
pub fn shifted_row(view: &View<'_>, tile: Region, cells: &TileRow, y: usize, side: i32) -> TileRow {
    let (mut row, end) = ([0; TILE_WIDTH], if side < 0 { 0 } else { tile.width - 1 });
    if side < 0 {
        row[1..].copy_from_slice(&cells[..TILE_WIDTH - 1]);
    } else {
        row[..TILE_WIDTH - 1].copy_from_slice(&cells[1..]);
    }
    row[end] = cell_at(view, (tile.left + end) as i32 + side, y as i32) as u8;
    row
}

/// The positions of the ones among few ones and many zeros.
#[inline(always)]
pub fn marked(marks: &TileRow) -> impl Iterator<Item = usize> {
    // The product brings the lowest bit of each byte side by side at the top.
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let eights = marks.as_chunks().0.iter().rev();
    let mut bits = eights.fold(0_u128, |bits, eight| bits << 8 | u128::from(byte(eight)));
    std::iter::from_fn(move || {
        let next = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        next
    })
}
