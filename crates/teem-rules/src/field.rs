//! Scents and trails: 16.16 levels that spread and fade.
//!
//! Matter marks its own cell in the field, as `WALL` or with the level that it emits, so that
//! spreading reads nothing but the field.
//!
//! A cell hands out sixteen equal parts, by the weights 1-2-1 along both axes, and a wall hands back
//! what it would get. Parts are whole numbers, so no level is made or lost by spreading.

#[wgsl_rs::wgsl(skip_validation)]
pub mod fields {
    use crate::cell::cells::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// 4,000 units, which takes 28 bits.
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

    /// A rate in one tick. It rounds up in some ticks and down in others, in all cells alike, so that
    /// over time it takes just its share, even of a level too low for that to be a whole step.
    #[derive(Clone, Copy)]
    pub struct Toll {
        pub mantissa: u32,
        pub shift: u32,
        pub rounding: u32,
    }

    #[derive(Clone, Copy)]
    pub struct Tolls {
        /// One sixteenth of what spreads.
        pub part: Toll,
        pub fade: Toll,
    }

    /// `phase` goes evenly round all words as the ticks pass.
    pub fn toll_of(mantissa: u32, shift: u32, phase: u32) -> Toll {
        #![inline(always)]
        Toll { mantissa, shift, rounding: phase >> (32u32 - shift) }
    }

    /// The two phases follow different sequences, so that one rounding says nothing of the other.
    pub fn tolls_at(rates: FieldRates, tick: u32) -> Tolls {
        #![inline(always)]
        let golden = wrapping_product(tick, 2654435769u32);
        Tolls {
            part: toll_of(rates.spread.mantissa, rates.spread.shift + 8u32, golden),
            fade: toll_of(rates.fade.mantissa, rates.fade.shift + 4u32, reverse_bits(tick)),
        }
    }

    /// Of a level up to `MAX_LEVEL`, which leaves four bits for the product's fraction.
    pub fn toll_on(level: u32, toll: Toll) -> u32 {
        #![inline(always)]
        (scale(level << 4u32, toll.mantissa) + toll.rounding) >> toll.shift
    }

    /// One of the sixteen parts that a stored level hands out, or `WALL`.
    pub fn part_of(level: u32, tolls: Tolls) -> u32 {
        #![inline(always)]
        let own = without(level, WALL);
        min(toll_on(own, tolls.part), own >> 4u32) | (level & WALL)
    }

    /// An open cell's next level, from its own, its `part`, and the blurred parts of the rows above,
    /// at and below it.
    pub fn spread_level(
        tolls: Tolls,
        own: u32,
        part: u32,
        above: u32,
        middle: u32,
        under: u32,
    ) -> u32 {
        #![inline(always)]
        let kept = without(own, WALL) - (part << 4u32);
        let level = min(kept + without(blur_axis(above, middle, under), WALL), MAX_LEVEL);
        level - toll_on(level, tolls.fade)
    }

    /// A level with trail added. Adding nothing leaves even a wall as it is.
    pub fn raised(level: u32, amount: u32) -> u32 {
        #![inline(always)]
        max(level, min(level + amount, MAX_LEVEL))
    }

    /// A level after an `Effect`.
    pub fn marked(level: u32, mark: u32, adds: bool) -> u32 {
        #![inline(always)]
        select(max(level, mark), raised(level, mark), adds)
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

    /// The parts that reach a cell along its row.
    pub fn row_blur<W: World>(w: W, field: u32, tolls: Tolls, x: i32, y: i32) -> u32 {
        #![inline(always)]
        blur_axis(
            part_of(level_at::<W>(w, field, x - 1i32, y), tolls),
            part_of(level_at::<W>(w, field, x, y), tolls),
            part_of(level_at::<W>(w, field, x + 1i32, y), tolls),
        )
    }

    /// The level of `field` at (x, y) after this tick's spreading and fading.
    pub fn next_level<W: World>(w: W, field: u32, x: i32, y: i32) -> u32 {
        #![inline]
        let cell = W::cell(w, x, y);
        if cell != AIR {
            return W::emission(w, field, material_of(cell));
        }
        let tolls = tolls_at(W::rates(w, field), W::tick(w));
        let own = W::level(w, field, x, y);
        spread_level(
            tolls,
            own,
            part_of(own, tolls),
            row_blur::<W>(w, field, tolls, x, y - 1i32),
            row_blur::<W>(w, field, tolls, x, y),
            row_blur::<W>(w, field, tolls, x, y + 1i32),
        )
    }
}
