use crate::catalog::{DriveInfo, Kin, settings};
use crate::steerer::keys::{flock_radius, kin, view};

pub const INFO: DriveInfo = DriveInfo {
    name: "separate",
    about: "Pushes it away from each neighbour within its personal distance, the harder the closer.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    _ = flock_radius(2.0, "Its personal distance."),
    _ = view(),
    _ = kin(Kin::Own, "Whom it keeps away from."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::senses::steerer_senses::*;
    use crate::world::access::*;
    use teem_fixed::draws::*;
    use teem_steer::kernel::flocking::*;
    use teem_steer::kernel::motions::*;

    pub const DRAW_PARTING: u32 = 10u32;

    pub fn answer_to_pressure(
        grid: Grid,
        key: u32,
        me: Steerer,
        speed: i32,
        query: Query,
        pressure: Pressure,
    ) -> Intent {
        #![inline(always)]
        let parting = random_direction(draw(key, DRAW_PARTING, me.id), is_flat(grid));
        intent_from(
            want_separate(motion_at(me, speed), pressure, query.sight, parting),
            Reason::NobodyNear,
        )
    }

    pub fn separate<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let query = query_at::<W>(w, block);
        let build = build_of::<W>(w, me.species);
        answer_to_pressure(
            W::grid(w),
            W::tick_key(w),
            me,
            build.speed,
            query,
            pressure_on::<W>(w, me, query),
        )
    }
}
