//! The tuned twin of `sand.rs`, shared by the CPU and the GPU: four cells to a word, no branches.
//!
//! It settles the two common cases, rest and free fall, and marks every other cell for the full
//! rule. Masks have the top bit of a cell's byte set.

#[wgsl_rs::wgsl(skip_validation)]
pub mod lanes {
    use crate::sand::powder::*;
    use crate::world::access::*;
    use teem_fixed::numbers::*;

    pub const LANE_TOPS: u32 = 2155905152u32;
    pub const LANE_LOWS: u32 = 2139062143u32;
    /// Four cells of rock.
    pub const ROCK_LANES: u32 = 50529027u32;

    pub fn filled_lanes(word: u32) -> u32 {
        #![inline(always)]
        (((word & LANE_LOWS) + LANE_LOWS) | word) & LANE_TOPS
    }

    pub fn whole_lanes(mask: u32) -> u32 {
        #![inline(always)]
        mask | (mask - (mask >> 7u32))
    }

    /// Loose grains that cannot fall, and so may slide or pack.
    pub fn blocked_lanes(word: u32, under: u32) -> u32 {
        #![inline(always)]
        word & filled_lanes(under)
    }

    /// The word after this tick, right in every lane that `doubtful_lanes` leaves unmarked.
    pub fn fallen_lanes(above: u32, word: u32) -> u32 {
        #![inline(always)]
        let arriving = without(above & LANE_TOPS, filled_lanes(word));
        without(word, whole_lanes(word & LANE_TOPS)) | (above & whole_lanes(arriving))
    }

    /// The lanes that need the full rule. `left` and `right` are the blocked lanes of the row
    /// above in the words to either side.
    pub fn doubtful_lanes(above: u32, word: u32, under: u32, left: u32, right: u32) -> u32 {
        #![inline(always)]
        let overhead = blocked_lanes(above, word);
        let one_aside =
            (overhead << 8u32) | (overhead >> 8u32) | (left >> 24u32) | (right << 24u32);
        let two_aside =
            (overhead << 16u32) | (left >> 16u32) | (overhead >> 16u32) | (right << 16u32);
        let slid_into = without(one_aside | two_aside, filled_lanes(word | above));
        let unsupported = without((word << 1u32) & LANE_TOPS, without(filled_lanes(under), under));
        slid_into | unsupported | blocked_lanes(word, under)
    }

    /// `word`, whose first cell is at (x, y), with its `doubtful` lanes put right.
    pub fn corrected_lanes<W: World>(w: W, x: i32, y: i32, word: u32, doubtful: u32) -> u32 {
        #![inline]
        let grid = W::grid(w);
        let mut result = word;
        let mut lane = 0i32;
        while lane < 4i32 && x + lane < grid.width {
            let shift = (lane as u32) * 8u32;
            if ((doubtful >> shift) & 128u32) != 0u32 {
                result =
                    without(result, 255u32 << shift) | (next_cell::<W>(w, x + lane, y) << shift);
            }
            lane += 1i32;
        }
        result
    }

    /// The lanes of the word at `x` that a grain could slide into across a wrapping edge.
    pub fn seam_lanes(grid: Grid, x: i32) -> u32 {
        #![inline(always)]
        if grid.wraps != 0u32 && (x == 0i32 || x + 6i32 > grid.width) {
            return LANE_TOPS;
        }
        0u32
    }
}
