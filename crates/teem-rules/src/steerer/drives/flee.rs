use crate::catalog::{DriveInfo, Number, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "flee",
    about: "Steers straight away from a place.",
    settings: &[
        Setting::new(rule::FLEE_TARGET, "target", Value::Place, "Where from."),
        Setting::number(rule::FLEE_RADIUS, "radius", Number::cells(50.0, 0.0, 1024.0), "Farther off than this it does not fire."),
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

    pub const FLEE_TARGET: u32 = 3u32;
    pub const FLEE_RADIUS: u32 = 4u32;

    pub fn flee<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let danger = way_to::<W>(w, me, vector_setting::<W>(w, block + FLEE_TARGET));
        let radius = W::setting(w, block + FLEE_RADIUS);
        impulse_from(want_flee(motion_of::<W>(w, me), danger, radius), Reason::NobodyNear)
    }
}
