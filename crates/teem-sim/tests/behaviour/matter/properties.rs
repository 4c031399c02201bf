//! What holds for any materials.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use teem_sim::observe::verify::first_difference;
use teem_sim::{Plain, Stroke};

use super::random_matter::*;
use super::*;

fn counts(world: &World) -> Vec<f64> {
    OWN.into_iter().chain(["sand", "rock"]).map(|name| count(world, name)).collect()
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn only_an_edit_changes_a_count(text in inert_scene_text()) {
        let mut world = started(&text);
        for _ in 0..6 {
            // The edits of a tick come before its passes.
            let mut edited = None;
            world.step_by_pass(|world, _| {
                assert_eq!(*edited.get_or_insert_with(|| counts(world)), counts(world));
                Ok(())
            }).unwrap();
            world.run(19).unwrap();
            prop_assert_eq!(Some(counts(&world)), edited);
        }
    }

    #[test]
    fn sleeping_changes_nothing(text in inert_scene_text()) {
        let scene = Scene::from_toml(&text).unwrap();
        let ticks = if scene.size()[0] < 30 { 500 } else { 110 };
        let difference = first_difference(&scene, &[&Plain, &Cpu::default()], ticks, |_| true);
        prop_assert_eq!(difference.unwrap().map(|found| found.to_string()), None);
    }

    #[test]
    fn a_save_of_reacting_matter_goes_on_exactly(text in reacting_scene_text()) {
        let mut world = started(&text);
        world.run(33).unwrap();
        let mut saved = World::new(&Scene::from_save(world.to_save().unwrap()).unwrap(), &Plain).unwrap();
        world.run(30).and(saved.run(30)).unwrap();
        prop_assert_eq!(saved.hash(), world.hash());
    }
}

proptest! {
    #![proptest_config(config(8))]

    /// Each stroke is painted with its mirror image. Over many seeds, no material may end to one side.
    #[test]
    fn nothing_leans_left_or_right(
        materials in materials(),
        width in 40..44i32,
        strokes in prop::collection::vec((0..OWN.len(), 8..22i32, 0..16i32, 1..5u32), 2..6),
    ) {
        let scene = Scene::from_toml(&format!("{materials}world.size = [{width}, 24]")).unwrap();
        let leans = (0..40).map(|seed| {
            let scene = scene.with(&[&format!("seed={seed}")]).unwrap();
            let mut world = World::new(&scene, &Cpu::default()).unwrap();
            for &(material, x, y, size) in &strokes {
                for x in [x, width - 1 - x] {
                    world.paint(&Stroke::dab(OWN[material], [x, y], size)).unwrap();
                }
                world.run(15).unwrap();
            }
            world.run(25).unwrap();
            OWN.map(|name| {
                let cells = cells_of(&world, name.chars().next().unwrap());
                cells.iter().map(|cell| f64::from(2 * cell[0] as i32 + 1 - width)).sum::<f64>()
            })
        });
        let leans: Vec<_> = leans.collect();
        for material in 0..OWN.len() {
            let sum: f64 = leans.iter().map(|lean| lean[material]).sum();
            let spread = leans.iter().map(|lean| lean[material].powi(2)).sum::<f64>().sqrt();
            prop_assert!(sum.abs() <= 3.5 * spread, "{} leans by {sum} ± {spread}", OWN[material]);
        }
    }
}
