use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "chase",
    about: "Steps to the neighbour with the lowest estimate to the nearest target. It needs no search, so a swarm can do it, but it can get stuck.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    CHASE_TARGET = Setting::new("target", Value::Pathers("all other pathers"), "Whom it chases."),
    CHASE_RANGE = Setting::number("range", Number::whole("cells", 1000, 1, 100_000), "How far it goes for a target, by the estimate."),
    CHASE_KEEP = Setting::number("keep", Number::whole("cells", 0, 0, 1000), "This near to one, it leaves the moving to lower drives."),
    CHASE_STRAY = Setting::number("stray", Number::share(0.0), "How freely it picks among the steps that lead nearer. It spreads a swarm out."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::pather::estimate::pather_estimate::*;
    use crate::pather::intents::pather_intents::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::news::pather_news::*;
    use crate::pather::record::pather_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    /// The nearest target in range and the estimate to it, as if it were one move off.
    pub fn nearest_target<W: World>(w: W, me: Pather, block: u32, map_table: MapTable) -> Passage {
        #![inline]
        let chased = W::setting(w, block + CHASE_TARGET);
        let range = W::setting(w, block + CHASE_RANGE) * STRAIGHT_COST + 1u32;
        let mut nearest = Passage { tile: NOWHERE, cost: range, heading: 0u32 };
        let mut species = 0u32;
        while (chased >> species) != 0u32 {
            let sightings = sightings_of::<W>(w, species);
            let mut lookout = lookout_from(me.tile, least_by_shortcut::<W>(w, map_table, me.tile));
            loop {
                if ((chased >> species) & 1u32) == 0u32 {
                    break;
                }
                lookout = looked_on::<W>(w, sightings, lookout, nearest.cost);
                if lookout.at == NOWHERE {
                    break;
                }
                let tile = planned::<W>(w, lookout.at);
                let cost = trip_estimate::<W>(w, map_table, me.tile, tile, nearest.cost);
                if cost < nearest.cost && planned::<W>(w, lookout.at + 1u32) != me.id {
                    nearest = Passage { tile, cost, heading: 0u32 };
                }
            }
            species += 1u32;
        }
        nearest
    }

    pub fn chase<W: World>(w: W, me: Pather, block: u32) -> Intent {
        #![inline]
        let map_table = map_table_of::<W>(w, me.species);
        let aim = nearest_target::<W>(w, me, block, map_table);
        if aim.tile == NOWHERE {
            return skip(Reason::NobodyNear);
        }
        if aim.cost <= W::setting(w, block + CHASE_KEEP) * STRAIGHT_COST {
            return skip(Reason::NearEnough);
        }
        let stray = W::setting(w, block + CHASE_STRAY);
        let moves = tile_word::<W>(w, map_table, me.tile, TILE_MOVES);
        let fancy = fancy_of::<W>(w, me);
        let mut best = no_passage();
        let mut least = CUT_OFF;
        let mut n = 0u32;
        while n < passage_count(moves) {
            let passage = passage_from::<W>(w, map_table, me.tile, moves, n);
            if passage.cost != 0u32 {
                // The estimate must fall with each step, so that it cannot go in circles.
                let left = trip_estimate::<W>(w, map_table, passage.tile, aim.tile, aim.cost);
                if left < aim.cost {
                    let price =
                        left + scale(distaste::<W>(w, me, map_table, passage, fancy), stray);
                    if price < least {
                        least = price;
                        best = passage;
                    }
                }
            }
            n += 1u32;
        }
        if best.cost == 0u32 {
            return skip(Reason::NoStepNearer);
        }
        let pace = select(top_pace::<W>(w, me.species), easy_pace::<W>(w, me, ONE), stray != 0u32);
        intent_to_go(best, pace, me.goal)
    }
}
