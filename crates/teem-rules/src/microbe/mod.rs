//! The `microbe` body: a point with a heading that swims through open cells and lays a trail.
//!
//! There may be a hundred million, so the common steps are small functions without branches, which
//! the CPU backend runs over whole vectors of microbes.

pub mod drives;
pub mod intents;
pub mod motion;
pub mod record;
pub mod settings;
pub mod tick;

use crate::catalog::{Body, BodyInfo};
use crate::record::Record;

pub static BODY: BodyInfo = BodyInfo {
    kind: Body::Microbe,
    name: "microbe",
    plural: "bacteria",
    settings: settings::SETTINGS,
    fields: <record::Microbe as Record>::FIELDS,
    gathers: true,
    lays_trail: true,
    hot_pairs: 2,
    drives: drives::DRIVES,
    rules: drives::RULES,
    default_stack: &["feed", "sniff", "wander"],
    ..BodyInfo::PLAIN
};
