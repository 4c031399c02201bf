//! `teem nav`.

use serde_json::{Value, json};

use crate::harness::*;
use crate::pages;

/// A way between two exits, with a pocket under it, and an island.
const CAVE: &str = "E.....E
                    ###.###
                    .##.###";

const TWO_LAYERS: &str = r#"<map infinite="1" tilewidth="8" tileheight="8">
    <layer name="Ground"><data encoding="csv"><chunk x="-3" y="-1" width="4" height="1">0,0,0,5</chunk></data></layer>
    <layer name="Sky"><data encoding="csv"><chunk x="-3" y="-1" width="4" height="1">7,7,7,7</chunk></data></layer>
</map>"#;

fn cave() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cave.txt", CAVE);
    sandbox.write("cave.scen", "version 1\n0 cave 7 3 0 0 3 2 5\n0 cave 7 3 0 0 0 2 0\n");
    sandbox
}

fn keys<const N: usize>(object: Value, keys: [&str; N]) -> Value {
    keys.iter().map(|&key| object[key].clone()).collect()
}

#[test]
fn info_counts_the_walls_and_lists_exits_and_hubs() {
    let sandbox = cave();
    let info = sandbox.json("nav info cave.txt --exit 3,2 --exit 2,0");
    assert!(!info["hubs"].as_array().unwrap().is_empty());
    let exits = [[0, 0], [2, 0], [6, 0], [3, 2]];
    assert_eq!(keys(info, ["width", "height", "solid", "exits"]), json!([7, 3, 11, exits]));
    assert_mentions(sandbox.teem("nav info cave.txt").succeeded(), &["7×3", "0,0 6,0"]);
}

#[test]
fn path_gives_the_length_and_the_tiles_or_null() {
    let sandbox = cave();
    let found =
        json!({"length": 2.0, "tiles": [[2, 0], [3, 0], [3, 1]], "moves": ["walk", "walk"]});
    assert_eq!(sandbox.json("nav path cave.txt 2,0 3,1"), found);
    assert_eq!(
        sandbox.json("nav path cave.txt 2,0 0,2"),
        json!({"length": null, "tiles": [], "moves": []})
    );
    assert_eq!(
        sandbox.teem("nav path cave.txt 2,0 3,1").succeeded(),
        "length  2\ntiles   2,0 3,0 3,1\n"
    );
    assert_eq!(sandbox.json("nav path cave.txt 2,0 3,2 --template runner")["length"], 2.0);

    let from_the_air = sandbox.teem("nav path cave.txt 3,1 3,0 --template runner");
    assert_mentions(from_the_air.succeeded(), &["unreachable"]);
    assert_mentions(&from_the_air.stderr, &["`runner` cannot stay at 3,1"]);
}

#[test]
fn estimate_gives_both_bounds_or_null() {
    let sandbox = cave();
    assert_eq!(sandbox.json("nav estimate cave.txt 0,0 3,2"), json!({"lower": 5.0, "upper": 5.0}));
    assert_eq!(
        sandbox.json("nav estimate cave.txt 0,0 0,2"),
        json!({"lower": null, "upper": null})
    );
}

#[test]
fn exits_answers_for_the_first_point_and_for_the_group() {
    let sandbox = cave();
    let ask = |points| {
        keys(
            sandbox.json(&format!("nav exits cave.txt {points}")),
            ["nearest", "first_to", "group"],
        )
    };
    assert_eq!(ask("2,0 5,0 5,0"), json!([0, [0], 1]));
    assert_eq!(ask("0,2"), json!([null, [], null]));
    assert_eq!(ask("5,0 3,1"), json!([1, [1], 1]));
    assert_eq!(ask("5,0 3,1@runner"), json!([1, [0, 1], 1]));
}

#[test]
fn scen_answers_each_line() {
    let sandbox = cave();
    let answers = json!([{"length": 5.0, "lower": 5.0}, {"length": null, "lower": null}]);
    assert_eq!(sandbox.json("nav scen cave.txt cave.scen"), json!({"queries": answers}));
    sandbox.write("other.scen", "version 1\n\n0 other 9 9 0 0 8 8 1\n");
    let parts = ["another size, 9×9", "other.scen: line 3: 8,8 is off the map"];
    sandbox.teem("nav scen cave.txt other.scen").failed(2, &parts);
}

#[test]
fn map_gives_a_number_for_each_tile_that_is_open_and_in_reach() {
    let sandbox = cave();
    let last_row =
        |show| sandbox.json(&format!("nav map cave.txt --show {show}"))["rows"][2].clone();
    assert_eq!(last_row("exit:1"), json!([null, null, null, 5.0, null, null, null]));
    assert_eq!(last_row("dead-ends"), json!([0.0, null, null, 1.0, null, null, null]));
    let text = sandbox.teem("nav map cave.txt --show exit:1");
    assert_mentions(text.succeeded(), &["6.0 5.0 4.0 3.0 2.0 1.0 0.0\n", "  - ### ### 5.0 ###"]);
}

