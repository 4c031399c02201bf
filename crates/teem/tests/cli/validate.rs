//! `teem validate`, on few seeds.

use crate::harness::*;

#[test]
fn a_figure_comes_with_its_interval_its_verdict_and_a_plot() {
    let sandbox = Sandbox::new();
    let results = sandbox.json("validate Slime-Networks --seeds 2 --plots new/plots");
    assert_eq!(results.as_array().unwrap().len(), 1);
    assert_eq!([&results[0]["experiment"], &results[0]["verdict"]], ["slime-networks", "pass"]);
    for finding in results[0]["findings"].as_array().unwrap() {
        let figures = [&finding["interval"][0], &finding["ours"], &finding["interval"][1]];
        assert!(figures.map(|figure| figure.as_f64().unwrap()).is_sorted(), "{finding}");
        assert_eq!(finding["trials"], 2);
    }
    assert_mentions(&sandbox.text("new/plots/slime-networks.svg"), &["<svg", "enclosed holes"]);
}

#[test]
fn a_miss_is_printed_and_is_a_failure() {
    let blind = "validate order-from-noise --seeds 2 --set species.particle.align.radius=0.1";
    let outcome = Sandbox::new().teem(blind);
    let rows: Vec<_> = outcome.stdout.lines().collect();
    assert!(rows[2].contains("noise 1 rad") && rows[2].ends_with("miss"), "{rows:?}");
    outcome.failed(1, &["not the standard experiments", "figures missed"]);
}

#[test]
fn ants_take_the_short_branch_of_a_double_bridge() {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        sandbox
            .teem(&format!("run double-bridge --seed {seed} --ticks 1500 --dump end"))
            .succeeded();
        let creatures = sandbox.text("end/creatures.csv");
        let places = creatures.lines().skip(1).map(|row| {
            [2, 3].map(|column| row.split(',').nth(column).unwrap().parse::<f64>().unwrap())
        });
        let (short, long): (Vec<_>, Vec<_>) =
            places.filter(|[x, _]| (58.0..102.0).contains(x)).partition(|[_, y]| *y < 22.0);
        assert!(short.len() > 3 * long.len(), "{} against {}", short.len(), long.len());
    }
}

#[test]
fn bad_options_stop_it_before_any_run() {
    let sandbox = Sandbox::new();
    sandbox.teem("validate double-bridge group-shape").failed(2, &["did you mean `group-shapes`?"]);
    sandbox.teem("validate --seeds 1").failed(2, &["--seeds"]);
    sandbox.teem("validate --plots farm.toml").failed(2, &["farm.toml"]);
}

#[test]
fn the_manual_has_every_experiment_with_its_plot() {
    let message = Sandbox::new().teem("validate none-such").stderr;
    let (_, names) = message.trim().trim_end_matches(')').split_once("the choices are ").unwrap();
    let manual = crate::pages::read("validation.md");
    for name in names.split(", ") {
        let plot = format!("images/validation/{name}.svg");
        assert_mentions(&manual, &[&format!("`{name}`"), &plot]);
        assert!(crate::pages::page(&plot).is_file(), "{plot}");
    }
}
