//! Bad scenes get an error that says where and why, and no setting in its range overflows.

mod common;

use common::*;
use teem_fixed::draw;
use teem_rules::catalog::{BODIES, Body, BodyInfo, Number, Setting, Unit, Value};
use teem_scene::BUILT_INS;
use teem_scene::schema::{FADE, FULL, HARDNESS, RELIEF, REPOSE, SPAN, SPREAD, WEIGHT};
use teem_sim::{Plain, Scene, World};

/// Each scene must be refused, with all of the given parts in the message.
#[track_caller]
fn assert_refused(cases: &[(&str, &[&str])]) {
    for (text, parts) in cases {
        let started = Scene::from_toml(text).and_then(|scene| World::new(&scene, &Plain));
        assert!(started.is_err(), "accepted: {text}");
        assert_mentions(&refusal(started), parts);
    }
}

#[test]
fn an_error_gives_the_file_the_line_the_key_and_the_range() {
    let folder = Folder::new();
    let base = folder.write("base.toml", "# Smoke\r\n[fields.smoke]\r\n\r\nfade = 1.5\r\n");
    let message = refusal(Scene::open(folder.write("top.toml", "extends = 'base.toml'")));
    let expected =
        format!("{}:4: fields.smoke.fade: 1.5 is outside 0 to 1 (share)", base.display());
    assert_eq!(message, expected);
}

#[test]
fn a_misspelling_gets_the_nearest_name() {
    assert_refused(&[
        ("sede = 1", &["scene:1: sede:", "did you mean `seed`?"]),
        ("[world]\nsise = [4, 4]", &["scene:2: world.sise:", "`size`?"]),
        ("species.ant.dgi.angle = 30", &["did you mean `dig`?"]),
        ("world.edges = 'warp'", &["world.edges", "`wrap`?"]),
        ("world.scatter.snad = 0.1", &["`sand`?"]),
        ("extends = 'ant-fram'", &["extends", "`ant-farm`?"]),
        ("species.ant.body = 'crawlr'", &["`crawler`?"]),
        ("species.ant.cuont = 1", &["`count`?"]),
        ("species.ant.drives = [\n'fall',\n'wonder']", &["scene:3:", "`wander`?"]),
        ("species.ant.dig.angel = 1", &["species.ant.dig.angel", "`angle`?"]),
        ("species.ant.stroll.kind = 'wonder'", &["stroll.kind", "`wander`?"]),
        ("species.ant.place = [{ at = [1, 1], velocty = [0, 0] }]", &["`velocity`?"]),
        ("fields.smoke = {}\nmaterials.rock.emits.smok = 1", &["`smoke`?"]),
        ("[[edit]]\nat = [1, 1]\nelement = 'dirtt'", &["scene:3: edit.0.element", "`dirt`?"]),
    ]);
}

#[test]
fn numbers_that_cannot_be_held_are_refused_by_name() {
    assert_refused(&[
        ("fields.f.fade = nan", &["fields.f.fade", "NaN"]),
        ("fields.f.spread = inf", &["fields.f.spread", "0 to 1"]),
        ("fields.f.fade = 1e-9", &["fields.f.fade", "round to zero"]),
        ("species.ant.dig.weight = 0.000001", &["dig.weight", "round to zero"]),
        ("materials.food.emits.food = 1e9", &["emits.food", "0 to 4000"]),
        ("species.ant.count = 2.5", &["species.ant.count", "whole number"]),
        ("species.ant.count = '4'", &["species.ant.count", "the text \"4\""]),
        ("species.ant.count = -1", &["-1 is outside 0 to"]),
        ("seed = 18446744073709551616", &["seed", "18446744073709551615"]),
        ("seed = 1979-05-27", &["seed", "date"]),
        ("species.ant.place = [{ at = [512, 0] }]", &["place.0.at.0", "under 512"]),
        ("species.ant.place = [{ at = [nan, 0] }]", &["place.0.at.0", "NaN"]),
        ("world.scatter = { sand = 0.6, dirt = 0.6 }", &["world.scatter", "more than 1"]),
    ]);
}

