//! Text levels, and Moving AI's maps and scenarios.

use teem_nav::{Import, Level, Maps, Recipe, Scenario, Shortcut, Template, Tile};

use crate::support::*;
use crate::{as_saved, read};

pub const TEXT: &str = "#..E|\nE7#7|\n";
pub const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTS.W\n";
pub const SCENARIO: &str =
    "version 1\n0\tm.map\t4\t2\t0\t0\t1\t0\t1\n3\tm.map\t4\t2\t0\t0\t2\t1\t3.41421\n";

#[test]
fn a_text_level_has_walls_poles_shortcuts_and_exits_in_reading_order() {
    let level = read(TEXT).unwrap();
    assert_eq!(level.size(), [5, 2]);
    assert_eq!(
        [[0, 0], [1, 0], [4, 1]].map(|at| level.tile(at)),
        [Tile::Solid, Tile::Open, Tile::Pole].map(Some)
    );
    assert_eq!(level.exits(), [[3, 0], [0, 1]]);
    assert_eq!(level.shortcuts(), [Shortcut::new([1, 1], [3, 1])]);
    assert_eq!(
        (level.shortcuts()[0].cost().tiles(), level.shortcuts()[0].is_one_way()),
        (3.0, false)
    );
}

#[test]
fn an_exit_that_is_added_takes_its_place_in_reading_order() {
    let mut level = read(TEXT).unwrap();
    [[4, 0], [1, 0], [3, 0]].into_iter().for_each(|exit| level.add_exit(exit).unwrap());
    assert_eq!(level.exits(), [[1, 0], [3, 0], [4, 0], [0, 1]]);
    assert_refused(level.add_exit([0, 0]), &["0,0 is a solid tile"]);
    assert_refused(level.add_shortcut(Shortcut::new([1, 0], [5, 0])), &["5,0 is off the map"]);
}

#[test]
fn a_moving_ai_map_is_read() {
    assert_eq!(read(MAP).unwrap(), level("..##\n#..~"));
    let boats = Level::from_bytes(MAP.as_bytes(), &Import::default().tile("W", Tile::Open));
    assert_eq!(boats.unwrap(), level("..##\n#..."));
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    for text in [TEXT, MAP] {
        let cased = [text.to_lowercase().into(), text.to_uppercase().into()];
        for bytes in as_saved(text).into_iter().chain(cased) {
            assert_eq!(read(&bytes).unwrap(), read(text).unwrap(), "{bytes:?}");
        }
    }
}

#[test]
fn a_malformed_level_is_refused_with_its_cause() {
    let cases: [(&[u8], &[&str]); 12] = [
        (b"", &["empty"]),
        (b"...\n..\n...", &["line 2", "ragged", "2 tiles", "3"]),
        (b"...\n.x.", &["line 2", "'x' at 1,1"]),
        (b"1..", &["shortcut `1` at 0,0", "has 1"]),
        (b"1.11", &["shortcut `1`", "has 3"]),
        (b"..\n.\xe9", &["line 2", "UTF-8"]),
        (b"type octile\nheight 3\nwidth 1\nmap\n.\n.", &["height of 3", "2 rows"]),
        (b"type octile\nheight 1\nwidth 2\nmap\n...", &["line 5", "ragged"]),
        (b"type octile\nheight -1", &["line 2", "`height -1`"]),
        (b"type octile\nheight 1\nmap\n.", &["`width`"]),
        (b"type octile\nheight 99999\nwidth 99999\nmap\n", &["too large", "99999×99999"]),
        (SCENARIO.as_bytes(), &["scenario"]),
    ];
    cases.into_iter().for_each(|(bytes, parts)| assert_refused(read(bytes), parts));
    assert_refused(Level::from_fn([u32::MAX; 2], |_| Tile::Open), &["too large"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(Level::open(folder.path()), &["it is a folder"]);
    let path = folder.path().join("huge.txt");
    assert_refused(Level::open(&path), &["cannot read", "huge.txt"]);
    std::fs::File::create(&path).unwrap().set_len(65 << 20).unwrap();
    assert_refused(Level::open(&path), &["huge.txt", "64 MiB"]);
}

#[test]
fn a_scenario_has_the_same_queries_however_it_is_laid_out() {
    let queries = |text: &str| {
        let queries = Scenario::from_text(text).unwrap().queries.into_iter();
        queries.map(|query| (query.from, query.to, query.length, query.size)).collect::<Vec<_>>()
    };
    for text in [
        SCENARIO,
        &SCENARIO.replace("version 1", "version 1.0"),
        &SCENARIO.replace('\t', " "),
        &SCENARIO.replace('\n', "\n\n"),
        &SCENARIO.replace('\n', "\r\n"),
        &SCENARIO.replace("m.map", "my maps/m.map"),
        SCENARIO.trim_end(),
    ] {
        assert_eq!(
            queries(text),
            [([0, 0], [1, 0], 1.0, [4, 2]), ([0, 0], [2, 1], 3.41421, [4, 2])]
        );
    }
}

#[test]
fn a_malformed_scenario_is_refused_with_its_line() {
    let changed = |from, to| Scenario::from_text(&SCENARIO.replace(from, to));
    assert_refused(changed("version 1", "version 2"), &["`version 2`"]);
    assert_refused(changed("\t3.41421", ""), &["line 3", "9 fields", "found 8"]);
    assert_refused(changed("3.41421", "3,41421"), &["line 3", "length", "`3,41421`"]);
    assert_refused(Scenario::from_text("\n"), &["empty"]);
}

#[test]
fn the_water_of_a_moving_ai_map_can_be_crossed_but_not_entered_from_land() {
    let map = read("type octile\nheight 1\nwidth 5\nmap\n.WWW.").unwrap();
    let maps = Maps::bake(&map, &Template::walker(), Recipe::default()).unwrap();
    assert_eq!([length(&maps, [1, 0], [3, 0]), length(&maps, [0, 0], [1, 0])], [Some(2.0), None]);
}
