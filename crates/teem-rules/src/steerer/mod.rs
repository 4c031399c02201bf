//! The `steerer` body: a point with a velocity, in a plane or in space, that its drives push on.
//!
//! The desires themselves are in `teem_steer::kernel`. A drive here finds what its desire needs to
//! know in the world, and hands that over.

pub mod drives;
pub mod flight;
pub mod herd;
pub mod intents;
pub mod keys;
pub mod record;
pub mod senses;
pub mod settings;
pub mod space;
pub mod tick;

use crate::catalog::{Body, BodyInfo, Number, Unit};
use crate::record::Record;

pub const fn speed(default: f64) -> Number {
    Number::new(Unit::Fixed("cells a tick"), default, 0.0, 64.0)
}

pub static BODY: BodyInfo = BodyInfo {
    kind: Body::Steerer,
    name: "steerer",
    plural: "steerers",
    settings: settings::SETTINGS,
    fields: <record::Steerer as Record>::FIELDS,
    flies: true,
    looks: true,
    drives: drives::DRIVES,
    rules: drives::RULES,
    default_stack: &["wander"],
    ..BodyInfo::PLAIN
};
