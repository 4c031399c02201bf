//! What a scene asks for is what it gets, and what it asks in vain is named.

mod common;

use common::*;
use teem_rules::catalog::{BODIES, Number, Setting, Unit, Value};
use teem_rules::pather::record::pather_record::STRAIGHT_COST;
use teem_rules::stack::stacks::body_block;
use teem_sim::{Cpu, ErrorKind, Scene, Stroke, World};

fn speed_after(scene: &Scene, ticks: u64) -> f64 {
    let mut world = start(scene);
    world.run(ticks).unwrap();
    let [x, y, _] = world.creatures().unwrap()[0].velocity;
    x.hypot(y)
}

#[test]
fn a_small_weight_pulls_by_just_its_share() {
    let pull = |weight: f64| {
        speed_after(
            &scene(&format!(
                "world = {{ view = 'top', size = [200, 200] }}
         [species.dot]
         body = 'steerer'
         max_force = 10
         place = [{{ at = [20, 100] }}]
         drives = [['seek', 'align']]
         seek = {{ target = [180, 100], weight = {weight} }}"
            )),
            1,
        )
    };
    for weight in [0.002, 0.004, 0.0137, 0.3] {
        assert!((pull(weight) / weight - 1.0).abs() < 0.01, "{weight} acts as {}", pull(weight));
    }
}

/// The mean over time of the word that the rules read, in the setting's own unit.
fn as_read(scene: &Scene, address: u32, unit: Unit) -> f64 {
    let fine = scene.tables().fine.iter().find(|fine| fine.address == address);
    let word = |tick| fine.map_or(scene.tables().word(address), |fine| fine.at(tick));
    let mean = (0..4096).map(|tick| f64::from(word(tick) as i32)).sum::<f64>() / 4096.0;
    mean / match unit {
        Unit::Whole(_) => 1.0,
        Unit::Fixed(_) => 65_536.0,
        Unit::Pace => STRAIGHT_COST.into(),
        Unit::Degrees => 65_536.0 / 360.0,
    }
}

