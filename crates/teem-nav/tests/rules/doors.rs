//! Edits that are taken in at once, and maps that are out of date.

use proptest::collection::vec;
use proptest::prelude::*;
use teem_nav::{
    Atlas, ErrorKind, Level, Maps, Obstacles, Outcome, Recipe, Shortcut, Template, Tile,
};

use crate::random::*;
use crate::support::*;

const HALL: &str = "E.#..\n.....\n..#.E";
const DOOR: [i32; 2] = [2, 1];

#[test]
fn no_answer_comes_from_maps_that_are_out_of_date() {
    let mut level = level(HALL);
    let mut maps = Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap();
    let (flow, snapshot) = (maps.flow_to([[4, 0]]).unwrap(), maps.clone());
    level.set_tile(DOOR, Tile::Solid).unwrap();
    let (a, b) = ([0, 1], [4, 1]);
    let errors = [
        maps.path(a, b).err(),
        maps.search_around(a, b, 99, &Obstacles::default(), 0).err(),
        maps.estimate(a, b).err(),
        maps.differences(a, b).err(),
        maps.greedy_step(a, b).err(),
        maps.greedy_path(a, b, 99).err(),
        maps.downhill(1, a).err(),
        maps.exit_map(0).err(),
        maps.nearest_exit(a).err(),
        snapshot.exits_first_to(a, &[(&maps, b)]).err(),
        Maps::group_exit(&[(&maps, a)]).err(),
        maps.moves(a).err(),
        maps.moves_along(&[a, [1, 1]]).err(),
        maps.flow_to([]).err(),
        flow.next(&maps, a).err(),
        maps.nearest_usable(a).err(),
        maps.flee(a, &[]).err(),
    ];
    assert_eq!(errors.map(|it| it.map(|it| it.kind())), [Some(ErrorKind::OutOfDate); 17]);
    assert!(maps.beacons().is_empty() && maps.dead_ends().is_none() && !maps.can_rest(DOOR));
    assert_eq!(length(&snapshot, a, b), Some(4.0));

    maps.update(&level).unwrap();
    assert_eq!(length(&maps, a, b), None);
    assert_refused(flow.next(&maps, a), &["make it again"]);
    level.add_exit(a).unwrap();
    assert_refused(maps.path(a, b), &["edited", "update"]);
}

#[test]
fn a_copy_of_the_level_or_an_edit_that_is_undone_outdates_nothing() {
    let mut level = level(HALL);
    let maps = Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap();
    level.clone().set_tile(DOOR, Tile::Solid).unwrap();
    level.set_tile(DOOR, Tile::Solid).unwrap();
    level.set_tile(DOOR, Tile::Open).unwrap();
    level.retain_exits(|_| true);
    assert_eq!(length(&maps, [0, 1], [4, 1]), Some(4.0));
}

#[test]
fn an_atlas_opens_and_shuts_a_door_and_saves_what_a_fresh_bake_gives() {
    let baked = |level: Level| {
        let mut atlas = Atlas::new(level);
        atlas.bake(&Template::walker(), Recipe::default()).unwrap();
        atlas
    };
    let mut atlas = baked(level(HALL));
    let copy = atlas.clone();
    for (tile, expected) in [(Tile::Solid, None), (Tile::Open, Some(4.0)), (Tile::Solid, None)] {
        atlas.set_tile(DOOR, tile).unwrap();
        assert_eq!(length(&atlas.all_maps()[0], [0, 1], [4, 1]), expected);
        assert_eq!(length(&copy.all_maps()[0], [0, 1], [4, 1]), Some(4.0));
        assert_eq!(atlas.to_bytes(), baked(atlas.level().clone()).to_bytes());
    }
    assert_refused(atlas.set_tile([9, 9], Tile::Solid), &["off the map"]);
    assert!(!atlas.all_maps()[0].has_hierarchy());
    atlas.repair().unwrap();
    assert_eq!(atlas, baked(atlas.level().clone()));
}

#[test]
fn mending_after_a_change_of_exits_or_shortcuts_is_a_repair() {
    let recipe = Recipe::NOTHING.exit_maps(true);
    let bake = |level: &Level| Maps::bake(level, &Template::walker(), recipe).unwrap();
    let mut level = level(HALL);
    let mut maps = bake(&level);

    level.add_exit([4, 0]).unwrap();
    level.set_tile(DOOR, Tile::Solid).unwrap();
    assert_eq!(maps.mend(&level, &[DOOR]).unwrap().len(), 15);
    assert_eq!(maps.exit_map(1).unwrap().at(), [4, 0]);
    assert_eq!(maps, bake(&level));

    level.add_shortcut(Shortcut::new([1, 1], [3, 1])).unwrap();
    maps.mend(&level, &[]).unwrap();
    assert_eq!(length(&maps, [0, 1], [4, 1]), Some(5.0));
}

