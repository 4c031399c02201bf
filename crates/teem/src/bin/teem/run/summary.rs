//! What a run prints when it ends.

use std::time::Duration;

use serde_json::{Map, Value, json};
use teem_sim::{Result, World};

use crate::console;

pub fn to_json(world: &World, spent: Duration) -> Result<Value> {
    let metrics = world.metrics()?;
    let metrics: Map<_, _> = metrics.iter().map(|(name, n)| (name.into(), number(n))).collect();
    Ok(json!({
        "scene": world.scene().name(),
        "seed": world.scene().seed(),
        "tick": world.tick(),
        "backend": world.backend(),
        "adapter": world.adapter(),
        "hash": console::hash_in_hex(world.hash()?),
        "seconds": spent.as_secs_f64(),
        "metrics": metrics,
    }))
}

pub fn to_text(world: &World, spent: Duration) -> Result<String> {
    let adapter = world.adapter().map(|name| format!(" ({name})")).unwrap_or_default();
    let mut rows = vec![
        ["scene".into(), world.scene().name().into()],
        ["seed".into(), world.scene().seed().to_string()],
        ["tick".into(), world.tick().to_string()],
        ["backend".into(), format!("{}{adapter}", world.backend())],
        ["hash".into(), console::hash_in_hex(world.hash()?)],
        ["seconds".into(), format!("{:.3}", spent.as_secs_f64())],
    ];
    rows.extend(world.metrics()?.iter().map(|(name, value)| [name.into(), value.to_string()]));
    Ok(console::columns(&rows))
}

/// A count is written as an integer, so that typed readers take it as one.
fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}
