use crate::catalog::DriveInfo;

pub const INFO: DriveInfo = DriveInfo {
    name: "return",
    about: "Takes food up the home scent, and spoil up and out.",
    ..DriveInfo::PLAIN
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::cell::cells::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::numbers::*;

    pub fn go_back<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if ant.load == AIR {
            return skip(Reason::CarryingNothing);
        }
        if lets_go::<W>(w, ant) {
            return intend(ACT_FALL);
        }
        if carries_food::<W>(w, ant) {
            return head_home::<W>(w, ant, block);
        }
        if is_trapped::<W>(w, ant) {
            return walk(UPWARD);
        }
        if !has_gravity::<W>(w) {
            return walk(onward::<W>(w, ant));
        }
        head_out::<W>(w, ant, salt_of::<W>(w, block))
    }

    pub fn head_home<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        let field = trait_of::<W>(w, ant, CRAWLER_HOME_SCENT);
        if ant.lost == 0u32 {
            let whiff = strongest_whiff::<W>(w, ant, field);
            if whiff.level != 0u32 {
                return follow::<W>(w, ant, field, whiff);
            }
        }
        // With no scent to go by, it now and then takes its bearing from memory.
        let often = select(ONE / 8u32, ONE / 64u32, has_gravity::<W>(w));
        if knows_home(ant)
            && ant.lost < 32u32
            && chance(luck::<W>(w, ant, salt_of::<W>(w, block)), often)
        {
            return walk(homeward::<W>(w, ant));
        }
        walk(onward::<W>(w, ant))
    }
}
