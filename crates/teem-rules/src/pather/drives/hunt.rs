use crate::catalog::{DriveInfo, Number, Setting, Value, code, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "hunt",
    about: "Follows a route that is planned to the nearest prey, round the tiles at which it has kept failing. A species with this drive catches the prey that it touches.",
    settings: SETTINGS,
    code: &[code!("hunt.py")],
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    HUNT_PREY = Setting::new("prey", Value::Pathers("the pathers that do not hunt"), "Whom it hunts."),
    HUNT_RANGE = Setting::number("range", Number::whole("cells", 1000, 1, 100_000), "How far it goes for prey, by the estimate.").shared(),
    HUNT_REPLAN = Setting::number("replan", Number::whole("ticks", 8, 1, 10_000), "How often it plans.").shared(),
    HUNT_BUDGET = Setting::number("budget", Number::whole("tiles", 20_000, 1, 16_777_216),
        "The most that one search looks at. If that is too few, it sets out toward the best so far.").shared(),
    HUNT_MEAL = Setting::number("meal", Number::whole("ticks", 180, 0, 60_000), "How long it stays over a catch."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::news::pather_news::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;

    /// The tile after the last place of its own in its route, which leaves out any turning back.
    pub fn next_on_route<W: World>(w: W, me: Pather) -> u32 {
        #![inline]
        let route = planned_route::<W>(w, me.id);
        let mut after = NOWHERE;
        let mut left = route.count;
        while left > 0u32 {
            left -= 1u32;
            let tile = planned::<W>(w, route.start + left);
            if tile == me.tile {
                return after;
            }
            after = tile;
        }
        NOWHERE
    }

    /// Only the younger gives way, so two never wait for each other.
    pub fn has_elder_on<W: World>(w: W, me: Pather, tile: u32) -> bool {
        #![inline]
        let kin = sightings_of::<W>(w, me.species);
        let bin = sighting_bin(kin, tile_x(tile) >> kin.shift, tile_y(tile) >> kin.shift);
        let mut n = planned::<W>(w, bin);
        while n < planned::<W>(w, bin + 1u32) {
            if planned::<W>(w, n) == tile && planned::<W>(w, n + 1u32) < me.id {
                return true;
            }
            n += 2u32;
        }
        false
    }

    pub fn hunt<W: World>(w: W, me: Pather, _block: u32) -> Intent {
        #![inline]
        let wanted = next_on_route::<W>(w, me);
        let map_table = map_table_of::<W>(w, me.species);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let mut best = no_passage();
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            let is_cheapest = best.cost == 0u32 || passage.cost < best.cost;
            if passage.cost != 0u32 && passage.tile == wanted && is_cheapest {
                best = passage;
            }
            n += 1u32;
        }
        if best.cost == 0u32 {
            return skip(Reason::NoRoute);
        }
        if has_elder_on::<W>(w, me, wanted) {
            return intent_to_stay(ACT_WAIT, 0u32);
        }
        intent_to_go(best, top_pace::<W>(w, me.species), NO_GOAL)
    }
}
