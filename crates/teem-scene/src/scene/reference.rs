//! The tables of `docs/scene-keys.md`, written from the descriptions that check a scene.

use teem_rules::catalog::{BODIES, Kin, Setting, Value};

use super::schema::*;

const WEIGHTS: &str = "a field's name, or { field = weight, … } with up to 6 weights from -1 to 1";
const SPECIES_LIST: &str = "a species' name, or a list of them";

/// Every key of a scene, as Markdown.
pub fn reference_tables() -> String {
    let sections = [
        ("Top level", TOP_KEYS),
        ("`[world]`", WORLD_KEYS),
        ("`[materials.NAME]`", MATERIAL_KEYS),
        ("`[[reaction]]`", REACTION_KEYS),
        ("`[fields.NAME]`", FIELD_KEYS),
        ("`[[edit]]`", EDIT_KEYS),
        ("`[[obstacle]]`", OBSTACLE_KEYS),
        ("`[camera]`", CAMERA_KEYS),
        ("`[rules]`", RULES_KEYS),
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
        page.extend(
            body.named_drives().filter(|drive| !drive.is_answered_by_rules()).map(drive_section),
        );
    }
    page += "\n## Drives of every body\n\nThese are written as rules, which `teem drives NAME` prints.\n";
    page.extend(teem_rules::life::DRIVES.iter().copied().map(drive_section));
    page
}

fn drive_section(drive: &teem_rules::catalog::DriveInfo) -> String {
    format!("\n### Drive `{}`\n\n{}\n{}", drive.name, drive.about, settings(drive.settings))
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
            Value::OptionalField => ["a field's name", "none", about].map(String::from),
            Value::FieldOrOwn => ["a field's name", "`lays`", about].map(String::from),
            Value::FieldWeights => [WEIGHTS, "`lays`", about].map(String::from),
            Value::Scents => [WEIGHTS, "none", about].map(String::from),
            Value::Derived(form, default) => {
                [&range_in_words(form), default, about].map(String::from)
            }
            Value::Species(Kin::Own) => [SPECIES_LIST, "its own", about].map(String::from),
            Value::Species(Kin::Others) => {
                [SPECIES_LIST, "all others of its body", about].map(String::from)
            }
            Value::Species(Kin::All) => [SPECIES_LIST, "all steerers", about].map(String::from),
            Value::Pathers(default) => [SPECIES_LIST, default, about].map(String::from),
            Value::Vector(form, [x, y, z]) => [
                format!("three numbers from {}", range_in_words(form)),
                format!("[{x}, {y}, {z}]"),
                about.into(),
            ],
            Value::Sizes(form) => [
                format!("one or three numbers from {}", range_in_words(form)),
                form.default.to_string(),
                about.into(),
            ],
            Value::Direction => ["[x, y, z], of any length", "[0, 0, 0]", about].map(String::from),
            Value::Place => ["[x, y, z]", "the world's middle", about].map(String::from),
            Value::Jump => ["`{ height = 1 to 32, distance = 0 to 32 }` (cells)", "none", about]
                .map(String::from),
            Value::Path => ["[[x, y, z], …]", "none", about].map(String::from),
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
