use crate::catalog::{DriveInfo, Number, Setting, Value, settings, variables};

pub const INFO: DriveInfo = DriveInfo {
    name: "follow_path",
    about: "Heads for a point a little farther along a path than it is, and stops at the end of an open one. \
            It joins at the nearest leg and takes the others in order. Where the path doubles back, it goes all the way.",
    settings: SETTINGS,
    variables: VARIABLES,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    PATH_POINTS = Setting::new("points", Value::Path, "Its legs run straight, never round a wrapping edge."),
    PATH_CLOSED = Setting::new("closed", Value::Flag(false), "Whether the last point leads back to the first."),
    PATH_LOOKAHEAD = Setting::number("lookahead", Number::cells(10.0, 0.01, 1024.0),
        "How much farther. More cuts corners, and less overshoots them."),
}

variables! {
    /// The leg that it is on, from 1; or 0 before it has joined the path.
    PATH_LEG = "leg" in 0..=256,
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::angles::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::goals::*;
    use teem_steer::kernel::paths::*;

    /// A path can span the world, so it is worked out in units of this many, where nothing overflows.
    pub const COARSE: i32 = 8i32;

    /// The way to point number `index`, which may be up to twice their count.
    pub fn waypoint<W: World>(w: W, me: Steerer, address: u32, index: u32) -> Vec3i {
        #![inline(always)]
        let point = address + 1u32 + (index % W::setting(w, address)) * 3u32;
        (pooled_vector::<W>(w, point) - me.place) / COARSE
    }

    /// Gaps that differ by less than this are the same but for rounding.
    pub const SAME_GAP: u32 = 64u32;

    /// The point of a leg that is nearest to `point`.
    pub fn foot_on<W: World>(w: W, me: Steerer, address: u32, leg: u32, point: Vec3i) -> Vec3i {
        #![inline]
        nearest_on_leg(
            point,
            waypoint::<W>(w, me, address, leg),
            waypoint::<W>(w, me, address, leg + 1u32),
        )
    }

    /// Of legs that are equally near, it is the first.
    pub fn nearest_leg<W: World>(w: W, me: Steerer, address: u32, legs: u32) -> u32 {
        #![inline]
        let mut best = 0u32;
        let mut least = 4294967295u32;
        let mut leg = 0u32;
        while leg < legs {
            let gap = size_of_vector(foot_on::<W>(w, me, address, leg, zero_vector()));
            if gap + SAME_GAP + gap / 1024u32 < least {
                best = leg;
                least = gap;
            }
            leg += 1u32;
        }
        best
    }

    /// Whether the path turns by more than a third of a turn at the end of a leg.
    pub fn doubles_back<W: World>(w: W, me: Steerer, address: u32, leg: u32) -> bool {
        #![inline]
        let corner = waypoint::<W>(w, me, address, leg + 1u32);
        let before = direction_of(corner - waypoint::<W>(w, me, address, leg));
        extent_along(direction_of(waypoint::<W>(w, me, address, leg + 2u32) - corner), before)
            < -UNIT / 2i32
    }

    /// Whether it is time for the next leg. `ahead` is the point that it judges from, `half` further on.
    pub fn has_finished<W: World>(
        w: W,
        me: Steerer,
        address: u32,
        leg: u32,
        ahead: Vec3i,
        half: u32,
    ) -> bool {
        #![inline]
        let corner = waypoint::<W>(w, me, address, leg + 1u32);
        if doubles_back::<W>(w, me, address, leg) {
            let stride = size_of_vector(me.velocity) / (COARSE as u32) + (ONE / 64u32);
            return size_of_vector(corner - foot_on::<W>(w, me, address, leg, zero_vector()))
                <= stride;
        }
        let foot = foot_on::<W>(w, me, address, leg, ahead);
        let next_gap = size_of_vector(foot_on::<W>(w, me, address, leg + 1u32, ahead) - ahead);
        size_of_vector(corner - foot) <= half && next_gap <= size_of_vector(foot - ahead) + SAME_GAP
    }

    pub fn follow_path<W: World>(w: W, me: Steerer, block: u32) -> Intent {
        #![inline]
        let address = W::setting(w, block + PATH_POINTS);
        if W::setting(w, address) == 0u32 {
            return skip(Reason::NothingToDo);
        }
        let closed = W::setting(w, block + PATH_CLOSED);
        let legs = max(W::setting(w, address) - 1u32 + closed, 1u32);
        let half = W::setting(w, block + PATH_LOOKAHEAD) / (2u32 * COARSE as u32);
        let ahead = stretched(me.heading, half as i32);

        // An edit may have shortened the path.
        let mut leg = recall::<W>(w, block, PATH_LEG) as u32;
        if leg == 0u32 || leg > legs {
            leg = nearest_leg::<W>(w, me, address, legs) + 1u32;
        }
        leg -= 1u32;
        let last = select(legs, leg + legs, closed != 0u32) - 1u32;
        while leg < last && has_finished::<W>(w, me, address, leg, ahead, half) {
            leg += 1u32;
        }
        remember::<W>(w, block, PATH_LEG, (leg % legs + 1u32) as i32);

        let mut walker = OnPath { place: foot_on::<W>(w, me, address, leg, ahead), left: half };
        loop {
            walker = walk_leg(walker, waypoint::<W>(w, me, address, leg + 1u32));
            if leg == last || walker.left == 0u32 || doubles_back::<W>(w, me, address, leg) {
                break;
            }
            leg += 1u32;
        }
        let bug = motion_of::<W>(w, me);
        let goal = walker.place * select(COARSE, 1i32, longest_part(walker.place) >= 67108864i32);
        if walker.left != 0u32 {
            return intent_from(
                want_arrive(bug, goal, brakes_of::<W>(w, me, 0u32)),
                Reason::NothingToDo,
            );
        }
        intent_from(want_seek(bug, goal), Reason::NothingToDo)
    }
}
