use crate::catalog::{DriveInfo, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "head",
    about: "Turns it to travel one way at its `speed`. At a `speed` of 0 it does not fire, and so does not brake.",
    settings: &[
        Setting::new(rule::HEAD_DIRECTION, "direction", Value::Direction, "Zero means the way that it is already going."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_steer::kernel::goals::*;

    pub const HEAD_DIRECTION: u32 = 3u32;

    pub fn head<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let way = vector_setting::<W>(w, block + HEAD_DIRECTION);
        impulse_from(want_head(motion_of::<W>(w, me), way), Reason::NothingToDo)
    }
}
