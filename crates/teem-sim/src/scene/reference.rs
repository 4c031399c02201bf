//! The tables of `docs/scene-keys.md`, written from the descriptions that check a scene.

use teem_rules::catalog::{BODIES, Setting, Value};

use super::schema::*;

/// Every key of a scene, as Markdown.
pub fn reference_tables() -> String {
    let sections = [
        ("Top level", TOP_KEYS),
        ("`[world]`", WORLD_KEYS),
        ("`[materials.NAME]`", MATERIAL_KEYS),
        ("`[fields.NAME]`", FIELD_KEYS),
        ("`[[edit]]`", EDIT_KEYS),
        ("`[species.NAME]`", SPECIES_KEYS),
        ("`[species.NAME.DRIVE]`", DRIVE_KEYS),
    ];
    let mut page = String::new();
    for (title, keys) in sections {
        page += &format!("\n## {title}\n{}", table(keys.iter().map(|key| (key.name(), key.row()))));
    }
    for body in BODIES {
        page += &format!(
            "\n## Body `{}`\n\nMore keys of `[species.NAME]`.\n{}",
            body.name,
            settings(body.settings)
        );
        for drive in body.drives {
            page += &format!(
                "\n### Drive `{}`\n\n{}\n{}",
                drive.name,
                drive.about,
                settings(drive.settings)
            );
        }
    }
    page
}

fn settings(settings: &[Setting]) -> String {
    table(settings.iter().map(|&Setting { name, value, about, .. }| {
        let named =
            |what: &str, default: &str| [what.into(), format!("`\"{default}\"`"), about.into()];
        let row = match value {
            Value::Number(form) => Key { name, form, about }.row(),
            Value::Flag(form) => Key { name, form, about }.row(),
            Value::Material(default) => named("a material's name", default),
            Value::Field(default) => named("a field's name", default),
            Value::Choice(options) => Key { name, form: Choice(options), about }.row(),
            Value::FieldOrOwn => ["a field's name", "`lays`", about].map(String::from),
            Value::FieldWeights => [
                "a field's name, or { field = weight, … } with up to 6 weights from -1 to 1",
                "`lays`",
                about,
            ]
            .map(String::from),
        };
        (name, row)
    }))
}

fn table(rows: impl Iterator<Item = (&'static str, [String; 3])>) -> String {
    let rows: String =
        rows.map(|(name, row)| format!("| `{name}` | {} |\n", row.join(" | "))).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n{rows}")
    }
}
