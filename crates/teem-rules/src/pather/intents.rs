//! The intents that a pather's drives have, and the ways of choosing a step that they share.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_intents {
    use crate::intent::intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// Purposes of draws, apart from the salts of drives.
    pub const DRAW_PATHER_VIGOUR: u32 = 9101u32;
    pub const DRAW_PATHER_FANCY: u32 = 9102u32;

    /// `act` is to wait or to hide.
    pub fn intent_to_stay(act: u32, ticks: u32) -> Intent {
        #![inline(always)]
        let mut intent = intend(act);
        intent.ticks = ticks;
        intent.goal = NO_GOAL;
        intent
    }

    /// With no passage it stands.
    pub fn intent_to_go(passage: Passage, pace: u32, goal: u32) -> Intent {
        #![inline(always)]
        let mut intent = intend(ACT_MOVE);
        intent.tile = passage.tile;
        intent.cost = passage.cost;
        intent.heading = passage.heading;
        intent.pace = pace;
        intent.goal = goal;
        intent
    }

    /// A share of its top pace, less up to a quarter that is its own for life, so that those on one
    /// way do not keep step.
    pub fn easy_pace<W: World>(w: W, me: Pather, share: u32) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        let vigour = ONE - below(draw(grid.seed_key, DRAW_PATHER_VIGOUR, me.id), ONE / 4u32);
        max(scale(top_pace::<W>(w, me.species), scale(share, vigour)), 1u32)
    }

    /// Eighths of a turn from a heading to that of a passage. A far move lies one off any.
    pub fn eighths_between(heading: u32, passage: Passage) -> u32 {
        #![inline(always)]
        let clockwise = (passage.heading + 8u32 - heading) & 7u32;
        select(min(clockwise, 8u32 - clockwise), 1u32, passage.heading >= BY_SHORTCUT)
    }

    /// The heading that it has a liking for, which changes about once a second.
    pub fn fancy_of<W: World>(w: W, me: Pather) -> u32 {
        #![inline(always)]
        let grid = W::grid(w);
        let spell = (me.age / 2u32 + (me.id & 31u32)) / 32u32;
        draw(scramble(grid.seed_key ^ spell), DRAW_PATHER_FANCY, me.id) & 7u32
    }

    /// What a stray pather holds against a move, as a cost: turning, leaving its fancy, and walls.
    pub fn distaste<W: World>(
        w: W,
        me: Pather,
        map_table: MapTable,
        passage: Passage,
        fancy: u32,
    ) -> u32 {
        #![inline(always)]
        let room = count_one_bits(tile_word::<W>(w, map_table, passage.tile, TILE_MOVES) & 255u32);
        600u32 * eighths_between(me.heading, passage)
            + 1400u32 * eighths_between(fancy, passage)
            + 700u32 * (8u32 - room)
    }

    /// A move down the map of a goal. With `stray` 0 it lies on a shortest way, and with more it
    /// may be any that leads down, so that it still arrives.
    pub fn downhill_passage<W: World>(
        w: W,
        me: Pather,
        map_table: MapTable,
        goal: u32,
        stray: u32,
    ) -> Passage {
        #![inline]
        let word = goal_word::<W>(w, map_table, goal);
        let here = tile_word::<W>(w, map_table, me.tile, word);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let fancy = fancy_of::<W>(w, me);
        let mut best = no_passage();
        let mut least = CUT_OFF;
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 {
                let there = tile_word::<W>(w, map_table, passage.tile, word);
                if there < here {
                    let detour = passage.cost - min(here - there, passage.cost);
                    let dislike = scale(distaste::<W>(w, me, map_table, passage, fancy), stray);
                    let price = 8u32 * (detour + dislike) + eighths_between(me.heading, passage);
                    if price < least {
                        least = price;
                        best = passage;
                    }
                }
            }
            n += 1u32;
        }
        best
    }
}
