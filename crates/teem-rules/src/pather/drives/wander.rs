use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Steps at random, mostly onward, with a pause now and then. It takes no step after which it could reach no exit or hub.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    WANDER_PACE = Setting::number("pace", Number::share(0.5), "Of its top speed. Each creature is up to a quarter slower still."),
    WANDER_PAUSE = Setting::number("pause", Number::share(0.1), "Its chance of pausing at each tile."),
    WANDER_STAY = Setting::number("stay", Number::whole("ticks", 90, 0, 60_000), "Its longest pause."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::record::pather_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    pub fn wander<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline]
        let map_table = map_table_of::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let bits = draw(W::tick_key(w), salt_of::<W>(w, block), me.id);
        if me.rest != 0u32 {
            return intent_to_stay(ACT_WAIT, me.rest);
        }
        if chance(bits, W::setting(w, block + WANDER_PAUSE)) {
            let stay = below(scramble(bits), W::setting(w, block + WANDER_STAY) + 1u32);
            return intent_to_stay(ACT_WAIT, stay);
        }
        let mut best = no_passage();
        let mut least = CUT_OFF;
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 {
                let there = tile_word::<W>(w, map_table, passage.tile, TILE_MOVES);
                let turn = eighths_between(me.heading, passage);
                let price = below(draw(bits, n, me.id), 1024u32)
                    + select(240u32 * turn, 4096u32, turn == 4u32)
                    + 40u32 * (8u32 - count_one_bits(there & 255u32));
                if price < least && (there & TILE_TRAPS) <= (moves & TILE_TRAPS) {
                    least = price;
                    best = passage;
                }
            }
            n += 1u32;
        }
        if best.cost == 0u32 {
            return skip(Reason::NowhereToGo);
        }
        intent_to_go(best, easy_pace::<W>(w, me, W::setting(w, block + WANDER_PACE)), NO_GOAL)
    }
}
