//! Keys that several drives have. They come first in a drive's list, in the order of `QUERY_`.

use crate::catalog::{Kin, Number, Setting, Value};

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
