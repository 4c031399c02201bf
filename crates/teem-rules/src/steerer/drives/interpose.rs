use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "interpose",
    about: "Stands midway between the nearest of one kind and the nearest of another.",
    settings: &[
        radius(100.0),
        view(),
        kin(Kin::Others, "The one kind."),
        Setting::new(rule::INTERPOSE_AND, "and", Value::Species(Kin::Others), "The other kind."),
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

    pub const INTERPOSE_AND: u32 = 6u32;

    pub fn interpose<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let mut look = look_at::<W>(w, block);
        let first = pick_neighbour::<W>(w, me, look, false);
        look.kin = W::setting(w, block + INTERPOSE_AND);
        let second = pick_neighbour::<W>(w, me, look, false);
        if first.rank == NO_IMPACT || second.rank == NO_IMPACT {
            return idle(Reason::NobodyNear);
        }
        let want = want_interpose(
            motion_of::<W>(w, me),
            first.mover,
            second.mover,
            brakes_of::<W>(w, me, 0u32),
        );
        impulse_from(want, Reason::NothingToDo)
    }
}
