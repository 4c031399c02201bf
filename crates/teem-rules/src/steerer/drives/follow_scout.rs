use crate::catalog::{DriveInfo, Number, Setting, settings};

pub const INFO: DriveInfo = DriveInfo {
    name: "follow_scout",
    about: "Makes the eldest of its species a scout, who alone obeys `roam`. The rest find their way to the scout, and wait for those ahead of them.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    SCOUT_GAP = Setting::number("distance", Number::cells(10.0, 0.1, 1024.0), "The least that they leave the scout."),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::herd::gait::herd_gait::*;
    use crate::steerer::herd::plan::herd_plan::*;
    use crate::steerer::herd::route::herd_route::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    pub fn follow_scout<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let scout = herd_word::<W>(w, me.species, HERD_SCOUT);
        if scout == 0u32 || scout == me.id + 1u32 {
            return skip(select(Reason::IsScout, Reason::NobodyNear, scout == 0u32));
        }
        let seen = sighted::<W>(w, me, herd_row(me.species) + HERD_SCOUT_SEEN);
        let straight = polar(seen.offset);
        let gap = W::setting(w, block + SCOUT_GAP);
        let bug = motion_of::<W>(w, me);
        let map = herd_word::<W>(w, me.species, HERD_TRAIL);
        let mut way = herd_downhill::<W>(w, map, me.place);
        let mut share = UNIT;
        if straight.size < 2u32 * gap {
            let touch = touch_along::<W>(w, me.place, at_most(seen.offset, 64u32 * ONE));
            if is_zero(touch.face) {
                // It stands at one and a half times the distance, and backs off from there; the
                // sooner if the scout is coming its way.
                way = straight.direction;
                let haste = share_of(seen.speed as u32, bug.speed as u32);
                let closing = min(portion(haste, extent_along(seen.heading, way)), 0i32);
                let spare = share_of(straight.size, 2u32 * gap) * 8i32 - 6i32 * UNIT;
                share = clamp(spare + closing, -3i32 * UNIT, UNIT);
            }
        }
        if is_zero(way) {
            return skip(Reason::NoRoute);
        }
        if share > 0i32 {
            share = min(share, queue_around::<W>(w, me, map).room);
        }
        let course = herd_veer(way, herd_swing::<W>(w, me, salt_of::<W>(w, block), 1u32) / 5i32);
        let speed = portion(bug.speed, share);
        let velocity = stretched(course, speed) + herd_berth::<W>(w, me.place, bug.speed);
        intent_from(want_velocity(bug, velocity, seen.offset), Reason::Fired)
    }
}
