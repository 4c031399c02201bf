//! All that a rule may know of the world.

#[wgsl_rs::wgsl(skip_validation)]
pub mod access {
    use crate::cell::cells::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    /// The shape of the world. Flags are 0 or 1.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Grid {
        pub width: i32,
        pub height: i32,
        /// Cells from one row to the next in memory: the width, rounded up to whole words.
        pub stride: u32,
        pub wraps: u32,
        pub gravity: u32,
        /// The key of draws that stay the same from tick to tick.
        pub seed_key: u32,
        /// In cells; 0 in a flat world.
        pub depth: i32,
        /// It has living matter: a liquid, a gas, a clear material or a reaction.
        pub living: u32,
        /// Some powder floats on some liquid.
        pub buoys: u32,
    }

    /// A creature as its neighbours see it, or the mean of a crowd of them.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Neighbour {
        pub place: Vec3i,
        pub heading: Vec3i,
        pub speed: i32,
        /// How many it stands for.
        pub count: i32,
    }

    /// The eight neighbours of a cell, clockwise from the right, and from the lowest byte up.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Ring {
        pub first_four: u32,
        pub last_four: u32,
    }

    /// How far the neighbour with this number in a ring lies to the right: −1, 0 or 1.
    pub fn way_x(way: u32) -> i32 {
        #![inline(always)]
        // Two bits a way, each one more than the step: 1, 1, 0, −1, −1, −1, 0, 1.
        (((36890u32 >> (way * 2u32)) & 3u32) as i32) - 1i32
    }

    pub fn way_y(way: u32) -> i32 {
        #![inline(always)]
        way_x((way + 6u32) & 7u32)
    }

    /// A row of the material table.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Material {
        /// The cell that painting or dropping it makes.
        pub fresh: u32,
        /// 16.16. At 1.0 nothing digs it or squeezes through it.
        pub hardness: u32,
        /// How far along a heap's side a grain looks for a way down: 1 to 2 cells, 16.16.
        pub run: u32,
        /// How deep that way down must be: 1 to 4 cells, 16.16.
        pub fall: u32,
        /// The widest gap that it roofs, in cells.
        pub span: i32,
        /// With living matter: what `matter/parcel.rs` adds to its cells, and the address of its row
        /// of reactions among the settings, or 0 in a world with none.
        pub traits: u32,
        pub reactions: u32,
    }

    /// Flags among a material's traits.
    pub const TRAIT_LIQUID: u32 = 256u32;
    /// A gas, or air.
    pub const TRAIT_AIRY: u32 = 512u32;
    /// It lets daylight through.
    pub const TRAIT_CLEAR: u32 = 1024u32;

    /// A share that keeps 16 bits however small it is: `mantissa` in 16.16, shifted down by `shift`.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Rate {
        pub mantissa: u32,
        pub shift: u32,
    }

    /// The shares of a level that spread and that fade in a tick.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct FieldRates {
        pub spread: Rate,
        pub fade: Rate,
    }

    /// The state before the present pass. Coordinates are inside the world.
    pub trait World: Copy {
        fn grid(w: Self) -> Grid;
        /// The key of this tick's draws.
        fn tick_key(w: Self) -> u32;
        /// The low word of the tick that this step leaves.
        fn tick(w: Self) -> u32;
        fn cell(w: Self, x: i32, y: i32) -> u32;
        fn cell_in(w: Self, site: u32) -> u32;
        /// Four cells of one row, the first in the lowest byte.
        fn cells_from(w: Self, site: u32) -> u32;
        /// Around a cell, which may lie outside the world: by one, or by less than the world's side.
        fn ring(w: Self, x: i32, y: i32) -> Ring;
        fn level(w: Self, field: u32, x: i32, y: i32) -> u32;
        /// A level as it was before this tick's fields pass.
        fn earlier_level(w: Self, field: u32, site: u32) -> u32;
        /// The row of a column's highest settled cell, or the world's height.
        fn skyline(w: Self, x: i32) -> i32;
        fn material(w: Self, index: u32) -> Material;
        fn rates(w: Self, field: u32) -> FieldRates;
        /// The level at which a material holds a field, or `WALL`.
        fn emission(w: Self, field: u32, index: u32) -> u32;
        /// A word of the species table; `stack.rs` has its layout.
        fn setting(w: Self, word: u32) -> u32;
        /// One of the variables that drives keep for the creature whose turn it is. Nobody else sees them.
        fn variable(w: Self, slot: u32) -> u32;
        fn store(w: Self, slot: u32, value: u32);
        /// How many neighbours come before a bin of the neighbour index, or before its end.
        fn bin_start(w: Self, bin: u32) -> u32;
        fn neighbour(w: Self, index: u32) -> Neighbour;
        /// The mean place and the count of a species, in a scene with a drive that asks for them.
        fn centre(w: Self, species: u32) -> Neighbour;
        /// A word of the maps and routes that the host has drawn, or 0 beyond their end.
        fn plan(w: Self, plan: u32, word: u32) -> u32;
    }

    pub const HERD_PLAN: u32 = 0u32;
    pub const PATHER_PLAN: u32 = 1u32;
    pub const PLANS: u32 = 2u32;

    /// In place of a cell: none.
    pub const NOWHERE: u32 = 4294967295u32;

    /// No rule looks farther than this, in cells.
    pub const MAX_REACH: i32 = 128i32;

    /// `at` brought into `0..size`. Unsigned, because drivers disagree on negative remainders.
    pub fn wrapped(at: i32, size: i32) -> i32 {
        #![inline(always)]
        if (at as u32) < (size as u32) {
            return at;
        }
        (((at + MAX_REACH * size) as u32) % (size as u32)) as i32
    }

    /// The shorter way from `start` to `end` along an axis of `size` cells.
    pub fn offset_between(grid: Grid, start: i32, end: i32, size: i32) -> i32 {
        #![inline(always)]
        let direct = end - start;
        if grid.wraps != 0u32 && abs(direct) * 2i32 > size {
            return select(direct - size, direct + size, direct < 0i32);
        }
        direct
    }

    pub fn is_inside(grid: Grid, x: i32, y: i32) -> bool {
        #![inline(always)]
        (x as u32) < (grid.width as u32) && (y as u32) < (grid.height as u32)
    }

    /// Where a cell, wrapped into the world, lies in memory.
    pub fn site_of(grid: Grid, x: i32, y: i32) -> u32 {
        #![inline(always)]
        (wrapped(y, grid.height) as u32) * grid.stride + (wrapped(x, grid.width) as u32)
    }

    /// Any cell: beyond a wall there is rock, and beyond a wrapping edge the other side.
    pub fn cell_at<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        if is_inside(grid, x, y) {
            return W::cell(w, x, y);
        }
        if grid.wraps == 0u32 {
            return ROCK;
        }
        W::cell(w, wrapped(x, grid.width), wrapped(y, grid.height))
    }

    /// Whether every cell within `reach` of (x, y) is inside the world.
    pub fn is_clear_of_edges(grid: Grid, x: i32, y: i32, reach: i32) -> bool {
        #![inline(always)]
        min(x, y) >= reach && x + reach < grid.width && y + reach < grid.height
    }

    /// Four cells from (x, y) to the right, the first in the lowest byte. `is_clear` tells that the
    /// caller has found all of them to be inside the world.
    pub fn cells_along<W: World>(w: W, x: i32, y: i32, is_clear: bool) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        if is_clear {
            return W::cells_from(w, (y as u32) * grid.stride + (x as u32));
        }
        cells_at_edge::<W>(w, x, y)
    }

    /// It counts columns and not lanes, so that a shader's compiler leaves this rare loop rolled up.
    pub fn cells_at_edge<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(never)]
        let mut word = 0u32;
        let mut column = x + 3i32;
        while column >= x {
            word = (word << 8u32) | cell_at::<W>(w, column, y);
            column -= 1i32;
        }
        word
    }

    pub fn is_air<W: World>(w: W, x: i32, y: i32) -> bool {
        #![inline(always)]
        cell_at::<W>(w, x, y) == AIR
    }

    /// Of all claims on one cell, the highest key wins.
    pub fn claim_key<W: World>(w: W, id: u32) -> u32 {
        #![inline(always)]
        unique_key(W::tick_key(w), id)
    }

    /// The skyline of any column. A wall reaches the top.
    pub fn skyline_at<W: World>(w: W, x: i32) -> i32 {
        #![inline(always)]
        let grid = W::grid(w);
        if grid.wraps == 0u32 && !is_inside(grid, x, 0i32) {
            return 0i32;
        }
        W::skyline(w, wrapped(x, grid.width))
    }

    /// Whether a cell can be its column's skyline. Glass is not, and a pool is.
    pub fn hides_sky<W: World>(w: W, cell: u32) -> bool {
        #![inline(always)]
        if !is_settled(cell) {
            return false;
        }
        let material = W::material(w, material_of(cell));
        (material.traits & (TRAIT_CLEAR | TRAIT_LIQUID)) != TRAIT_CLEAR
    }

    /// The first settled row of column `x` in `top..end`, or the world's height.
    pub fn first_settled<W: World>(w: W, x: i32, top: i32, end: i32) -> i32 {
        #![inline]
        let mut y = top;
        while y < end {
            if hides_sky::<W>(w, W::cell(w, x, y)) {
                return y;
            }
            y += 1i32;
        }
        let grid = W::grid(w);
        grid.height
    }
}
