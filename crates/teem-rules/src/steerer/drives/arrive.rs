use crate::catalog::{DriveInfo, Number, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "arrive",
    about: "Steers for a place and stops on it, still facing the way it came in.",
    settings: &[
        Setting::new(rule::ARRIVE_TARGET, "target", Value::Place, "Where to."),
        Setting::number(rule::ARRIVE_SLOWING, "radius", Number::cells(0.0, 0.0, 1024.0),
            "How far off it begins to slow down, or sooner if it needs to."),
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

    pub const ARRIVE_TARGET: u32 = 3u32;
    pub const ARRIVE_SLOWING: u32 = 4u32;

    pub fn arrive<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let goal = way_to::<W>(w, me, vector_setting::<W>(w, block + ARRIVE_TARGET));
        let brakes = brakes_of::<W>(w, me, W::setting(w, block + ARRIVE_SLOWING));
        impulse_from(want_arrive(motion_of::<W>(w, me), goal, brakes), Reason::NothingToDo)
    }
}
