//! The keys of a species with this body.

use super::TEMPLATES;
use crate::catalog::{Number, Setting, Unit, Value, settings};

settings! {
    from BODY;
    PATHER_TEMPLATE = Setting::new("template", Value::Choice(TEMPLATES),
        "How it moves. Species that move alike share their maps."),
    PATHER_JUMP = Setting::new("jump", Value::Jump, "The rise and the gap that a runner clears. With it, it also steers in a fall."),
    PATHER_SWIMS = Setting::new("swims", Value::Flag(false), "Whether it moves freely in water. Others keep out."),
    PATHER_SPEED = Setting::number("speed", Number::new(Unit::Pace, 0.125, 0.001, 0.5),
        "Its top speed along a floor. It falls twice as fast."),
    PATHER_RETURNS = Setting::number("returns", Number::whole("ticks", 0, 0, 1_000_000),
        "How long after one is caught a newcomer comes in by an exit, or else at a hub. 0 is never.").shared(),
    PATHER_FIGURE = Setting::new("figure", Value::Choice(&["mouse", "weasel", "moth", "gnat"]), "How it is drawn."),
    PATHER_SIZE = Setting::number("size", Number::cells(0.5, 0.01, 16.0),
        "Its radius, as it touches others and as a mouse or a weasel is drawn. Its ways need only a tile."),
}
