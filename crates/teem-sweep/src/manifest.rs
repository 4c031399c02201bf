//! The file beside a table that says which sweep the table holds.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};
use teem_scene::run_file::RULES;
use teem_scene::text;

use crate::{Plan, Preflight};

/// Format 2 added `rules`. A teem that would overlook that key refuses the number.
const FORMAT: u64 = 2;
/// What must be the same for rows to belong together, and how a message names it.
const MUST_MATCH: [(&str, &str); 4] = [
    ("ticks", "other `ticks`"),
    ("every", "another `every`"),
    ("vary", "other keys or values to vary"),
    ("digest", "another scene, seed or override"),
];

pub fn of(plan: &Plan, preflight: &Preflight) -> Value {
    let axes = plan.axes.iter().map(|axis| (axis.key.clone(), json!(axis.values)));
    json!({
        "format": FORMAT,
        "rules": RULES,
        "scene": plan.scene.name(),
        "set": plan.overrides,
        "vary": axes.collect::<Map<_, _>>(),
        "ticks": plan.length.ticks,
        "every": plan.length.every,
        "digest": format!("{:016x}", preflight.digest),
    })
}

pub fn path_beside(table: &Path) -> PathBuf {
    table.with_added_extension("sweep")
}

/// Gives the version of the rules of the table at whose side `path` lies, or says why that table is
/// not of the sweep that `manifest` describes.
pub fn check(path: &Path, manifest: &Value) -> Result<u64, String> {
    let name = path.display();
    let bytes = text::read_limited(path, None).map_err(|e| match e.kind() {
        ErrorKind::NotFound => format!("there is no {name} to say that it is a part of this sweep"),
        _ => format!("{name} cannot be read: {e}"),
    })?;
    let stored: Value =
        serde_json::from_slice(&bytes).map_err(|e| format!("{name} is damaged: {e}"))?;
    if !matches!(stored["format"].as_u64(), Some(1..=FORMAT)) {
        return Err(format!(
            "{name} is not of format {FORMAT} or earlier, and may need a newer teem"
        ));
    }
    match MUST_MATCH.iter().find(|(key, _)| stored[key] != manifest[key]) {
        Some((_, difference)) => Err(format!("it holds a sweep with {difference} (see {name})")),
        None => {
            let rules = stored.get("rules").map_or(Some(1), Value::as_u64);
            rules.ok_or_else(|| format!("{name} is damaged: `rules` is not a version"))
        }
    }
}
