//! Saves, scenes and a baked level that the first release stored must open whole in every later
//! one. `expected.json` says what each holds. None of these files may ever be written again.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;

use serde_json::{Map, Value, json};

use crate::harness::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/stored");
/// Later columns and metrics are welcome, and are not compared.
const COLUMNS: &str = "id species x y z vx vy vz age life carrying drive";

/// Checks the `count` files whose names end so. `open` gives what one holds now.
fn assert_whole(ending: &str, count: usize, open: impl Fn(&Sandbox, &str) -> Value) {
    let expected: Map<_, _> = serde_json::from_str(include_str!("stored/expected.json")).unwrap();
    let files: Vec<_> = expected.iter().filter(|(name, _)| name.ends_with(ending)).collect();
    assert_eq!(files.len(), count);
    for (name, held) in files {
        let sandbox = Sandbox::new();
        symlink(FOLDER, sandbox.path("stored")).unwrap();
        let now = open(&sandbox, &format!("stored/{name}"));
        for (key, value) in held.as_object().unwrap() {
            assert_eq!(&now[key], value, "{key} of {name}");
        }
    }
}

/// The first 16 digits of a file's SHA-256.
fn digest(sandbox: &Sandbox, name: &str) -> Value {
    run(&mut sandbox.program("sha256sum", name)).succeeded()[..16].into()
}

/// Of the cells as a JSON list of lists, with a space after each comma.
fn digest_of_creatures(sandbox: &Sandbox) -> Value {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let mut table = csv::Reader::from_path(sandbox.path("dump/creatures.csv")).unwrap();
    let rows = table.deserialize().map(|row| {
        let row: BTreeMap<String, String> = row.unwrap();
        list(COLUMNS.split(' ').map(|column| json!(row[column]).to_string()).collect())
    });
    sandbox.write("creatures.json", list(rows.collect()));
    digest(sandbox, "creatures.json")
}

#[test]
fn a_save_holds_its_cells_fields_creatures_and_metrics_and_runs_on() {
    assert_whole(".teem", 14, |sandbox, file| {
        let report = sandbox.json(&format!("run {file} --ticks 0 --backend cpu --dump dump"));
        let later = sandbox.json(&format!("run {file} --ticks 20 --backend cpu"));
        assert_eq!(later["tick"], report["tick"].as_u64().unwrap() + 20);
        let mut now = report["metrics"].clone();
        now["tick"] = report["tick"].clone();
        now["creatures"] = digest_of_creatures(sandbox);
        for name in sandbox.listing("dump") {
            now[&name] = digest(sandbox, &format!("dump/{name}"));
        }
        now
    });
}

#[test]
fn a_scene_loads_and_runs() {
    assert_whole(".toml", 31, |sandbox, file| {
        let report = sandbox.json(&format!("run {file} --ticks 20 --backend cpu"));
        assert_eq!(report["tick"], 20);
        report
    });
}

#[test]
fn a_baked_level_gives_the_same_path() {
    assert_whole(".teemnav", 1, |sandbox, file| {
        let info = sandbox.json(&format!("nav info {file}"));
        let exits = info["exits"].as_array().unwrap();
        let [from, to] = [0, exits.len() - 1].map(|i| format!("{},{}", exits[i][0], exits[i][1]));
        sandbox.json(&format!("nav path {file} {from} {to}"))
    });
}
