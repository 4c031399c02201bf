use crate::catalog::{DriveInfo, Setting, Value, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "seek",
    about: "Steers straight for a place, and overshoots it.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    SEEK_TARGET = Setting::new("target", Value::Place, "Where to."),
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

    pub fn seek<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let goal = way_to::<W>(w, me, vector_setting::<W>(w, block + SEEK_TARGET));
        intent_from(want_seek(motion_of::<W>(w, me), goal), Reason::NothingToDo)
    }
}
