use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "avoid_obstacles",
    about: "Turns aside from the first of the scene's obstacles that lies in its way.",
    settings: SETTINGS,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    OBSTACLE_REACH = Setting::number("reach", Number::cells(20.0, 0.01, 1024.0), "How far ahead it looks."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::avoiding::*;

    pub fn avoid_obstacles<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let reach = W::setting(w, block + OBSTACLE_REACH);
        let bug = motion_of::<W>(w, me);
        let mut first = Obstacle { centre: zero_vector(), radius: 0u32 };
        let mut least = reach;
        let mut index = 0u32;
        while index < W::setting(w, OBSTACLES) {
            let mut obstacle = obstacle_seen::<W>(w, me, index);
            // A step's worth more, or a lower drive would inch it in whenever this one is content.
            obstacle.radius += bug.speed as u32;
            let gap = gap_to_impact(me.heading, obstacle.centre, obstacle.radius);
            if gap < least {
                first = obstacle;
                least = gap;
            }
            index += 1u32;
        }
        let want = want_avoid_obstacle(bug, first.centre, first.radius, reach);
        intent_from(want, Reason::NothingAhead)
    }
}
