//! A shared run replays exactly, and a hostile one is an error.

use flate2::write::DeflateEncoder;
use serde_json::{Value, json};
use teem_scene::command::Command;
use teem_scene::run_file::{RULES, from_text, to_text};
use teem_sim::history::History;

use super::history::{busy, edit, now, sand, set};
use super::*;
use flate2::Compression;
use std::io::Write;
use xxhash_rust::xxh3::xxh3_64;

/// With every kind of command, an undo and a rewind.
fn eventful(mut history: History) -> History {
    edit(&mut history, sand(4));
    history.run(12).unwrap();
    edit(&mut history, set("species.red.drives=['fall', 'wander', 'dig']"));
    edit(&mut history, set("species.twin={ speed = 0.5 }"));
    edit(&mut history, Command::Resize("twin".into(), 3));
    history.run(9).unwrap();
    edit(&mut history, sand(30));
    history.undo();
    history.run(20).unwrap();
    history.rewind(history.goal() - 7);
    edit(&mut history, Command::Paint(Stroke::rect("black", [2, 1], [9, 2]).with_count(2)));
    let settings = history.world().scene().with(&["species.twin.speed=0.1"]).unwrap().settings();
    edit(&mut history, Command::Rewrite(settings.to_string()));
    edit(&mut history, Command::Unset("species.red.drives".into()));
    history.run(6).unwrap();
    edit(&mut history, Command::Paint(Stroke::line("smoke", [1, 1], [20, 4], 2)));
    edit(&mut history, Command::Remove(vec![1, 10]));
    history
}

fn replay(run: Vec<u8>) -> teem_sim::Result<World> {
    let scene = Scene::from_run(run)?;
    let mut world = World::new(&scene, &Plain)?;
    world.run(scene.ending().unwrap().ticks).map(|()| world)
}

/// A run put together as `docs/saves.md` says.
fn run_around(json: &[u8]) -> Vec<u8> {
    let mut packed = DeflateEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(json).unwrap();
    let packed = packed.finish().unwrap();
    let body = [&(packed.len() as u32).to_le_bytes()[..], &packed].concat();
    [&b"TEEM-RUN"[..], &1u32.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

fn run_with(key: &str, value: Value) -> Vec<u8> {
    let mut header = json!({
        "rules": 1, "name": "pit", "scene": ["world.size = [8, 8]\nspecies.ant = {}"],
        "overrides": [], "ticks": 3, "hash": "", "commands": [],
    });
    header[key] = value;
    run_around(header.to_string().as_bytes())
}

#[test]
fn a_run_replays_to_its_hash_from_a_scene_a_save_or_files_that_are_gone() {
    let folder = Folder::new();
    folder.write("base.toml", BUSY);
    folder.write(
        "pit.txt",
        format!("{}{}", [".".repeat(37), "\n".into()].concat().repeat(8), "s".repeat(37)),
    );
    let from_file = |text| Scene::open_with(folder.write("top.toml", text), &["seed=3"]).unwrap();
    let starts = [
        scene(BUSY),
        Scene::from_save(busy_at(7).to_save().unwrap()).unwrap().with(&["seed=5"]).unwrap(),
        from_file("extends = 'base.toml'\nspecies.red.budget = 4"),
        from_file("extends = 'base.toml'\nworld.map_file = 'pit.txt'"),
    ];
    drop(folder);
    for start in starts {
        let mut history = eventful(History::new(&start, &Cpu::default()).unwrap());
        let run = from_text(&to_text(&history.share().unwrap())).unwrap();
        let (recorded, world) = (Scene::from_run(run.clone()).unwrap(), replay(run).unwrap());
        assert_eq!((world.tick(), world.hash().unwrap()), now(&mut history));
        assert_eq!(recorded.ending().unwrap().hash, world.hash().ok());

        let mut reopened = History::new(&recorded, &Plain).unwrap();
        reopened.rewind(u64::MAX);
        assert_eq!(now(&mut reopened), now(&mut history));
    }
}

#[test]
fn a_save_made_in_the_middle_of_a_run_continues_it() {
    let mut history = eventful(busy());
    let run = Scene::from_run(history.share().unwrap()).unwrap();
    let (end, hash) = now(&mut history);
    for tick in [0, 11, 12, 35] {
        let mut world = start(&run);
        world.run(tick).unwrap();
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        assert_eq!(hash_after(&saved, end - tick), hash, "from tick {tick}");
    }
}

#[test]
fn a_link_to_a_built_in_scene_is_short_and_needs_no_escaping() {
    let mut history = History::new(&Scene::open("ant-farm").unwrap(), &Cpu::default()).unwrap();
    (0..100).for_each(|x| edit(&mut history, sand(x)));
    let text = to_text(&history.share().unwrap());
    assert!(text.len() < 700, "{}", text.len());
    assert!(text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)));
    assert_mentions(&refusal(from_text("not!a*link")), &["damaged"]);
}

