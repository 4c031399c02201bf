use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "join",
    about: "While it wants to dig, follows the `dig_scent` to where others are digging.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    JOIN_FAINTEST = Setting::number("faintest", Number::level(0.001),
        "The faintest scent that it answers to."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::crawler::duty::crawler_duty::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;

    pub fn join<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if ant.load != AIR {
            return skip(Reason::Carrying);
        }
        let field = trait_of::<W>(w, ant, CRAWLER_DIG_SCENT);
        if field == UNSET
            || ant.lost != 0u32
            || scent_here::<W>(w, ant, field) <= W::setting(w, block + JOIN_FAINTEST)
        {
            return skip(Reason::NoScent);
        }
        if !wants_to_dig::<W>(w, ant) {
            return skip(Reason::Roomy);
        }
        if ant.covered * 2u32 > trait_of::<W>(w, ant, CRAWLER_PATIENCE) {
            return skip(Reason::Underground);
        }
        follow::<W>(w, ant, field, strongest_whiff::<W>(w, ant, field))
    }
}
