use crate::catalog::{DriveInfo, Number, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "arrive",
    about: "Steers for a place and stops on it, still facing the way it came in.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    ARRIVE_TARGET = Setting::new("target", Value::Place, "Where to."),
    ARRIVE_SLOWING = Setting::number("radius", Number::cells(0.0, 0.0, 1024.0),
        "How far off it begins to slow down, or sooner if it needs to."),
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

    pub fn arrive<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let goal = way_to::<W>(w, me, vector_setting::<W>(w, block + ARRIVE_TARGET));
        let brakes = brakes_of::<W>(w, me, W::setting(w, block + ARRIVE_SLOWING));
        intent_from(want_arrive(motion_of::<W>(w, me), goal, brakes), Reason::NothingToDo)
    }
}
