//! The keys of a species with this body.

use crate::catalog::{Number, Setting, Unit, Value, settings};

settings! {
    from BODY;
    MICROBE_SPEED = Setting::number("speed", Number::new(Unit::Fixed("cells a tick"), 1.0, 0.0, 32.0),
        "How fast it swims. Matter stops it, and it then turns at random."),
    MICROBE_LIFE = Setting::number("life", Number::whole("ticks", 600, 0, 65_535),
        "The life that it starts with. When that runs out it reappears at a random open place. 0 is for ever."),
    MICROBE_LAYS = Setting::new("lays", Value::Field("trail"), "The field that it lays."),
    MICROBE_LAYS_CARRYING = Setting::new("lays_carrying", Value::FieldOrOwn,
        "The field that it lays while it carries food."),
    MICROBE_DEPOSIT = Setting::number("deposit", Number::level(5.0),
        "What it adds to that field at each step of at most one cell."),
    MICROBE_TRAIL_DECAY = Setting::number("trail_decay", Number::share(0.0),
        "How much weaker its trail gets each tick, until `collect` or `deliver` renews it. Above 0 it starts spent."),
    MICROBE_FOOD = Setting::new("food", Value::Material("food"), "The material that `collect` takes."),
    MICROBE_HOME = Setting::new("home", Value::Material("home"), "Its base, where `deliver` leaves food."),
}
