use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "forage",
    about: "With nothing to carry, follows the food scent and takes food on contact.",
    settings: SETTINGS,
    handles_matter: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FORAGE_FAINTEST = Setting::number("faintest", Number::level(0.02),
        "The faintest scent that the keenest ant answers to. The dullest forager needs 512 times as much."),
    FORAGE_SHARE = Setting::number("foragers", Number::share(0.4),
        "The share of young ants that answer to scent. The others take only food that they touch."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::cell::cells::*;
    use crate::crawler::duty::crawler_duty::*;
    use crate::crawler::ground::crawler_ground::*;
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

    /// Ticks, on average, that it looks for the top of a heap.
    pub const FUTILE_CLIMB: u32 = 32u32;

    pub fn forage<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if ant.load != AIR {
            return skip(Reason::Carrying);
        }
        if ant.lost > LONGEST_DOUBT || is_walled_in::<W>(w, ant) {
            return skip(Reason::AwayFromHome);
        }
        let touches = touching::<W>(w, ant, trait_of::<W>(w, ant, CRAWLER_FOOD));
        if touches != 0u32 {
            return take_food::<W>(w, ant, block, touches);
        }
        let foragers = by_age::<W>(w, ant, W::setting(w, block + FORAGE_SHARE), ONE);
        if temperament(ant) >= foragers || is_rallied::<W>(w, ant) {
            return skip(Reason::NoScent);
        }
        let dullness = temperament(ant) * 10u32 / foragers;
        let field = trait_of::<W>(w, ant, CRAWLER_FOOD_SCENT);
        if (scent_here::<W>(w, ant, field) >> dullness) <= W::setting(w, block + FORAGE_FAINTEST) {
            return skip(Reason::NoScent);
        }
        if lets_go::<W>(w, ant) {
            return intend(ACT_FALL);
        }
        if ant.lost != 0u32 {
            return walk(onward::<W>(w, ant));
        }
        follow::<W>(w, ant, field, strongest_whiff::<W>(w, ant, field))
    }

    /// Trapped in powder with no fresh trail to home, it needs its jaws for digging.
    pub fn is_walled_in<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        is_trapped::<W>(w, ant)
            && powdery_ways::<W>(w, ant) != 0u32
            && scent_here::<W>(w, ant, trait_of::<W>(w, ant, CRAWLER_HOME_SCENT))
                <= fresh_trail::<W>(w, ant)
    }

    /// Food stays where it is put, so an undercut heap would hang out of reach. The ant takes from
    /// the top, and from lower down only after climbing about in vain.
    pub fn take_food<W: World>(w: W, ant: Crawler, block: u32, touches: u32) -> Intent {
        #![inline(always)]
        if !has_gravity::<W>(w) {
            return take_from(nearest_way::<W>(w, ant, touches, ant.heading));
        }
        let food = trait_of::<W>(w, ant, CRAWLER_FOOD);
        let mut topmost = 0u32;
        for way in 0u32..8u32 {
            let above =
                cell_at::<W>(w, column_of(ant) + way_x(way), row_of(ant) + way_y(way) - 1i32);
            topmost |= select(touches & (1u32 << way), 0u32, material_of(above) == food);
        }
        if topmost == 0u32 && below(luck::<W>(w, ant, salt_of::<W>(w, block)), FUTILE_CLIMB) != 0u32
        {
            return walk(upward::<W>(w, ant));
        }
        take_from(nearest_way::<W>(w, ant, select(topmost, touches, topmost == 0u32), UPWARD))
    }
}