#[test]
fn a_baked_file_answers_as_its_level_does() {
    let sandbox = cave();
    let baked =
        sandbox.json("nav bake cave.txt -o cave.teemnav --template walker --template runner");
    assert_eq!(baked["templates"], json!(["walker", "runner"]));
    assert_eq!(baked["file_bytes"], sandbox.bytes("cave.teemnav").len());
    let questions = [
        "path {} 0,0 3,2",
        "estimate {} 1,0 3,2",
        "exits {} 2,0 5,0",
        "scen {} cave.scen",
        "map {} --show dead-ends",
        "map {} --show exit:1",
    ];
    for question in questions {
        for options in ["", "--template runner", "--template climber", "--exit 3,1"] {
            let ask =
                |level| sandbox.json(&format!("nav {} {options}", question.replace("{}", level)));
            assert_eq!(ask("cave.teemnav"), ask("cave.txt"), "{question} {options}");
        }
    }
    sandbox.json("nav bake cave.teemnav -o cave.teemnav --template climber --exit 3,1");
    let info = keys(sandbox.json("nav info cave.teemnav"), ["baked", "exits"]);
    assert_eq!(info, json!([["walker", "runner", "climber"], [[0, 0], [6, 0], [3, 1]]]));
}

#[test]
fn a_template_comes_from_a_file_and_keeps_its_name_in_a_bake() {
    let sandbox = Sandbox::new();
    sandbox.write("ox.toml", &pages::listings("navigation.md", "toml")[0]);
    sandbox.write("bog.txt", "..~..\n..~..");
    let template = "--tile ~=terrain:0 --template ox.toml";
    assert_eq!(sandbox.json(&format!("nav path bog.txt 0,0 3,0 {template}"))["length"], 6.0);
    sandbox.json(&format!("nav bake bog.txt -o bog.teemnav {template}"));
    assert_eq!(sandbox.json("nav path bog.teemnav 0,0 3,0 --template ox")["length"], 6.0);
    sandbox
        .teem("nav info bog.teemnav --template yak")
        .failed(2, &["`yak`", "runner", "file has ox"]);
    for (text, cause) in [
        ("speed = 2", "`speed`"),
        ("cost.pole = 2", "did you mean `costs`?"),
        ("body = [1, 2.5]", "`body`"),
        ("costs.mud = 2", "`mud`"),
        ("costs.pole = 0", "0.01"),
        ("jump = 3", "`jump` must be a table"),
        ("jump = { height = 3 }", "`distance`"),
        ("jump = { height = 3, distance = -1 }", "`distance`"),
        ("jump = { hieght = 3, distance = 4 }", "did you mean `height`?"),
        ("jump = { height = 3, distance = 4 }", "`runner`"),
        ("swims = 1", "true or false"),
        ("swims =\u{a0}true", "a no-break space"),
    ] {
        sandbox.write("bad.toml", format!("# An ox.\nextends = 'walker'\n{text}"));
        let outcome = sandbox.teem("nav info bog.teemnav --template bad.toml");
        outcome.failed(2, &["bad.toml: line 3", cause]);
    }
    sandbox.write("bad.toml", "");
    sandbox.teem("nav info bog.teemnav --template bad.toml").failed(2, &["this file is empty"]);
}

#[test]
fn a_template_that_jumps_and_swims_gets_a_path_with_its_moves_and_arcs() {
    let sandbox = Sandbox::new();
    sandbox.write("frog.toml", &pages::listings("navigation.md", "toml")[1]);
    sandbox.write("pond.txt", "...#.\n.=.#.\n...#.\n...#.\n##~~~");
    let ask = |trip| sandbox.json(&format!("nav path pond.txt {trip} --template frog.toml"));
    let up = keys(ask("1,3 1,0"), ["length", "moves", "arcs"]);
    assert_eq!(up, json!([4.0, ["jump"], [[[1, 3], [1, 2], [1, 1], [1, 0]]]]));
    let down = ["drop", "fall", "fall", "fall", "swim"];
    assert_eq!(ask("1,0 4,4")["moves"], json!(down));
    let map = sandbox.json("nav map pond.txt --show to:1,0 --template frog.toml");
    assert_eq!(map["rows"][3][1], 4.0);
}

