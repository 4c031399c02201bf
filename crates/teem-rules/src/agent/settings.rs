//! The keys of a species with this body.

use crate::catalog::{Number, Setting, Unit, Value, settings};

settings! { from BODY;
    AGENT_EXCLUSIVE = Setting::new("exclusive", Value::Flag(false), "Whether `count` gives each a cell that holds no other creature."),
    AGENT_SPEED = Setting::number("speed", Number::new(Unit::Fixed("cells a tick"), 1.0, 0.0, 64.0), "How far a drive moves it. It does not limit a rule's own moves."),
    AGENT_FIGURE = Setting::new("figure", Value::Choice(&["disc", "square", "dart", "sheep", "wolf"]), "How it is drawn."),
}
