use crate::catalog::{DriveInfo, Number, Setting, Value, settings};
use crate::steerer::herd::MOST_MEMBERS;

pub const INFO: DriveInfo = DriveInfo {
    name: "roam",
    about: "Walks the herd's route to a random place that it can reach. When any member arrives, the herd gets another.",
    settings: SETTINGS,
    walks: true,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    ROAM_RANGE = Setting::number("range", Number::cells(300.0, 1.0, 16_384.0),
        "About the longest walk to a destination. It is at least six times the herd's radius.").shared(),
    ROAM_ARRIVAL = Setting::number("arrival", Number::cells(6.0, 1.0, 1024.0), "A member this near has arrived.").shared(),
    ROAM_WIDTH = Setting::new("width", Value::Derived(Number::cells(1.0, 0.01, 128.0), "half its `size`"),
        "Of its body. No route leads through a narrower gap.").shared(),
    ROAM_MEMBERS = Setting::number("members", Number::whole("creatures", 0, 0, MOST_MEMBERS),
        "Unless 0, animals join or leave the running herd until it has this many, within its `budget`.").shared(),
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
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
    use teem_fixed::vectors::*;
    use teem_steer::kernel::motions::*;

    pub const SWING_PACE: u32 = 1u32;
    pub const SWING_COURSE: u32 = 2u32;

    pub fn roam<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let scout = herd_word::<W>(w, me.species, HERD_SCOUT);
        if scout != 0u32 && scout != me.id + 1u32 {
            return skip(Reason::ScoutLeads);
        }
        let map = herd_word::<W>(w, me.species, HERD_ROUTE);
        let way = herd_downhill::<W>(w, map, me.place);
        if is_zero(way) {
            return skip(Reason::NoRoute);
        }
        // Each has a pace and a line of its own, or the herd would march in ranks and files.
        let pace = portion(
            herd_word::<W>(w, me.species, HERD_PACE) as i32,
            UNIT + herd_swing::<W>(w, me, SWING_PACE + salt_of::<W>(w, block), 2u32) / 8i32,
        );
        let course = herd_veer(
            way,
            herd_swing::<W>(w, me, SWING_COURSE + salt_of::<W>(w, block), 1u32) / 5i32,
        );
        let bug = motion_of::<W>(w, me);
        let goal = way_to::<W>(w, me, herd_vector::<W>(w, herd_row(me.species) + HERD_GOAL));
        let patience = herd_patience::<W>(w, me.species, reading_under::<W>(w, map, me.place));
        let queue = queue_around::<W>(w, me, map);
        // The first in a queue goes on toward a door, or those who wait for it there would push it back.
        let is_first = queue.room == UNIT && queue.press == UNIT;
        let ahead = place_beyond(W::grid(w), me.place, stretched(way, 3i32 << 16u32));
        if is_hemmed_in::<W>(w, me.place) || (is_first && is_hemmed_in::<W>(w, ahead)) {
            let speed =
                portion(portion(bug.speed, pace), min(queue.room, max(patience, queue.press)));
            return in_file(bug, stretched(way, speed) + herd_berth::<W>(w, me.place, speed), goal);
        }
        let speed = portion(portion(bug.speed, pace), min(queue.room, patience));
        let velocity = stretched(course, speed);
        intent_from(want_velocity(bug, velocity, goal), Reason::Fired)
    }
}
