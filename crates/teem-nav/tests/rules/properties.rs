//! Promises that hold on every level.

use proptest::collection::vec;
use proptest::prelude::*;
use teem_nav::{Atlas, Cost, Level, Maps, Outcome, Recipe};

use crate::random::*;
use crate::support::*;

fn check_searches(level: &Level, maps: &Maps) {
    let open = open_tiles(level);
    for from in some_of(&open) {
        let truth = plain_dijkstra(maps, from);
        for &to in &open {
            let path = maps.path(from, to).unwrap();
            assert_eq!(
                path.as_ref().map(|path| path.cost),
                truth.get(&to).copied(),
                "{from:?} {to:?}"
            );
            path.inspect(|path| check_steps(maps, path, from, to));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_true_cost_lies_between_the_bounds(
        level in any_level(), template in any_template(), recipe in any_recipe()
    ) {
        let (maps, open) = (Maps::bake(&level, &template, recipe).unwrap(), open_tiles(&level));
        for from in some_of(&open) {
            let truth = plain_dijkstra(&maps, from);
            for &to in &open {
                let estimate = maps.estimate(from, to).unwrap();
                match truth.get(&to) {
                    Some(&cost) => {
                        prop_assert!(estimate.lower.is_some_and(|lower| lower <= cost));
                        prop_assert!(estimate.upper.is_none_or(|upper| cost <= upper));
                    }
                    None => prop_assert_eq!(estimate.upper, None),
                }
            }
        }
    }

    #[test]
    fn downhill_reaches_the_exit_at_the_mapped_cost(level in any_level(), template in any_template()) {
        let maps = Maps::bake(&level, &template, Recipe::default()).unwrap();
        for from in some_of(&open_tiles(&level)) {
            let truth = plain_dijkstra(&maps, from);
            for exit in 0..level.exits().len() {
                let map = maps.exit_map(exit).unwrap();
                prop_assert_eq!(map.cost_from(from), truth.get(&map.at()).copied());
                let (mut at, mut cost) = (from, Cost::ZERO);
                while let Some(next) = maps.downhill(exit, at).unwrap() {
                    (at, cost) = (next, cost + step_cost(&maps, at, next));
                }
                prop_assert_eq!((at == map.at()).then_some(cost), map.cost_from(from));
            }
        }
    }

    #[test]
    fn search_equals_plain_dijkstra(
        level in any_level(), template in any_template(), recipe in any_recipe()
    ) {
        check_searches(&level, &Maps::bake(&level, &template, recipe).unwrap());
    }

    #[test]
    fn the_hierarchy_equals_plain_dijkstra(level in two_way_level(), template in even_template(), beacons in 0..20u8) {
        let maps = Maps::bake(&level, &template, Recipe::NOTHING.hierarchy(true).beacons(beacons)).unwrap();
        prop_assert!(maps.has_hierarchy());
        check_searches(&level, &maps);
    }

    #[test]
    fn a_budget_or_greed_never_gives_a_wrong_answer(
        level in any_level(), template in any_template(), recipe in any_recipe(), budget in 0..30u32
    ) {
        let (maps, open) = (Maps::bake(&level, &template, recipe).unwrap(), open_tiles(&level));
        for (from, to) in some_of(&open).flat_map(|from| some_of(&open).map(move |to| (from, to))) {
            let truth = maps.path(from, to).unwrap().map(|path| path.cost);
            let (searched, greedy) = (maps.search(from, to, budget), maps.greedy_path(from, to, budget));
            for (outcome, is_exact) in [(searched.unwrap(), true), (greedy.unwrap(), false)] {
                match outcome {
                    Outcome::Found(path) => {
                        check_steps(&maps, &path, from, to);
                        prop_assert!(!is_exact || Some(path.cost) == truth);
                    }
                    Outcome::Partial(path) => check_steps(&maps, &path, from, *path.tiles.last().unwrap()),
                    Outcome::Unreachable => prop_assert_eq!(truth, None),
                }
            }
            let arrives = maps.greedy_path(from, to, u32::MAX).unwrap().found().is_some();
            prop_assert_eq!(arrives, truth.is_some());
        }
    }

    #[test]
    fn repair_equals_a_fresh_bake(
        mut level in any_level(), template in any_template(), recipe in any_recipe(),
        rounds in vec(vec(edit(), 1..3), 1..5)
    ) {
        let mut maps = Maps::bake(&level, &template, recipe).unwrap();
        for edits in rounds {
            let before = level.clone();
            edits.iter().for_each(|edit| edit.apply(&mut level));
            prop_assert_eq!(maps.matches(&level), level == before);
            maps.repair(&level).unwrap();
            prop_assert_eq!(&maps, &Maps::bake(&level, &template, recipe).unwrap());
        }
    }

    #[test]
    fn a_baked_file_loads_equal(
        mut level in any_level(), last in edit(), bakes in vec((any_template(), any_recipe()), 0..4)
    ) {
        // It may wall an exit in.
        last.apply(&mut level);
        let mut atlas = Atlas::new(level);
        for (template, recipe) in bakes {
            atlas.bake(&template, recipe).unwrap();
        }
        prop_assert_eq!(Atlas::from_bytes(&atlas.to_bytes()).unwrap(), atlas);
    }

    #[test]
    fn dead_ends_run_from_0_to_1_and_hold_no_hub_or_exit(
        level in any_level(), template in any_template()
    ) {
        let maps = Maps::bake(&level, &template, Recipe::default()).unwrap();
        let dead_ends = maps.dead_ends().unwrap();
        for at in points(&level) {
            prop_assert!(dead_ends.value(at).is_none_or(|value| (0.0..=1.0).contains(&value)));
            prop_assert!(dead_ends.value(at).is_some() || !maps.can_rest(at));
        }
        let exits = maps.beacons()[..level.exits().len()].iter().map(|exit| exit.at());
        for at in exits.filter(|&exit| maps.can_rest(exit)).chain(dead_ends.hubs().iter().copied()) {
            prop_assert_eq!((dead_ends.value(at), maps.can_rest(at)), (Some(0.0), true));
        }
        let exits = &maps.beacons()[..level.exits().len()];
        if exits.iter().any(|exit| maps.can_rest(exit.at())) {
            for &hub in dead_ends.hubs() {
                prop_assert!(exits.iter().any(|exit| maps.path(exit.at(), hub).unwrap().is_some()));
            }
        }
    }
}

#[cfg(feature = "threads")]
#[test]
fn the_number_of_threads_changes_nothing() {
    let level = scattered([90, 70], 20, 1);
    let bake_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Maps::bake(&level, &Default::default(), Recipe::default()).unwrap())
    };
    assert_eq!(bake_on(1), bake_on(5));
}
