//! The pieces that a JSON Schema is put together from.

use serde_json::{Map, Value as Json, json};
use teem_rules::catalog::{Number, Unit};

use crate::scene::{PALETTE_LIMIT, PALETTES};

pub fn with(mut shape: Json, keyword: &str, value: impl Into<Json>) -> Json {
    shape[keyword] = value.into();
    shape
}

/// `4` and not `4.0`, since an editor writes a default into the scene as it stands.
pub fn plain(number: f64) -> Json {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

pub fn real(min: f64, max: f64) -> Json {
    json!({ "type": "number", "minimum": plain(min), "maximum": plain(max) })
}

pub fn whole(min: f64, max: f64) -> Json {
    with(real(min, max), "type", "integer")
}

pub fn number(Number { unit, min, max, .. }: Number) -> Json {
    if let Unit::Whole(_) = unit { whole(min, max) } else { real(min, max) }
}

pub fn flag(default: bool) -> Json {
    json!({ "type": "boolean", "default": default })
}

pub fn text() -> Json {
    json!({ "type": "string" })
}

pub fn choice(words: &[&str]) -> Json {
    json!({ "type": "string", "enum": words, "default": words[0] })
}

pub fn either(one: Json, other: Json) -> Json {
    json!({ "anyOf": [one, other] })
}

pub fn list(item: Json) -> Json {
    json!({ "type": "array", "items": item })
}

pub fn tuple(item: Json, least: usize, most: usize) -> Json {
    with(with(list(item), "minItems", least), "maxItems", most)
}

pub fn point() -> Json {
    tuple(json!({ "type": "number" }), 2, 3)
}

pub fn table(keys: impl IntoIterator<Item = (impl Into<String>, Json)>) -> Json {
    let keys: Map<_, _> = keys.into_iter().map(|(name, shape)| (name.into(), shape)).collect();
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table whose keys are the scene's own names.
pub fn by_name(value: Json) -> Json {
    json!({ "type": "object", "additionalProperties": value })
}

pub fn colour() -> Json {
    either(with(text(), "pattern", "^#?[0-9a-fA-F]{6}$"), tuple(whole(0.0, 255.0), 3, 3))
}

pub fn palette() -> Json {
    let preset = choice(&PALETTES.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    let channels = tuple(real((-PALETTE_LIMIT).into(), PALETTE_LIMIT.into()), 3, 3);
    let parts = ["a", "b", "c", "d"].map(|name| (name, channels.clone()));
    either(preset.clone(), table([("preset", preset)].into_iter().chain(parts)))
}