#[test]
fn every_number_of_every_body_and_drive_is_read_within_a_percent_or_refused() {
    let mut accepted = 0;
    for body in BODIES {
        let of_drives = body
            .drives
            .iter()
            .flat_map(|drive| drive.settings.iter().map(|setting| (Some(drive.name), setting)));
        for (drive, &Setting { name, word, value, .. }) in
            body.settings.iter().map(|setting| (None, setting)).chain(of_drives)
        {
            let (Value::Number(Number { unit, min, max, .. })
            | Value::Derived(Number { unit, min, max, .. }, _)) = value
            else {
                continue;
            };
            let key = drive.map_or(name.into(), |drive| format!("{drive}.{name}"));
            let values = (0..14).map(|step| 0.000_011 * 2.3_f64.powi(step)).chain([min * 1.013]);
            for value in values.filter(|value| {
                (min..=max).contains(value) && *value != 0.0 && !matches!(unit, Unit::Whole(_))
            }) {
                let text = format!(
                    "world = {{ view = 'top', size = [9, 9] }}
                     species.it = {{ body = '{}', drives = {:?}, {key} = {value} }}
                     species.other.body = '{0}'",
                    body.name,
                    Vec::from_iter(drive)
                );
                match Scene::from_toml(&text) {
                    Ok(scene) => {
                        let block = scene.tables().drive_blocks(0).next().unwrap_or(body_block(0));
                        let read = as_read(&scene, block + word, unit);
                        assert!(
                            (read / value - 1.0).abs() <= 0.01,
                            "{} {key}: {value} is {read}",
                            body.name
                        );
                        accepted += 1;
                    }
                    refused => assert_mentions(&refusal(refused), &[name, "round to zero"]),
                }
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn a_speed_between_two_steps_of_the_rules_is_kept_over_time() {
    let mut world = start(&scene(
        "world = { view = 'top', size = [9, 9] }
         species.germ = { body = 'microbe', speed = 0.00004, life = 0, drives = [], place = [{ at = [1, 1], velocity = [1, 0] }] }"));
    world.run(5000).unwrap();
    let gone = world.creatures().unwrap()[0].position[0] - 1.0;
    assert!((gone / 0.2 - 1.0).abs() < 0.01, "{gone}");
}

#[test]
fn a_later_speed_lifts_an_inherited_limit_also_in_a_save() {
    let fast = scene("extends = 'vicsek'\nspecies.particle = { count = 10, speed = 6 }");
    let saved = Scene::from_save(start(&fast).to_save().unwrap()).unwrap();
    let overridden =
        Scene::open_with("vicsek", &["species.particle.count=10", "species.particle.speed=6"]);
    for scene in [fast, saved, overridden.unwrap()] {
        assert!((speed_after(&scene, 20) - 6.0).abs() < 0.01);
    }
}

#[test]
fn an_empty_file_is_refused() {
    let folder = Folder::new();
    for bytes in ["", " \r\n", "\u{feff}"] {
        assert_mentions(
            &refusal(Scene::open(folder.write("none.toml", bytes))),
            &["none.toml", "empty"],
        );
    }
}

#[test]
fn what_does_nothing_runs_and_is_named_with_its_line() {
    let folder = Folder::new();
    let cases: [(&str, &[&str]); 5] = [
        ("world.map = '.#'\n[species.dot]\nplace = [{ at = [1.5, 0.5] }]", &["place", "rock"]),
        ("\n[species.ant]\nfigure = 'zebra'", &["figure"]),
        ("[species.ant]\ndrives = ['fall']\ndig.angle = 20", &["does not list `dig`"]),
        ("[species.ant]\ndrives = ['fall', 'dig']\ndig.weight = 3", &["weight", "no blend"]),
        ("[world]\nview = 'top'\nground = 0.5", &["ground", "side view"]),
    ];
    for (text, words) in cases {
        let mut world = start(&Scene::open(folder.write("idle.toml", text)).unwrap());
        assert_eq!(world.notices().len(), 1, "{text}: {:?}", world.notices());
        assert_mentions(&world.notices()[0], &[&["idle.toml:3"], words].concat());
        world.run(1).unwrap();
    }
    for built_in in teem_scene::BUILT_INS {
        let copy = Scene::open(folder.write("copy.toml", built_in.text)).unwrap();
        // The herd keeps the settings of one drive for an override to put in its stack.
        assert_eq!(
            copy.notices().len(),
            usize::from(built_in.name == "herd"),
            "{:?}",
            copy.notices()
        );
    }
}

#[test]
fn a_speed_that_lifts_its_limit_is_not_named_as_idle() {
    let lifting = Scene::open_with("flock", &["species.boid.speed = 5"]).unwrap();
    assert_eq!((lifting.top_speed(0), lifting.notices().len()), (5.0, 0));
    let held = Scene::open_with("flock", &["species.boid = { speed = 5, max_speed = 2 }"]).unwrap();
    assert_mentions(&held.notices().concat(), &["speed", "above `max_speed`"]);
}

#[test]
fn the_name_of_a_field_changes_nothing_in_built_in_rules() {
    let metrics = |name: &str| {
        let own = if name == "material" { "0".into() } else { format!("cell.{name}") };
        let mut world = start(&scene(&format!(
            "extends = 'colony'
             world.size = [96, 64]
             materials.food.regrow = 1
             species.ant.count = 60
             fields.{name} = {{ fade = 0 }}
             edit = [{{ element = 'field.{name}', at = [40, 4], size = 3 }}]
             rules.code = \"@metric\\ndef level(): return sum({own} for cell in cells)\""
        )));
        world.run(1500).unwrap();
        let (metrics, names) = (world.metrics().unwrap(), ["ants", "nest_area", "regrown_food"]);
        (names.map(|name| metrics.get(name).unwrap()), metrics.get("level").unwrap())
    };
    let (usual, level) = metrics("other");
    assert!(usual.iter().all(|&count| count > 0.0) && level > 0.0, "{usual:?} {level}");
    for name in ["territory", "below_ground", "root_4", "sprout_4", "plot", "loose"] {
        assert_eq!(metrics(name), (usual, level), "{name}");
    }
    assert_eq!(metrics("material").0, usual);
}

#[test]
fn a_drive_with_the_name_of_a_key_is_renamed_and_keeps_its_settings() {
    let with = |body: &str, name: &str, weight: f64| {
        scene(&format!(
            "world = {{ view = 'top', size = [32, 32] }}
             [species.own]
             body = '{body}'
             count = 5
             drives = [['{name}']]
             {name} = {{ kind = 'wander', weight = {weight} }}"
        ))
    };
    let keys = [("pather", "jump"), ("pather", "size"), ("steerer", "gait"), ("microbe", "vars")];
    for (body, name) in keys {
        let renamed = with(body, name, 1.0);
        assert_mentions(&renamed.notices().concat(), &[&format!("called `{name}-drive`")]);
        let stopped = renamed.with(&[&format!("species.own.{name}-drive.weight = 0")]).unwrap();
        let [moving, still] = [1.0, 0.0].map(|weight| hash_after(&with(body, "other", weight), 60));
        assert_ne!(moving, still);
        assert_eq!([renamed, stopped].map(|scene| hash_after(&scene, 60)), [moving, still]);
    }
}

#[test]
fn a_level_that_is_all_walls_is_named() {
    let folder = Folder::new();
    folder.write("rock.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n");
    let scene = Scene::open(folder.write("cave.toml", "world.map_file = 'rock.map'")).unwrap();
    assert_mentions(&scene.notices().concat(), &["cave.toml:1", "solid"]);
}

#[test]
fn ants_added_to_a_save_smell_home_and_food_as_in_a_new_scene() {
    let empty = "world.map = 'h....f'";
    let saved = Scene::from_save(start(&scene(empty)).to_save().unwrap()).unwrap();
    let [added, new] = [saved, scene(empty)].map(|scene| {
        let mut world = start(&scene.with(&["species.ant={}"]).unwrap());
        world.run(50).unwrap();
        ["home", "food"].map(|name| world.field(name).unwrap())
    });
    assert!(new[0][1] > 0.0 && new[1][4] > 0.0);
    assert_eq!(added, new);
}

#[test]
fn a_birth_past_the_last_id_is_an_error_and_changes_nothing() {
    let world = start(&scene("world.size = [9, 9]\nspecies.ant.count = 1"));
    let old = with_header(&world.to_save().unwrap(), |header| {
        header["born"] = ((1_u32 << 31) - 2).into()
    });
    let mut world = start(&Scene::from_save(old).unwrap());
    world.paint(&Stroke::dab("ant", [4, 4], 2)).unwrap();
    let before = world.hash();
    let error = world.paint(&Stroke::dab("ant", [4, 4], 1)).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Failed && error.to_string().contains("2147483648"),
        "{error}"
    );
    assert_eq!((world.creatures().unwrap().len(), world.hash()), (3, before));
}

#[test]
fn a_few_microbes_are_drawn_however_many_have_lived() {
    let many = scene(
        "world = { view = 'top', size = [64, 64] }\nspecies.germ = { body = 'microbe', count = 60000 }",
    );
    let mut world = World::new(&many, &Cpu::default()).unwrap();
    let drawn = |world: &World| world.patch([0, 0], [64, 64], 1).unwrap().unwrap().microbes().len();
    assert_eq!(drawn(&world), 60_000, "they have no trail yet");
    world.run(1).unwrap();
    assert_eq!(drawn(&world), 0, "so many show by their trail");
    world.paint(&Stroke::rect("remove", [0, 0], [64, 64])).unwrap();
    world.paint(&Stroke::dab("germ", [9, 9], 5)).unwrap();
    assert_eq!(drawn(&world), 5);
}
