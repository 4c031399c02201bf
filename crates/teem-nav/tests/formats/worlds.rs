//! Whole worlds, and a room's openings to its neighbours.

use serde_json::{Value, json};
use teem_nav::{Import, Level, Maps, Point, Recipe, Shortcut, Template};

use crate::ldtk::{entity, layer, project};
use crate::support::*;
use crate::tiled::{csv, tmx};
use crate::{open, open_reporting};

/// The hall lies east of the cave, and the pit under it. The gap in the cave's roof leads nowhere.
const ROOMS: [(&str, Point, &str); 3] = [
    ("Cave", [-5, 0], "#.###\n#....\n#....\n#..|#"),
    ("Hall", [0, 1], "..#\n..#"),
    ("Pit", [-5, 4], "##.|#\n#####"),
];
const WHOLE: &str = "#.######\n#......#\n#......#\n#..|####\n##.|####\n########";

fn ids(drawing: &str) -> (Vec<usize>, [usize; 2]) {
    let ids: Vec<_> = drawing.chars().filter_map(|letter| ".#|".find(letter)).collect();
    let height = drawing.lines().count();
    let size = [ids.len() / height, height];
    (ids, size)
}

fn ldtk_room((name, [x, y], drawing): (&str, Point, &str), entities: &[Value]) -> Value {
    let (ids, [width, height]) = ids(drawing);
    let mut ground = layer("Ground", "IntGrid", "intGridCsv", json!(ids));
    (ground["__cWid"], ground["__cHei"]) = (json!(width), json!(height));
    json!({
        "identifier": name, "iid": name, "worldX": 8 * x, "worldY": 8 * y, "pxWid": 8 * width, "pxHei": 8 * height,
        "layerInstances": [layer("Things", "Entities", "entityInstances", json!(entities)), ground],
    })
}

fn ldtk_rooms() -> Value {
    json!(ROOMS.map(|room| ldtk_room(room, &[])))
}

fn tiled_room(drawing: &str) -> String {
    let (ids, size) = ids(drawing);
    let ids: Vec<_> = ids.iter().map(usize::to_string).collect();
    tmx(size.map(|side| side as u32), &csv("Ground", &ids.join(",")))
}

fn from(text: &str, options: Import) -> teem_nav::Result<Level> {
    Level::from_bytes(text.as_bytes(), &options)
}

#[track_caller]
fn assert_whole(found: Level) {
    assert_eq!((found.origin(), found.size(), found.exits()), ([-5, 0], [8, 6], &[][..]));
    assert_eq!(found.tiles(), level(WHOLE).tiles());
}

fn cave_alone() -> Level {
    let mut cave = level(ROOMS[0].2);
    [[4, 2], [3, 3]].into_iter().for_each(|exit| cave.add_exit(exit).unwrap());
    cave
}

#[test]
fn an_ldtk_world_is_one_level_in_its_own_coordinates() {
    let text = project("levels", ldtk_rooms());
    assert_whole(from(&text, Import::default().world()).unwrap());
    assert_refused(from(&text, Import::default()), &["`Cave`", "--world"]);
    assert_refused(
        from(&text, Import::default().world().layer("Ground").layer("Roof")),
        &["`Roof`"],
    );
}

#[test]
fn a_rooms_openings_to_its_neighbours_are_exits_and_no_dead_ends() {
    let text = project("levels", ldtk_rooms());
    assert_eq!(from(&text, Import::default().level("Cave")), Ok(cave_alone()));
    let pit = from(&text, Import::default().level("Pit")).unwrap();
    let maps = Maps::bake(&pit, &Template::walker(), Recipe::default()).unwrap();
    assert_eq!((pit.exits(), maps.dead_ends().unwrap().value([3, 0])), (&[[3, 0]][..], Some(0.0)));
}

#[test]
fn a_level_in_its_own_file_finds_its_neighbours_through_its_project() {
    let (mut stubs, mut files) = (ldtk_rooms(), Vec::new());
    for stub in stubs.as_array_mut().unwrap() {
        let name = format!("game/{}.ldtkl", stub["iid"].as_str().unwrap());
        stub["__neighbours"] = json!([{"dir": "e"}, {"dir": "nw"}]);
        files.push((name.clone(), stub.to_string()));
        (stub["layerInstances"], stub["externalRelPath"]) = (json!(null), json!(name));
    }
    files.push(("game.ldtk".into(), project("levels", stubs)));
    let files: Vec<_> = files.iter().map(|(name, text)| (&name[..], &text[..])).collect();
    assert_eq!(open(&files, &Import::default()), Ok(cave_alone()));
    assert_whole(open(&files, &Import::default().world()).unwrap());
    // Without it, all that is known is on which sides they lie.
    assert_eq!(open(&files[..1], &Import::default()).unwrap().exits(), [[4, 2]]);
    let (_, report) = open_reporting(&[files[0], files[2], files[3]], &Import::default()).unwrap();
    assert!(report.warnings()[0].contains("Hall.ldtkl, which is missing"));
}

#[test]
fn doors_and_shortcuts_that_refer_to_other_rooms_join_them() {
    for name in ["Door", "Shortcut"] {
        let to =
            json!([{"__identifier": "other", "__value": {"entityIid": "2-0", "levelIid": "Pit"}}]);
        let cave = ldtk_room(ROOMS[0], &[entity(name, [1, 1], 1, to)]);
        let text = project(
            "levels",
            json!([cave, ldtk_room(ROOMS[2], &[entity(name, [2, 0], 1, json!([]))])]),
        );
        let world = from(&text, Import::default().world()).unwrap();
        assert_eq!(
            (world.shortcuts(), world.exits()),
            (&[Shortcut::new([-4, 1], [-3, 4])][..], &[][..])
        );
        for (room, exit) in [("Cave", [1, 1]), ("Pit", [2, 0])] {
            let alone = from(&text, Import::default().level(room)).unwrap();
            assert!(alone.shortcuts().is_empty() && alone.exits().contains(&exit), "{name} {room}");
        }
    }
}

