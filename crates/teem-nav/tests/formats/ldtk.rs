//! LDtk's projects.

use serde_json::{Value, json};
use teem_nav::{Import, Level, Shortcut, Tile};

use crate::support::*;
use crate::{as_saved, open, read};

pub fn layer(name: &str, kind: &str, key: &str, content: Value) -> Value {
    json!({
        "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8,
        "__tilesetDefUid": 9, "layerDefUid": 1, key: content,
    })
}

pub fn grid(name: &str, values: [u32; 6]) -> Value {
    layer(name, "IntGrid", "intGridCsv", json!(values))
}

/// One tile wide, standing on the floor of the tile `[x, y]`.
pub fn entity(name: &str, [x, y]: [u32; 2], tiles_high: u32, fields: Value) -> Value {
    json!({
        "__identifier": name, "iid": format!("{x}-{y}"), "px": [8 * x + 4, 8 * y + 8], "__pivot": [0.5, 1],
        "width": 8, "height": 8 * tiles_high, "fieldInstances": fields,
    })
}

pub fn room(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "layerInstances": layers})
}

pub fn project(key: &str, content: Value) -> String {
    let values = json!([{"value": 1, "identifier": null}, {"value": 2, "identifier": "ladder"}]);
    let tags = json!([{"enumValueId": "Pole", "tileIds": [5]}]);
    let defs = json!({"layers": [{"uid": 1, "intGridValues": values}], "tilesets": [{"uid": 9, "enumTags": tags}]});
    serde_json::to_string_pretty(&json!({"defs": defs, key: content})).unwrap()
}

pub fn with_entities(entities: &[Value]) -> String {
    let entities = layer("Things", "Entities", "entityInstances", json!(entities));
    project("levels", json!([room("Cave", &[entities, grid("Ground", [1, 0, 2, 0, 0, 0])])]))
}

pub fn sample() -> String {
    with_entities(&[entity("Door", [1, 1], 2, json!([])), entity("Player", [0, 1], 1, json!([]))])
}

#[test]
fn values_and_entities_are_read_by_their_names_however_the_file_was_saved() {
    for bytes in as_saved(&sample()) {
        assert_eq!(read(bytes), Ok(level("#.|\n.E.")));
    }
    let options = Import::default().tile("2", Tile::Solid).tile("door", Tile::Open).exit("Player");
    assert_eq!(Level::from_bytes(sample().as_bytes(), &options), Ok(level("#.#\nE..")));
}

#[test]
fn levels_under_worlds_load_and_are_listed_until_one_is_chosen() {
    let world = |name, values| {
        let levels =
            [room("Start", &[grid("Ground", values)]), room(name, &[grid("Ground", [1; 6])])];
        json!({"identifier": format!("{name}World"), "levels": levels})
    };
    let text = project("worlds", json!([world("Ice", [0; 6]), world("Fire", [0, 1, 0, 0, 1, 0])]));
    let choosing = |name| Level::from_bytes(text.as_bytes(), &Import::default().level(name));
    assert_refused(read(&text), &["--level: `IceWorld/Start`, `Ice`, `FireWorld/Start`, `Fire`"]);
    assert_refused(choosing("Start"), &["several levels are named `Start`"]);
    assert_eq!(choosing("FireWorld/Start"), Ok(level(".#.\n.#.")));
    assert_eq!(choosing("ice"), Ok(level("###\n###")));
}

#[test]
fn levels_in_separate_files_load_through_their_project_or_alone() {
    let stub =
        json!({"identifier": "Cave", "layerInstances": null, "externalRelPath": "game/Cave.ldtkl"});
    let (project, cave) =
        (project("levels", json!([stub])), room("Cave", &[grid("Ground", [1, 0, 2, 0, 0, 0])]));
    let (project, cave) = (("game.ldtk", &project[..]), ("game/Cave.ldtkl", &cave.to_string()[..]));
    let none = &Import::default();
    assert_eq!(open(&[project, cave], none), Ok(level("#.|\n...")));
    assert_eq!(open(&[cave, project], none), Ok(level("#.|\n...")));
    assert_refused(open(&[project], none), &["level `Cave`", "Cave.ldtkl, which is missing"]);
}

#[test]
fn the_only_int_grid_is_taken_and_any_layer_can_be_chosen() {
    let tiles = json!([{"px": [0, 8], "t": 0}, {"px": [16, 8], "t": 5}]);
    let mut layers =
        vec![layer("Art", "Tiles", "gridTiles", tiles), grid("Ground", [1, 1, 0, 0, 0, 0])];
    let text = project("levels", json!([room("Cave", &layers)]));
    assert_eq!(read(&text), Ok(level("##.\n..|")));
    assert_eq!(
        Level::from_bytes(text.as_bytes(), &Import::default().layer("Art")),
        Ok(level("...\n#.|"))
    );
    layers.push(grid("Biome", [0; 6]));
    assert_refused(
        read(project("levels", json!([room("Cave", &layers)]))),
        &["--layer: `Art`, `Ground`, `Biome`"],
    );
}

