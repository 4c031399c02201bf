use crate::catalog::{DriveInfo, Kin, settings};
use crate::steerer::keys::{flock_radius, kin, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "cohere",
    about: "Pulls it to its neighbours' centre, the harder the farther that is.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = flock_radius(10.0, "How far it sees. It costs little if this and `view` are those of `align`."),
    _ = view(),
    _ = kin(Kin::Own, "Whom it keeps close to."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::flocking::*;

    pub fn answer_to_centre(me: Steerer, speed: i32, query: Query, company: Company) -> Intent {
        #![inline(always)]
        intent_from(want_cohere(motion_at(me, speed), company, query.sight), Reason::NobodyNear)
    }

    pub fn cohere<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let build = build_of::<W>(w, me.species);
        answer_to_centre(me, build.speed, query, company_of::<W>(w, me, query))
    }
}
