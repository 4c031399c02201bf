//! Templates by their names, and from TOML files.

use std::path::Path;

use teem_nav::{Jump, Template};
use teem_scene::{text, unknown_name};
use teem_sim::Result;
use toml::de::DeTable;
use toml::{Table, Value};

use super::bad;

const KEYS: [&str; 5] = ["extends", "body", "jump", "swims", "costs"];

/// A file's, one that is built in, or one of those that are `baked`.
pub fn named(name: &str, baked: &[Template]) -> Result<Template> {
    let path = Path::new(name);
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
        return read(path).map_err(|why| bad(format!("{name}: {why}")));
    }
    let own = || baked.iter().filter(|template| Template::built_in(template.name()).is_err());
    Template::built_in(name).or_else(|why| {
        let found = own().rfind(|template| template.name().to_lowercase() == name.to_lowercase());
        found.cloned().ok_or_else(|| {
            let others: String = own().map(|template| format!(", {}", template.name())).collect();
            let others = others.replacen(",", "; the baked file has", 1);
            bad(format!("{why}{others}; or name a .toml file"))
        })
    })
}

type Parsed<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The template is named as its file is.
fn read(path: &Path) -> Parsed<Template> {
    let text = text::decode(&text::read_limited(path, None)?)?;
    let keys: Table = text.parse().map_err(|e: toml::de::Error| {
        let line = e
            .span()
            .map_or(0, |span| text[..text.floor_char_boundary(span.start)].matches('\n').count());
        let written = text.lines().nth(line).unwrap_or_default();
        format!("line {}: {}", line + 1, text::not_toml(&e, written))
    })?;
    if keys.is_empty() {
        return Err(
            "this file is empty; a template needs a key, such as `extends = \"walker\"`".into()
        );
    }
    let mut at = vec!["extends".into()];
    let template =
        from_keys(keys, &mut at).map_err(|why| format!("line {}: {why}", line_of(&text, &at)))?;
    Ok(template.named(&path.file_stem().unwrap_or_default().to_string_lossy())?)
}

/// The line of the last of these keys, each of which is in the table of the one before.
fn line_of(text: &str, keys: &[String]) -> usize {
    let root = DeTable::parse_recoverable(text).0;
    let (mut table, mut start) = (Some(root.get_ref()), 0);
    for key in keys {
        if let Some((name, value)) = table.and_then(|table| table.get_key_value(key.as_str())) {
            (table, start) = (value.get_ref().as_table(), name.span().start);
        }
    }
    text[..start].matches('\n').count() + 1
}

/// After an error, `at` holds the keys that lead to its cause.
fn from_keys(mut keys: Table, at: &mut Vec<String>) -> Parsed<Template> {
    let mut template = match keys.remove("extends") {
        Some(base) => Template::built_in(base.as_str().ok_or("`extends` must be a name")?)?,
        None if keys.contains_key("jump") => Template::runner(),
        None => Template::default(),
    };
    for (key, value) in &keys {
        *at = vec![key.clone()];
        template = match (key.as_str(), value) {
            ("body", _) => {
                template.with_body(body(value).ok_or("`body` must be [width, height]")?)?
            }
            ("jump", _) => template.with_jump(jump(value)?)?,
            ("swims", _) => {
                template.swimming(value.as_bool().ok_or("`swims` must be true or false")?)
            }
            ("costs", Value::Table(costs)) => {
                costs.iter().try_fold(template, |template, (tile, cost)| {
                    *at = vec![key.clone(), tile.clone()];
                    with_cost(template, tile, cost).map_err(|why| format!("costs.{tile}: {why}"))
                })?
            }
            ("costs", _) => return Err("`costs` must be a table".into()),
            _ => return Err(unknown_name("key", key, KEYS.into_iter()).into()),
        };
    }
    Ok(template)
}

fn body(value: &Value) -> Option<[u32; 2]> {
    match value.as_array().map(Vec::as_slice) {
        Some([width, height]) => Some([whole(width)?, whole(height)?]),
        _ => whole(value).map(|side| [side; 2]),
    }
}

fn jump(value: &Value) -> Parsed<Jump> {
    const KEYS: [&str; 2] = ["height", "distance"];
    let table =
        value.as_table().ok_or("`jump` must be a table, as in { height = 3, distance = 4 }")?;
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Err(format!("jump: {}", unknown_name("key", key, KEYS.into_iter())).into());
    }
    let [height, distance] = KEYS.map(|key| {
        table.get(key).and_then(whole).ok_or(format!("`jump` needs a `{key}` in whole tiles"))
    });
    Ok(Jump { height: height?, distance: distance? })
}

fn with_cost(template: Template, tile: &str, cost: &Value) -> Parsed<Template> {
    if cost.as_str().is_some_and(|word| word.eq_ignore_ascii_case("blocked")) {
        return Ok(template.blocked_by(tile.parse()?)?);
    }
    let factor = number(cost).ok_or("it must be a number, or \"blocked\"")?;
    Ok(template.with_cost(tile.parse()?, factor)?)
}

fn whole(value: &Value) -> Option<u32> {
    number(value).filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u32)
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