#[test]
fn under_other_rules_a_run_says_so_and_still_opens() {
    let caveat = |rules| {
        Scene::from_run(run_with("rules", json!(rules))).unwrap().ending().unwrap().caveat()
    };
    assert_eq!(caveat(RULES), None);
    assert_mentions(&caveat(7).unwrap(), &["version 7 of the rules", &format!("version {RULES},")]);
}

#[test]
fn a_run_cut_short_or_altered_anywhere_is_refused() {
    let run = eventful(busy()).share().unwrap();
    for at in 0..run.len() {
        let mut altered = run.clone();
        altered[at] ^= 1 << (at % 8);
        refusal(Scene::from_run(altered));
        refusal(Scene::from_run(run[..at].into()));
    }
}

#[test]
fn a_hostile_run_is_refused_by_its_fault() {
    let folder = Folder::new();
    let (map, base) = (folder.write("map.txt", "..."), folder.write("base.toml", ""));
    let paint = |stroke| json!([[1, { "paint": stroke }]]);
    for (key, value, why) in [
        ("scene", json!([]), "either a scene or a save"),
        ("scene", json!([format!("extends = {base:?}")]), "neither in this run nor"),
        ("scene", json!([format!("world.map_file = {map:?}")]), "`map_file`"),
        ("overrides", json!([[format!("World.Map_File={map:?}")]]), "`map_file`"),
        ("overrides", json!(vec![["seed=1"]; 100]), "too many overrides"),
        ("commands", json!([[u64::MAX, { "remove": [] }], [1, { "remove": [] }]]), "overflow"),
        ("commands", json!([[0, { "explode": 1 }]]), "unknown variant"),
        ("commands", json!([[2, { "set": [format!("world.map_file={map:?}")] }]]), "tick 2"),
        ("commands", json!([[0, { "rewrite": "world.size = [9, 8]" }]]), "keeps its size"),
        ("commands", paint(json!({ "element": "sand" })), "either `at`"),
        ("commands", paint(json!({ "element": "sand", "at": [1, 1], "size": 0 })), "brush size"),
        ("commands", paint(json!({ "rect": [0, 0, 1, 1], "layers": [2, 1] })), "nearest layer"),
    ] {
        assert_mentions(&refusal(replay(run_with(key, value))), &[why]);
    }
    let bomb = run_around(&vec![b' '; 33 << 20]);
    assert_mentions(&refusal(Scene::from_run(bomb)), &["limit of 32 MiB"]);

    let far =
        paint(json!({ "element": "rock", "at": [i32::MIN, 3], "to": [i32::MAX, 3], "size": 1 }));
    assert_eq!(rows(&replay(run_with("commands", far)).unwrap())[3], "########");
}

#[test]
fn history_ends_just_before_a_command_that_is_refused() {
    let commands = json!([[1, { "resize": ["ant", 2] }], [1, { "resize": ["bee", 2] }]]);
    let run = Scene::from_run(run_with("commands", commands)).unwrap();
    let mut history = History::new(&run, &Plain).unwrap();
    assert_mentions(&refusal(history.run(9)), &["tick 2", "bee"]);
    history.run(5).unwrap();
    assert_eq!((history.span(), creature_cells(history.world()).len()), (0..=7, 2));
}

/// The stored file must never be written again. Its own hash is one of the first rules.
#[test]
fn a_stored_run_of_format_1_replays_its_edits() {
    let path = format!("{}/tests/stored/format-1.teemrun", env!("CARGO_MANIFEST_DIR"));
    let run = Scene::open(path).unwrap();
    let ending = run.ending().unwrap();
    assert_eq!((ending.ticks, ending.hash), (40, Some(0xaa98_7c69_7bd5_5bd0)));
    assert_mentions(&ending.caveat().unwrap(), &["version 1"]);
    assert_eq!(hash_after(&run, 40), 0xe48a_2cb9_14a4_02cf);
    assert_ne!(hash_after(&run, 40), busy_at(40).hash().unwrap());
}
