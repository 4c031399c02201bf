use crate::catalog::{DriveInfo, Kin, Setting, Value, settings};
use crate::steerer::keys::{kin, radius, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "interpose",
    about: "Stands midway between the nearest of one kind and the nearest of another.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(100.0),
    _ = view(),
    _ = kin(Kin::Others, "The one kind."),
    INTERPOSE_AND = Setting::new("and", Value::Species(Kin::Others), "The other kind."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::quarries::*;

    pub fn interpose<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let mut query = query_at::<W>(w, block);
        let first = pick_neighbour::<W>(w, me, query, false);
        query.kin = W::setting(w, block + INTERPOSE_AND);
        let second = pick_neighbour::<W>(w, me, query, false);
        if first.rank == NO_IMPACT || second.rank == NO_IMPACT {
            return skip(Reason::NobodyNear);
        }
        let want = want_interpose(
            motion_of::<W>(w, me),
            first.mover,
            second.mover,
            brakes_of::<W>(w, me, 0u32),
        );
        intent_from(want, Reason::NothingToDo)
    }
}
