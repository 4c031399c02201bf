//! The keys of a species with this body.

use crate::catalog::{Number, Setting, Unit, Value, settings};

settings! {
    from BODY;
    CRAWLER_SPEED = Setting::number("speed", Number::new(Unit::Fixed("cells a tick"), 1.0, 0.0, 1.0),
        "How fast it walks."),
    CRAWLER_CLIMBS = Setting::new("climbs", Value::Flag(true),
        "Whether walls and ceilings give a grip, or only the cell below."),
    CRAWLER_HOME = Setting::new("home", Value::Material("home"), "The material that is its home."),
    CRAWLER_FOOD = Setting::new("food", Value::Material("food"), "The material that it gathers."),
    CRAWLER_HOME_SCENT = Setting::new("home_scent", Value::Field("home"),
        "The field that it lays after leaving home."),
    CRAWLER_FOOD_SCENT = Setting::new("food_scent", Value::Field("food"),
        "The field that it lays while it carries food."),
    CRAWLER_TRAIL = Setting::number("trail", Number::level(1000.0),
        "The strength of its trail at home or at the food."),
    CRAWLER_TRAIL_DECAY = Setting::number("trail_decay", Number::share(0.025),
        "How much weaker its trail gets each tick. Above the field's `fade`, trails point to their source."),
    CRAWLER_PATIENCE = Setting::number("patience", Number::whole("ticks", 3000, 1, 60_000),
        "After this long without sky it digs its way up; after this long with a load it puts it down."),
    CRAWLER_DIG_SCENT = Setting::new("dig_scent", Value::OptionalField,
        "The field that it marks, at the strength of `trail`, where it digs out a grain."),
    CRAWLER_HATCH_COST = Setting::number("hatch_cost", Number::whole("deliveries", 0, 0, 1_000_000),
        "After each so many, an ant hatches at home, out of the `budget`. At 0 none does.").shared(),
    CRAWLER_LIFE = Setting::number("life", Number::whole("ticks", 0, 0, 10_000_000),
        "The age at which it dies, once it carries nothing. At 0 it lives for ever.").shared(),
    CRAWLER_OLD_AGE = Setting::number("old_age", Number::whole("ticks", 0, 0, 10_000_000),
        "The age by which it has become a forager, and has taken on `old_space` and `dig.old_angle`. At 0 it stays young."),
    CRAWLER_SPACE = Setting::number("space", Number::cells(0.0, 0.0, 1000.0),
        "A young ant digs while the nest has less than this for each ant. At 0 ants never stop, and heed no collapse.").shared(),
    CRAWLER_OLD_SPACE = Setting::new("old_space", Value::Derived(Number::cells(0.0, 0.0, 1000.0), "half of `space`"),
        "The same for an old ant."),
    CRAWLER_MARKING = Setting::new("marking", Value::Choice(&["raise", "add"]),
        "With `raise` it lifts the scent under it to the strength of its trail, so scent tells distance. With `add` it adds a 256th of that, so scent tells traffic."),
    CRAWLER_SCENT_TURN = Setting::number("scent_turn", Number::degrees(35.0, 180.0),
        "Seen from above, one that adds turns by this × (left − right) ÷ (left + right) of the scent that it follows."),
}