#[test]
fn bad_settings_of_a_microbe_are_refused() {
    let seven: String = (0..7).map(|i| format!("sniff.follows.f{i} = 1\n")).collect();
    let cases: &[(&str, &[&str])] = &[
        ("speed = 33", &["scene:3: species.germ.speed", "0 to 32"]),
        ("life = 65536", &["species.germ.life", "0 to 65535"]),
        ("lays = 'a/b'", &["species.germ.lays", "a name is a letter"]),
        ("lays_carrying = ''", &["species.germ.lays_carrying", "a name is a letter"]),
        ("lays = 3", &["species.germ.lays", "expected text"]),
        ("food = 'air'", &["species.germ.food", "unknown material"]),
        ("drives = ['snif']", &["`sniff`?"]),
        ("feed.on = 'trial'", &["feed.on", "`trail`?"]),
        ("sniff.sensors = 4", &["sniff.sensors", "2 to 3"]),
        ("sniff.when = 'emty'", &["sniff.when", "`empty`?"]),
        ("sniff.follows = 'trial'", &["sniff.follows", "`trail`?"]),
        ("sniff.follows = ['trail']", &["sniff.follows", "a table such as"]),
        ("sniff.follows.trial = 1", &["sniff.follows.trial", "`trail`?"]),
        ("sniff.follows.trail = -1.5", &["follows.trail", "-1 to 1"]),
        ("sniff.follows.trail = nan", &["follows.trail", "NaN"]),
        ("sniff.follows.trail = 1e-9", &["follows.trail", "round to zero"]),
        (&seven, &["sniff.follows", "at most 6 fields"]),
    ];
    let fields: String = (0..7).map(|i| format!("[fields.f{i}]\n")).collect();
    for (lines, parts) in cases {
        assert_refused(&[(&format!("[species.germ]\nbody = 'microbe'\n{lines}\n{fields}"), parts)]);
    }
}

#[test]
fn bad_palettes_are_refused() {
    assert_refused(&[
        ("fields.f.palette = 'embre'", &["scene:1: fields.f.palette", "`ember`?"]),
        ("fields.f.palette = 3", &["fields.f.palette", "expected"]),
        ("fields.f.palette.preset = 'ise'", &["palette.preset", "unknown palette", "ice"]),
        ("fields.f.palette.e = [0, 0, 0]", &["palette.e", "unknown key"]),
        ("fields.f.palette.a = [0, 0]", &["palette.a", "[red, green, blue]"]),
        ("fields.f.palette.c = [0, 5, 0]", &["palette.c.1", "-4 to 4"]),
        ("fields.f.palette.d = [nan, 0, 0]", &["palette.d.0", "NaN"]),
        ("fields.f.full = 0", &["fields.f.full", "0.01 to 4000"]),
    ]);
}

#[test]
fn a_key_or_a_drive_of_another_body_names_that_body() {
    assert_refused(&[
        ("species.germ.lays = 'trail'", &["`lays` needs `body = \"microbe\"`", "is a crawler"]),
        ("species.germ.drives = ['sniff']", &["scene:1:", "`sniff` needs `body = \"microbe\"`"]),
        (
            "extends = 'ant-farm'\nspecies.ant.body = 'microbe'",
            &["ant-farm:", "species.ant.dig", "needs `body = \"crawler\"`", "is a microbe"],
        ),
    ]);
}

#[test]
fn limits_are_refused_before_anything_is_allocated() {
    let tables = |section: &str, count: usize| -> String {
        (0..count).map(|i| format!("[{section}.n{i}]\n")).collect()
    };
    assert_refused(&[
        ("world.size = [32769, 1]", &["world.size.0", "1 to 32768"]),
        ("world.size = [1, 0]", &["world.size.1", "1 to 32768"]),
        (&format!("world.map = '{}'", ".".repeat(32_769)), &["world.map", "32768"]),
        ("species.ant.count = 1073741825", &["species.ant.count", "1073741824"]),
        ("species.a.count = 1073741824\nspecies.b.count = 1", &["1073741825 creatures"]),
        (&tables("species", 17), &["species.n16", "at most 16"]),
        (&tables("fields", 17), &["fields.n16", "at most 16"]),
        (&tables("materials", 59), &["materials.n58", "at most 63"]),
        (&format!("species.ant.drives = {:?}", ["dig"; 128]), &["128 drives"]),
    ]);
}

