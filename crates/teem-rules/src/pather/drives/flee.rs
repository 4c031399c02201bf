use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "flee",
    about: "While afraid, runs for a hub or an exit that it reaches before any threat, and shuns dead ends.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FLEE_FROM = Setting::new("from", Value::Pathers("those that hunt it"), "The threats."),
    FLEE_BY_LINE = Setting::new("by", Value::Choice(&["terrain", "line"]),
        "With `line` it knows nothing of the maps: it judges a threat by the straight line, and runs straight away from it."),
    FLEE_ALARM = Setting::number("alarm", Number::whole("ticks", 90, 1, 10_000),
        "It takes fright when a threat could be upon it this soon, and calms down once none could in one and a half times as long."),
    FLEE_CALM = Setting::number("calm", Number::whole("ticks", 120, 1, 10_000), "How long full nervousness takes to fade."),
    FLEE_HIDES = Setting::new("hides", Value::Flag(true), "Whether it goes into an exit that it comes to, and stays there until it is calm."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::nerves::pather_nerves::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// The best of the goals that it reaches first and that are out of alarm themselves.
    pub fn best_refuge<W: World>(w: W, me: Pather, block: u32, map_table: MapTable) -> u32 {
        #![inline]
        let alarm = W::setting(w, block + FLEE_ALARM);
        let pace = top_pace::<W>(w, me.species);
        let a_step = STRAIGHT_COST / pace;
        let exits = map_table_word::<W>(w, map_table, MAP_TABLE_EXITS);
        let mut best = NO_GOAL;
        let mut most = -2147483647i32;
        let mut goal = select(exits, 0u32, W::setting(w, block + FLEE_HIDES) != 0u32);
        while goal < map_table_word::<W>(w, map_table, MAP_TABLE_GOALS) {
            let map_word = goal_word::<W>(w, map_table, goal);
            let mine = tile_word::<W>(w, map_table, me.tile, map_word) / pace;
            // One that is too far off to be worth more is not asked about.
            let at_best = ((3u32 * alarm + 3u32 * alarm / 2u32 + 2u32 * a_step) as i32)
                - ((mine / 4u32) as i32);
            if mine < NO_PERIL && at_best > most {
                // Against a threat as fast as itself, no race is won by running past it.
                let worry = Worry {
                    tile: map_table_word::<W>(w, map_table, MAP_TABLE_GOAL_TILES + goal),
                    horizon: NO_PERIL,
                    least_pace: pace,
                    mapped_in: map_table.start,
                    map_word,
                };
                let peril = peril_at::<W>(w, me, block, worry);
                if mine + a_step < peril.ticks && (goal < exits || peril.ticks > alarm) {
                    let lead = min(peril.ticks - mine, 3u32 * alarm);
                    let safety = select(min(peril.ticks, 3u32 * alarm), 3u32 * alarm, goal < exits);
                    let loyalty = select(0u32, 2u32 * a_step, goal == me.goal);
                    let worth = ((lead + safety / 2u32 + loyalty) as i32) - ((mine / 4u32) as i32);
                    if worth > most {
                        most = worth;
                        best = goal;
                    }
                }
            }
            goal += 1u32;
        }
        best
    }

    /// Of the moves that gain time on the threats, the one that leads least into a dead end.
    pub fn evasive_passage<W: World>(
        w: W,
        me: Pather,
        block: u32,
        map_table: MapTable,
        now: u32,
    ) -> Passage {
        #![inline]
        let pace = top_pace::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let mut best = no_passage();
        let mut most = -2147483647i32;
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 {
                let peril = peril_at::<W>(w, me, block, worry_at(passage.tile, NO_PERIL));
                let depth =
                    min(tile_word::<W>(w, map_table, passage.tile, TILE_DEPTH) / pace, NO_PERIL);
                let worth = (peril.ticks as i32) - 2i32 * (depth as i32);
                if peril.ticks > now && worth > most {
                    most = worth;
                    best = passage;
                }
            }
            n += 1u32;
        }
        best
    }

    /// The step that leads most directly away from a threat, if any leads away at all.
    pub fn passage_away<W: World>(w: W, me: Pather, map_table: MapTable, threat: u32) -> Passage {
        #![inline]
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let mut best = no_passage();
        let mut most = tiles_apart_squared(me.tile, threat);
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 && tiles_apart_squared(passage.tile, threat) > most {
                most = tiles_apart_squared(passage.tile, threat);
                best = passage;
            }
            n += 1u32;
        }
        best
    }

    pub fn tiles_apart_squared(a: u32, b: u32) -> u32 {
        #![inline(always)]
        let across = tile_x(a) - tile_x(b);
        let down = tile_y(a) - tile_y(b);
        (across * across + down * down) as u32
    }

    pub fn flee<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline]
        if me.mood == MOOD_CALM {
            return skip(Reason::Unafraid);
        }
        let map_table = map_table_of::<W>(w, me.species);
        if W::setting(w, block + FLEE_HIDES) != 0u32
            && tile_is::<W>(w, map_table, me.tile, TILE_EXIT)
        {
            return intent_to_stay(ACT_HIDE, 0u32);
        }
        let pace = top_pace::<W>(w, me.species);
        let peril = peril_at::<W>(w, me, block, worry_at(me.tile, NO_PERIL));
        if peril.tile == NOWHERE {
            return intent_to_stay(ACT_WAIT, 0u32);
        }
        if W::setting(w, block + FLEE_BY_LINE) != 0u32 {
            return intent_to_go(passage_away::<W>(w, me, map_table, peril.tile), pace, NO_GOAL);
        }
        let goal = best_refuge::<W>(w, me, block, map_table);
        if goal == NO_GOAL {
            return intent_to_go(
                evasive_passage::<W>(w, me, block, map_table, peril.ticks),
                pace,
                goal,
            );
        }
        intent_to_go(downhill_passage::<W>(w, me, map_table, goal, 0u32), pace, goal)
    }
}
