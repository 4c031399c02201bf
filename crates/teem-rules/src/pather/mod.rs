//! The `pather` body: it moves tile by tile as its pathing template allows, and knows the terrain
//! from baked maps.
//!
//! The host bakes those maps, sights the creatures that pathers mind, and plans routes.
//! What the rules need of that is in the pathers' plan, which `map_table.rs` and `news.rs`
//! lay out.

pub mod drives;
pub mod estimate;
pub mod intents;
pub mod map_table;
pub mod nerves;
pub mod news;
pub mod record;
pub mod settings;
pub mod tick;

use crate::catalog::{Body, BodyInfo};
use crate::record::Record;

/// The rules know a template by its position here.
pub const TEMPLATES: &[&str] = &["walker", "walker4", "climber", "runner"];

pub static BODY: BodyInfo = BodyInfo {
    kind: Body::Pather,
    name: "pather",
    plural: "pathers",
    settings: settings::SETTINGS,
    fields: <record::Pather as Record>::FIELDS,
    reads_maps: true,
    drives: drives::DRIVES,
    rules: drives::RULES,
    default_stack: &["flee", "wander"],
    ..BodyInfo::PLAIN
};
