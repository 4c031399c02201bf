use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Walks at random along surfaces, and turns back sooner or later when that leads from home.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    WANDER_TURN = Setting::number("turn", Number::degrees(30.0, 180.0),
        "The most that it strays in a tick."),
    WANDER_RANGE = Setting::number("range", Number::whole("ticks", 300, 1, 30_000),
        "How long a scout walks away from home, on average, before it turns back."),
    WANDER_SCOUTS = Setting::number("scouts", Number::share(0.3),
        "The share of ants that are scouts. The others stay close to home."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::crawler::duty::crawler_duty::*;
    use crate::crawler::intents::crawler_intents::*;
    use crate::crawler::record::crawler_record::*;
    use crate::crawler::senses::crawler_senses::*;
    use crate::crawler::steering::crawler_steering::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;

    /// The range, in ticks, of an ant that is no scout, and the cells around home that are free.
    pub const HOME_RANGE: u32 = 16u32;
    /// 16°: how hard it leans into a tunnel's wall.
    pub const WALL_HUG: i32 = 3000i32;
    /// 27°: how hard it leans into the ground.
    pub const STOOP: i32 = 5000i32;
    /// Ticks for which a scout keeps out of the nest, and then for which it does not.
    pub const SHIFT: u32 = 2048u32;

    pub fn wander<W: World>(w: W, ant: Crawler, block: u32) -> Intent {
        #![inline(always)]
        if lets_go::<W>(w, ant) {
            return intend(ACT_FALL);
        }
        let bits = luck::<W>(w, ant, salt_of::<W>(w, block));
        let scout =
            temperament(ant) < W::setting(w, block + WANDER_SCOUTS) && !is_rallied::<W>(w, ant);
        let on_patrol = scout && ((ant.age / SHIFT + ant.id / 2u32) & 1u32) == 1u32;
        if ant.covered > select(trait_of::<W>(w, ant, CRAWLER_PATIENCE) / 3u32, 8u32, on_patrol) {
            return head_out::<W>(w, ant, salt_of::<W>(w, block) + 1u32);
        }

        let range = select(HOME_RANGE, W::setting(w, block + WANDER_RANGE), scout);
        if ant.covered == 0u32 && below(bits, range) == 0u32 && is_leaving_home::<W>(w, ant) {
            return walk(homeward::<W>(w, ant));
        }
        let heading = swayed::<W>(w, ant, ant.heading, W::setting(w, block + WANDER_TURN));
        walk(rotated(heading, lean::<W>(w, ant, block, scout)))
    }

    /// In a tunnel it keeps to one wall for a while, so that it turns into side passages. Above
    /// ground all but scouts keep their heads down, so that they turn into holes.
    pub fn lean<W: World>(w: W, ant: Crawler, block: u32, scout: bool) -> i32 {
        #![inline]
        if ant.covered != 0u32 {
            return coin(draw(ant.id, salt_of::<W>(w, block), ant.age / 16u32)) * WALL_HUG;
        }
        select(
            facing::<W>(w, ant) * STOOP,
            0i32,
            scout || !has_gravity::<W>(w) || sine(ant.heading) < -UNIT / 2i32,
        )
    }

    pub fn is_leaving_home<W: World>(w: W, ant: Crawler) -> bool {
        #![inline]
        knows_home(ant)
            && !home_within::<W>(w, ant, HOME_RANGE)
            && abs(turn_between(ant.heading, homeward::<W>(w, ant))) > (QUARTER_TURN as i32)
    }
}
