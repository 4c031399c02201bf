//! Trails that add up, and colonies that fight.

use teem_sim::Scene;

use crate::common::*;
use crate::field::*;

#[test]
fn scent_that_is_added_tells_traffic_and_scent_that_is_raised_does_not() {
    let strongest = |marking: &str, count: u32| {
        let text = format!(
            "world.map = '''\n#######\n#h....#\n#######'''
             fields.scent = {{ spread = 0, fade = 0 }}
             species.ant = {{ count = {count}, marking = '{marking}', home_scent = 'scent', trail = 256, trail_decay = 0, drives = ['wander'] }}"
        );
        let world = after(100, &text);
        world.field("scent").unwrap().into_iter().fold(0.0, f32::max)
    };
    assert_eq!([strongest("raise", 5), strongest("raise", 20)], [256.0; 2]);
    let ratio = strongest("add", 20) / strongest("add", 5);
    assert!((2.8..5.6).contains(&ratio), "{ratio}");
}

#[test]
fn two_species_cannot_mark_one_field_in_both_ways() {
    let text = "species = { one.marking = 'add', other.marking = 'raise' }";
    assert_mentions(&refusal(Scene::from_toml(text)), &["marking"]);
}

/// Two parties that meet on bare ground.
fn battle(seed: u32, [red, blue]: [u32; 2]) -> teem_sim::World {
    let changes = [
        format!("seed = {seed}"),
        "world = { size = [40, 40], seed_world = false }".into(),
        format!("species = {{ red.count = {red}, blue.count = {blue} }}"),
    ];
    let barren = "extends = 'ant-war'\nrules.code = 'def is_orchard(cell): return False'";
    let changes = changes.each_ref().map(String::as_str);
    let mut world = begin(&Scene::from_toml(barren).unwrap().with(&changes).unwrap());
    world.run(2500).unwrap();
    world
}

#[test]
fn the_larger_party_usually_wins_with_fewer_losses() {
    let wins = |seed: &u32| {
        let (counts, names) = if seed.is_multiple_of(2) {
            ([30, 20], ["red", "blue"])
        } else {
            ([20, 30], ["blue", "red"])
        };
        let world = battle(*seed, counts);
        let [larger, smaller] = names.map(|name| metric(&world, &format!("fallen_{name}")));
        smaller >= 18.0 && larger < smaller
    };
    assert!((0..10).filter(wins).count() >= 8);
}

#[test]
fn colonies_raise_the_alarm_carry_off_the_dead_and_keep_to_their_sides() {
    let mut world = begin(&Scene::open("ant-war").unwrap());
    let mut rallying = 0.0;
    for _ in 0..30 {
        world.run(100).unwrap();
        rallying += metric(&world, "drive_rally");
    }
    assert!(rallying > 100.0 && metric(&world, "carried_off") > 10.0, "{rallying}");
    let west = |name| {
        mean(&places(&world, name).iter().map(|[x, _]| f64::from(*x < 160.0)).collect::<Vec<_>>())
    };
    assert!(west("red") > 0.7 && west("blue") < 0.3, "{} {}", west("red"), west("blue"));
}