#[test]
fn ends_on_different_channels_have_their_partners_in_other_rooms() {
    let end = |at, channel| {
        entity("Shortcut", at, 1, json!([{"__identifier": "channel", "__value": channel}]))
    };
    let cave = ldtk_room(ROOMS[0], &[end([1, 1], 1), end([2, 1], 2)]);
    let text =
        project("levels", json!([cave, ldtk_room(ROOMS[1], &[end([0, 0], 2), end([1, 0], 1)])]));
    assert_eq!(from(&text, Import::default().level("Cave")).unwrap().shortcuts(), []);
    let expected = [Shortcut::new([-4, 1], [1, 1]), Shortcut::new([-3, 1], [0, 1])];
    assert_eq!(from(&text, Import::default().world()).unwrap().shortcuts(), expected);
}

#[test]
fn one_of_several_worlds_is_chosen_and_a_linear_one_is_set_edge_to_edge() {
    let row = [("A", [-1, -1], "#."), ("B", [-1, -1], ".|")].map(|room| ldtk_room(room, &[]));
    let worlds = json!([
        {"identifier": "Free", "worldLayout": "Free", "levels": ldtk_rooms()},
        {"identifier": "Row", "worldLayout": "LinearHorizontal", "levels": row},
    ]);
    let text = project("worlds", worlds);
    assert_refused(from(&text, Import::default().world()), &["--world=NAME: `Free`, `Row`"]);
    assert_whole(from(&text, Import::default().world().level("Pit")).unwrap());
    assert_eq!(from(&text, Import::default().world_named("row")), Ok(level("#..|")));
    assert_eq!(
        from(&text.replace("Horizontal", "Vertical"), Import::default().world_named("Row")),
        Ok(level("#.\n.|"))
    );
    assert_eq!(from(&text, Import::default().level("A")), Ok(level("#.")));
}

#[test]
fn a_level_behind_another_is_left_out_and_named() {
    let mut rooms = [("Front", [0, 0], "#."), ("Back", [0, 0], ".#"), ("Side", [2, 0], "|")]
        .map(|room| ldtk_room(room, &[]));
    (rooms[1]["worldDepth"], rooms[2]["worldDepth"]) = (json!(1), json!(1));
    let text = project("levels", json!(rooms));
    let (found, report) = open_reporting(&[("w.ldtk", &text)], &Import::default().world()).unwrap();
    assert_eq!(found, level("#.|"));
    assert!(report.warnings()[0].contains("`Back`"));
    assert_eq!(from(&text, Import::default().world().level("Back")), Ok(level(".#|")));
}

#[test]
fn a_tiled_world_is_read_whole_or_a_map_at_a_time() {
    let maps = ROOMS.map(|(name, _, drawing)| (format!("maps/{name}.tmx"), tiled_room(drawing)));
    let entry = |(name, [x, y], _): (&str, Point, _)| json!({"fileName": format!("maps/{name}.tmx"), "x": 10 * x, "y": 10 * y});
    let world = json!({"type": "world", "maps": ROOMS.map(entry)}).to_string();
    let mut files = vec![("all.world", &world[..])];
    files.extend(maps.iter().map(|(name, text)| (&name[..], &text[..])));
    assert_whole(open(&files, &Import::default().world()).unwrap());
    assert_whole(open(&files, &Import::default()).unwrap());
    assert_eq!(open(&files, &Import::default().level("maps/Cave")), Ok(cave_alone()));
    assert_eq!(open(&files, &Import::default().level("cave.tmx")), Ok(cave_alone()));
    assert_refused(open(&files[..3], &Import::default()), &["Pit.tmx, which is missing"]);
    let coarse = maps[2].1.replace("\"10\"", "\"20\"");
    let mixed = [&files[..3], &[(files[3].0, &coarse[..])]].concat();
    assert_refused(open(&mixed, &Import::default()), &["10×10 pixels", "20×20"]);

    files.swap(0, 1);
    assert_eq!(open(&files, &Import::default()), Ok(cave_alone()));
    assert_whole(open(&files, &Import::default().world()).unwrap());
    assert_refused(open(&files[..1], &Import::default().world()), &["no .world file"]);
}

#[test]
fn a_tiled_world_finds_its_maps_by_a_pattern() {
    let pattern = json!({"regexp": r"r-(\d+)-(\d+)\.tmx", "multiplierX": 20, "multiplierY": 10, "offsetX": -20});
    let (world, a, b) =
        (json!({"patterns": [pattern]}).to_string(), tiled_room(".|"), tiled_room("|."));
    let files =
        [("all.world", &world[..]), ("r-1-0.tmx", &a), ("r-02-1.tmx", &b), ("other.tmx", "")];
    assert_eq!(open(&files, &Import::default()), Ok(level(".|##\n##|.")));
    assert_refused(open(&files[..1], &Import::default()), &["no maps"]);
    assert_refused(
        open(&[("all.world", &world.replace("r-(", "r-"))], &Import::default()),
        &["pattern"],
    );
}

#[test]
fn a_world_past_the_limits_is_refused() {
    for far in [40_000, 250_000_000] {
        let rooms = [("A", [0, 0], "."), ("B", [far, 0], ".")].map(|room| ldtk_room(room, &[]));
        assert_refused(
            from(&project("levels", json!(rooms)), Import::default().world()),
            &["too large"],
        );
    }
}
