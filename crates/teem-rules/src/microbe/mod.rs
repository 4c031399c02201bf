//! The `microbe` body: a point with a heading that swims through open cells and lays a trail.
//!
//! There may be a hundred million, so the common steps are small functions without branches, which
//! the CPU backend runs over whole vectors of microbes.

pub mod drives;
pub mod motion;
pub mod record;
pub mod tick;
pub mod urge;

use crate::catalog::{Body, BodyInfo, Number, Setting, Unit, Value};
use record::microbe_record::*;

#[rustfmt::skip]
pub const BODY: BodyInfo = BodyInfo {
    kind: Body::Microbe,
    name: "microbe",
    plural: "bacteria",
    settings: &[
        Setting::number(MICROBE_SPEED, "speed", Number::new(Unit::Fixed("cells a tick"), 1.0, 0.0, 32.0),
            "How fast it swims. Matter stops it, and it then turns at random."),
        Setting::number(MICROBE_LIFE, "life", Number::whole("ticks", 600, 0, 65_535),
            "The life that it starts with. When that runs out it reappears at a random open place. 0 is for ever."),
        Setting::new(MICROBE_LAYS, "lays", Value::Field("trail"), "The field that it lays."),
        Setting::new(MICROBE_LAYS_CARRYING, "lays_carrying", Value::FieldOrOwn,
            "The field that it lays while it carries food."),
        Setting::number(MICROBE_DEPOSIT, "deposit", Number::level(5.0),
            "What it adds to that field at each step of at most one cell."),
        Setting::number(MICROBE_TRAIL_DECAY, "trail_decay", Number::share(0.0),
            "How much weaker its trail gets each tick, until `collect` or `deliver` renews it. Above 0 it starts spent."),
        Setting::new(MICROBE_FOOD, "food", Value::Material("food"), "The material that `collect` takes."),
        Setting::new(MICROBE_HOME, "home", Value::Material("home"), "Its base, where `deliver` leaves food."),
    ],
    drives: drives::DRIVES,
    default_stack: &["feed", "sniff", "wander"],
};
