use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Turns at random. In a blend with `sniff` it adds a wobble.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    WANDER_TURN = Setting::number("turn", Number::degrees(20.0, 180.0), "The most that it turns in a tick."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::microbe::intents::microbe_intents::*;
    use crate::microbe::record::microbe_record::*;
    use crate::stack::stacks::*;
    use crate::world::access::*;
    use teem_fixed::draws::*;

    pub fn wander<W: World>(w: W, microbe: Microbe, block: u32) -> Intent {
        #![inline(always)]
        let bits = draw(W::tick_key(w), salt_of::<W>(w, block), microbe.id);
        steer(signed_within(bits, W::setting(w, block + WANDER_TURN)))
    }
}
