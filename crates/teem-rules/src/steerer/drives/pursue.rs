use crate::catalog::{DriveInfo, Kin, settings};
use crate::steerer::keys::{kin, radius, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "pursue",
    about: "Heads for where the nearest prey is going to be.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(50.0),
    _ = view(),
    _ = kin(Kin::Others, "Its prey."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::quarries::*;

    pub fn pursue<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let prey = pick_neighbour::<W>(w, me, query, false);
        if prey.rank == NO_IMPACT {
            return skip(Reason::NobodyNear);
        }
        intent_from(want_pursue(motion_of::<W>(w, me), prey.mover), Reason::NothingToDo)
    }
}
