//! Liquids and gases change places within blocks of 2×2 cells, which shift by one along both axes in
//! every tick. Each swap is across a side, so nothing passes a diagonal wall.
//!
//! The shift is also their momentum. A drop that moves to the right of its block is at the left of
//! the next one, so it runs on until it is blocked, falls, or friction pools it.

#[wgsl_rs::wgsl(skip_validation)]
pub mod flowing {
    use crate::cell::cells::*;
    use crate::matter::parcel::parcels::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    pub const DRAW_FLOW: u32 = 12002u32;
    /// The blocks are the same again after this many ticks.
    pub const FLOW_PERIOD: u32 = 4u32;
    /// Across a wrapping edge, a cell of another block: it neither gives way nor bears anything.
    pub const STRANGER: u32 = WALL_PARCEL | LOOSE;

    /// Two parcels, from the left or from the top.
    #[derive(Clone, Copy, Default)]
    pub struct Duo {
        pub first: u32,
        pub second: u32,
    }

    /// One side of a row of a block, with what is over and under it.
    #[derive(Clone, Copy)]
    pub struct Stance {
        pub parcel: u32,
        pub over: u32,
        pub under: u32,
        pub has_fallen: bool,
    }

    /// How this tick's blocks divide an axis.
    #[derive(Clone, Copy)]
    pub struct Division {
        pub size: i32,
        /// The first block starts this far before cell 0.
        pub offset: i32,
        /// Whether that block holds the last cell. With an odd size it does so every other time.
        pub is_joined: bool,
    }

    pub fn division_of(grid: Grid, size: i32, phase: u32) -> Division {
        #![inline(always)]
        let has_turn = (size & 1i32) == 0i32 || (size > 1i32 && (phase & 2u32) != 0u32);
        let offset = (phase & 1u32) as i32;
        Division { size, offset, is_joined: grid.wraps != 0u32 && offset == 1i32 && has_turn }
    }

    pub fn block_columns<W: World>(w: W) -> Division {
        #![inline(always)]
        let grid = W::grid(w);
        division_of(grid, grid.width, W::tick(w) ^ grid.seed_key)
    }

    pub fn block_rows<W: World>(w: W) -> Division {
        #![inline(always)]
        let grid = W::grid(w);
        division_of(grid, grid.height, W::tick(w))
    }

    /// Where the block of a cell starts, from −1 on.
    pub fn block_start(division: Division, at: i32) -> i32 {
        #![inline(always)]
        let start = at - ((at + division.offset) & 1i32);
        select(start, -1i32, division.is_joined && at == division.size - 1i32)
    }

    /// Whether a block that covers `at`, from −1 to the size, may move the cell there.
    pub fn is_in_block(division: Division, at: i32) -> bool {
        #![inline(always)]
        let first = select(0i32, -1i32, division.is_joined);
        at >= first && at < first + division.size
    }

    pub fn block_draw(flow_key: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        scramble(flow_key ^ ((y as u32) << 16u32) ^ ((x as u32) & 65535u32))
    }

    pub fn flow_key_of<W: World>(w: W) -> u32 {
        #![inline(always)]
        draw(W::tick_key(w), DRAW_FLOW, 0u32)
    }

    /// Set in motion: a liquid moving, and a powder loose.
    pub fn stirred(parcel: u32, is_grounded: bool) -> u32 {
        #![inline(always)]
        let loose = select(parcel, parcel ^ MOVING, is_packed(parcel));
        select(parcel, select(loose, parcel | MOVING, is_liquid(parcel)), is_grounded)
    }

    /// A column of a block, after the heavier has sunk. `byte` is a draw.
    pub fn sunk_column(top: u32, bottom: u32, byte: i32, is_grounded: bool) -> Duo {
        #![inline(always)]
        let is_heavier = is_fluid(top) && weight_of(bottom) < weight_of(top);
        let mobility = min(mobility_of(top), mobility_of(bottom));
        let falls_freely = is_liquid(top) && is_airy(bottom);
        let sinks = is_heavier && (falls_freely || byte <= (mobility >> 1u32));
        // Eddies keep a gas from lying flat against a ceiling.
        let eddies = is_airy(top & bottom) && byte < min(mobility >> 2u32, 8i32);
        let upper = select(top, stirred(top, is_grounded), is_heavier);
        Duo {
            first: select(upper, stirred(bottom, is_grounded), sinks || eddies),
            second: select(bottom, upper, sinks || eddies),
        }
    }

    pub fn has_footing(parcel: u32, under: u32) -> bool {
        #![inline(always)]
        weight_of(under) >= weight_of(parcel) && !is_loose(under)
    }

    /// Whether a pool gives way at this cell: over a brink, or under the weight of the liquid above.
    pub fn is_spilling(own: Stance, other: Stance) -> bool {
        #![inline(always)]
        let is_pressed = is_liquid(own.over) && weight_of(own.over) > weight_of(other.parcel);
        is_pressed || displaces(own.parcel, other.under)
    }

    /// The greatest byte with which a liquid takes the place beside it, or −1 if it cannot.
    pub fn sideways_odds(own: Stance, other: Stance, is_grounded: bool) -> i32 {
        #![inline(always)]
        let mobility = min(mobility_of(own.parcel), mobility_of(other.parcel));
        let friction = select(mobility >> 6u32, mobility >> 4u32, is_liquid(own.under));
        // One that lands goes on half of the time, and else the other way in the next tick.
        let runs = is_grounded && has_footing(own.parcel, own.under) && !own.has_fallen;
        let is_falling = weight_of(own.under) < weight_of(own.parcel);
        let tumbling = select(mobility >> 1u32, mobility >> 6u32, is_falling);
        let odds = select(tumbling, without(mobility as u32, friction as u32) as i32, runs);
        let is_free = is_liquid(own.parcel) && displaces(own.parcel, other.parcel);
        let is_astir = !is_grounded || is_moving(own.parcel) || is_spilling(own, other);
        select(-1i32, odds, is_free && is_astir)
    }

