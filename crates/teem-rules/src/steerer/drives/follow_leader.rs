use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin, Number, Setting};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "follow_leader",
    about: "Keeps pace behind the nearest leader, and steps out of its way.",
    settings: &[
        radius(100.0),
        view(),
        kin(Kin::Others, "Its leaders."),
        Setting::number(rule::LEADER_GAP, "distance", Number::cells(8.0, 0.0, 1024.0), "How far behind."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::quarries::*;

    pub const LEADER_GAP: u32 = 6u32;

    pub fn follow_leader<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let leader = pick_neighbour::<W>(w, me, look, false);
        if leader.rank == NO_IMPACT {
            return idle(Reason::NobodyNear);
        }
        let gap = W::setting(w, block + LEADER_GAP);
        let want = want_follow_leader(
            motion_of::<W>(w, me),
            leader.mover,
            gap as i32,
            brakes_of::<W>(w, me, gap),
        );
        impulse_from(want, Reason::NothingToDo)
    }
}
