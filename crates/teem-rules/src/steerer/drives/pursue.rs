use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "pursue",
    about: "Heads for where the nearest prey is going to be.",
    settings: &[
        radius(50.0),
        view(),
        kin(Kin::Others, "Its prey."),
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

    pub fn pursue<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let prey = pick_neighbour::<W>(w, me, look, false);
        if prey.rank == NO_IMPACT {
            return idle(Reason::NobodyNear);
        }
        impulse_from(want_pursue(motion_of::<W>(w, me), prey.mover), Reason::NothingToDo)
    }
}
