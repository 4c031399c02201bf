use crate::catalog::{DriveInfo, Number, Setting};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Turns at random. In a blend with `sniff` it adds a wobble.",
    settings: &[
        Setting::number(rule::TUMBLE_TURN, "turn", Number::degrees(20.0, 180.0), "The most that it turns in a tick."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::microbe::record::microbe_record::*;
    use crate::microbe::urge::microbe_urge::*;
    use crate::world::access::*;
    use teem_fixed::draws::*;

    pub const TUMBLE_TURN: u32 = 3u32;

    pub fn tumble<W: World>(w: W, microbe: Microbe, block: u32) -> Urge {
        #![inline(always)]
        let bits = draw(W::tick_key(w), block, microbe.id);
        steer(signed_within(bits, W::setting(w, block + TUMBLE_TURN)))
    }
}
