//! Nervousness: it follows how soon a threat could be here, and fades slowly.

#[wgsl_rs::wgsl(skip_validation)]
pub mod pather_nerves {
    #[wgsl_rs::wgsl_ignore]
    use crate::pather::drives::flee::*;
    use crate::pather::estimate::pather_estimate::*;
    use crate::pather::map_table::pather_map_table::*;
    use crate::pather::news::pather_news::*;
    use crate::pather::record::pather_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;

    /// It takes fright at half of full nerves, which a threat gives at `alarm` ticks, and calms
    /// down only under a quarter, at one and a half times that. The gap keeps it from flickering.
    pub const NERVES_TO_FLEE: u32 = 32767u32;
    pub const NERVES_TO_CALM: u32 = 16383u32;
    /// More ticks than any fear reaches to.
    pub const NO_PERIL: u32 = 1048576u32;

    /// The threat that could come soonest.
    #[derive(Clone, Copy)]
    pub struct Peril {
        pub ticks: u32,
        pub tile: u32,
    }

    /// What to ask about a tile.
    #[derive(Clone, Copy)]
    pub struct Worry {
        pub tile: u32,
        /// Threats that take this many ticks or more do not count.
        pub horizon: u32,
        /// Threats are taken to be at least this fast.
        pub least_pace: u32,
        /// A map table that has a map of the cost to this tile, and that map's word; or zeros.
        pub mapped_in: u32,
        pub map_word: u32,
    }

    pub fn worry_at(tile: u32, horizon: u32) -> Worry {
        #![inline(always)]
        Worry { tile, horizon, least_pace: 1u32, mapped_in: 0u32, map_word: 0u32 }
    }

    /// How soon any of those feared by the `flee` at `block` could be at a tile, each moving by
    /// its own template; or, for prey that goes by the straight line, as the crow flies.
    pub fn peril_at<W: World>(w: W, me: Pather, block: u32, worry: Worry) -> Peril {
        #![inline]
        let mut peril = Peril { ticks: worry.horizon, tile: NOWHERE };
        let by_line = W::setting(w, block + FLEE_BY_LINE) != 0u32;
        let feared = W::setting(w, block + FLEE_FROM);
        let mut species = 0u32;
        while (feared >> species) != 0u32 {
            if ((feared >> species) & 1u32) != 0u32 {
                let sightings = sightings_of::<W>(w, species);
                let map_table = map_table_of::<W>(w, species);
                // A threat of another body has no maps.
                let is_mapped = map_table.start != 0u32;
                let pace = max(sightings.pace, worry.least_pace);
                let mut lookout = lookout_from(worry.tile, CUT_OFF);
                if is_mapped {
                    lookout.by_shortcut = least_by_shortcut::<W>(w, map_table, worry.tile);
                }
                loop {
                    let enough = min(peril.ticks, 4294967295u32 / pace) * pace;
                    lookout = looked_on::<W>(w, sightings, lookout, enough);
                    if lookout.at == NOWHERE {
                        break;
                    }
                    let threat = planned::<W>(w, lookout.at);
                    let mut cost = open_cost(0u32, threat, worry.tile);
                    if is_mapped && map_table.start == worry.mapped_in {
                        cost = tile_word::<W>(w, map_table, threat, worry.map_word);
                    } else if is_mapped && !by_line {
                        cost = trip_estimate::<W>(w, map_table, threat, worry.tile, enough);
                    }
                    if cost < enough && planned::<W>(w, lookout.at + 1u32) != me.id {
                        peril = Peril { ticks: cost / pace, tile: threat };
                    }
                }
            }
            species += 1u32;
        }
        peril
    }

    /// The pather with its nerves and mood brought up to date, if the host has just looked.
    pub fn unnerved<W: World>(w: W, before: Pather) -> Pather {
        #![inline]
        let mut me = before;
        let block = W::setting(w, body_block(me.species) + PATHER_FEAR);
        if block == 0u32 {
            me.nerves = 0u32;
            me.mood = MOOD_CALM;
            return me;
        }
        let look = planned::<W>(w, PLAN_LOOK);
        if (W::tick(w) & (look - 1u32)) != 0u32 {
            return me;
        }
        let horizon = 2u32 * W::setting(w, block + FLEE_ALARM);
        let peril = peril_at::<W>(w, me, block, worry_at(me.next, horizon));
        let fading = FULL_NERVES * look / W::setting(w, block + FLEE_CALM);
        let felt = FULL_NERVES * (horizon - peril.ticks) / horizon;
        me.nerves = max(felt, me.nerves - min(me.nerves, fading));
        if before.mood == MOOD_CALM {
            me.mood = select(MOOD_CALM, MOOD_STARTLED, me.nerves >= NERVES_TO_FLEE);
        } else {
            me.mood = select(MOOD_CALM, MOOD_AFRAID, me.nerves >= NERVES_TO_CALM);
        }
        me
    }
}
