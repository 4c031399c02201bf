//! `teem bench`, on workloads shrunk by its hidden `--set`. No test asks how fast anything is.

use serde_json::Value;

use crate::harness::*;

const SMALL: &str = "--set world.size=[64,48]";
const FEW_ANTS: &str = "--set world.seed_world=false --set species.ant.count=9";
const FEW_MICROBES: &str = "--set species.slime.body=microbe --set species.slime.count=9";
const FEW_BOIDS: &str = "--set species.boid.body=steerer --set species.boid.count=9 --set edit=[]";
const FEW_PEOPLE: &str = "--set species.amber.count=9 --set species.teal.count=9";

fn runs(results: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let run = |result: &Value| text(&result["workload"]) + " " + &text(&result["backend"]);
    results.as_array().unwrap().iter().map(run).collect()
}

#[test]
fn by_default_each_cpu_workload_runs_beside_its_baseline() {
    let results = Sandbox::new()
        .json(&format!("bench {SMALL} {FEW_ANTS} {FEW_MICROBES} {FEW_BOIDS} {FEW_PEOPLE}"));
    let runs = runs(&results);
    assert_eq!(runs[..5], ["sand cpu", "sand plain", "sand-settled cpu", "ants cpu", "ants plain"]);
    assert_eq!(runs[5..7], ["slime cpu", "slime plain"]);
    assert_eq!(runs[7..9], ["flock cpu", "flock-small cpu"]);
    assert!(runs.iter().all(|run| !run.contains("large") && !run.contains("huge")));
    let ms = |i: usize| results[i]["ms_per_tick"].as_f64().unwrap();
    for (result, baseline) in [(0, 1), (2, 0), (3, 4), (5, 6)] {
        let speedup = results[result]["speedup"].as_f64().unwrap();
        assert!((speedup * ms(result) / ms(baseline) - 1.0).abs() < 1e-9);
    }
}

#[test]
fn the_hash_is_that_of_two_hundred_ticks_on_any_backend() {
    let sandbox = Sandbox::new();
    sandbox
        .write("sand.toml", "world = { size = [64, 48], edges = 'wrap', scatter.sand = 0.3333 }");
    let hash = &sandbox.json("run sand.toml --ticks 200")["hash"];
    for backend in ["plain", "cpu", "gpu"] {
        let results = sandbox.json(&format!("bench SAND {SMALL} --backend {backend}"));
        assert_eq!(runs(&results), [format!("sand {backend}")]);
        assert_eq!(&results[0]["hash"], hash);
        assert_eq!(results[0]["adapter"].is_string(), backend == "gpu");
        assert!(results[0]["peak_bytes"].as_u64().unwrap() >= 64 * 48);
        assert!(results[0]["spread"].is_number() && results[0]["speedup"].is_null());
    }
}

#[test]
fn the_table_shows_each_ratio_beside_its_target() {
    let outcome = Sandbox::new().teem(&format!("bench sand-settled sand {SMALL} --threads 1"));
    assert_mentions(outcome.succeeded(), &["× plain (at least 8×)", "% of sand (at most 5%)"]);
    assert_eq!(outcome.stdout.lines().count(), 1 + 3);
    assert_mentions(&outcome.stderr, &["not the standard workloads"]);
}

#[test]
fn passes_are_timed_by_name() {
    let results =
        Sandbox::new().json(&format!("bench ants --backend cpu --passes {SMALL} {FEW_ANTS}"));
    let passes = results[0]["passes"].as_object().unwrap();
    assert!(["sand", "fields", "decide"].iter().all(|pass| passes[*pass].is_f64()), "{passes:?}");
}

#[test]
fn a_gpu_times_its_own_kernels() {
    let results = Sandbox::new().json(&format!("bench sand --backend gpu --passes {SMALL}"));
    assert!(results[0]["passes"]["sand_pass"].as_f64().unwrap() > 0.0, "{results}");
    let share = results[0].get("share_of_limit").unwrap();
    assert!(share.as_f64().is_none_or(|share| share > 0.0));
}

#[test]
fn growth_and_frames_are_compared_with_the_smaller_world() {
    let command = format!("bench flock-tenfold frame-wide {SMALL} {FEW_BOIDS}");
    let outcome = Sandbox::new().teem(&command);
    let wanted = ["× the time of flock (at most 13×)", "(at most 11×)", "× the time of frame"];
    assert_mentions(outcome.succeeded(), &wanted);
}

#[test]
fn an_unknown_workload_or_a_missing_gpu_stops_it_before_any_run() {
    let sandbox = Sandbox::new();
    let misspelt = sandbox.teem("bench sand sand-setled");
    misspelt.failed(2, &["did you mean `sand-settled`?"]);
    assert_eq!(misspelt.stdout, "");
    sandbox.teem_without_gpu("bench --backend gpu").failed(1, &["no GPU"]);
}

#[test]
fn the_manual_lists_every_workload() {
    let message = Sandbox::new().teem("bench none-such").stderr;
    let (_, names) = message.trim().trim_end_matches(')').split_once("the choices are ").unwrap();
    let manual = crate::pages::read("command-line.md");
    names.split(", ").for_each(|name| assert_mentions(&manual, &[&format!("| `{name}` |")]));
}

#[test]
fn scaling_gives_the_gain_of_a_workload_and_of_a_copy() {
    let outcome =
        Sandbox::new().teem(&format!("bench sand --scaling --passes --threads 3 {SMALL}"));
    assert_mentions(
        outcome.succeeded(),
        &["ms on 1 thread", "ms on 3", "  sand", "a copy of its state"],
    );
    assert!(
        outcome.stdout.lines().skip(1).all(|row| row.trim_end().ends_with('×')),
        "{}",
        outcome.stdout
    );
}
