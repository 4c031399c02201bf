pub use crate::matter::heat::FLEE_FIRE as INFO;

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::matter::heat::heats::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;

    /// It runs to the coolest tile that one move reaches.
    pub fn flee_fire<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline(never)]
        if !feels_heat::<W>(w, block, tile_x(me.tile), tile_y(me.tile)) {
            return skip(Reason::Cool);
        }
        let field = heat_field::<W>(w, block);
        let map_table = map_table_of::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let mut best = no_passage();
        let mut least = W::level(w, field, tile_x(me.tile), tile_y(me.tile));
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 {
                let there = W::level(w, field, tile_x(passage.tile), tile_y(passage.tile));
                if there < least {
                    least = there;
                    best = passage;
                }
            }
            n += 1u32;
        }
        intent_to_go(best, top_pace::<W>(w, me.species), NO_GOAL)
    }
}
