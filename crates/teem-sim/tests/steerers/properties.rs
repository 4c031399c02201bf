//! What holds in any world of steerers.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use teem_rules::steerer::BODY as STEERER;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Plain, Scene, World};

use crate::common::*;
use crate::random;

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_cpu_backend_agrees_with_the_plain_one(text in random::steerer_scene_text()) {
        let difference = first_difference(&scene(&text), &[&Plain, &Cpu::default()], 14, |_| true).unwrap();
        prop_assert_eq!(difference, None);
    }

    #[test]
    fn it_agrees_too_on_walkers_that_count_their_own_heading(text in random::steerer_scene_text()) {
        let keys = ["species.boid.gait='walk'", "species.boid.align.counts_itself=true"];
        let difference = first_difference(&scene(&text).with(&keys).unwrap(), &[&Plain, &Cpu::default()], 10, |_| true);
        prop_assert_eq!(difference.unwrap(), None);
    }

    #[test]
    fn a_save_continues_exactly_and_nobody_is_lost(text in random::steerer_scene_text()) {
        let mut world = World::new(&scene(&text), &Cpu::default()).unwrap();
        world.run(7).unwrap();
        let alive = world.creatures().unwrap().len();
        let mut twin = World::new(&Scene::from_save(world.to_save().unwrap()).unwrap(), &Cpu::default()).unwrap();
        world.run(9).unwrap();
        twin.run(9).unwrap();
        prop_assert_eq!(twin.hash(), world.hash());
        prop_assert_eq!(world.creatures().unwrap().len(), alive);
    }
}

/// Tests are built with overflow checks, so an overflow here is a panic.
#[test]
fn the_longest_ways_and_the_fullest_bins_do_not_overflow() {
    let drives = STEERER.named_drives().filter(|drive| drive.code.is_empty());
    let drives = drives.map(|drive| drive.name).collect::<Vec<_>>();
    for (round, stack) in (0..24).zip(drives.windows(16).cycle()) {
        let (view, size) =
            [("space", "32768, 3, 32768"), ("top", "32768, 3"), ("space", "5, 5, 5")][round % 3];
        let (edges, far) = (
            ["walls", "wrap"][round / 3 % 2],
            if round % 3 == 2 { "5, 3, 5" } else { "32768, 3, 32768" },
        );
        let radius = if round / 6 % 2 == 0 { 1024 } else { 1 };
        let species = |name: &str| {
            let looks = [
                "pursue",
                "evade",
                "hide",
                "interpose",
                "follow_leader",
                "avoid_collisions",
                "separate",
            ];
            let looks: String = looks
                .map(|drive| format!("{drive} = {{ radius = {radius}, weight = 100 }}\n"))
                .concat();
            format!(
                "[species.{name}]
                 body = 'steerer'
                 count = 20
                 budget = 9000
                 speed = 64
                 size = 64
                 max_force = {}
                 crowd_limit = 1
                 drives = [{stack:?}]
                 {looks}
                 align = {{ radius = {}, weight = 100 }}
                 cohere = {{ radius = {}, weight = 100 }}
                 seek.target = [{far}]
                 arrive.target = [0, 0, 0]
                 follow_path = {{ points = [[0, 0, 0], [{far}]], closed = true, lookahead = 1024 }}
                 wander = {{ radius = 1024, offset = [-1024, 1024, 1024], outer_range = 1024 }}\n",
                [1000.0, 0.0001][round / 12],
                16 * radius,
                16 * radius,
            )
        };
        let text = format!(
            "world = {{ view = '{view}', size = [{size}], edges = '{edges}' }}
             obstacle = [{{ at = [0, 0, 0], radius = 512 }}, {{ at = [{far}], radius = 512 }}]
             edit = [{{ element = 'one', at = [0, 0], count = 1500 }}]\n{}{}",
            species("one"),
            species("other"),
        );
        let mut world = World::new(&scene(&text), &Cpu::default()).unwrap();
        world.run(3).unwrap();
        // A save is checked as it is read, so this also finds any value that has left its range.
        assert_eq!(
            hash_after(&Scene::from_save(world.to_save().unwrap()).unwrap(), 0),
            world.hash().unwrap()
        );
    }
}
