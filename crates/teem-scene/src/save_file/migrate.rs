//! Headers of older saves, as the present format would have them.

use serde_json::{Map, Value, json};

/// Format 1 has a listing for each of these, under its plural and in this order.
const BODIES: [&str; 4] = ["crawler", "microbe", "steerer", "pather"];

/// A body, a column of format 1, and what that is called now.
const RENAMED: &[(&str, &str, &str)] = &[
    ("microbe", "doing", "act"),
    ("steerer", "place_x", "x"),
    ("steerer", "place_y", "y"),
    ("steerer", "place_z", "z"),
    ("steerer", "velocity_x", "vx"),
    ("steerer", "velocity_y", "vy"),
    ("steerer", "velocity_z", "vz"),
    ("steerer", "mark_x", "wander.forward"),
    ("steerer", "mark_y", "wander.right"),
    ("steerer", "mark_z", "wander.up"),
];

pub fn from_format_1(mut header: Map<String, Value>) -> Value {
    let mut listing = |body: &str| {
        let old = header.remove(&format!("{body}s")).filter(|old| old["count"] != 0)?;
        let renamed = |name: &Value| {
            let new = RENAMED.iter().find(|(own, old, _)| *own == body && name == old);
            new.map_or_else(|| name.clone(), |(.., new)| json!(new))
        };
        let columns =
            old["columns"].as_array().map(|all| all.iter().map(renamed).collect::<Vec<_>>());
        Some(
            json!({ "body": body, "count": old["count"], "columns": columns, "is_of_format_1": true }),
        )
    };
    let listings = BODIES.into_iter().filter_map(&mut listing).collect();
    header.insert("creatures".into(), Value::Array(listings));
    if let Some(memories) = header.remove("keepers") {
        header.insert("planners".into(), memories);
    }
    header.entry("rules").or_insert(json!(1));
    header.into()
}
