use crate::catalog::{DriveInfo, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "head",
    about: "Turns it to travel one way at its `speed`. At a `speed` of 0 it does not fire, and so does not brake.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    HEAD_DIRECTION = Setting::new("direction", Value::Direction, "Zero means the way that it is already going."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_steer::kernel::goals::*;

    pub fn head<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let way = vector_setting::<W>(w, block + HEAD_DIRECTION);
        intent_from(want_head(motion_of::<W>(w, me), way), Reason::NothingToDo)
    }
}
