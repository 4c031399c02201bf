//! What `teem run` writes about microbes.

use serde_json::json;

use crate::harness::*;

/// It takes the food in tick 2, and delivers it in tick 4.
fn corridor() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "corridor.toml",
        "world = { view = 'top', map = 'h..f' }
         fields.trail = { spread = 0, fade = 0 }
         [species.germ]
         body = 'microbe'
         life = 50
         drives = ['deliver', 'collect']
         place = [{ at = [1.5, 0.25], velocity = [1, 0] }]",
    );
    sandbox
}

#[test]
fn a_dump_has_a_microbes_life_load_and_trail() {
    let sandbox = corridor();
    let rows = [
        (1, "0,germ,2.5,0.25,0,1,0,0,1,49,,,0,0,0"),
        (2, "0,germ,2.5,0.25,0,0,0,0,2,48,food,collect,180,0,1"),
        (3, "0,germ,1.5,0.25,0,-1,0,0,3,47,food,,180,0,0"),
    ];
    for (ticks, row) in rows {
        sandbox.json(&format!("run corridor.toml --ticks {ticks} --dump dump"));
        assert_eq!(sandbox.text("dump/creatures.csv").lines().skip(1).collect::<Vec<_>>(), [row]);
    }
    assert_eq!(sandbox.listing("dump"), ["cells.txt", "creatures.csv", "field-trail.npy"]);
    assert_eq!(sandbox.text("dump/cells.txt"), "h...\n");
    let levels = [0.0, 10.0, 5.0, 0.0].map(f32::to_le_bytes).concat();
    assert_eq!(sandbox.bytes("dump/field-trail.npy")[128..], levels);
}

#[test]
fn metrics_count_bacteria_and_have_no_nest_on_any_backend() {
    let sandbox = corridor();
    for backend in ["plain", "cpu", "gpu"] {
        let options = format!("--ticks 4 --every 2 --metrics m.csv --backend {backend}");
        assert_eq!(
            sandbox.json(&format!("run corridor.toml {options}"))["metrics"],
            json!({ "bacteria": 1, "food_delivered": 1, "drive_deliver": 1, "drive_collect": 0 })
        );
        assert_eq!(
            sandbox.text("m.csv"),
            "tick,bacteria,food_delivered,drive_deliver,drive_collect\n0,1,0,0,0\n2,1,0,0,1\n4,1,1,1,0\n"
        );
    }
}

#[test]
fn ants_and_microbes_are_counted_apart_and_listed_together_by_id() {
    let sandbox = corridor();
    let ants = "--set species.ant={count=2,drives=[]} --set species.spore={body='microbe',count=1}";
    let result = sandbox.json(&format!("run corridor.toml --ticks 1 {ants} --dump ."));
    let counts = ["ants", "bacteria", "population_germ", "population_spore", "nest_area"];
    assert_eq!(counts.map(|name| result["metrics"][name].as_u64()), [2, 2, 1, 1, 0].map(Some));
    let table = sandbox.text("creatures.csv");
    let species: Vec<_> = table.lines().filter_map(|row| row.split(',').nth(1)).collect();
    assert_eq!(species, ["species", "germ", "ant", "ant", "spore"]);
}
