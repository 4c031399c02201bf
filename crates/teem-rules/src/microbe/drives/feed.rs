use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "feed",
    about: "Gains life on a strong trail. It does not steer, so it works wherever it stands in the stack.",
    settings: SETTINGS,
    is_passive: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FEED_ON = Setting::new("on", Value::FieldOrOwn, "The field that feeds it."),
    FEED_THRESHOLD = Setting::number("threshold", Number::level(20.0), "The least level that feeds it."),
    FEED_GAIN = Setting::number("gain", Number::whole("ticks", 2, 0, 65_535),
        "Life gained in a tick, of which that tick uses one."),
    FEED_CAP = Setting::number("cap", Number::whole("ticks", 1200, 1, 65_535),
        "The most life that feeding gives it."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::field::fields::*;
    use crate::intent::intents::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    pub fn feed<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline(always)]
        let own = W::setting(w, body_block(microbe.species) + MICROBE_LAYS);
        let field = field_or(W::setting(w, block + FEED_ON), own);
        let level = W::earlier_level(w, field, site_under(W::grid(w), microbe.x, microbe.y));
        if without(level, WALL) < W::setting(w, block + FEED_THRESHOLD) {
            return skip(Reason::NoScent);
        }
        // One more than the cap, since this tick's life is yet to be spent.
        let room = max(W::setting(w, block + FEED_CAP) + 1u32, microbe.life) - microbe.life;
        nourish(min(W::setting(w, block + FEED_GAIN), room))
    }
}
