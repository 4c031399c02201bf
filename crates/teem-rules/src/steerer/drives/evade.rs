use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "evade",
    about: "Heads away from where the nearest hunter is going to be.",
    settings: &[
        radius(30.0),
        view(),
        kin(Kin::Others, "Its hunters."),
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

    pub fn evade<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let hunter = pick_neighbour::<W>(w, me, look, false);
        if hunter.rank == NO_IMPACT {
            return idle(Reason::NobodyNear);
        }
        impulse_from(
            want_evade(motion_of::<W>(w, me), hunter.mover, look.radius),
            Reason::NobodyNear,
        )
    }
}