#[test]
fn layers_tiles_and_negative_coordinates_can_be_named() {
    let sandbox = Sandbox::new();
    sandbox.write("étage.tmx", TWO_LAYERS);
    sandbox.teem("nav info étage.tmx").failed(2, &["étage.tmx", "--layer", "`Ground`, `Sky`"]);
    let info = sandbox.json("nav info étage.tmx --layer ground --exit -3,-1 --tile 5=exit");
    assert_eq!(keys(info, ["origin", "solid", "exits"]), json!([[-3, -1], 0, [[-3, -1], [0, -1]]]));
    let exits = sandbox.json("nav exits étage.tmx -2,-1 -1,-1 --layer Ground --exit -3,-1");
    assert_eq!(exits["first_to"], json!([0]));
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let sandbox = cave();
    sandbox.json("nav bake cave.txt -o cut.teemnav");
    sandbox.write("cut.teemnav", &sandbox.bytes("cut.teemnav")[..60]);
    sandbox.write("noise.teemnav", [0xee; 60]);
    let before = sandbox.listing(".");
    let cases: [(&str, &[&str]); 13] = [
        ("path cave.txt 0,0 7,0", &["7,0 is off the map"]),
        ("path cave.txt -1,0 0,0", &["-1,0 is off the map"]),
        ("estimate cave.txt 0,1 0,0", &["0,1 is a solid tile"]),
        ("exits cave.txt 0,0 1;0", &["1;0", "two whole numbers"]),
        ("info cave.txt --exit 0,1", &["--exit", "0,1 is a solid tile"]),
        ("info cave.txt --tile 3=lava", &["`lava`", "pole", "exit"]),
        ("info none.txt", &["cannot read none.txt"]),
        ("info cut.teemnav", &["cut.teemnav", "damaged"]),
        ("bake noise.teemnav -o new.teemnav", &["not a baked file"]),
        ("bake cave.txt -o no/new.teemnav", &["there is no folder"]),
        ("bake cave.txt -o ./cave.txt", &["the level and --output both name"]),
        ("map cave.txt --show exit:2 --png new.png", &["no exit 2", "has 2"]),
        ("map cave.txt --show hubs", &["dead-ends", "exit:K"]),
    ];
    cases
        .into_iter()
        .for_each(|(line, parts)| sandbox.teem(&format!("nav {line}")).failed(2, parts));
    assert_eq!((sandbox.listing("."), sandbox.text("cave.txt")), (before, CAVE.into()));
}

#[test]
fn the_manuals_commands_run_and_draw_its_pictures() {
    let sandbox = Sandbox::new();
    for level in ["maze.txt", "rooms.txt", "ledges.txt", "platforms.txt"] {
        sandbox.write(level, pages::read(&format!("levels/{level}")));
    }
    sandbox.write("frog.toml", &pages::listings("navigation.md", "toml")[1]);
    let (commands, mut pictures) = (pages::listings("navigation.md", "sh").concat(), 0);
    for arguments in commands.lines().filter_map(|line| line.strip_prefix("teem ")) {
        sandbox.teem(arguments).succeeded();
        if let Some((_, name)) = arguments.split_once("--png ") {
            let [drawn, shown] = [sandbox.path(name), pages::page(&format!("images/nav-{name}"))];
            assert!(image::open(drawn).unwrap() == image::open(shown).unwrap(), "{name} is stale");
            pictures += 1;
        }
    }
    assert_eq!(pictures, 5);
}

#[test]
fn info_takes_several_layers_and_tells_what_it_made_of_them() {
    let sandbox = Sandbox::new();
    let layer =
        |name, ids| format!("<layer name='{name}'><data encoding='csv'>{ids}</data></layer>");
    let key = "<objectgroup name='Items'><object name='door_key'/></objectgroup>";
    let layers = layer("A", "1,0") + &layer("B", "0,2") + key;
    sandbox.write(
        "m.tmx",
        format!("<map width='2' height='1' tilewidth='8' tileheight='8'>{layers}</map>"),
    );
    let outcome = sandbox.teem("nav info m.tmx --layer A --layer B");
    outcome.succeeded();
    assert_mentions(&outcome.stdout, &["Items: door_key ×1 → nothing"]);
    assert_mentions(&outcome.stderr, &["m.tmx", "all solid", "A: 1 ×1", "B: 2 ×1"]);
    let names = &sandbox.json("nav info m.tmx --layer B")["names"];
    assert_eq!(names[1], json!({"layer": "B", "name": "2", "read_as": "solid", "count": 1}));

    let maps = [-16, 0].map(|x| json!({"fileName": "m.tmx", "x": x, "y": 8}));
    sandbox.write("all.world", json!({"maps": maps}).to_string());
    let world = sandbox.json("nav info --world all.world --layer B");
    assert_eq!(keys(world, ["origin", "width", "solid"]), json!([[-2, 1], 4, 2]));
}

#[test]
fn a_tile_rule_that_changes_nothing_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("two.tmx", TWO_LAYERS);
    let outcome = sandbox.teem("nav info two.tmx --layer ground --tile 5=pole --tile stoen=open");
    outcome.succeeded();
    assert_mentions(&outcome.stderr, &["--tile stoen=open changes nothing"]);
    assert!(!outcome.stderr.contains("5=pole"), "{}", outcome.stderr);
}
