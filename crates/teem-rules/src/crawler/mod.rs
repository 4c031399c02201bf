//! The `crawler` body: an ant that walks on surfaces and carries one cell of matter.

pub mod chamber;
pub mod drives;
pub mod duty;
pub mod gait;
pub mod ground;
pub mod intents;
pub mod record;
pub mod rescue;
pub mod senses;
pub mod settings;
pub mod steering;
pub mod tick;
pub mod tunnel;

use crate::catalog::{Body, BodyInfo};
use crate::record::Record;

pub static BODY: BodyInfo = BodyInfo {
    kind: Body::Crawler,
    name: "crawler",
    plural: "ants",
    settings: settings::SETTINGS,
    fields: <record::Crawler as Record>::FIELDS,
    gathers: true,
    nests: true,
    resolves_always: true,
    drives: drives::DRIVES,
    rules: drives::RULES,
    default_stack: &["fall", "deposit", "return", "forage", "dig", "wander"],
    ..BodyInfo::PLAIN
};
