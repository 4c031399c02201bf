//! `teem sweep`. Python's tests hold the same sweep equal on a cluster.

use std::process::{Child, Stdio};

use crate::harness::*;
use crate::interrupt::{SIGNALS, signal};

const SWEEP: &str = "sweep farm.toml --vary species.ant.count=3,9 \
    --vary world.size=[75,41],[40,30] --seeds 2 --ticks 25 --every 20";
const RUNS: usize = 8;
const ROWS_A_RUN: usize = 3;

type Row = std::collections::BTreeMap<String, String>;

fn rows(sandbox: &Sandbox, name: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(sandbox.path(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn column(sandbox: &Sandbox, name: &str, key: &str) -> Vec<String> {
    rows(sandbox, name).iter().map(|row| row[key].clone()).collect()
}

/// The table of a sweep on one thread.
fn serial(sandbox: &Sandbox, sweep: &str) -> String {
    sandbox.teem(&format!("{sweep} --threads 1 -o serial.csv")).succeeded();
    sandbox.text("serial.csv")
}

#[test]
fn each_row_is_what_run_gives_for_its_seed_and_values() {
    let sandbox = Sandbox::new();
    let table = serial(&sandbox, &format!("{SWEEP} --set species.ant.dig.angle=10 --seed 7"));
    let header = table.lines().next().unwrap();
    assert!(header.starts_with("RunId,iteration,Step,seed,species.ant.count,world.size,ants,"));
    assert!(header.ends_with(",hash"));
    let rows = rows(&sandbox, "serial.csv");
    assert_eq!(rows.len(), RUNS * ROWS_A_RUN);
    for (index, row) in rows.iter().enumerate() {
        let (run, step) = (index / ROWS_A_RUN, [0, 20, 25][index % ROWS_A_RUN]);
        let (seed, count, size) =
            (7 + run / 4, [3, 9][run / 2 % 2], ["[75,41]", "[40,30]"][run % 2]);
        let leading = ["RunId", "iteration", "Step", "seed", "species.ant.count"];
        assert_eq!(leading.map(|key| row[key].parse()), [run, run / 4, step, seed, count].map(Ok));
        assert_eq!(row["world.size"], size);
        let alone = sandbox.json(&format!(
            "run farm.toml --ticks {step} --seed {seed} --set species.ant.dig.angle=10 \
             --set species.ant.count={count} --set world.size={size}"
        ));
        assert_eq!(alone["hash"], row["hash"]);
        for (name, value) in alone["metrics"].as_object().unwrap() {
            assert_eq!(row[name], value.to_string(), "{name}");
        }
    }
}

#[test]
fn threads_backends_shards_and_more_seeds_give_the_same_rows() {
    let sandbox = Sandbox::new();
    let whole = serial(&sandbox, SWEEP);
    for (index, how) in ["--threads 3", "--threads 19", "--backend plain"].iter().enumerate() {
        sandbox.teem(&format!("{SWEEP} {how} -o {index}.csv")).succeeded();
        assert_eq!(sandbox.text(&format!("{index}.csv")), whole, "{how}");
    }
    let mut joined = Vec::new();
    for shard in 0..3 {
        sandbox.teem(&format!("{SWEEP} --shard {shard}/3 -o part-{shard}.csv")).succeeded();
        joined.extend(rows(&sandbox, &format!("part-{shard}.csv")));
    }
    joined.sort_by_key(|row| row["RunId"].parse::<u64>().unwrap());
    assert_eq!(joined, rows(&sandbox, "serial.csv"));

    sandbox.teem(&format!("{SWEEP} --seeds 1 -o grown.csv")).succeeded();
    let grown = sandbox.teem(&format!("{SWEEP} -o grown.csv"));
    assert_mentions(grown.succeeded(), &["4 new, and 4 from before"]);
    assert_eq!(sandbox.text("grown.csv"), whole);
    assert_eq!(sandbox.teem(&format!("{SWEEP} --threads 1 -o /dev/stdout")).succeeded(), whole);
}

/// Starts a sweep that has no end in sight, and returns once it has stored two runs.
fn under_way(sandbox: &Sandbox) -> Child {
    use std::os::unix::process::CommandExt;
    let mut command = sandbox.command(&format!("{SWEEP} --seeds 100000 --threads 2 -o t.csv"));
    let mut child = command.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
    let lines = || std::fs::read_to_string(sandbox.path("t.csv")).map_or(0, |t| t.lines().count());
    while lines() <= 2 * ROWS_A_RUN {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    child
}

/// Resumes with enough seeds to hold every stored run, and some more.
fn assert_resumes(sandbox: &Sandbox) {
    let stored = sandbox.text("t.csv");
    let whole_lines = stored.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
    let runs: Vec<usize> =
        whole_lines.map(|line| line.split(',').next().unwrap().parse().unwrap()).collect();
    let (before, seeds) = (runs.len() / ROWS_A_RUN, runs.iter().max().unwrap() / 4 + 2);
    let sweep = format!("{SWEEP} --seeds {seeds}");
    let counts = format!(": {} new, and {before} from before", 4 * seeds - before);
    assert_mentions(sandbox.teem(&format!("{sweep} -o t.csv")).succeeded(), &[&counts]);
    assert_eq!(sandbox.text("t.csv"), serial(sandbox, &sweep));
}

#[test]
fn a_killed_sweep_resumes_without_repeating_or_losing_a_run() {
    let sandbox = Sandbox::new();
    let mut child = under_way(&sandbox);
    let rival = sandbox.teem(&format!("{SWEEP} -o t.csv"));
    child.kill().and_then(|()| child.wait()).unwrap();
    rival.failed(2, &["t.csv", "another sweep is writing"]);
    assert_resumes(&sandbox);
}

#[test]
fn a_signal_keeps_the_runs_that_are_done() {
    for name in SIGNALS {
        let sandbox = Sandbox::new();
        let child = under_way(&sandbox);
        signal(&child, name);
        Outcome::from(child.wait_with_output().unwrap())
            .failed(1, &["interrupted", "same command"]);
        assert_resumes(&sandbox);
    }
}

#[test]
fn a_table_torn_anywhere_resumes_from_its_last_whole_run() {
    let sandbox = Sandbox::new();
    let whole = serial(&sandbox, SWEEP);
    let line_ends = whole.match_indices('\n').map(|(at, _)| at + 1).take(2 * ROWS_A_RUN + 1);
    for length in line_ends.flat_map(|end| [end - 1, end, end + 9]) {
        sandbox.write("serial.csv", &whole[..length]);
        let kept = whole[..length].matches('\n').count().saturating_sub(1) / ROWS_A_RUN;
        let outcome = sandbox.teem(&format!("{SWEEP} -o serial.csv"));
        assert_mentions(outcome.succeeded(), &[&format!("and {kept} from before")]);
        assert_eq!(sandbox.text("serial.csv"), whole);
    }
}

#[test]
fn a_failed_run_is_reported_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    let sweep = "sweep farm.toml --vary species.ant.count=2,-1,5 --seeds 2 --ticks 3 -o t.csv";
    let causes = ["run 4 (iteration 1, species.ant.count=-1)", "-1 is outside", "2 failed"];
    for _ in 0..2 {
        sandbox.teem(sweep).failed(1, &causes);
        assert_eq!(column(&sandbox, "t.csv", "RunId"), ["0", "2", "3", "5"]);
    }
}

#[test]
fn every_shard_has_the_metrics_of_every_combination() {
    let sandbox = Sandbox::new();
    let sweep = "sweep farm.toml --vary species.ant.drives=[fall],[wander] --ticks 1 --shard";
    for (shard, [own, other]) in [["fall", "wander"], ["wander", "fall"]].iter().enumerate() {
        let name = format!("{shard}.csv");
        sandbox.teem(&format!("{sweep} {shard}/2 -o {name}")).succeeded();
        assert_ne!(column(&sandbox, &name, &format!("drive_{own}")), [""]);
        assert_eq!(column(&sandbox, &name, &format!("drive_{other}")), [""]);
    }
}

#[test]
fn a_sweep_of_a_save_counts_steps_from_its_tick() {
    let sandbox = Sandbox::new();
    sandbox.json("run farm.toml --ticks 7 --save s.teem");
    sandbox.teem("sweep s.teem --ticks 10 --every 10 -o t.csv").succeeded();
    assert_eq!(column(&sandbox, "t.csv", "Step"), ["7", "10", "17"]);
    assert_eq!(column(&sandbox, "t.csv", "hash")[2], hex(&sandbox.farm_at(17)));
    sandbox.json("run farm.toml --ticks 7 --set species.ant.count=1 --save s.teem");
    sandbox.teem("sweep s.teem --ticks 10 --every 10 -o t.csv").failed(2, &["another scene"]);
}

#[test]
fn a_file_that_holds_anything_else_is_left_alone() {
    let sandbox = Sandbox::new();
    let whole = serial(&sandbox, SWEEP);
    let refused = |options: &str, file: &str, cause: &str| {
        let before = (sandbox.bytes(file), sandbox.listing(""));
        sandbox.teem(&format!("{SWEEP} {options} -o {file}")).failed(2, &[file, cause]);
        assert_eq!((sandbox.bytes(file), sandbox.listing("")), before);
    };
    refused("", "farm.toml", "no farm.toml.sweep");
    refused("--ticks 26", "serial.csv", "other `ticks`");
    refused("--every 5", "serial.csv", "another `every`");
    refused("--vary world.relief=1", "serial.csv", "other keys or values");
    refused("--seed 9", "serial.csv", "another scene, seed or override");
    refused("--set materials.sand.span=3", "serial.csv", "another scene, seed or override");
    sandbox.write("serial.csv", whole.replacen("\n1,0,0,3,", "\n1,0,0,4,", 1));
    refused("", "serial.csv", "line 5 is not as teem wrote it");
    sandbox.write("serial.csv", whole.replace(',', ";"));
    refused("", "serial.csv", "its columns");
    sandbox.write("farm.toml", sandbox.text("farm.toml").replace("tick = 12", "tick = 13"));
    refused("", "serial.csv", "another scene");
}

#[test]
fn a_changed_map_is_another_scene_and_its_name_is_no_formula() {
    let sandbox = Sandbox::new();
    let sweep = "sweep farm.toml --vary world.map_file==cave.txt --set edit=[] --ticks 1 -o t.csv";
    sandbox.write("=cave.txt", ".a.\n###");
    sandbox.teem(sweep).succeeded();
    assert_eq!(column(&sandbox, "t.csv", "world.map_file"), ["'=cave.txt"]);
    assert_mentions(sandbox.teem(sweep).succeeded(), &["0 new"]);
    sandbox.write("=cave.txt", "a..\n###");
    sandbox.teem(sweep).failed(2, &["another scene"]);
}

#[test]
fn a_bad_plan_is_refused_before_any_file_is_made() {
    let sandbox = Sandbox::new();
    let many = |key: &str| format!("--vary {key}={}", ["1"; 400].join(","));
    for (options, cause) in [
        ("--vary species.ant.cuont=1,2", "did you mean `count`?"),
        ("--vary species.ant.count", "KEY=A,B,C"),
        ("--vary species.ant.count=1,,2", "lacks a value"),
        ("--vary world.size=[4,4],[5,5", "left open"),
        ("--vary world.relief=1 --vary World.Relief=2", "given twice"),
        ("--vary seed=1,2", "`seeds`"),
        ("--seeds 0", "1 or more"),
        ("--seeds 18446744073709551615", "at most 10000000 runs"),
        (&format!("{} {}", many("world.relief"), many("world.homes")), "100000 combinations"),
        ("--every 0", "1 or more"),
        ("--shard 3/3", "counted from 0"),
        ("--shard -1/3", "K/N"),
        ("--threads 0", "1 to 1024"),
        ("-o lost/t.csv", "no folder"),
        ("-o .", "is a folder"),
    ] {
        sandbox.teem(&format!("sweep farm.toml -o t.csv {options}")).failed(2, &[cause]);
        assert_eq!(sandbox.listing(""), ["farm.toml"], "{options}");
    }
}

/// The stored files must never be written again: they stand for those that users have.
#[test]
fn a_stored_sweep_of_the_first_rules_opens_whole_and_gets_no_row_of_later_ones() {
    let sandbox = Sandbox::new();
    let table = include_str!("stored/format-1.csv");
    let manifest = include_str!("stored/format-1.csv.sweep");
    sandbox.write("t.csv", table);
    sandbox.write("t.csv.sweep", manifest);
    let whole = sandbox.teem(&format!("{SWEEP} --seeds 1 -o t.csv"));
    assert_mentions(whole.succeeded(), &["0 new, and 4 from before"]);
    assert_mentions(&whole.stderr, &["version 1 of the rules"]);
    sandbox.teem(&format!("{SWEEP} -o t.csv")).failed(2, &["t.csv", "version 1 of the rules"]);
    assert_eq!([sandbox.text("t.csv"), sandbox.text("t.csv.sweep")], [table, manifest]);

    // Without a whole run there is nothing to mix.
    sandbox.write("t.csv", &table[..table.find('\n').unwrap() + 20]);
    sandbox.teem(&format!("{SWEEP} -o t.csv")).succeeded();
    assert_eq!(sandbox.text("t.csv"), serial(&sandbox, SWEEP));
    assert_eq!(sandbox.text("t.csv.sweep"), sandbox.text("serial.csv.sweep"));
}

/// The same holds for these files.
#[test]
fn a_stored_sweep_of_format_2_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", include_str!("stored/format-2.csv"));
    sandbox.write("t.csv.sweep", include_str!("stored/format-2.csv.sweep"));
    let whole = sandbox.teem(&format!("{SWEEP} --seeds 1 -o t.csv"));
    assert_mentions(whole.succeeded(), &["0 new, and 4 from before"]);
    assert_eq!(sandbox.text("t.csv"), include_str!("stored/format-2.csv"));
}