#[test]
fn shortcuts_are_paired_by_reference_or_by_their_fields() {
    let end = |at, name: &str, value: Value| {
        entity("Shortcut", at, 1, json!([{"__identifier": name, "__value": value}]))
    };
    let ends = [
        end([0, 1], "to", json!({"entityIid": "1-0"})),
        end([1, 1], "channel", json!(4)),
        end([1, 0], "cost", json!(8)),
        end([2, 1], "channel", json!(4)),
    ];
    let expected =
        [Shortcut::new([0, 1], [1, 0]).with_cost(8.0).unwrap(), Shortcut::new([1, 1], [2, 1])];
    assert_eq!(read(with_entities(&ends)).unwrap().shortcuts(), expected);
}

#[test]
fn a_malformed_project_is_refused_with_its_cause() {
    let changed = |from, to| read(sample().replace(from, to));
    assert_refused(changed("\"__cWid\": 3", "\"__cWid\": 4"), &["layer `Ground`", "6 values", "8"]);
    assert_refused(changed("\"__cWid\": 3", "\"__cWid\": 4000000000"), &["too large"]);
    assert_refused(changed("\"__gridSize\": 8", "\"__gridSize\": 0"), &["grid size"]);
    assert_refused(read(&sample()[..200]), &["JSON is not valid", "line"]);
    assert_refused(read(project("levels", json!([]))), &["no level"]);
}

#[test]
fn the_layer_of_walls_keeps_them_whatever_it_is_called() {
    let cave = room("Cave", &[grid("Walls_and_ladders", [1, 0, 2, 0, 1, 0])]);
    assert_eq!(read(project("levels", json!([cave]))), Ok(level("#.|\n.#.")));
}

#[test]
fn a_cell_of_a_coarser_layer_covers_all_its_tiles() {
    let text = include_str!("levels/coarse-ladders.ldtk");
    let expected = "..||....\n".repeat(6) + "########\n########";
    for options in [Import::default(), Import::default().layer("Walls")] {
        assert_eq!(Level::from_bytes(text.as_bytes(), &options), Ok(level(&expected)));
    }
    // Of two layers of walls the finer gives the grid, whichever is named first.
    let both = Import::default().layer("Ladders").layer("Walls").tile("ladder", Tile::Solid);
    assert_eq!(Level::from_bytes(text.as_bytes(), &both), Ok(level(&expected.replace('|', "#"))));
}

#[test]
fn values_and_layers_named_for_water_or_platforms_are_those() {
    let cave =
        room("Cave", &[grid("Ground", [1, 2, 0, 0, 0, 0]), grid("Water", [1, 0, 0, 1, 1, 0])]);
    let text = project("levels", json!([cave])).replace("ladder", "one_way_platform");
    assert_eq!(read(text), Ok(level("#=.\n~~.")));
}

#[test]
fn a_hidden_layer_adds_nothing_but_may_still_give_the_walls() {
    let mut layers = [grid("Ground", [1, 0, 0, 0, 0, 0]), grid("Ladders", [0, 1, 0, 0, 1, 0])];
    layers.iter_mut().for_each(|layer| layer["visible"] = json!(false));
    assert_eq!(read(project("levels", json!([room("Cave", &layers)]))), Ok(level("#..\n...")));
}

#[test]
fn a_project_of_an_old_version_opens_or_its_version_is_named() {
    let cells = json!([{"coordId": 0, "v": 0}, {"coordId": 5, "v": 1}]);
    let door = json!([{"__identifier": "Door", "px": [16, 16]}]);
    let layers = [
        layer("Things", "Entities", "entityInstances", door),
        layer("Ground", "IntGrid", "intGrid", cells),
    ];
    let defs = json!({
        "layers": [{"uid": 1, "intGridValues": [{"identifier": "wall"}, {"identifier": "ladder"}]}],
        "entities": [{"identifier": "Door", "width": 8, "height": 16, "pivotX": 1, "pivotY": 1}],
    });
    let text = json!({"jsonVersion": "0.6.2", "defs": defs, "levels": [room("Cave", &layers)]})
        .to_string();
    assert_eq!(read(&text), Ok(level("#..\n.E|")));
    assert_refused(read(text.replace("coordId", "id")), &["LDtk 0.6.2", "coordId"]);
    assert_refused(
        read(text.replace("0.6.2", "2.0.0").replace("intGrid\"", "cells\"")),
        &["LDtk 2.0.0"],
    );
}
