//! Scents and trails: 16.16 levels that spread and fade.
//!
//! Matter marks its own cell in the field, as `WALL` or with the level that it emits, so that
//! spreading reads nothing but the field.

#[wgsl_rs::wgsl(skip_validation)]
pub mod fields {
    use crate::cell::cells::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    /// 4,000 units. Sixteen of them still fit a word.
    pub const MAX_LEVEL: u32 = 262144000u32;
    pub const WALL: u32 = 2147483648u32;

    /// One axis of the 1-2-1 blur, times four. A wall reflects; a wall in the middle stays one.
    ///
    /// Blurring along rows and then along columns cannot leak between two diagonal walls.
    pub fn blur_axis(before: u32, middle: u32, after: u32) -> u32 {
        #![inline(always)]
        let own = without(middle, WALL);
        let sum =
            select(before, own, before >= WALL) + own * 2u32 + select(after, own, after >= WALL);
        select(sum, WALL, middle >= WALL)
    }

    /// An open cell's next level, from its own and the row blurs above, at and below it.
    ///
    /// Rounding down makes any fade reach exactly zero.
    pub fn spread_level(rates: FieldRates, own: u32, above: u32, middle: u32, under: u32) -> u32 {
        #![inline(always)]
        // Sixteen levels fill the word, so here its top bit is not the mark of a wall.
        let mean = select(blur_axis(above, middle, under) >> 4u32, 0u32, middle >= WALL);
        weigh(without(own, WALL), rates.own, mean, rates.around)
    }

    /// A level with trail added. Adding nothing leaves even a wall as it is.
    pub fn raised(level: u32, amount: u32) -> u32 {
        #![inline(always)]
        max(level, min(level + amount, MAX_LEVEL))
    }

    /// The stored level of any cell: `WALL` beyond a wall.
    pub fn level_at<W: World>(w: W, field: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        if is_inside(grid, x, y) {
            return W::level(w, field, x, y);
        }
        if grid.wraps == 0u32 {
            return WALL;
        }
        W::level(w, field, wrapped(x, grid.width), wrapped(y, grid.height))
    }

    /// What a creature smells in a cell.
    pub fn scent_at<W: World>(w: W, field: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        without(level_at::<W>(w, field, x, y), WALL)
    }

    pub fn row_blur<W: World>(w: W, field: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        blur_axis(
            level_at::<W>(w, field, x - 1i32, y),
            level_at::<W>(w, field, x, y),
            level_at::<W>(w, field, x + 1i32, y),
        )
    }

    /// The level of `field` at (x, y) after this tick's spreading and fading.
    pub fn next_level<W: World>(w: W, field: u32, x: i32, y: i32) -> u32 {
        #![inline]
        let cell = W::cell(w, x, y);
        if cell != AIR {
            return W::emission(w, field, material_of(cell));
        }
        spread_level(
            W::rates(w, field),
            W::level(w, field, x, y),
            row_blur::<W>(w, field, x, y - 1i32),
            row_blur::<W>(w, field, x, y),
            row_blur::<W>(w, field, x, y + 1i32),
        )
    }
}