#[test]
fn a_need_for_more_memory_than_there_is_says_how_much() {
    let message = refusal(teem_scene::memory::check_host(1 << 50));
    assert_mentions(&message, &["needs 1048576.0 GiB of memory"]);
}

#[test]
fn bad_maps_are_refused_with_their_line() {
    assert_refused(&[
        ("[world]\nmap = '''\n...\n..\n'''", &["scene:4: world.map", "ragged", "row 2 has 2"]),
        ("world.map = '''\n...\n\n...'''", &["scene:3:", "ragged"]),
        ("world.map = '''\n...\n..?'''", &["scene:3:", "'?'", "row 2, column 3", "`s` sand"]),
        ("world.map = '  '", &["world.map", "empty"]),
        ("world.map = '.'\nworld.map_file = 'x'", &["not both"]),
        ("world.map_file = 'no-such-map.txt'", &["world.map_file", "no-such-map.txt"]),
        ("world.map = '##'\nspecies.ant.count = 1", &["species.ant.count", "no open cell"]),
        ("world.map = 'aaa'\nspecies.ant.budget = 2", &["species.ant.budget", "3 alive"]),
    ]);
    let folder = Folder::new();
    let scene = folder.write("scene.toml", "world.map_file = 'map'");
    folder.write("map", "...\n....\n");
    assert_mentions(&refusal(Scene::open(&scene)), &["map:2:", "ragged"]);
    folder.write("map", b"\x89PNG\r\n\x1a\n\0\0");
    assert_mentions(&refusal(Scene::open(&scene)), &["world.map_file", "cannot read"]);
}

#[test]
fn misshapen_scenes_are_refused() {
    assert_refused(&[
        ("seed = 1\n[world\n", &["scene:2:", "`[world`"]),
        ("seed = 1\nseed = 2", &["scene:2:", "duplicate"]),
        ("seed = 1\nSeed = 2", &["scene:2:", "twice"]),
        ("format = 2\nnovelty = 1", &["format", "newer teem"]),
        ("format = '1'", &["format", "expected the number 1"]),
        ("seed =\u{a0}1", &["scene:1:", "no-break space"]),
        ("world.edges = “wrap”", &["scene:1:", "curly quotes"]),
        ("world = 3", &["world", "expected a table"]),
        ("species.ant = 3", &["species.ant", "expected a table"]),
        ("world.size = [1, 2, 3]", &["world.size", "[width, height]"]),
        ("[edit]\nat = [1, 1]", &["[[edit]]"]),
        ("[[edit]]\ntick = 1", &["edit.0", "`at`", "`rect`"]),
        ("[[edit]]\nat = [600, 1]", &["edit.0", "outside the world"]),
        ("species.ant.colour = 'red'", &["species.ant.colour", "#rrggbb"]),
        ("species.sand = {}", &["species.sand", "taken"]),
        ("materials.erase = {}", &["materials.erase", "reserved"]),
        ("materials.sand.letter = 'd'", &["scene:1: materials.sand.letter", "taken"]),
        (&format!("seed = {}", "[".repeat(100_000)), &["scene:1:"]),
        (&format!("{}a = 1", "a.".repeat(100_000)), &["scene"]),
    ]);
}

#[test]
fn a_name_cannot_be_a_formula_or_a_path() {
    assert_refused(&[
        ("[species.'=1+1']", &["species.=1+1", "a name is a letter"]),
        ("[materials.'-x']", &["a name is a letter"]),
        ("[fields.'a/../b']", &["a name is a letter"]),
        ("[species.ant.'@x']\nkind = 'dig'", &["a name is a letter"]),
    ]);
}

