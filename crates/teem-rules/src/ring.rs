//! The eight neighbours of a cell, read and tested four to a word.
//!
//! A *way* is one of them, numbered clockwise from the right. A set of ways has a bit for each.

#[wgsl_rs::wgsl(skip_validation)]
pub mod rings {
    use crate::cell::cells::*;
    use crate::sand_lanes::lanes::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// The lowest bit of each of four cells.
    pub const LANE_ONES: u32 = 0x01010101u32;

    /// A coordinate at most two cells or one `size` outside `0..size`, round a wrapping edge. Beyond a wall it stays outside.
    pub fn round_the_edge(grid: Grid, at: i32, size: i32) -> i32 {
        #![inline(always)]
        let round = at + select(0i32, size, at < 0i32) - select(0i32, size, at >= size);
        select(at, clamp(round, 0i32, size - 1i32), grid.wraps != 0u32)
    }

    /// `cell_at` for a cell within reach of `round_the_edge`, with no branch.
    pub fn cell_close_by<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        let column = round_the_edge(grid, x, grid.width);
        let row = round_the_edge(grid, y, grid.height);
        let across = clamp(column, 0i32, grid.width - 1i32);
        let down = clamp(row, 0i32, grid.height - 1i32);
        select(ROCK, W::cell(w, across, down), ((across ^ column) | (down ^ row)) == 0i32)
    }

    /// `W::ring`, a cell at a time. It has no branch, so a shader's compiler reads it only once,
    /// however many drives ask for it.
    pub fn ring_by_cells<W: World>(w: W, x: i32, y: i32) -> Ring {
        #![inline(always)]
        Ring {
            first_four: cell_close_by::<W>(w, x + 1i32, y)
                | (cell_close_by::<W>(w, x + 1i32, y + 1i32) << 8u32)
                | (cell_close_by::<W>(w, x, y + 1i32) << 16u32)
                | (cell_close_by::<W>(w, x - 1i32, y + 1i32) << 24u32),
            last_four: cell_close_by::<W>(w, x - 1i32, y)
                | (cell_close_by::<W>(w, x - 1i32, y - 1i32) << 8u32)
                | (cell_close_by::<W>(w, x, y - 1i32) << 16u32)
                | (cell_close_by::<W>(w, x + 1i32, y - 1i32) << 24u32),
        }
    }

    pub fn cell_in_ring(ring: Ring, way: u32) -> u32 {
        #![inline(always)]
        (select(ring.first_four, ring.last_four, way >= 4u32) >> ((way & 3u32) * 8u32)) & 255u32
    }

    /// A bit for each of four cells that has any of `bits`.
    pub fn lanes_with(cells: u32, bits: u32) -> u32 {
        #![inline(always)]
        // The product brings the lowest bit of each byte side by side at the top.
        wrapping_product(filled_lanes(cells & (bits * LANE_ONES)) >> 7u32, 0x10204080u32) >> 28u32
    }

    /// The ways whose cell has any of `bits`.
    pub fn ways_with(ring: Ring, bits: u32) -> u32 {
        #![inline(always)]
        lanes_with(ring.first_four, bits) | (lanes_with(ring.last_four, bits) << 4u32)
    }

    pub fn ways_of(ring: Ring, material: u32) -> u32 {
        #![inline(always)]
        let each = material * LANE_ONES;
        let differences =
            Ring { first_four: ring.first_four ^ each, last_four: ring.last_four ^ each };
        without(255u32, ways_with(differences, MATERIAL_BITS))
    }

    /// The ways from (x, y) that hold matter.
    pub fn filled_ways<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        ways_with(W::ring(w, x, y), MATERIAL_BITS)
    }
}
