//! One template's maps in the pathers' plan, and the moves that they allow.
//!
//! The plan starts with the words named `PLAN_`. A map table starts with those named `MAP_TABLE_`, and
//! has a row of words for each tile: those named `TILE_`, then the readings of its beacons.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_map_table {
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// Ticks from one of the host's looks to the next: a power of two.
    pub const PLAN_LOOK: u32 = 0u32;
    /// The address of the news, and then that of each species' map table.
    pub const PLAN_NEWS: u32 = 1u32;
    pub const PLAN_MAP_TABLES: u32 = 2u32;

    pub const MAP_TABLE_TEMPLATE: u32 = 0u32;
    /// The address of the first row, and the words in each.
    pub const MAP_TABLE_ROWS: u32 = 1u32;
    pub const MAP_TABLE_ROW_WORDS: u32 = 2u32;
    /// Counts. The goals are the exits and then the hubs; the beacons start with the exits too.
    pub const MAP_TABLE_EXITS: u32 = 3u32;
    pub const MAP_TABLE_GOALS: u32 = 4u32;
    pub const MAP_TABLE_BEACONS: u32 = 5u32;
    /// Where in a row the costs from the beacons start, and those to the hubs.
    pub const MAP_TABLE_OUTWARD: u32 = 6u32;
    pub const MAP_TABLE_HUBS: u32 = 7u32;
    /// The address of the far moves, which are shortcuts and jumps, and the least cost of a
    /// shortcut. Each is its far tile, its cost, and the offset of its arc or 0. An arc is a count
    /// of steps, and then its tiles.
    pub const MAP_TABLE_FAR_MOVES: u32 = 8u32;
    pub const MAP_TABLE_CHEAPEST: u32 = 9u32;
    /// Each goal's tile.
    pub const MAP_TABLE_GOAL_TILES: u32 = 10u32;

    /// From the bottom: a bit for each direction, the flags below, and from bit 13 the count of far
    /// moves that start here.
    pub const TILE_MOVES: u32 = 0u32;
    /// The cost of getting out of its dead end.
    pub const TILE_DEPTH: u32 = 1u32;
    /// The straight line to the nearest end of a shortcut.
    pub const TILE_TO_SHORTCUT: u32 = 2u32;
    /// The offset of its first far move or, if it is `TILE_TOO_DEEP`, the nearest tile that bears.
    pub const TILE_FAR: u32 = 3u32;
    pub const TILE_INWARD: u32 = 4u32;

    /// The move down is a fall; a pather can stay; no goal can be reached; it is an exit.
    pub const TILE_FALLS: u32 = 256u32;
    pub const TILE_BEARS: u32 = 512u32;
    pub const TILE_TRAPS: u32 = 1024u32;
    pub const TILE_EXIT: u32 = 2048u32;
    /// It is water, and the pather does not swim.
    pub const TILE_TOO_DEEP: u32 = 4096u32;

    pub const TEMPLATE_WALKER4: u32 = 1u32;
    pub const TEMPLATE_RUNNER: u32 = 3u32;
    /// The reading of a tile that a map does not reach.
    pub const CUT_OFF: u32 = 4294967295u32;
    pub const HEADING_DOWN: u32 = 2u32;
    /// In place of a heading.
    pub const BY_SHORTCUT: u32 = 8u32;
    pub const BY_JUMP: u32 = 9u32;

    #[derive(Clone, Copy)]
    pub struct MapTable {
        pub start: u32,
        pub rows: u32,
        pub row_words: u32,
    }

    /// One move. Its cost is 0 if there is no such move.
    #[derive(Clone, Copy)]
    pub struct Passage {
        pub tile: u32,
        pub cost: u32,
        pub heading: u32,
    }

    pub fn planned<W: World>(w: W, word: u32) -> u32 {
        #![inline(always)]
        W::plan(w, PATHER_PLAN, word)
    }

    pub fn map_table_of<W: World>(w: W, species: u32) -> MapTable {
        #![inline(always)]
        let start = planned::<W>(w, PLAN_MAP_TABLES + species);
        MapTable {
            start,
            rows: planned::<W>(w, start + MAP_TABLE_ROWS),
            row_words: planned::<W>(w, start + MAP_TABLE_ROW_WORDS),
        }
    }

    pub fn map_table_word<W: World>(w: W, map_table: MapTable, word: u32) -> u32 {
        #![inline(always)]
        planned::<W>(w, map_table.start + word)
    }

    pub fn tile_row<W: World>(w: W, map_table: MapTable, tile: u32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        map_table.rows + ((tile_y(tile) * grid.width + tile_x(tile)) as u32) * map_table.row_words
    }

    pub fn tile_word<W: World>(w: W, map_table: MapTable, tile: u32, word: u32) -> u32 {
        #![inline(always)]
        planned::<W>(w, tile_row::<W>(w, map_table, tile) + word)
    }

    pub fn tile_is<W: World>(w: W, map_table: MapTable, tile: u32, flag: u32) -> bool {
        #![inline(always)]
        (tile_word::<W>(w, map_table, tile, TILE_MOVES) & flag) != 0u32
    }

    /// The word of a row that holds the cost to a goal.
    pub fn goal_word<W: World>(w: W, map_table: MapTable, goal: u32) -> u32 {
        #![inline(always)]
        let exits = map_table_word::<W>(w, map_table, MAP_TABLE_EXITS);
        if goal < exits {
            return TILE_INWARD + goal;
        }
        map_table_word::<W>(w, map_table, MAP_TABLE_HUBS) + goal - exits
    }

    pub fn no_passage() -> Passage {
        #![inline(always)]
        Passage { tile: 0u32, cost: 0u32, heading: 0u32 }
    }

    /// How many passages to ask for, given a tile's `TILE_MOVES`.
    pub fn passage_count(moves: u32) -> u32 {
        #![inline(always)]
        8u32 + (moves >> 13u32)
    }

    /// The address of a tile's far move with this number, which counts from 8.
    pub fn far_move<W: World>(w: W, map_table: MapTable, tile: u32, n: u32) -> u32 {
        #![inline(always)]
        map_table_word::<W>(w, map_table, MAP_TABLE_FAR_MOVES)
            + tile_word::<W>(w, map_table, tile, TILE_FAR)
            + 3u32 * (n - 8u32)
    }

    /// The address of the arc of the jump between two tiles, or 0 if the maps have no such jump.
    pub fn arc_between<W: World>(w: W, map_table: MapTable, tile: u32, landing: u32) -> u32 {
        #![inline]
        let mut n = 8u32;
        while n < passage_count(tile_word::<W>(w, map_table, tile, TILE_MOVES)) {
            let entry = far_move::<W>(w, map_table, tile, n);
            let arc = planned::<W>(w, entry + 2u32);
            if planned::<W>(w, entry) == landing && arc != 0u32 {
                return map_table_word::<W>(w, map_table, MAP_TABLE_FAR_MOVES) + arc;
            }
            n += 1u32;
        }
        0u32
    }

    /// The move from a tile in direction `n`, or from 8 on one of its far moves.
    pub fn passage_from<W: World>(
        w: W,
        map_table: MapTable,
        tile: u32,
        moves: u32,
        n: u32,
    ) -> Passage {
        #![inline(always)]
        if n >= 8u32 {
            let entry = far_move::<W>(w, map_table, tile, n);
            return Passage {
                tile: planned::<W>(w, entry),
                cost: planned::<W>(w, entry + 1u32),
                heading: select(BY_JUMP, BY_SHORTCUT, planned::<W>(w, entry + 2u32) == 0u32),
            };
        }
        if ((moves >> n) & 1u32) == 0u32 {
            return no_passage();
        }
        let falls = n == HEADING_DOWN && (moves & TILE_FALLS) != 0u32;
        Passage {
            tile: tile_of(tile_x(tile) + way_x(n), tile_y(tile) + way_y(n)),
            cost: select(
                select(STRAIGHT_COST, DIAGONAL_COST, (n & 1u32) != 0u32),
                FALL_COST,
                falls,
            ),
            heading: n,
        }
    }
}