#[test]
fn bad_overrides_are_refused() {
    let base = scene("world.map = 'a.'\nspecies.ant.drives = ['dig']");
    let cases = [
        ("seed", "KEY=VALUE"),
        ("world..size=1", "not a dotted key"),
        ("world.map.x=1", "not a table"),
        ("species.ant.drives.1=fall", "1 items"),
        ("species.ant.drives=[dig", "expected a list"),
        ("species.ant.count=many", "--set: species.ant.count"),
        ("species.ants.count=9", "did you mean `ant`?"),
        ("materials.snad.span=9", "did you mean `sand`?"),
        ("world.size=[9, 9]", "has a map"),
        ("extends=ant-farm", "only a scene file"),
    ];
    for (assignment, part) in cases {
        assert_mentions(&refusal(base.with(&[assignment])), &[part]);
    }
    let meant = base.with(&["species.ants={}", "species.ants.count=9"]).unwrap();
    assert_eq!(meant.species().len(), 2);
}

#[test]
fn files_that_are_no_scene_are_refused() {
    let folder = Folder::new();
    let open = |name: &str, bytes: &[u8]| refusal(Scene::open(folder.write(name, bytes)));
    assert_mentions(
        &open("latin.toml", b"seed = 1\n# caf\xe9"),
        &["latin.toml", "line 2", "UTF-8"],
    );
    assert_mentions(&open("self.toml", b"extends = './self.toml'"), &["self.toml:1", "cycle"]);
    folder.write("b.toml", "extends = 'a.toml'");
    assert_mentions(&open("a.toml", b"extends = 'b.toml'"), &["cycle", "a.toml", "b.toml"]);
    assert_mentions(&open("c.toml", b"extends = 'lost.toml'"), &["c.toml:1", "lost.toml"]);
    start(&scene("world.size = [2, 2]")).save(folder.path("s.teem")).unwrap();
    assert_mentions(&open("d.toml", b"extends = 's.teem'"), &["is a save"]);
    assert_mentions(&refusal(Scene::open(folder.path(""))), &["folder"]);

    let huge = folder.write("huge.toml", "");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_mentions(&refusal(Scene::open(huge)), &["huge.toml", "64 MiB"]);
}

