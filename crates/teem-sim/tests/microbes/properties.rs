//! What holds in any world of ants and microbes.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Plain, Scene, World};

use crate::common::*;
use crate::dish::*;
use crate::random::mixed_scene_text;

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    })
}

#[test]
fn food_is_conserved_through_gathering_burial_and_reappearing() {
    let delivered = Cell::new(0);
    let result = runner().run(&(mixed_scene_text(), 1..40u32), |(text, life)| {
        // The scene's own edits would paint and erase food.
        let changes = format!(
            "species.porter.life = {life}
             species.germ.drives = ['collect', 'sniff']
             edit = [{{ element = 'porter', rect = [0, 0, 200, 200], count = 90 }}, {{ element = 'germ', rect = [0, 0, 200, 200], count = 9 }}]"
        );
        let mut world = World::new(&changed(&scene(&text), &changes), &Cpu::default()).unwrap();
        let [stock, ..] = food(&world);
        for _ in 0..100 {
            world.run(1).unwrap();
            prop_assert_eq!(food(&world).iter().sum::<usize>(), stock, "tick {}", world.tick());
        }
        delivered.set(delivered.get() + metric(&world, "food_delivered_porter"));
        Ok(())
    });
    result.unwrap();
    assert!(delivered.get() > 200, "only {} cells were delivered", delivered.get());
}

#[test]
fn a_save_of_ants_and_microbes_continues_exactly() {
    let result = runner().run(&(mixed_scene_text(), 0..60u64), |(text, tick)| {
        let mut whole = start(&scene(&text));
        whole.run(tick).unwrap();
        let saved = Scene::from_save(whole.to_save().unwrap()).unwrap();
        let mut resumed = World::new(&saved, &Cpu::default()).unwrap();
        whole.run(40).unwrap();
        resumed.run(40).unwrap();
        prop_assert!(resumed.to_save().unwrap() == whole.to_save().unwrap());
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_cpu_agrees_with_the_plain_backend_at_any_rates_and_with_genes() {
    let rate = || select(vec![0.0, 0.0001, 0.05, 0.6, 1.0]);
    let cases = (mixed_scene_text(), rate(), rate(), any::<bool>());
    let result = runner().run(&cases, |(text, spread, fade, evolves)| {
        let changes = format!(
            "fields.trail = {{ spread = {spread:?}, fade = {fade:?} }}
             fields.home = {{ spread = {fade:?}, fade = {spread:?} }}
             {}",
            if evolves { "species.germ.evolve = { deposit = 0.1 }" } else { "" }
        );
        let scene = changed(&scene(&text), &changes);
        prop_assert_eq!(
            first_difference(&scene, &[&Plain, &Cpu::default()], 20, |_| true),
            Ok(None)
        );
        Ok(())
    });
    result.unwrap();
}
