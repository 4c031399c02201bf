//! A JSON Schema for editors, written from the descriptions that check a scene.
//!
//! It knows each key, with its type and range. What depends on other keys, such as whether a named
//! field exists, is left to the reader.

mod shapes;

use serde_json::{Map, Value as Json, json};
use teem_rules::catalog::{BODIES, BodyInfo, DriveInfo, Setting, Value};

use super::matter::DENSITIES;
use super::schema::*;
use shapes::*;

/// Draft 7, which the most editors read.
pub fn json_schema() -> Json {
    let mut definitions = Map::new();
    for body in BODIES {
        definitions.insert(body.name.into(), species(body));
        for drive in body.named_drives() {
            definitions.insert(format!("{}.{}", body.name, drive.name), drive_table(drive));
        }
    }
    let own_scene = json!({ "properties": { SPECIES.name: { "additionalProperties": {
        "if": { "required": [BODY.name] },
        "then": { "allOf": BODIES.iter().map(|body| if_body(body, names_its_kinds(body))).collect::<Vec<_>>() },
        "else": { "allOf": [reference(BODIES[0].name), names_its_kinds(BODIES[0])] },
    } } } });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "teem scene",
        "type": "object",
        "properties": properties("", TOP_KEYS),
        "additionalProperties": false,
        // With `extends` a species may have a body that is not written beside it, and with rules any drive.
        "if": { "anyOf": [{ "required": [EXTENDS.name] }, { "required": [RULES.name] }] },
        "else": own_scene,
        "definitions": definitions,
    })
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// `section` is the top-level key under which these keys lie.
fn properties(section: &str, keys: &[&dyn Described]) -> Map<String, Json> {
    let mut properties = Map::new();
    for key in keys {
        let [takes, default, about] = key.row();
        let shape = match key.form() {
            Form::Number(form) => with(number(form), "default", plain(form.default)),
            Form::Flag(default) => flag(default),
            Form::Choice(words) => choice(words),
            Form::Other => of_key(section, key.name()),
        };
        let shape =
            with(shape, "description", format!("{about} Takes {takes}; default: {default}."));
        if key.name() == COLOUR.name {
            properties.insert("color".into(), shape.clone());
        }
        properties.insert(key.name().into(), shape);
    }
    properties
}

fn section(name: &str, keys: &[&dyn Described]) -> Json {
    table(properties(name, keys))
}

fn settings(settings: &[Setting]) -> impl Iterator<Item = (String, Json)> {
    settings.iter().map(|setting| {
        let shape = match setting.value {
            Value::Number(form) => with(number(form), "default", plain(form.default)),
            Value::Derived(form, _) => number(form),
            Value::Flag(default) => flag(default),
            Value::Choice(words) => choice(words),
            Value::Material(default) | Value::Field(default) => with(text(), "default", default),
            Value::FieldOrOwn | Value::OptionalField => text(),
            Value::FieldWeights | Value::Scents => either(text(), by_name(real(-1.0, 1.0))),
            Value::Species(_) | Value::Pathers(_) => either(text(), list(text())),
            Value::Vector(form, _) => tuple(number(form), 2, 3),
            Value::Sizes(form) => either(number(form), tuple(number(form), 2, 3)),
            Value::Direction | Value::Place => point(),
            Value::Jump => table([("height", whole(1.0, 32.0)), ("distance", whole(0.0, 32.0))]),
            Value::Path => list(point()),
        };
        (setting.name.into(), with(shape, "description", setting.about))
    })
}

fn drive_table(drive: &DriveInfo) -> Json {
    let mut keys = properties("drive", DRIVE_KEYS);
    keys[DRIVE_KIND.name]["const"] = drive.name.into();
    keys.extend(settings(drive.settings));
    with(table(keys), "description", drive.about)
}

/// That of a drive from the scene's rules, whose settings only those know.
fn scripted_table(body: &BodyInfo) -> Json {
    let built_in: Vec<_> = body.named_drives().map(|drive| drive.name).chain([""]).collect();
    let kind = json!({ "type": "string", "not": { "enum": built_in } });
    with(
        by_name(json!({ "type": ["number", "boolean", "string", "array"] })),
        "properties",
        json!({ DRIVE_KIND.name: kind }),
    )
}

fn species(body: &BodyInfo) -> Json {
    let table_of = |drive: &DriveInfo| reference(&format!("{}.{}", body.name, drive.name));
    let mut keys = properties(SPECIES.name, SPECIES_KEYS);
    keys.extend(settings(body.settings));
    let any_drive = json!({ "anyOf": body.named_drives().map(table_of).chain([scripted_table(body)]).collect::<Vec<_>>() });
    // Even a table that is named as one drive can be of another `kind`.
    let named = |drive| {
        json!({
            "type": "object",
            "if": { "required": [DRIVE_KIND.name] },
            "then": { "$ref": format!("#/definitions/{}/additionalProperties", body.name) },
            "else": table_of(drive),
        })
    };
    keys.extend(body.named_drives().map(|drive| (drive.name.into(), named(drive))));
    with(table(keys), "additionalProperties", any_drive)
}

