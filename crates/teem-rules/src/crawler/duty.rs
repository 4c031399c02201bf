//! Who digs: a crawler's age, and how short of room its colony is.
//!
//! The host counts each colony's ants and measures its nest. That stands in for what real ants
//! would tell from how often they meet, and it is all that a crawler knows beyond its surroundings.

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_duty {
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    /// The words of each species in the colony plan.
    pub const COLONY_WORDS: u32 = 2u32;
    /// The nest's area for each ant, in 16ths of a cell.
    pub const COLONY_ROOM: u32 = 0u32;
    /// The share of all ants that a collapse calls to dig, or 0.
    pub const COLONY_ALARM: u32 = 1u32;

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

    pub fn colony_alarm<W: World>(w: W, ant: Crawler) -> u32 {
        #![inline(always)]
        if trait_of::<W>(w, ant, CRAWLER_SPACE) == 0u32 {
            return 0u32;
        }
        W::plan(w, COLONY_PLAN, ant.species * COLONY_WORDS + COLONY_ALARM)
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
        let room = W::plan(w, COLONY_PLAN, ant.species * COLONY_WORDS + COLONY_ROOM);
        let lack = (wanted - min(room, wanted)) * ONE / max(wanted, 1u32);
        is_its_turn::<W>(w, ant, max(lack * ZEAL, colony_alarm::<W>(w, ant)))
    }
}
