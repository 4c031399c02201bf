use crate::catalog::{DriveInfo, Kin, Number, Setting, settings};
use crate::steerer::keys::{kin, radius, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "hide",
    about: "Puts one of the scene's obstacles between itself and the nearest hunter. With none, it evades.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(80.0),
    _ = view(),
    _ = kin(Kin::Others, "Its hunters."),
    HIDE_GAP = Setting::number("distance", Number::cells(3.0, 0.0, 256.0), "How far behind the obstacle it stays."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::goals::*;
    use teem_steer::kernel::quarries::*;

    pub fn hide<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let hunter = pick_neighbour::<W>(w, me, query, false);
        if hunter.rank == NO_IMPACT {
            return skip(Reason::NobodyNear);
        }
        let bug = motion_of::<W>(w, me);
        let mut best = zero_vector();
        let mut least = NO_IMPACT;
        let mut index = 0u32;
        while index < W::setting(w, OBSTACLES) {
            let obstacle = obstacle_seen::<W>(w, me, index);
            let clearance = obstacle.radius + W::setting(w, block + HIDE_GAP);
            let place = hiding_place(hunter.mover.offset, obstacle.centre, clearance as i32);
            if size_of_vector(place) < least {
                best = place;
                least = size_of_vector(place);
            }
            index += 1u32;
        }
        if least == NO_IMPACT {
            return intent_from(want_evade(bug, hunter.mover, query.radius), Reason::NobodyNear);
        }
        intent_from(want_arrive(bug, best, brakes_of::<W>(w, me, 0u32)), Reason::NothingToDo)
    }
}
