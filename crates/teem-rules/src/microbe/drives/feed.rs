use crate::catalog::{DriveInfo, Number, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "feed",
    about: "Gains life on a strong trail. It does not steer, so it works wherever it stands in the stack.",
    settings: &[
        Setting::new(rule::FEED_ON, "on", Value::FieldOrOwn, "The field that feeds it."),
        Setting::number(rule::FEED_THRESHOLD, "threshold", Number::level(20.0), "The least level that feeds it."),
        Setting::number(rule::FEED_GAIN, "gain", Number::whole("ticks", 2, 0, 65_535),
            "Life gained in a tick, of which that tick uses one."),
        Setting::number(rule::FEED_CAP, "cap", Number::whole("ticks", 1200, 1, 65_535),
            "The most life that feeding gives it."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::field::fields::*;
    use crate::microbe::motion::microbe_motion::*;
    use crate::microbe::record::microbe_record::*;
    use crate::microbe::urge::microbe_urge::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    pub const FEED_ON: u32 = 3u32;
    pub const FEED_THRESHOLD: u32 = 4u32;
    pub const FEED_GAIN: u32 = 5u32;
    pub const FEED_CAP: u32 = 6u32;

    pub fn feed<W: World>(w: W, microbe: Microbe, block: u32) -> Urge {
        #![inline(always)]
        let own = W::setting(w, body_block(microbe.species) + MICROBE_LAYS);
        let field = field_or(W::setting(w, block + FEED_ON), own);
        let level = W::earlier_level(w, field, site_under(W::grid(w), microbe.x, microbe.y));
        if without(level, WALL) < W::setting(w, block + FEED_THRESHOLD) {
            return silent(Reason::NoScent);
        }
        // One more than the cap, since this tick's life is yet to be spent.
        let room = max(W::setting(w, block + FEED_CAP) + 1u32, microbe.life) - microbe.life;
        nourish(min(W::setting(w, block + FEED_GAIN), room))
    }
}
