//! A pather's state.

use crate::record::{CELLS, DRIVE, SPECIES, WORD, bits, record};
use crate::world::access::NOWHERE;

record! {
    /// A tile is y × 65,536 + x.
    Pather {
        /// On the way from `tile` to `next`.
        x: u32 = CELLS,
        y: u32 = CELLS,
        id: u32 = WORD,
        age: u32 = WORD,
        tile: u32 = WORD,
        /// The same as `tile` unless it is moving.
        next: u32 = WORD,
        /// What the move costs, or 0; how much of that is paid; and how much it pays in a tick.
        cost: u32 = WORD,
        paid: u32 = WORD,
        pace: u32 = bits(16),
        /// Ticks for which it still means to stay.
        rest: u32 = bits(16),
        /// Those for which it is to stay over a catch that it has just made.
meal: u32 = bits(16),
/// The tile that it last tried, if matter was in the way.
        snag: u32 = WORD.or(NOWHERE),
        /// The exit or hub that it makes for.
        goal: u32 = bits(16).or(pather_record::NO_GOAL),
        nerves: u32 = bits(16).per(65_535.0),
        species: u32 = SPECIES,
        drive: u32 = DRIVE,
        /// Its last step, in eighths of a turn clockwise from the right.
        heading: u32 = bits(3).per(0.022_222_222_222_222_223),
        /// 1 if its last step to either side was to the left.
        leftward: u32 = bits(1),
        doing: u32 = bits(3),
        mood: u32 = bits(2),
    }
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_record {
    #[wgsl_rs::wgsl_ignore]
    pub use super::Pather;
    use crate::choice::choices::*;
    #[wgsl_rs::wgsl_ignore]
    pub use crate::pather::settings::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;

    /// Which drive of a blend leads.
    pub const PATHER_BLENDS: u32 = LED_BY_LOT;

    /// No key: the block of the species' highest `flee`, which its nerves follow, or 0.
    pub const PATHER_FEAR: u32 = BODY_WORDS - 1u32;

    /// What a pather is doing. From `IN_SHORTCUT` on it cannot be caught.
    pub const ON_TILE: u32 = 0u32;
    pub const UNDER_WAY: u32 = 1u32;
    pub const AT_MEAL: u32 = 2u32;
    pub const IN_SHORTCUT: u32 = 3u32;
    pub const IN_EXIT: u32 = 4u32;

    /// Its mood. It is startled from one look to the next, so that the host can count the flight.
    pub const MOOD_CALM: u32 = 0u32;
    pub const MOOD_STARTLED: u32 = 1u32;
    pub const MOOD_AFRAID: u32 = 2u32;

    pub const FULL_NERVES: u32 = 65535u32;
    pub const NO_GOAL: u32 = 65535u32;
    /// The costs of a straight step, a diagonal one and a fall, in the units of the maps.
    pub const STRAIGHT_COST: u32 = 1970u32;
    pub const DIAGONAL_COST: u32 = 2786u32;
    pub const FALL_COST: u32 = 985u32;
    /// More than any jump costs, and little enough to be shifted by 12 bits.
    pub const DEAREST_JUMP: u32 = 1048576u32;

    pub fn tile_x(tile: u32) -> i32 {
        #![inline(always)]
        (tile & 65535u32) as i32
    }

    pub fn tile_y(tile: u32) -> i32 {
        #![inline(always)]
        (tile >> 16u32) as i32
    }

    pub fn tile_of(x: i32, y: i32) -> u32 {
        #![inline(always)]
        ((y as u32) << 16u32) | (x as u32)
    }

    /// Every jump costs more than a step.
    pub fn is_jumping(me: Pather) -> bool {
        #![inline(always)]
        me.cost > DIAGONAL_COST && me.doing != IN_SHORTCUT
    }

    /// The pather standing in the middle of a tile.
    pub fn stood_on(before: Pather, tile: u32) -> Pather {
        #![inline(always)]
        let mut me = before;
        me.x = ((tile & 65535u32) << 16u32) | 32768u32;
        me.y = ((tile >> 16u32) << 16u32) | 32768u32;
        me.tile = tile;
        me.next = tile;
        me.cost = 0u32;
        me.paid = 0u32;
        me.doing = ON_TILE;
        me
    }

    /// The most of a move's cost that one of this species pays in a tick: 1 to `FALL_COST`.
    pub fn top_pace<W: World>(w: W, species: u32) -> u32 {
        #![inline(always)]
        W::setting(w, body_block(species) + PATHER_SPEED)
    }
}
