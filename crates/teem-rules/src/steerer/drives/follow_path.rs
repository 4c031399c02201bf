use crate::catalog::{DriveInfo, Number, Setting, Value};

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "follow_path",
    about: "Heads for a point a little farther along a path than it is, and stops at the end of an open one.",
    settings: &[
        Setting::new(rule::PATH_POINTS, "points", Value::Path, "Its legs run straight, never round a wrapping edge."),
        Setting::new(rule::PATH_CLOSED, "closed", Value::Flag(false), "Whether the last point leads back to the first."),
        Setting::number(rule::PATH_LOOKAHEAD, "lookahead", Number::cells(10.0, 0.01, 1024.0),
            "How much farther. More cuts corners, and less overshoots them."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::goals::*;
    use teem_steer::kernel::paths::*;

    pub const PATH_POINTS: u32 = 3u32;
    pub const PATH_CLOSED: u32 = 4u32;
    pub const PATH_LOOKAHEAD: u32 = 5u32;

    /// A path can span the world, so it is worked out in units of this many, where nothing overflows.
    pub const COARSE: i32 = 8i32;

    /// The way to point number `index`, which may be up to twice their count.
    pub fn waypoint<W: World>(w: W, me: Steerer, address: u32, index: u32) -> Vec3i {
        #![inline(always)]
        let point = address + 1u32 + (index % W::setting(w, address)) * 3u32;
        (pooled_vector::<W>(w, point) - me.place) / COARSE
    }

    /// The leg nearest to `point`. Of two that meet there, it is the later.
    pub fn nearest_leg<W: World>(w: W, me: Steerer, address: u32, legs: u32, point: Vec3i) -> u32 {
        #![inline]
        let mut best = 0u32;
        let mut least = 4294967295u32;
        let mut leg = 0u32;
        while leg < legs {
            let start = waypoint::<W>(w, me, address, leg);
            let gap = size_of_vector(
                nearest_on_leg(point, start, waypoint::<W>(w, me, address, leg + 1u32)) - point,
            );
            if gap <= least {
                best = leg;
                least = gap;
            }
            leg += 1u32;
        }
        best
    }

    pub fn follow_path<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let address = W::setting(w, block + PATH_POINTS);
        if W::setting(w, address) == 0u32 {
            return idle(Reason::NothingToDo);
        }
        let closed = W::setting(w, block + PATH_CLOSED);
        let legs = W::setting(w, address) - 1u32 + closed;
        let lookahead = W::setting(w, block + PATH_LOOKAHEAD);
        // Judging from a point ahead keeps it on its own leg where the path crosses itself.
        let half = lookahead / (2u32 * COARSE as u32);
        let ahead = stretched(me.heading, half as i32);
        let mut leg = nearest_leg::<W>(w, me, address, legs, ahead);
        let end = select(legs, leg + legs, closed != 0u32);
        let on_leg = nearest_on_leg(
            ahead,
            waypoint::<W>(w, me, address, leg),
            waypoint::<W>(w, me, address, leg + 1u32),
        );
        let mut walker = OnPath { place: on_leg, left: half };
        while leg < end && walker.left != 0u32 {
            leg += 1u32;
            walker = walk_leg(walker, waypoint::<W>(w, me, address, leg));
        }
        let bug = motion_of::<W>(w, me);
        let goal = walker.place * select(COARSE, 1i32, longest_part(walker.place) >= 67108864i32);
        if walker.left != 0u32 {
            return impulse_from(
                want_arrive(bug, goal, brakes_of::<W>(w, me, 0u32)),
                Reason::NothingToDo,
            );
        }
        impulse_from(want_seek(bug, goal), Reason::NothingToDo)
    }
}
