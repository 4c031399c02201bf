//! The keys of a species with this body.

use super::speed;
use crate::catalog::{Number, Setting, Unit, Value, settings};
use crate::index::neighbour_index::MAX_CROWD;

settings! {
    from BODY;
    STEERER_SPEED = Setting::number("speed", speed(1.0), "The speed that it desires."),
    STEERER_MAX_SPEED = Setting::new("max_speed", Value::Derived(speed(0.0), "twice `speed`, and at least 2"),
        "It never goes faster."),
    STEERER_MIN_SPEED = Setting::number("min_speed", speed(0.0),
        "Once this fast it cannot brake further, like a bird. It counts only up to `speed`."),
    STEERER_MAX_FORCE = Setting::number("max_force", Number::new(Unit::Fixed("cells a tick²"), 0.1, 0.0, 1000.0),
        "The most that its velocity changes in a tick."),
    STEERER_SIZE = Setting::number("size", Number::cells(1.0, 0.01, 64.0),
        "Its radius, as it is drawn and as it keeps clear of obstacles and collisions."),
    STEERER_CROWD_LIMIT = Setting::new("crowd_limit", Value::Derived(Number::whole("creatures", 64, 1, MAX_CROWD), "1000, or 64 if they `separate`"),
        "More than this on one spot, half as wide as others see, are a pile-up, and are seen as their mean.").shared(),
    STEERER_TRAIL = Setting::number("trail", Number::whole("ticks", 0, 0, 10_000),
        "How much of its past way is drawn. No creature senses it.").shared(),
    STEERER_LIVES_IN = Setting::new("lives_in", Value::Material("air"),
        "The material that it starts in and moves through. Any other is a wall to it, and out of its own it falls, and dies in time."),
    STEERER_GAIT = Setting::new("gait", Value::Choice(&["auto", "walk", "fly"]), "A walker turns as it goes, and slides along matter where a flier bounces. With `auto`, a drive of herds makes it walk."),
}
