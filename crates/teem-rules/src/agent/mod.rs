//! The `agent` body: a point with a heading and no physics, which moves only as the scene's rules say.

pub mod drives;
pub mod record;
pub mod settings;
pub mod tick;

use crate::catalog::{Body, BodyInfo};
use crate::record::Record;

pub static BODY: BodyInfo = BodyInfo {
    kind: Body::Agent,
    name: "agent",
    plural: "agents",
    settings: settings::SETTINGS,
    fields: <record::Agent as Record>::FIELDS,
    is_inert: true,
    drives: drives::DRIVES,
    rules: drives::RULES,
    ..BodyInfo::PLAIN
};
