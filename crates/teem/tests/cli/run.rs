//! `teem run`: what it runs, and on what.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn json_is_one_object_with_the_state_that_the_library_reaches() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.teem("run farm.toml --ticks 40 --json");
    let (result, world) = (outcome.json(), sandbox.farm_at(40));
    let metrics = world.metrics().unwrap();
    let metrics: Value = metrics.iter().map(|(name, count)| (name, count as u64)).collect();
    let expected = json!({
        "scene": "farm", "seed": 3, "tick": 40, "backend": "cpu", "adapter": null,
        "hash": hex(&world), "seconds": result["seconds"].as_f64().unwrap(), "metrics": metrics,
    });
    assert_eq!(result, expected);
    assert_eq!(result["metrics"]["ants"].as_u64(), Some(12));
    assert_eq!(outcome.stderr, "", "there is no progress bar without a terminal");
}

#[test]
fn by_default_it_runs_a_thousand_ticks_and_prints_a_summary() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.teem("run farm.toml");
    let lines: Vec<Vec<_>> =
        outcome.succeeded().lines().map(|l| l.split_whitespace().collect()).collect();
    for line in [["tick", "1000"], ["hash", &hex(&sandbox.farm_at(1000))], ["ants", "12"]] {
        assert!(lines.contains(&line.to_vec()), "no {line:?} in {lines:?}");
    }
}

#[test]
fn zero_ticks_show_the_start() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("run farm.toml --ticks 0");
    assert_eq!((&result["tick"], &result["hash"]), (&json!(0), &json!(hex(&sandbox.farm_at(0)))));
}

#[test]
fn seed_and_set_override_the_scene() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.json(&format!("run farm.toml --ticks 5 {options}"));
    let seeded = run("--seed 18446744073709551615 --set seed=4");
    assert_eq!(seeded["seed"], u64::MAX);
    assert_eq!(seeded["hash"], run("--set seed=18446744073709551615")["hash"]);
    assert_ne!(seeded["hash"], run("")["hash"]);
    let changed = run("--set species.ant.count=700 --set species.ant.drives=[fall]");
    assert_eq!(changed["metrics"]["ants"], 700);
    assert_eq!(changed["metrics"].get("drive_dig"), None);
}

#[test]
fn the_windows_remembered_settings_are_ignored() {
    let sandbox = Sandbox::new();
    let before = sandbox.json("run ant-farm --ticks 1");
    std::fs::create_dir(sandbox.path("teem")).unwrap();
    sandbox.write("teem/settings.toml", "format = 1\nants_start_count = 9\nseed_world = false");
    let after = sandbox.json("run ant-farm --ticks 1");
    assert_eq!((&after["hash"], &after["metrics"]["ants"]), (&before["hash"], &json!(4)));
}

#[test]
fn every_backend_gives_the_same_hash() {
    let sandbox = Sandbox::new();
    let expected = hex(&sandbox.farm_at(60));
    for (options, backend) in
        [("plain", "plain"), ("CPU --threads 1", "cpu"), ("cpu --threads 3", "cpu"), ("gpu", "gpu")]
    {
        let result = sandbox.json(&format!("run farm.toml --ticks 60 --backend {options}"));
        assert_eq!((&result["backend"], &result["hash"]), (&json!(backend), &json!(expected)));
        assert_eq!(result["adapter"].is_string(), backend == "gpu");
    }
}

#[test]
fn without_a_gpu_auto_takes_the_cpu_and_gpu_fails() {
    let sandbox = Sandbox::new();
    let large = "run ant-farm --set world.size=[2048,1024] --ticks 0 --json";
    assert_eq!(sandbox.teem_without_gpu(large).json()["backend"], "cpu");
    sandbox.teem_without_gpu("run farm.toml --backend gpu --png a.png").failed(1, &["no GPU"]);
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn threads_that_would_do_nothing_are_warned_of() {
    let outcome = Sandbox::new().teem("run farm.toml --ticks 1 --backend plain --threads 2");
    outcome.failed(0, &["warning: --threads"]);
}

#[test]
fn saving_and_continuing_equals_one_run() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 12 --save s.teem");
    sandbox.json("run s.teem --ticks 20 --save s.teem --backend gpu");
    let result = sandbox.json("run s.teem --ticks 18 --backend plain");
    assert_eq!((&result["scene"], &result["tick"]), (&json!("farm"), &json!(50)));
    assert_eq!(result["hash"], hex(&sandbox.farm_at(50)));
}

#[test]
fn a_closed_stdout_is_no_error_and_a_full_one_is() {
    let sandbox = Sandbox::new();
    for arguments in ["scenes", "scenes ant-farm", "run farm.toml --ticks 1 --save s.teem --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = run(sandbox.command(arguments).stdout(writer));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
    }
    assert!(sandbox.path("s.teem").exists());
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    run(sandbox.command("scenes").stdout(full)).failed(1, &["cannot write to stdout"]);
}

#[test]
fn counting_drawing_and_hashing_keep_to_the_threads_asked_for() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(
        "run farm.toml --backend cpu --threads 1 --ticks 1000000000000 --metrics /dev/stdout --every 1",
    );
    let mut child = command.env("RAYON_NUM_THREADS", "9").stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(rows.nth(3).unwrap().unwrap().starts_with("2,"));
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    child.kill().and(child.wait()).unwrap();
    // Beside the worker, one waits for it and one for Ctrl-C.
    assert_eq!(threads, 3);
}
