use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "contain",
    about: "Turns it back from the world's edges.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    CONTAIN_MARGIN = Setting::number("margin", Number::cells(20.0, 0.01, 1024.0), "How near an edge it begins to turn."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_steer::kernel::avoiding::*;

    /// An edge farther off than any margin need not be told exactly.
    pub fn nearby(way: Vec3i) -> Vec3i {
        #![inline(always)]
        let far = 134217728i32;
        vec3i(min(way.x, far), min(way.y, far), min(way.z, far))
    }

    pub fn contain<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let high = nearby(far_corner(W::grid(w)) - me.place);
        let margin = W::setting(w, block + CONTAIN_MARGIN);
        intent_from(
            want_contain(motion_of::<W>(w, me), -nearby(me.place), high, margin),
            Reason::NothingAhead,
        )
    }
}
