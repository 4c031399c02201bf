//! Powder among liquids and gases.
//!
//! A grain picks its move by `sand.rs`, to which a fluid is a gap, and changes places with what is
//! there. A liquid that is as dense refuses it, and any pool does so now and then, which is drag.

#[wgsl_rs::wgsl(skip_validation)]
pub mod wet_powder {
    use crate::cell::cells::*;
    use crate::matter::parcel::parcels::*;
    use crate::sand::powder::*;
    use crate::sand_lanes::lanes::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    pub const DRAW_DRAG: u32 = 12001u32;

    /// Whether the fluid at (x, y) makes way for a grain in this tick.
    pub fn admits_grain<W: World>(w: W, grain: u32, x: i32, y: i32) -> bool {
        #![inline]
        let fluid = parcel_at::<W>(w, x, y);
        let bits = draw(W::tick_key(w), DRAW_DRAG, site_of(W::grid(w), x, y));
        weight_of(parcel_of::<W>(w, grain)) > weight_of(fluid)
            && (!is_pooled(fluid) || ((bits & 511u32) as i32) <= mobility_of(fluid))
    }

    /// What the cell at (x, y) holds after the sand pass.
    pub fn next_wet_cell<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let cell = W::cell(w, x, y);
        if is_fluid(parcel_of::<W>(w, cell)) {
            let grain = arriving_grain::<W>(w, x, y);
            return select(cell, grain, grain != AIR && admits_grain::<W>(w, grain, x, y));
        }
        let next = next_cell::<W>(w, x, y);
        if next != AIR {
            return next;
        }
        let mut goal = x;
        if ground_at::<W>(w, x, y + 1i32) != AIR {
            let side = slide_side::<W>(w, y);
            goal += side * slide::<W>(w, x, y, side, false);
        }
        select(cell, cell_at::<W>(w, goal, y + 1i32), admits_grain::<W>(w, cell, goal, y + 1i32))
    }

    // The rest is the tuned twin, as in `sand_lanes.rs`. It reads no table, so to it a pool is a solid.

    /// A word with air in place of gas and of liquid in motion.
    pub fn dry_lanes(word: u32) -> u32 {
        #![inline(always)]
        without(word, whole_lanes(word & (word << 1u32) & LANE_TOPS))
    }

    /// The word after this tick, right in every lane that the next two leave unmarked.
    pub fn sunken_lanes(above: u32, word: u32, under: u32) -> u32 {
        #![inline(always)]
        let dry = dry_lanes(word);
        let leaving = whole_lanes(dry & LANE_TOPS);
        let arriving = whole_lanes(without(dry_lanes(above) & LANE_TOPS, filled_lanes(dry)));
        without(word, leaving | arriving) | (under & leaving) | (above & arriving)
    }

    /// Where a grain meets a fluid in motion that may be the denser.
    pub fn buoyed_lanes(grid: Grid, above: u32, word: u32, under: u32) -> u32 {
        #![inline(always)]
        let met = (dry_lanes(above) & word & (word << 1u32))
            | (dry_lanes(word) & under & (under << 1u32));
        met & select(0u32, LANE_TOPS, grid.buoys != 0u32)
    }

    /// As `doubtful_lanes`, for dry words.
    pub fn doubtful_wet_lanes(above: u32, word: u32, under: u32, left: u32, right: u32) -> u32 {
        #![inline(always)]
        let overhead = blocked_lanes(above, word);
        let one_aside =
            (overhead << 8u32) | (overhead >> 8u32) | (left >> 24u32) | (right << 24u32);
        let two_aside =
            (overhead << 16u32) | (left >> 16u32) | (overhead >> 16u32) | (right << 16u32);
        let entered = without(overhead | one_aside | two_aside, word | (word << 1u32));
        let unsupported = (without(word, under) << 1u32) & LANE_TOPS;
        entered | unsupported | blocked_lanes(word, under)
    }

    /// `word`, whose first cell is at (x, y), with its `doubtful` lanes put right.
    pub fn corrected_wet_lanes<W: World>(w: W, x: i32, y: i32, word: u32, doubtful: u32) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let mut result = word;
        let mut lanes = doubtful;
        while lanes != 0u32 {
            let lane = last_lane(lanes);
            lanes = with_lane(lanes, lane, 0u32);
            if x + lane < grid.width {
                result = with_lane(result, lane, next_wet_cell::<W>(w, x + lane, y));
            }
        }
        result
    }

    /// The last lane that a mask marks.
    pub fn last_lane(mask: u32) -> i32 {
        #![inline(always)]
        3i32 - ((count_leading_zeros(mask) >> 3u32) as i32)
    }

    pub fn with_lane(word: u32, lane: i32, cell: u32) -> u32 {
        #![inline(always)]
        let shift = (lane as u32) * 8u32;
        without(word, 255u32 << shift) | (cell << shift)
    }
}
