use crate::catalog::{DriveInfo, Number, Setting, Value};
use crate::steerer::speed;

#[rustfmt::skip]
pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Seeks a target that drifts over a sphere, which it carries along. In a flat world that is a circle.",
    settings: &[
        Setting::number(rule::SPHERE_RADIUS, "radius", Number::cells(4.0, 0.0, 1024.0), "The sphere's. Up to the length of `offset`, a larger one turns it more sharply."),
        Setting::new(rule::SPHERE_OFFSET, "offset", Value::Vector(Number::cells(0.0, -1024.0, 1024.0), [10.0, 0.0, 0.0]),
            "The sphere's centre, as [forward, right, up]. To one side it spirals; under `radius` it can double back."),
        Setting::new(rule::SPHERE_INNER, "inner_range", Value::Sizes(Number::cells(0.0, 0.0, 1024.0)),
            "The least that the target moves along each of those axes in a tick, either way."),
        Setting::new(rule::SPHERE_OUTER, "outer_range", Value::Sizes(Number::cells(1.0, 0.0, 1024.0)),
            "The most. A larger range turns it more restlessly."),
        Setting::new(rule::SPHERE_USE_RANDOM, "use_random", Value::Flag(true), "Whether the target moves at all."),
        Setting::new(rule::SPHERE_CHOOSE_SPEED, "choose_speed", Value::Choice(&["desired", "range"]),
            "The species' `speed`, or one that follows from how far off the target is."),
        Setting::new(rule::SPHERE_MIN_SPEED, "min_speed", Value::Derived(speed(0.0), "the species'"),
            "Of the range: with the target at the sphere's nearest point."),
        Setting::new(rule::SPHERE_MAX_SPEED, "max_speed", Value::Derived(speed(0.0), "the species'"),
            "Of the range: with the target at its farthest."),
        Setting::number(rule::SPHERE_SEED, "seed", Number::whole("seed", 0, 0, u32::MAX),
            "With the scene's seed, picks the random sequence. Each creature has its own."),
        Setting::number(rule::SPHERE_RESTART, "init_seed_frame", Number::whole("tick", 0, 0, u32::MAX),
            "At this tick the sequence and the target start over."),
    ],
};

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    use crate::drive::stacks::*;
    use crate::steerer::impulse::steerer_impulse::*;
    use crate::steerer::record::steerer_record::*;
    use crate::steerer::space::steerer_space::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::wandering::*;

    pub const SPHERE_RADIUS: u32 = 3u32;
    pub const SPHERE_OFFSET: u32 = 4u32;
    pub const SPHERE_INNER: u32 = 5u32;
    pub const SPHERE_OUTER: u32 = 6u32;
    pub const SPHERE_USE_RANDOM: u32 = 7u32;
    pub const SPHERE_CHOOSE_SPEED: u32 = 8u32;
    pub const SPHERE_MIN_SPEED: u32 = 9u32;
    pub const SPHERE_MAX_SPEED: u32 = 10u32;
    pub const SPHERE_SEED: u32 = 11u32;
    pub const SPHERE_RESTART: u32 = 12u32;
    pub const DRAW_JITTER: u32 = 12u32;

    pub fn sphere_at<W: World>(w: W, block: u32) -> Sphere {
        #![inline(always)]
        Sphere {
            offset: flattened(W::grid(w), vector_setting::<W>(w, block + SPHERE_OFFSET)),
            radius: W::setting(w, block + SPHERE_RADIUS) as i32,
        }
    }

    /// Its target after this tick's drift.
    pub fn drifted_mark<W: World>(w: W, me: Steerer, block: u32) -> Vec3i {
        #![inline]
        let grid = W::grid(w);
        let sphere = sphere_at::<W>(w, block);
        let restart = W::setting(w, block + SPHERE_RESTART);
        let since = W::tick(w) - select(0u32, restart, W::tick(w) >= restart);
        let mark = select(me.mark, first_target(sphere), since == 0u32 || is_zero(me.mark));
        if W::setting(w, block + SPHERE_USE_RANDOM) == 0u32 {
            return mark;
        }
        let key = draw(grid.seed_key, W::setting(w, block + SPHERE_SEED), since);
        let inner = vector_setting::<W>(w, block + SPHERE_INNER);
        let nudge = jitter(
            draw(key, DRAW_JITTER, me.id),
            inner,
            vector_setting::<W>(w, block + SPHERE_OUTER),
        );
        nudged_target(sphere, mark, flattened(grid, nudge))
    }

    pub fn meander<W: World>(w: W, me: Steerer, block: u32) -> Impulse {
        #![inline]
        let sphere = sphere_at::<W>(w, block);
        let mark = drifted_mark::<W>(w, me, block);
        let build = build_of::<W>(w, me.species);
        let mut speed = build.speed;
        if W::setting(w, block + SPHERE_CHOOSE_SPEED) != 0u32 {
            let own = W::setting(w, body_block(me.species) + STEERER_MIN_SPEED);
            let slowest = setting_or::<W>(w, block + SPHERE_MIN_SPEED, own);
            let fastest = setting_or::<W>(w, block + SPHERE_MAX_SPEED, build.max_speed);
            speed = ranged_speed(sphere, mark, slowest as i32, fastest as i32);
        }
        Impulse {
            want: want_wander(motion_at(me, speed), sphere, mark),
            mark,
            reason: Reason::Fired,
        }
    }
}
