//! What holds in every world, tried on random maps and edits from a fixed seed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Plain, Scene};

use crate::random::{edit, scene_text, unedited_scene_text};
use crate::sandbox::Sandbox;

const MATERIALS: [(&str, char); 5] =
    [("sand", 's'), ("dirt", 'd'), ("rock", '#'), ("food", 'f'), ("home", 'h')];

/// For each material, what lies in cells, is carried or was delivered.
fn matter(world: &Sandbox) -> [usize; 5] {
    let cells = world.cells();
    MATERIALS.map(|(name, letter)| {
        let delivered = if name == "food" { world.metric("food_delivered") } else { 0 };
        cells.count(letter) + world.carried(name) + delivered
    })
}

fn ids(world: &Sandbox) -> Vec<u32> {
    world.ants().iter().map(|ant| ant.id).collect()
}

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases: 128, rng_seed, failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn only_an_edit_changes_the_matter_or_the_ants(
        (text, edits) in unedited_scene_text().prop_flat_map(|(text, width, height)| {
            (Just(text), prop::collection::vec(edit(width, height), 0..8))
        })
    ) {
        let mut world = Sandbox::on(&Plain, &Scene::from_toml(&text).unwrap());
        let mut expected = (matter(&world), ids(&world));
        for now in 0..150 {
            for &(_, element, at, size) in edits.iter().filter(|edit| edit.0 == now) {
                world.dab(element, at, size);
                let edited = (matter(&world), ids(&world));
                match element {
                    "ants" => prop_assert_eq!(edited.0, expected.0),
                    "remove" => prop_assert!(edited.1.iter().all(|id| expected.1.contains(id))),
                    _ => prop_assert_eq!(&edited.1, &expected.1),
                }
                expected = edited;
            }
            world.run(1);
            prop_assert_eq!(&(matter(&world), ids(&world)), &expected, "tick {}", now);
        }
    }

    #[test]
    fn a_save_continues_as_an_unbroken_run_does(text in scene_text(), pause in 0..120u64) {
        let scene = Scene::from_toml(&text).unwrap();
        let (mut unbroken, mut paused) = (Sandbox::on(&Plain, &scene), Sandbox::fast(&scene));
        unbroken.run(150);
        paused.run(pause);
        let mut resumed = Sandbox::fast(&Scene::from_save(paused.0.to_save().unwrap()).unwrap());
        resumed.run(150 - pause);
        prop_assert_eq!(resumed.0.hash().unwrap(), unbroken.0.hash().unwrap());
        prop_assert_eq!(resumed.0.metrics().unwrap(), unbroken.0.metrics().unwrap());
    }

    #[test]
    fn the_plain_and_cpu_backends_agree_at_every_tick(text in scene_text(), threads in 1..4usize) {
        let (scene, cpu) = (Scene::from_toml(&text).unwrap(), Cpu::with_threads(threads).unwrap());
        prop_assert_eq!(first_difference(&scene, &[&Plain, &cpu], 120, |_| true).unwrap(), None);
    }
}
