use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin, Number, Setting};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "hide",
    about: "Puts one of the scene's obstacles between itself and the nearest hunter. With none, it evades.",
    settings: &[
        radius(80.0),
        view(),
        kin(Kin::Others, "Its hunters."),
        Setting::number(rule::HIDE_GAP, "distance", Number::cells(3.0, 0.0, 256.0), "How far behind the obstacle it stays."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::avoiding::*;
    use teem_steer::kernel::goals::*;
    use teem_steer::kernel::quarries::*;

    pub const HIDE_GAP: u32 = 6u32;

    pub fn hide<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let hunter = pick_neighbour::<W>(w, me, look, false);
        if hunter.rank == NO_IMPACT {
            return idle(Reason::NobodyNear);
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
            return impulse_from(want_evade(bug, hunter.mover, look.radius), Reason::NobodyNear);
        }
        impulse_from(want_arrive(bug, best, brakes_of::<W>(w, me, 0u32)), Reason::NothingToDo)
    }
}
