//! The steerer's drives. Each file has an `INFO`, and a module `rule` with a function named as
//! the file is.

pub mod align;
pub mod arrive;
pub mod avoid_collisions;
pub mod avoid_obstacles;
pub mod avoid_walls;
pub mod cohere;
pub mod contain;
pub mod evade;
pub mod flee;
pub mod follow_field;
pub mod follow_leader;
pub mod follow_path;
pub mod head;
pub mod hide;
pub mod interpose;
pub mod meander;
pub mod pursue;
pub mod seek;
pub mod separate;

use super::senses::steerer_senses::{LOOK_RADIUS, LOOK_SPECIES, LOOK_VIEW};
use crate::catalog::{Kin, Number, Setting, Value};

crate::drive::list_drives! {
    steerer_drives::steerer_drive(Steerer) -> Impulse, else idle;
    from steerer: record::steerer_record, impulse::steerer_impulse;
    0u32 => separate,
    1u32 => align,
    2u32 => cohere,
    3u32 => meander,
    4u32 => head,
    5u32 => seek,
    6u32 => flee,
    7u32 => arrive,
    8u32 => pursue,
    9u32 => evade,
    10u32 => follow_path,
    11u32 => follow_leader,
    12u32 => follow_field,
    13u32 => avoid_walls,
    14u32 => avoid_obstacles,
    15u32 => avoid_collisions,
    16u32 => contain,
    17u32 => hide,
    18u32 => interpose,
}

/// The kinds that backends and overlays look out for. `shaders/steerers.wgsl` repeats the first three.
pub const SEPARATE: u32 = 0;
pub const ALIGN: u32 = 1;
pub const COHERE: u32 = 2;
pub const WANDER: u32 = 3;

/// A sixteenth of a cell is the least radius that a sight can have.
const fn flock_radius(default: f64, about: &'static str) -> Setting {
    Setting::number(LOOK_RADIUS, "radius", Number::cells(default, 0.0625, 16_384.0), about)
}

const fn radius(default: f64) -> Setting {
    Setting::number(
        LOOK_RADIUS,
        "radius",
        Number::cells(default, 0.0625, 1024.0),
        "How far it sees.",
    )
}

const fn view() -> Setting {
    Setting::number(LOOK_VIEW, "view", Number::degrees(360.0, 360.0), "Its whole angle of view.")
}

const fn kin(default: Kin, about: &'static str) -> Setting {
    Setting::new(LOOK_SPECIES, "species", Value::Species(default), about)
}
