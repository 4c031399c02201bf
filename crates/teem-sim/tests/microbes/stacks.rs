//! A microbe's goals are its stack of drives, which a scene can change.

use teem_sim::Scene;

use crate::dish::*;

/// A germ that swims right, with `trail` under its left antenna and `rival` under its right.
fn between_two_scents(changes: &str) -> Scene {
    dish(&format!(
        "fields.rival = {{}}
         fields.nothing = {{}}
         species.germ = {{ life = 10, place = [{{ at = [8.5, 8.5], velocity = [1, 0] }}] }}
         species.germ.port = {{ kind = 'sniff', angle = 45, reach = 4.2, turn = 20 }}
         species.germ.starboard = {{ kind = 'sniff', angle = 45, reach = 4.2, turn = 50, follows = 'rival' }}
         species.germ.idle = {{ kind = 'sniff', follows = 'nothing' }}
         species.germ.feed = {{ threshold = 0, gain = 4 }}
         edit = [{{ element = 'trail', at = [11, 5] }}, {{ element = 'rival', at = [11, 11] }}]
         species.germ = {{ {changes} }}"
    ))
}

/// Each case has keys of the species, and the turn, the drive named and the life that they give.
#[track_caller]
fn assert_decisions(cases: &[(&str, i32, Option<&str>, u32)]) {
    for &(changes, turn, drive, life) in cases {
        let world = after(&between_two_scents(changes), 1);
        let germ = first(&world);
        assert_eq!((bearing(germ), germ.drive, germ.life), (turn, drive, Some(life)), "{changes}");
    }
}

#[test]
fn the_first_drive_to_fire_steers() {
    assert_decisions(&[
        ("drives = ['port', 'starboard']", -20, Some("port"), 9),
        ("drives = ['starboard', 'port']", 50, Some("starboard"), 9),
        ("drives = ['idle', 'starboard']", 50, Some("starboard"), 9),
        ("drives = ['port', 'starboard'], port.weight = 0", 50, Some("starboard"), 9),
        ("drives = ['port'], port.weight = 3", -20, Some("port"), 9),
        ("drives = ['idle']", 0, None, 9),
    ]);
}

#[test]
fn a_blend_adds_its_turns_by_weight() {
    assert_decisions(&[
        ("drives = [['port', 'starboard']]", 30, Some("port"), 9),
        (
            "drives = [['port', 'starboard']], port.weight = 3, starboard.weight = 0.5",
            -35,
            Some("port"),
            9,
        ),
        ("drives = [['idle', 'port'], 'starboard']", -20, Some("port"), 9),
        ("drives = ['port', ['idle', 'starboard']]", -20, Some("port"), 9),
        ("drives = [['idle', 'idle'], 'starboard']", 50, Some("starboard"), 9),
    ]);
}

#[test]
fn a_passive_drive_works_wherever_it_stands_and_hides_no_other() {
    assert_decisions(&[
        ("drives = ['feed', 'port']", -20, Some("port"), 13),
        ("drives = ['port', 'feed']", -20, Some("port"), 13),
        ("drives = ['feed', 'idle']", 0, Some("feed"), 13),
        ("drives = ['feed', 'feed']", 0, Some("feed"), 13),
    ]);
}

#[test]
fn wandering_turns_evenly_within_its_limit() {
    let place = crowd(3000, "{ at = [8.5, 8.5], velocity = [1, 0] }");
    let changes =
        format!("species.germ = {{ drives = ['wander'], wander.turn = 40, place = {place} }}");
    let world = after(&dish(&changes), 1);
    let mut turns: Vec<_> = world.creatures().unwrap().into_iter().map(bearing).collect();
    turns.sort_unstable();
    assert_eq!([turns[0], turns[2999]], [-40, 40]);
    for (rank, expected) in [(750, -20), (1500, 0), (2250, 20)] {
        assert!((turns[rank] - expected).abs() <= 2, "{}", turns[rank]);
    }
}

#[test]
fn new_drives_on_a_save_give_the_same_microbes_a_new_goal() {
    let roaming = dish(
        "world = { seed_world = true, heap_size = 30 }
         species.germ = { count = 100, drives = ['feed', 'sniff', 'wander'] }",
    );
    let saved = Scene::from_save(after(&roaming, 50).to_save().unwrap()).unwrap();
    assert_eq!(food(&after(&saved, 400))[1..], [0, 0]);
    let gathering = changed(&saved, "species.germ.drives = ['deliver', 'collect', 'wander']");
    let [_, _, delivered] = food(&after(&gathering, 400));
    assert!(delivered >= 10, "{delivered}");
}
