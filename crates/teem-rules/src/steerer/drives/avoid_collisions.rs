use super::{kin, radius, view};
use crate::catalog::{DriveInfo, Kin};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "avoid_collisions",
    about: "Sidesteps the first neighbour that it would run into if both kept going.",
    settings: &[
        radius(20.0),
        view(),
        kin(Kin::All, "Whom it sidesteps."),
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

    pub fn avoid_collisions<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let other = pick_neighbour::<W>(w, me, look, true);
        if other.rank == NO_IMPACT {
            return idle(Reason::NothingAhead);
        }
        let want =
            want_avoid_collision(motion_of::<W>(w, me), other.mover, other.girth, look.radius);
        impulse_from(want, Reason::NothingAhead)
    }
}