#[test]
fn a_scene_with_any_one_character_changed_is_read_or_refused_with_its_place() {
    let text = BUILT_INS[0].text;
    let mut refused = 0;
    for (at, old) in text.char_indices() {
        let marks = ["", "9", "-", ".", "[", "\"", "\n", "é"];
        let mark = marks[draw(1, 0, at as u32) as usize % marks.len()];
        let changed = [&text[..at], mark, &text[at + old.len_utf8()..]].concat();
        if let Err(error) = Scene::from_toml(&changed) {
            assert!(error.is_bad_input() && error.to_string().starts_with("scene:"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 50);
}

/// Every numeric key of a world with one species of `body`, with its range.
fn numeric_keys(body: &BodyInfo) -> Vec<(String, Number)> {
    let numbers = |table: String, settings: &'static [Setting]| {
        settings.iter().filter_map(move |setting| match setting.value {
            Value::Number(number) | Value::Derived(number, _) | Value::Sizes(number) => {
                Some((format!("{table}.{}", setting.name), number))
            }
            _ => None,
        })
    };
    let mut keys: Vec<_> = numbers("species.it".into(), body.settings).collect();
    let mut tables = vec![
        ("world".into(), vec![RELIEF]),
        ("materials.sand".into(), vec![HARDNESS, REPOSE, SPAN]),
        ("materials.food".into(), vec![HARDNESS]),
        ("fields.home".into(), vec![SPREAD, FADE]),
        ("fields.food".into(), vec![SPREAD, FADE]),
        ("fields.trail".into(), vec![SPREAD, FADE, FULL]),
    ];
    for drive in body.named_drives().filter(|drive| drive.code.is_empty()) {
        let table = format!("species.it.{}", drive.name);
        keys.extend(numbers(table.clone(), drive.settings));
        tables.push((table, vec![WEIGHT]));
    }
    for (table, own) in tables {
        keys.extend(own.iter().map(|key| (format!("{table}.{}", key.name), key.form)));
    }
    let emissions = ["materials.food.emits.food", "materials.home.emits.home"];
    keys.extend(emissions.map(|key| (key.into(), Number::level(1000.0))));
    if body.kind == Body::Microbe {
        let weight = Number::new(Unit::Fixed("weight"), 0.5, -1.0, 1.0);
        let follows = |field| (format!("species.it.sniff.follows.{field}"), weight);
        keys.extend(["trail", "home", "food"].map(follows));
    }
    keys
}

/// Tests are built with overflow checks, so an overflow here is a panic.
#[test]
fn settings_at_the_ends_of_their_ranges_run_without_overflow() {
    for (body, round) in BODIES.iter().flat_map(|body| (0..96).map(move |round| (body, round))) {
        let drives = body.named_drives().filter(|drive| drive.code.is_empty());
        let drives: Vec<_> = drives.map(|drive| drive.name).collect();
        let stack = if round & 4 == 0 { format!("{drives:?}") } else { format!("[{drives:?}]") };
        let base = scene(&format!(
            "seed = {round}
             [world]
             view = '{}'
             edges = '{}'
             size = [47, 33]
             ground = 0.5
             seed_world = true
             heap_size = 20
             [fields.trail]
             [[edit]]
             element = 'trail'
             at = [20, 10]
             size = 9
             [species.it]
             body = '{}'
             count = 24
             drives = {stack}",
            ["side", "top"][round as usize & 1],
            ["walls", "wrap"][round as usize >> 1 & 1],
            body.name,
        ));
        let pick = |(i, (key, range)): (u32, (String, Number))| {
            let ends = [range.min, range.max, range.default];
            // The first rounds take every least value, and then every greatest.
            let end = if round < 16 { round / 8 } else { draw(round, 0, i) % 3 };
            format!("{key}={}", ends[end as usize])
        };
        let mut overrides: Vec<_> = (0..).zip(numeric_keys(body)).map(pick).collect();
        // Or else a herd would get its million `members`.
        overrides.push("species.it.budget=600".into());
        println!("round {round}: {overrides:?}");
        let overrides: Vec<_> = overrides.iter().map(String::as_str).collect();
        let mut world = start(&base.with(&overrides).unwrap());
        world.run(150).unwrap();
        assert!(creature_cells(&world).iter().all(|&[x, y]| x < 47 && y < 33));
        // A save is checked as it is read, so this also finds any value that has left its range.
        assert_eq!(
            hash_after(&Scene::from_save(world.to_save().unwrap()).unwrap(), 0),
            world.hash().unwrap()
        );
    }
}

#[test]
fn six_saturated_fields_at_full_weight_do_not_overflow_a_smell() {
    for (weight, side) in [(1, -1.0), (-1, 1.0)] {
        let mut text = "world = { view = 'top', size = [32, 32] }
             [species.germ]
             body = 'microbe'
             place = [{ at = [8.5, 16], velocity = [1, 0] }]"
            .to_owned();
        (0..6).for_each(|i| text += &format!("\nsniff.follows.f{i} = {weight}"));
        for i in 0..6 {
            text += &format!("\n[fields.f{i}]\nfull = 4000");
            text += &format!("\n[[edit]]\nelement = 'f{i}'\nrect = [0, 0, 32, 16]");
        }
        let mut world = start(&scene(&text));
        world.run(1).unwrap();
        assert!(world.creatures().unwrap()[0].velocity[1] * side > 0.4);
    }
}

#[test]
fn microbes_stay_inside_the_thinnest_and_the_longest_worlds() {
    for (size, edges) in
        [[1, 1], [32_768, 1], [2, 32_768]].iter().flat_map(|s| [(s, "walls"), (s, "wrap")])
    {
        let corner = size.map(|side| f64::from(side) - 0.01);
        let mut world = start(&scene(&format!(
            "world = {{ view = 'top', size = {size:?}, edges = '{edges}' }}
             [species.germ]
             body = 'microbe'
             speed = 32
             life = 9
             drives = [['avoid', 'sniff', 'wander'], 'feed']
             sniff.reach = 64
             avoid.reach = 64
             place = [{{ at = {corner:?}, velocity = [1, 1] }}, {{ at = [0, 0], velocity = [-1, -1] }}]"
        )));
        for _ in 0..30 {
            world.run(1).unwrap();
            assert!(creature_cells(&world).iter().all(|&[x, y]| x < size[0] && y < size[1]));
        }
    }
}
