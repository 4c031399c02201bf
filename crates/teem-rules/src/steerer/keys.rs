//! Keys that several drives have. They come first in a drive's list, in the order of `QUERY_` or `BELLY_`.

use crate::catalog::{DRIVE, Kin, Number, Setting, Value};

/// Of a drive that eats.
pub const BELLY_FAST: u32 = DRIVE;
pub const BELLY_MEAL: u32 = DRIVE + 1;

/// A sixteenth of a cell is the least radius that a sight can have.
pub const fn flock_radius(default: f64, about: &'static str) -> Setting {
    Setting::number("radius", Number::cells(default, 0.0625, 16_384.0), about)
}

pub const fn radius(default: f64) -> Setting {
    Setting::number("radius", Number::cells(default, 0.0625, 1024.0), "How far it sees.")
}

pub const fn view() -> Setting {
    Setting::number("view", Number::degrees(360.0, 360.0), "Its whole angle of view.")
}

pub const fn kin(default: Kin, about: &'static str) -> Setting {
    Setting::new("species", Value::Species(default), about)
}

pub const fn ticks(default: u32) -> Number {
    Number::whole("ticks", default, 1, 100_000_000)
}

pub const fn fast(default: u32) -> Setting {
    Setting::number("fast", ticks(default), "How long a full belly lasts.")
}

pub const fn meal(default: u32) -> Setting {
    Setting::number("meal", ticks(default), "How long an empty one takes to fill.")
}