/// A table with a name of its own says which drive it is, unless it inherits that.
fn names_its_kinds(body: &BodyInfo) -> Json {
    let own = species(body);
    let known = own["properties"].as_object().into_iter().flatten();
    let known: Map<_, _> = known.map(|(name, _)| (name.clone(), true.into())).collect();
    json!({ "properties": known, "additionalProperties": { "required": [DRIVE_KIND.name] } })
}

/// Holds a species to `shape` if it names this body.
fn if_body(body: &BodyInfo, shape: Json) -> Json {
    let is_named =
        json!({ "required": [BODY.name], "properties": { BODY.name: { "const": body.name } } });
    json!({ "if": is_named, "then": shape })
}

/// A species' table, whose keys are those of its body.
fn any_species() -> Json {
    let names: Vec<_> = BODIES.iter().map(|body| body.name).collect();
    json!({
        "type": "object",
        "properties": { BODY.name: { "enum": names } },
        "if": { "required": [BODY.name] },
        "then": { "allOf": BODIES.iter().map(|body| if_body(body, reference(body.name))).collect::<Vec<_>>() },
        "else": { "anyOf": names.iter().copied().map(reference).collect::<Vec<_>>() },
    })
}

/// The shape of a key that its section reads in a way of its own.
fn of_key(under: &str, key: &str) -> Json {
    let side = f64::from(MAX_SIDE);
    let cell = || whole(-side, 2.0 * side);
    match (under, key) {
        ("", "format") => json!({ "type": "integer", "const": SCENE_FORMAT as u32 }),
        ("", "seed") => json!({ "type": "integer", "minimum": 0, "maximum": u64::MAX }),
        ("", "world") => section(key, WORLD_KEYS),
        ("", "materials") => by_name(section(key, MATERIAL_KEYS)),
        ("", "reaction") => list(section(key, REACTION_KEYS)),
        ("", "fields") => by_name(section(key, FIELD_KEYS)),
        ("", "species") => by_name(any_species()),
        ("", "edit") => list(section(key, EDIT_KEYS)),
        ("", "obstacle") => list(section(key, OBSTACLE_KEYS)),
        ("", "camera") => section(key, CAMERA_KEYS),
        ("", "rules") => section(key, RULES_KEYS),
        ("", "params" | "cells") | ("species", "vars") => {
            by_name(json!({ "type": ["number", "boolean"] }))
        }
        ("species", "evolve") => {
            json!({ "type": "object", "additionalProperties": { "type": ["number", "object"], "minimum": 0, "maximum": 1 } })
        }
        ("rules", "code") => either(text(), list(text())),
        (_, "extends" | "file" | "map" | "map_file" | "body" | "kind" | "element") => text(),
        (_, "colour") => colour(),
        ("world", "size") => tuple(number(SIDE), 2, 3),
        ("world", "map_layer") => json!({ "anyOf": [text(), list(text())] }),
        ("world", "map_level") => text(),
        ("world", "map_world") => json!({ "type": ["boolean", "string"] }),
        ("world", "map_tiles" | "home_materials") => list(text()),
        ("world", "exits") => list(tuple(cell(), 2, 2)),
        ("world", "scatter") => by_name(number(Number::share(0.0))),
        ("materials", "letter") => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
        ("materials", "emits") => by_name(number(Number::level(0.0))),
        ("materials", "density") => real(DENSITIES[0], DENSITIES[1]),
        ("reaction", "between") => tuple(either(text(), list(text())), 1, 2),
        ("reaction", "become") => tuple(text(), 1, 2),
        ("reaction", "chance") => real(0.0, 1.0),
        ("fields", "palette") => palette(),
        ("species", "place") => {
            let keys = [("at", point()), ("velocity", point())];
            list(with(table(keys), "required", json!(["at"])))
        }
        ("species", "drives") => list(either(text(), list(text()))),
        ("edit", "tick") => json!({ "type": "integer", "minimum": 0 }),
        ("edit", "at" | "to") => tuple(cell(), 2, 2),
        ("edit", "rect") => tuple(cell(), 4, 4),
        ("edit", "count") => number(COUNT.form),
        ("obstacle", "at") => point(),
        ("camera", "yaw" | "pitch" | "zoom") => json!({ "type": "number" }),
        ("camera", "follow") => json!({ "type": ["string", "boolean"] }),
        ("world", "strata") => list(text()),
        ("camera", "select") => json!({ "type": ["integer", "boolean"] }),
        _ => json!({}),
    }
}
