use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "travel",
    about: "Picks an exit or a hub at random and follows its map downhill, with no search. It stays a while, out of sight if at an exit, and picks another.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    TRAVEL_TO = Setting::new("to", Value::Choice(&["any", "exits", "hubs", "nearest-exit"]), "What it picks from. At the nearest exit it stays."),
    TRAVEL_PACE = Setting::number("pace", Number::share(1.0), "Of its top speed. Each creature is up to a quarter slower still."),
    TRAVEL_STRAY = Setting::number("stray", Number::share(0.0),
        "At 0 it takes a shortest way. With more it takes any step that leads down, and keeps off walls."),
    TRAVEL_STAY = Setting::number("stay", Number::whole("ticks", 120, 0, 60_000), "The longest that it stays."),
    TRAVEL_URGE = Setting::number("urge", Number::share(1.0), "Its chance of setting out, at each step that it takes without a goal."),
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

    pub const TO_EXITS: u32 = 1u32;
    pub const TO_HUBS: u32 = 2u32;
    pub const TO_NEAREST_EXIT: u32 = 3u32;

    pub fn cost_to_goal<W: World>(w: W, me: Pather, map_table: MapTable, goal: u32) -> u32 {
        #![inline(always)]
        tile_word::<W>(w, map_table, me.tile, goal_word::<W>(w, map_table, goal))
    }

    /// One of the goals from `start` up to `end` that it can reach: the nearest, or else any but
    /// the one that it is at.
    pub fn picked_goal<W: World>(w: W, me: Pather, block: u32, start: u32, end: u32) -> u32 {
        #![inline]
        let map_table = map_table_of::<W>(w, me.species);
        let by_cost = W::setting(w, block + TRAVEL_TO) == TO_NEAREST_EXIT;
        let key = draw(W::tick_key(w), salt_of::<W>(w, block) + 3u32, me.id);
        let mut best = NO_GOAL;
        let mut least = CUT_OFF;
        let mut goal = start;
        while goal < end {
            let cost = cost_to_goal::<W>(w, me, map_table, goal);
            let rank = select(scramble(key ^ goal) >> 1u32, cost, by_cost);
            if cost != CUT_OFF && (by_cost || cost != 0u32) && rank < least {
                least = rank;
                best = goal;
            }
            goal += 1u32;
        }
        best
    }

    pub fn travel<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline]
        let map_table = map_table_of::<W>(w, me.species);
        let sort = W::setting(w, block + TRAVEL_TO);
        let exits = map_table_word::<W>(w, map_table, MAP_TABLE_EXITS);
        let start = select(0u32, exits, sort == TO_HUBS);
        let only_exits = sort == TO_EXITS || sort == TO_NEAREST_EXIT;
        let end = select(map_table_word::<W>(w, map_table, MAP_TABLE_GOALS), exits, only_exits);
        let bits = draw(W::tick_key(w), salt_of::<W>(w, block), me.id);
        if me.rest != 0u32 {
            if is_drive_at::<W>(w, block, me.drive) || me.doing == IN_EXIT {
                return intent_to_stay(select(ACT_WAIT, ACT_HIDE, me.doing == IN_EXIT), me.rest);
            }
            return skip(Reason::Lingering);
        }
        let mut goal = me.goal;
        if goal < start || goal >= end || cost_to_goal::<W>(w, me, map_table, goal) == CUT_OFF {
            if !chance(bits, W::setting(w, block + TRAVEL_URGE)) {
                return skip(Reason::Lingering);
            }
            goal = picked_goal::<W>(w, me, block, start, end);
        }
        if goal == NO_GOAL {
            return skip(Reason::NowhereToGo);
        }
        let passage =
            downhill_passage::<W>(w, me, map_table, goal, W::setting(w, block + TRAVEL_STRAY));
        if passage.cost == 0u32 {
            let stay = below(scramble(bits), W::setting(w, block + TRAVEL_STAY) + 1u32);
            return intent_to_stay(select(ACT_WAIT, ACT_HIDE, goal < exits), stay);
        }
        intent_to_go(passage, easy_pace::<W>(w, me, W::setting(w, block + TRAVEL_PACE)), goal)
    }
}
