use crate::catalog::{DriveInfo, Kin, settings};
use crate::steerer::keys::{kin, radius, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "avoid_collisions",
    about: "Sidesteps the first neighbour that it would run into if both kept going.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = radius(20.0),
    _ = view(),
    _ = kin(Kin::All, "Whom it sidesteps."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_steer::kernel::avoiding::*;

    pub fn avoid_collisions<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let other = pick_neighbour::<W>(w, me, query, true);
        if other.rank == NO_IMPACT {
            return skip(Reason::NothingAhead);
        }
        let sky = sky_of(W::grid(w));
        let want = want_avoid_collision(
            motion_of::<W>(w, me),
            other.mover,
            other.girth,
            query.radius,
            sky,
        );
        intent_from(want, Reason::NothingAhead)
    }
}
