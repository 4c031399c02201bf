use crate::catalog::{DriveInfo, Number, Setting, Value, settings, variables};
use crate::steerer::speed;

pub const INFO: DriveInfo = DriveInfo {
    name: "wander",
    about: "Seeks a target that drifts over a sphere, which it carries along. In a flat world that is a circle.",
    settings: SETTINGS,
    variables: VARIABLES,
    ..DriveInfo::PLAIN
};

settings! {
    from DRIVE;
    SPHERE_RADIUS = Setting::number("radius", Number::cells(4.0, 0.0, 1024.0), "The sphere's. Up to the length of `offset`, a larger one turns it more sharply."),
    SPHERE_OFFSET = Setting::new("offset", Value::Vector(Number::cells(0.0, -1024.0, 1024.0), [10.0, 0.0, 0.0]),
        "The sphere's centre, as [forward, right, up]. To one side it spirals; under `radius` it can double back."),
    SPHERE_INNER = Setting::new("inner_range", Value::Sizes(Number::cells(0.0, 0.0, 1024.0)),
        "The least that the target moves along each of those axes in a tick, either way."),
    SPHERE_OUTER = Setting::new("outer_range", Value::Sizes(Number::cells(1.0, 0.0, 1024.0)),
        "The most. A larger range turns it more restlessly."),
    SPHERE_USE_RANDOM = Setting::new("use_random", Value::Flag(true), "Whether the target moves at all."),
    SPHERE_CHOOSE_SPEED = Setting::new("choose_speed", Value::Choice(&["desired", "range"]),
        "The species' `speed`, or one that follows from how far off the target is."),
    SPHERE_MIN_SPEED = Setting::new("min_speed", Value::Derived(speed(0.0), "the species'"),
        "Of the range: with the target at the sphere's nearest point."),
    SPHERE_MAX_SPEED = Setting::new("max_speed", Value::Derived(speed(0.0), "the species'"),
        "Of the range: with the target at its farthest."),
    SPHERE_SEED = Setting::number("seed", Number::whole("seed", 0, 0, u32::MAX),
        "With the scene's seed, picks the random sequence. Each creature has its own."),
    SPHERE_RESTART = Setting::number("init_seed_frame", Number::whole("tick", 0, 0, u32::MAX),
        "At this tick the sequence and the target start over."),
}

// The direction of its target from its sphere's centre, or zero before it has one.
variables! {
    TARGET_FORWARD = "forward" in -16_384..=16_384 per 16_384.0,
    TARGET_RIGHT = "right" in -16_384..=16_384 per 16_384.0,
    TARGET_UP = "up" in -16_384..=16_384 per 16_384.0,
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod rule {
    #[wgsl_rs::wgsl_ignore]
    use super::*;
    use crate::intent::intents::*;
    use crate::space::spaces::*;
    use crate::stack::stacks::*;
    use crate::steerer::intents::steerer_intents::*;
    use crate::steerer::record::steerer_record::*;
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::draws::*;
    use teem_fixed::vectors::*;
    use teem_steer::kernel::wandering::*;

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
        let kept = vec3i(
            recall::<W>(w, block, TARGET_FORWARD),
            recall::<W>(w, block, TARGET_RIGHT),
            recall::<W>(w, block, TARGET_UP),
        );
        let last = flattened(grid, kept);
        let mark = select(last, first_target(sphere), since == 0u32 || is_zero(last));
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

    pub fn wander<W: World>(w: W, me: Steerer, block: u32) -> Intent {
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
        remember::<W>(w, block, TARGET_FORWARD, mark.x);
        remember::<W>(w, block, TARGET_RIGHT, mark.y);
        remember::<W>(w, block, TARGET_UP, mark.z);
        intent_from(want_wander(motion_at(me, speed), sphere, mark), Reason::Fired)
    }
}
