//! Any creature meets any other, and what it remembers of that can be read.

use teem_sim::Scene;

use crate::field::*;

#[test]
fn a_creature_of_any_body_hunts_and_eats_one_of_any_other() {
    for (hunter, prey) in BODIES.iter().flat_map(|one| BODIES.map(|other| (one, other))) {
        let world = after(
            600,
            &format!(
                "world.size = [40, 30]
                 species.prey = {{ {}, speed = 0.001, drives = [], place = [{{ at = [26.5, 15.5] }}] }}
                 species.hunter = {{ {}, speed = 0.4, place = [{{ at = [12.5, 12.5] }}], drives = ['charge', 'stalk'], \
                    stalk.species = 'prey', charge.stamina = 500 }}",
                body(prey),
                body(hunter)
            ),
        );
        let counts = ["population_prey", "eaten_prey"].map(|name| metric(&world, name));
        assert_eq!(counts, [0.0, 1.0], "a {hunter} and a {prey}");
    }
}

#[test]
fn a_creature_of_any_body_bolts_from_one_of_any_other() {
    for (timid, threat) in BODIES.iter().flat_map(|one| BODIES.map(|other| (one, other))) {
        let world = after(
            40,
            &format!(
                "world.size = [120, 60]
                 species.threat = {{ {}, speed = 0.001, drives = [], place = [{{ at = [55.5, 30.5] }}] }}
                 species.timid = {{ {}, speed = 0.4, place = [{{ at = [60.5, 30.5] }}], drives = ['bolt'], bolt.species = 'threat' }}",
                body(threat),
                body(timid)
            ),
        );
        assert!(places(&world, "timid")[0][0] > 68.0, "a {timid} and a {threat}");
    }
}

#[test]
fn a_pather_hunts_chases_and_flees_any_body() {
    let still = |other| {
        format!(
            "world.size = [60, 20]
             species.other = {{ {}, speed = 0.001, drives = [], place = [{{ at = [20.5, 10.5] }}] }}
             species.own = {{ body = 'pather', speed = 0.25, place = [{{ at = [30, 10] }}], ",
            body(other)
        )
    };
    for other in BODIES {
        let with = |keys: &str| after(200, &format!("{}{keys} }}", still(other)));
        assert_eq!(metric(&with("drives = ['hunt'], hunt.prey = 'other'"), "caught_other"), 1.0);
        let chased = with("drives = ['chase'], chase = { target = 'other', keep = 2 }");
        assert!(places(&chased, "own")[0][0] < 24.0, "{other}");
        let fled = with("drives = ['flee'], flee = { from = 'other', by = 'line', alarm = 10000 }");
        assert!(places(&fled, "own")[0][0] > 30.0, "{other}");
    }
}

#[test]
fn a_flocking_drive_takes_a_list_of_species() {
    let mut world = after(
        0,
        "world.size = [200, 200]
         species.west = { body = 'agent', place = [{ at = [80, 60] }] }
         species.east = { body = 'crawler', drives = [], place = [{ at = [120, 60] }] }
         species.bug = { body = 'steerer', speed = 0.2, place = [{ at = [100, 100] }], drives = ['cohere'], \
            cohere = { species = ['west', 'east'], radius = 90 } }",
    );
    let gap_to_their_middle = |_| {
        world.run(1).unwrap();
        let [x, y] = places(&world, "bug")[0];
        (x - 100.0).hypot(y - 60.0)
    };
    assert!((0..100).map(gap_to_their_middle).any(|gap| gap < 1.0));
}

#[test]
fn what_an_animal_remembers_is_a_column() {
    let mut world = begin(&Scene::open("savanna").unwrap());
    world.run(300).unwrap();
    let (animals, lions) = (metric(&world, "steerers") as usize, places(&world, "lion").len());
    let lengths = ["belly", "fright", "quarry"].map(|name| column(&world, name).len());
    assert_eq!(lengths, [animals, animals - lions, lions]);
    assert!(column(&world, "belly").iter().all(|belly| (0.3..=1.0).contains(belly)));

    let [x, y] = ["heading_x", "heading_y"].map(|name| mean(&column(&world, name)));
    assert!((x.hypot(y) - metric(&world, "polarization")).abs() < 0.001);
}

#[test]
fn the_printed_source_of_a_drive_stands_in_for_it_and_can_be_changed() {
    let source = teem_scene::source_of_drive(&["graze".into()]).unwrap();
    let bellies = |code: &str| {
        let text = format!(
            "world.size = [64, 64]
             species.cow = {{ body = 'agent', count = 5, drives = ['graze'], graze.fast = 1000 }}
             rules.code = '''\n{code}'''"
        );
        column(&after(200, &text), "belly")
    };
    assert!(bellies(&source).iter().any(|&belly| belly < 0.75));
    let without_hunger = source.replace("ROUND * me.upkeep / fast", "-1");
    assert_eq!(bellies(&without_hunger), [1.0; 5]);
}

#[test]
fn in_the_food_web_each_species_feeds_the_next() {
    let mut world = begin(&Scene::open("food-web").unwrap());
    world.run(6000).unwrap();
    let eaten = ["bacterium", "ant", "bird"].map(|name| metric(&world, &format!("eaten_{name}")));
    assert!(eaten[0] > eaten[1] && eaten[1] > eaten[2] && eaten[2] > 0.0, "{eaten:?}");
    assert!(
        ["bacterium", "ant", "bird", "weasel"].iter().all(|name| !places(&world, name).is_empty())
    );
}

#[test]
fn each_printed_drive_compiles_alone_with_no_warning() {
    for drive in teem_rules::life::DRIVES {
        let (name, code) = (drive.name, teem_scene::source_of_drive(&[drive.name.into()]).unwrap());
        let species = format!("species.one = {{ body = 'agent', count = 2, drives = ['{name}'] }}");
        let world =
            after(9, &format!("world.size = [16, 16]\n{species}\nrules.code = '''\n{code}'''"));
        assert_eq!(world.notices(), [""; 0], "{name}");
    }
}