#[test]
fn beacons_still_guide_a_search_after_a_door_shuts_and_opens_again() {
    let is_wall = |[x, y]: [i32; 2]| x == 30 && y > 1;
    let tile = |at| if is_wall(at) { Tile::Solid } else { Tile::Open };
    let mut level = Level::from_fn([60, 60], tile).unwrap();
    let mut maps = Maps::bake(&level, &Template::walker(), Recipe::default()).unwrap();
    let unguided = Maps::bake(&level, &Template::walker(), Recipe::NOTHING).unwrap().clone();
    let arrives =
        |maps: &Maps| matches!(maps.search([25, 59], [35, 59], 600), Ok(Outcome::Found(_)));
    for tile in [Tile::Solid, Tile::Open] {
        level.set_tile([30, 0], tile).unwrap();
        maps.update(&level).unwrap();
        assert!(arrives(&maps) && !arrives(&unguided));
    }
}

#[test]
fn walling_in_one_end_of_a_shortcut_leaves_the_far_end_as_a_fresh_bake_has_it() {
    let mut level = level(&format!("1{0}.\n.{0}1\n.{0}.", "#".repeat(30)));
    let frog = Template::runner().with_jump(teem_nav::Jump { height: 2, distance: 0 }).unwrap();
    let mut maps = Maps::bake(&level, &frog, Recipe::NOTHING).unwrap();
    level.set_tile([31, 1], Tile::Solid).unwrap();
    maps.update(&level).unwrap();
    assert_eq!(
        maps.moves([0, 2]),
        Maps::bake(&level, &frog, Recipe::NOTHING).unwrap().moves([0, 2])
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn updated_maps_answer_as_a_fresh_bake_does(
        mut level in any_level(), template in any_template(), recipe in any_recipe(),
        rounds in vec((vec(prop_oneof![5 => door(), 1 => edit()], 1..3), any::<bool>()), 1..7)
    ) {
        let mut maps = Maps::bake(&level, &template, recipe).unwrap();
        for (edits, asks_for_maps) in rounds {
            edits.iter().for_each(|edit| edit.apply(&mut level));
            maps.update(&level).unwrap();
            let (fresh, open) = (Maps::bake(&level, &template, recipe).unwrap(), open_tiles(&level));
            for &at in &open {
                prop_assert_eq!(maps.moves(at), fresh.moves(at));
            }
            for from in some_of(&open) {
                let truth = plain_dijkstra(&fresh, from);
                for &to in open.iter().step_by(3) {
                    let cost = truth.get(&to).copied();
                    prop_assert_eq!(maps.path(from, to).unwrap().map(|path| path.cost), cost);
                    if asks_for_maps {
                        let estimate = maps.estimate(from, to).unwrap();
                        prop_assert!(cost.is_none() || estimate.lower.is_some() && estimate.lower <= cost);
                        prop_assert!(estimate.upper.is_none() || cost.is_some() && cost <= estimate.upper);
                    }
                }
            }
            if asks_for_maps {
                prop_assert_eq!(maps.dead_ends(), fresh.dead_ends());
                for exit in 0..level.exits().len() {
                    prop_assert_eq!(maps.exit_map(exit), fresh.exit_map(exit));
                }
            }
        }
        maps.repair(&level).unwrap();
        prop_assert_eq!(&maps, &Maps::bake(&level, &template, recipe).unwrap());
    }

    #[test]
    fn mended_maps_are_true_and_the_same_in_whatever_steps_the_edits_came(
        mut level in any_level(), template in any_template(), recipe in any_recipe(), edits in vec(door(), 1..7)
    ) {
        let changes = |old: &Level, new: &Level| -> Vec<_> {
            points(new).filter(|&at| old.tile(at) != new.tile(at)).collect()
        };
        let first = level.clone();
        let [mut stepwise, mut at_once] = [(); 2].map(|()| Maps::bake(&level, &template, recipe).unwrap());
        for edit in edits {
            let before = level.clone();
            edit.apply(&mut level);
            stepwise.mend(&level, &changes(&before, &level)).unwrap();
        }
        at_once.mend(&level, &changes(&first, &level)).unwrap();
        let (fresh, open) = (Maps::bake(&level, &template, recipe).unwrap(), open_tiles(&level));
        prop_assert!(stepwise.costs_to_hubs().eq(at_once.costs_to_hubs()));
        for from in some_of(&open) {
            let truth = plain_dijkstra(&fresh, from);
            for &to in open.iter().step_by(3) {
                let (cost, estimate) = (truth.get(&to).copied(), stepwise.estimate(from, to).unwrap());
                prop_assert_eq!(stepwise.path(from, to).unwrap().map(|path| path.cost), cost);
                prop_assert!(cost.is_none() || estimate.lower.is_some() && estimate.lower <= cost);
                prop_assert_eq!(estimate, at_once.estimate(from, to).unwrap());
            }
        }
        stepwise.repair(&level).unwrap();
        prop_assert_eq!(stepwise, fresh);
    }
}