    /// A parcel that has not gone sideways. `odds` are those that it had.
    pub fn halted(own: Stance, other: Stance, odds: i32, byte: i32) -> u32 {
        #![inline(always)]
        // In a rush it is only jostled, most of the time.
        let is_jostled = is_moving(other.parcel) && is_liquid(other.parcel) && byte >= 64i32;
        let goes_on = odds >= 0i32 && (own.has_fallen || !is_moving(own.parcel));
        let pools = has_footing(own.parcel, own.under) && !is_jostled;
        let state = select(select(own.parcel & MOVING, 0u32, pools), MOVING, goes_on);
        select(own.parcel, without(own.parcel, MOVING) | state, is_liquid(own.parcel))
    }

    pub fn either_stance(if_false: Stance, if_true: Stance, condition: bool) -> Stance {
        #![inline(always)]
        Stance {
            parcel: select(if_false.parcel, if_true.parcel, condition),
            over: select(if_false.over, if_true.over, condition),
            under: select(if_false.under, if_true.under, condition),
            has_fallen: select(if_false.has_fallen, if_true.has_fallen, condition),
        }
    }

    /// A row of a block, after the heavier has had its chance to go sideways.
    pub fn swept_row(left: Stance, right: Stance, byte: i32, is_grounded: bool) -> Duo {
        #![inline(always)]
        let left_leads = weight_of(left.parcel) > weight_of(right.parcel);
        let heavy = either_stance(right, left, left_leads);
        let odds = sideways_odds(heavy, either_stance(left, right, left_leads), is_grounded);
        let mobility = min(mobility_of(left.parcel), mobility_of(right.parcel));
        let swaps = byte <= select(odds, mobility >> 1u32, is_airy(left.parcel & right.parcel));
        let mut stays = Duo { first: left.parcel, second: right.parcel };
        if is_grounded {
            stays.first = halted(left, right, select(-1i32, odds, left_leads), byte);
            stays.second = halted(right, left, select(odds, -1i32, left_leads), byte);
        }
        Duo {
            first: select(stays.first, stirred(right.parcel, is_grounded), swaps),
            second: select(stays.second, stirred(left.parcel, is_grounded), swaps),
        }
    }

    /// A block's cells after this tick, from the low byte up: the top row, and then the bottom one.
    /// It has no branch, so the CPU runs it on a vector of blocks. A caller that knows that
    /// nothing is at rest in the block or under it may say that it is not grounded, and saves most of
    /// the work.
    pub fn flowed_parcels(
        over: Duo,
        top: Duo,
        bottom: Duo,
        under: Duo,
        bits: u32,
        is_grounded: bool,
    ) -> u32 {
        #![inline(always)]
        let left = sunk_column(top.first, bottom.first, (bits & 255u32) as i32, is_grounded);
        let right =
            sunk_column(top.second, bottom.second, ((bits >> 8u32) & 255u32) as i32, is_grounded);
        let upper = swept_row(
            Stance { parcel: left.first, over: over.first, under: left.second, has_fallen: false },
            Stance {
                parcel: right.first,
                over: over.second,
                under: right.second,
                has_fallen: false,
            },
            ((bits >> 16u32) & 255u32) as i32,
            is_grounded,
        );
        let lower = swept_row(
            Stance {
                parcel: left.second,
                over: left.first,
                under: under.first,
                has_fallen: left.second != bottom.first,
            },
            Stance {
                parcel: right.second,
                over: right.first,
                under: under.second,
                has_fallen: right.second != bottom.second,
            },
            (bits >> 24u32) as i32,
            is_grounded,
        );
        (upper.first & 255u32)
            | ((upper.second & 255u32) << 8u32)
            | ((lower.first & 255u32) << 16u32)
            | (lower.second << 24u32)
    }

    pub fn parcel_in_block<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        let is_own = is_in_block(block_columns::<W>(w), x) && is_in_block(block_rows::<W>(w), y);
        select(STRANGER, parcel_at::<W>(w, x, y), is_own || grid.wraps == 0u32)
    }

    /// `flowed_parcels` for the block that starts at (x, y).
    pub fn flowed_block<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let right = x + 1i32;
        flowed_parcels(
            Duo {
                first: parcel_at::<W>(w, x, y - 1i32),
                second: parcel_at::<W>(w, right, y - 1i32),
            },
            Duo { first: parcel_in_block::<W>(w, x, y), second: parcel_in_block::<W>(w, right, y) },
            Duo {
                first: parcel_in_block::<W>(w, x, y + 1i32),
                second: parcel_in_block::<W>(w, right, y + 1i32),
            },
            Duo {
                first: parcel_at::<W>(w, x, y + 2i32),
                second: parcel_at::<W>(w, right, y + 2i32),
            },
            block_draw(flow_key_of::<W>(w), x, y),
            true,
        )
    }

    /// One cell of that.
    pub fn flowed_cell<W: World>(w: W, x: i32, y: i32) -> u32 {
        #![inline]
        let left = block_start(block_columns::<W>(w), x);
        let top = block_start(block_rows::<W>(w), y);
        let shift = select(0u32, 8u32, x == left + 1i32) + select(0u32, 16u32, y == top + 1i32);
        (flowed_block::<W>(w, left, top) >> shift) & 255u32
    }

    /// Whether the block of a column or a row may reach across a wrapping edge, or read across it.
    pub fn is_near_seam(grid: Grid, at: i32, size: i32) -> bool {
        #![inline(always)]
        grid.wraps != 0u32 && (at < 2i32 || at + 2i32 >= size)
    }
}
