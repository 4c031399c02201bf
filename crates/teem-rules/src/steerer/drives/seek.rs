use crate::catalog::{DriveInfo, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "seek",
    about: "Steers straight for a place, and overshoots it.",
    settings: &[
        Setting::new(rule::SEEK_TARGET, "target", Value::Place, "Where to."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_steer::kernel::goals::*;

    pub const SEEK_TARGET: u32 = 3u32;

    pub fn seek<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let goal = way_to::<W>(w, me, vector_setting::<W>(w, block + SEEK_TARGET));
        impulse_from(want_seek(motion_of::<W>(w, me), goal), Reason::NothingToDo)
    }
}
