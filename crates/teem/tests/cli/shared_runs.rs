//! A shared run as SCENE.

use std::io::{Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde_json::{Value, json};
use teem_scene::command::Command;
use teem_scene::run_file::RULES;
use teem_sim::history::History;
use teem_sim::{Cpu, Scene, Stroke};
use xxhash_rust::xxh3::xxh3_64;

use crate::harness::*;

/// Writes `shared.teemrun`, 30 ticks long, and gives its hash.
fn record(sandbox: &Sandbox) -> String {
    let scene = Scene::open(sandbox.path("farm.toml")).unwrap();
    let mut history = History::new(&scene, &Cpu::default()).unwrap();
    for command in [
        Command::Paint(Stroke::line("dirt", [5, 3], [40, 6], 2)),
        Command::Set(vec!["species.ant.drives=['fall', 'wander', 'dig']".into()]),
        Command::Resize("ant".into(), 20),
    ] {
        history.run(10).and_then(|()| history.apply(command)).unwrap();
    }
    sandbox.write("shared.teemrun", history.share().unwrap());
    hex(history.world())
}

#[test]
fn it_runs_to_its_end_and_its_hash_on_every_backend() {
    let sandbox = Sandbox::new();
    let hash = record(&sandbox);
    for command in ["run shared.teemrun --metrics m.csv", "verify shared.teemrun"] {
        let outcome = sandbox.teem(&format!("{command} --json"));
        let result = outcome.json();
        assert_eq!((result["tick"].as_u64(), result["hash"].as_str()), (Some(30), Some(&*hash)));
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    }
    let metrics = sandbox.text("m.csv");
    let column = metrics.split([',', '\n']).position(|name| name == "drive_deposit").unwrap();
    let cells: Vec<_> = metrics.lines().map(|row| row.split(',').nth(column).unwrap()).collect();
    assert_eq!((cells[1], cells[4]), ("0", ""), "a drive that is gone leaves its column empty");
}

#[test]
fn it_takes_overrides_and_is_never_written_over() {
    let sandbox = Sandbox::new();
    let hash = record(&sandbox);
    let outcome = sandbox.teem("run shared.teemrun --seed 99 --json");
    assert!(outcome.json()["hash"] != hash && outcome.stderr.is_empty());
    sandbox.teem("run shared.teemrun --save shared.teemrun").failed(2, &["both name"]);
    sandbox.write("cut.teemrun", &sandbox.bytes("shared.teemrun")[..60]);
    sandbox.teem("run cut.teemrun").failed(2, &["cut.teemrun", "damaged"]);
}

/// Changes keys in the header of `shared.teemrun`, as `docs/saves.md` lays it out.
fn alter(sandbox: &Sandbox, keys: &Value) {
    let (run, mut json) = (sandbox.bytes("shared.teemrun"), Vec::new());
    DeflateDecoder::new(&run[24..]).read_to_end(&mut json).unwrap();
    let mut header: Value = serde_json::from_slice(&json).unwrap();
    header.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let mut packed = DeflateEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(header.to_string().as_bytes()).unwrap();
    let packed = packed.finish().unwrap();
    let body = [&(packed.len() as u32).to_le_bytes()[..], &packed].concat();
    sandbox.write("shared.teemrun", [&run[..12], &xxh3_64(&body).to_le_bytes(), &body].concat());
}

#[test]
fn missing_its_hash_is_a_failure_unless_the_rules_have_changed() {
    let sandbox = Sandbox::new();
    record(&sandbox);
    alter(&sandbox, &json!({ "hash": "0000000000000bad" }));
    for command in ["run --save s.teem", "run --ticks 47", "verify --backend cpu --threads 1"] {
        sandbox.teem(&format!("{command} shared.teemrun")).failed(1, &["0000000000000bad"]);
    }
    assert_eq!(sandbox.json("run s.teem --ticks 0")["tick"], 30);
    sandbox.teem("run shared.teemrun --ticks 29").succeeded();

    alter(&sandbox, &json!({ "rules": RULES - 1 }));
    sandbox.teem("run shared.teemrun").failed(0, &["of the rules", "0000000000000bad"]);
}

#[test]
fn a_metric_that_first_appears_in_mid_run_gets_its_column() {
    let sandbox = Sandbox::new();
    record(&sandbox);
    let gnats = json!({ "set": ["species.gnat={ body = 'steerer', budget = 9 }"] });
    alter(
        &sandbox,
        &json!({ "hash": "", "commands": [[15, gnats], [0, { "resize": ["gnat", 4] }]] }),
    );
    let gnats_in = |table: &str| -> Vec<String> {
        let mut rows = table.lines().map(|row| row.split(',').collect::<Vec<_>>());
        let column = rows.next().unwrap().iter().position(|name| *name == "population_gnat");
        rows.filter(|row| !row[0].starts_with('{')).map(|row| row[column.unwrap()].into()).collect()
    };
    sandbox.json("run shared.teemrun --ticks 10 --save early.teem --metrics early.csv");
    assert!(!sandbox.text("early.csv").contains("gnat"));
    for command in [
        "run shared.teemrun --json --metrics /dev/stdout",
        "sweep shared.teemrun --ticks 30 --every 10 -o /dev/stdout",
    ] {
        assert_eq!(gnats_in(sandbox.teem(command).succeeded()), ["", "", "4", "4"], "{command}");
    }
    sandbox.json("run early.teem --ticks 10 --metrics late.csv");
    assert_eq!(gnats_in(&sandbox.text("late.csv")), ["", "4"]);
}

/// Python wrote to its creatures, a variable, a field and its cells. It may never be written again.
#[test]
fn a_stored_run_replays_what_was_written_to_its_world() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored/writes-2.teemrun");
    let mut world = teem_sim::World::new(&Scene::open(path).unwrap(), &Cpu::default()).unwrap();
    world.run(3).unwrap();
    let columns = world.state_columns().unwrap();
    assert_eq!(columns.iter().find(|column| column.name == "n").unwrap().values, [1.5, -2.25]);
    assert_eq!(world.variable("size").unwrap(), [2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
    assert_eq!(world.field("dye").unwrap(), [0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 0.0]);
    assert_eq!(world.map().unwrap(), "....\n...#\n");
}
