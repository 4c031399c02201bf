use super::{flock_radius, kin, view};
use crate::catalog::{DriveInfo, Kin};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "cohere",
    about: "Pulls it to its neighbours' centre, the harder the farther that is.",
    settings: &[
        flock_radius(10.0, "How far it sees. It costs little if this and `view` are those of `align`."),
        view(),
        kin(Kin::Own, "Whom it keeps close to."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::flocking::*;

    pub fn answer_to_centre(me: Steerer, speed: i32, look: Look, company: Company) -> Impulse {
        #![inline(always)]
        impulse_from(want_cohere(motion_at(me, speed), company, look.sight), Reason::NobodyNear)
    }

    pub fn cohere<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let look = look_at::<W>(w, block);
        let build = build_of::<W>(w, me.species);
        answer_to_centre(me, build.speed, look, company_of::<W>(w, me, look))
    }
}
