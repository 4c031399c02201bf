//! Who digs: a crawler's age, and how short of room its colony is.
//!
//! `life/tending/nest.py` tells it that, which is all that a crawler knows beyond its surroundings.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_duty {
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// No keys: where two of its variables are. One is the nest's area for each ant, and the other the
    /// share of all ants that a collapse calls to dig, or 0.
    pub const CRAWLER_ROOM_AT: u32 = BODY_WORDS - 1u32;
    pub const CRAWLER_RALLY_AT: u32 = BODY_WORDS - 2u32;

    /// Ticks for which an ant keeps to digging, or keeps off it.
    pub const WORK_SPELL: u32 = 512u32;
    /// The share of ants that dig is this many times the share of their room that is lacking.
    pub const ZEAL: u32 = 3u32;

    /// `young` for a hatchling, `old` from `old_age` on, and in between by age. Both are under 2²⁴.
    pub fn by_age<W: World>(w: W, ant: Crawler, young: u32, old: u32) -> u32 {
        #![inline]
        let old_age = trait_of::<W>(w, ant, CRAWLER_OLD_AGE);
        if old_age == 0u32 || old == UNSET {
            return young;
        }
        let years = min(ant.age, old_age) * 256u32 / old_age;
        (young * (256u32 - years) + old * years) >> 8u32
    }

    /// Whether this spell of its life is one of a `share` of them.
    pub fn is_its_turn<W: World>(w: W, ant: Crawler, share: u32) -> bool {
        #![inline]
        let grid = W::grid(w);
        let spell = (ant.age >> 1u32) + (temperament(ant) >> 1u32);
        let own = draw(grid.seed_key, DRAW_DUTY, ant.id);
        chance(draw(own, DRAW_DUTY, spell / (WORK_SPELL / 2u32)), share)
    }

    /// One of those, in 16.16, from 0 to under 4,096.
    pub fn sense_of_nest<W: World>(w: W, ant: Crawler, at: u32) -> u32 {
        #![inline(always)]
        let slot = trait_of::<W>(w, ant, at);
        let whole = clamp(W::variable(w, slot + 1u32) as i32, 0i32, 4095i32) as u32;
        (whole << 16u32) | (W::variable(w, slot) >> 16u32)
    }

    pub fn colony_alarm<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        if trait_of::<W>(w, ant, CRAWLER_SPACE) == 0u32 {
            return 0u32;
        }
        sense_of_nest::<W>(w, ant, CRAWLER_RALLY_AT)
    }

    /// Called from any other work by a collapse.
    pub fn is_rallied<W: World>(w: W, ant: Crawler) -> bool {
        #![inline(always)]
        let alarm = colony_alarm::<W>(w, ant);
        alarm != 0u32 && is_its_turn::<W>(w, ant, alarm)
    }

    /// The further the nest is from the room that an ant of its age wants, the more often it digs.
    pub fn wants_to_dig<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        let space = trait_of::<W>(w, ant, CRAWLER_SPACE);
        if space == 0u32 {
            return true;
        }
        let old_space = trait_of::<W>(w, ant, CRAWLER_OLD_SPACE);
        let old = select(old_space, space / 2u32, old_space == UNSET);
        let wanted = by_age::<W>(w, ant, space >> 12u32, old >> 12u32);
        let room = sense_of_nest::<W>(w, ant, CRAWLER_ROOM_AT) >> 12u32;
        let lack = (wanted - min(room, wanted)) * ONE / max(wanted, 1u32);
        is_its_turn::<W>(w, ant, max(lack * ZEAL, colony_alarm::<W>(w, ant)))
    }
}
