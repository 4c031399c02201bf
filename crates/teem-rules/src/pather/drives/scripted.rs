//! A drive from the scene's rules: the pather takes the move that leads most nearly that way.

pub use crate::answer::INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::answer::answers::*;
    use crate::intent::intents::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;

    pub fn scripted<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline]
        let answer = answer_at::<W>(w, block);
        if !answer.has_fired {
            return skip(Reason::Scripted);
        }
        let map_table = map_table_of::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let has_arrived = answer.has_goal && longest_part(answer.way) <= 32768i32;
        let wanted = direction_of(select(answer.way, zero_vector(), has_arrived));
        let mut best = no_passage();
        let mut most = 0i32;
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            let step = vec3i(
                tile_x(passage.tile) - tile_x(me.tile),
                tile_y(passage.tile) - tile_y(me.tile),
                0i32,
            );
            let along = extent_along(direction_of(step * 1024i32), wanted);
            if passage.cost != 0u32 && along > most {
                most = along;
                best = passage;
            }
            n += 1u32;
        }
        if best.cost == 0u32 {
            return intent_to_stay(ACT_WAIT, 0u32);
        }
        let top = top_pace::<W>(w, me.species);
        let pace = scale(STRAIGHT_COST, min(speed_of_answer(answer, ONE), ONE));
        intent_to_go(best, clamp(pace, 1u32, top), NO_GOAL)
    }
}
