use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "flee",
    about: "Steers straight away from a place.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    FLEE_TARGET = Setting::new("target", Value::Place, "Where from."),
    FLEE_RADIUS = Setting::number("radius", Number::cells(50.0, 0.0, 1024.0), "Farther off than this it does not fire."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_steer::kernel::goals::*;

    pub fn flee<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let danger = way_to::<W>(w, me, vector_setting::<W>(w, block + FLEE_TARGET));
        let radius = W::setting(w, block + FLEE_RADIUS);
        intent_from(want_flee(motion_of::<W>(w, me), danger, radius), Reason::NobodyNear)
    }
}
