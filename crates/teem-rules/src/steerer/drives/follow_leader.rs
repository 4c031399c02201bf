use crate::catalog::{DriveInfo, Kin, Number, Setting, settings};
use crate::steerer::keys::{kin, radius, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "follow_leader",
    about: "Keeps pace behind the nearest leader, and steps out of its way.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(100.0),
    _ = view(),
    _ = kin(Kin::Others, "Its leaders."),
    LEADER_GAP = Setting::number("distance", Number::cells(8.0, 0.0, 1024.0), "How far behind."),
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

    pub fn follow_leader<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let leader = pick_neighbour::<W>(w, me, query, false);
        if leader.rank == NO_IMPACT {
            return skip(Reason::NobodyNear);
        }
        let gap = W::setting(w, block + LEADER_GAP);
        let want = want_follow_leader(
            motion_of::<W>(w, me),
            leader.mover,
            gap as i32,
            brakes_of::<W>(w, me, gap),
        );
        intent_from(want, Reason::NothingToDo)
    }
}
