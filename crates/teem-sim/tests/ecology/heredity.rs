//! Settings that each creature has its own value of.

use teem_sim::Scene;

use crate::common::*;
use crate::field::*;

/// A founder, and 2,000 young of its own.
fn litter(keys: &str) -> teem_sim::World {
    let code = "@step(one)\ndef bear(me):\n    if me.id == 0 and tick < 2000:\n        me.hatch()";
    after(
        2000,
        &format!(
            "world.size = [40, 40]\nspecies.one = {{ count = 1, {keys} }}\nrules.code = '''\n{code}'''"
        ),
    )
}

#[test]
fn the_young_differ_from_their_parent_by_a_normal_draw_of_that_share() {
    let world = litter("body = 'agent', speed = 2, evolve.speed = 0.1");
    let speeds = column(&world, "speed");
    let squares: Vec<_> = speeds.iter().map(|speed| (speed - 2.0).powi(2)).collect();
    let within = squares.iter().filter(|&&square| square < 0.04).count() as f64 / 2001.0;
    assert_eq!((speeds[0], speeds.len()), (2.0, 2001));
    assert!((mean(&speeds) - 2.0).abs() < 0.015 && (mean(&squares).sqrt() - 0.2).abs() < 0.01);
    assert!((within - 0.683).abs() < 0.03, "{within}");
    assert!((metric(&world, "mean_one_speed") - mean(&speeds)).abs() < 1e-6);
}

#[test]
fn a_gene_stays_within_its_settings_range() {
    let speeds =
        column(&litter("body = 'crawler', drives = [], speed = 0.9, evolve.speed = 1"), "speed");
    let ends = speeds
        .iter()
        .fold([9.0_f64, -9.0], |[least, most], &speed| [least.min(speed), most.max(speed)]);
    assert_eq!(ends, [0.0, 1.0]);
}

#[test]
fn each_goes_at_its_own_speed() {
    let mut world = litter(
        "body = 'steerer', speed = 0.001, max_force = 1, drives = ['head'], head.direction = [1, 0], evolve.speed = 0.2",
    );
    world.run(2).unwrap();
    let (speeds, creatures) = (column(&world, "speed"), world.creatures().unwrap());
    assert!(speeds.iter().any(|&speed| speed > 0.0015));
    for (creature, speed) in creatures.iter().zip(speeds) {
        assert!((creature.velocity[0].abs() - speed).abs() < 0.0001, "{creature:?} {speed}");
    }
}

#[test]
fn speed_size_and_sight_cost_food() {
    let hunger = |gene: &str, name: &str, times: u32| {
        let text = format!(
            "world.size = [40, 40]
             species.one = {{ body = 'steerer', count = 1, drives = ['bolt', 'graze'], evolve.'{gene}' = 0, \
                graze = {{ fast = 800, weight = 0 }} }}
             rules.code = '''\n@step(one)\ndef set_up(me):\n    if tick == 0:\n        me.{name} *= {times}'''"
        );
        let [before, later] = [8, 88].map(|ticks| column(&after(ticks, &text), "belly")[0]);
        (1000.0 * (before - later)).round()
    };
    assert_eq!([hunger("speed", "speed", 1), hunger("speed", "speed", 2)], [100.0, 250.0]);
    assert_eq!([hunger("size", "size", 2), hunger("bolt.radius", "bolt.radius", 2)], [150.0; 2]);
}

#[test]
fn what_cannot_evolve_is_refused_with_the_cause() {
    let cases: [(&str, &[&str]); 4] = [
        ("sped = 0.1", &["sped", "speed"]),
        ("speed = 2", &["0 to 1"]),
        ("'graze.regrowth' = 0.1", &["whole species"]),
        ("'bolt.species' = 0.1", &["no number"]),
    ];
    for (gene, parts) in cases {
        let change = format!("species.zebra.evolve = {{ {gene} }}");
        assert_mentions(&refusal(Scene::open_with("savanna", &[&change])), parts);
    }
}

#[test]
fn a_drives_gene_can_be_spelt_in_any_way() {
    for key in ["bolt.radius", "'bolt.radius'", "\"bolt.radius\""] {
        let scene = Scene::open_with("savanna", &[&format!("species.zebra.evolve.{key} = 0.1")]);
        assert_eq!(metric(&begin(&scene.unwrap()), "mean_zebra_bolt.radius"), 44.0);
    }
}

#[test]
fn grazers_grow_faster_with_hunters_and_slower_without() {
    let [with, without] = [&[][..], &["species.hunter.count = 0"]].map(|changes| {
        let mut world = begin(&Scene::open_with("evolution", changes).unwrap());
        world.run(15_000).unwrap();
        metric(&world, "mean_grazer_speed")
    });
    assert!(without < 0.48 && with > 0.52, "{with} {without}");
}
