//! The drives `collect` and `deliver`, and the scene `gatherers`.

use teem_rules::microbe::drives::SNIFF;
use teem_rules::stack::stacks::DRIVE_KIND;
use teem_sim::{Cpu, Scene, World};

use crate::common::*;
use crate::dish::*;

/// A germ in the second cell, swimming right.
fn corridor(map: &str, changes: &str) -> Scene {
    let porter = "species.germ.drives = ['deliver', 'collect']
                  species.germ.place = [{ at = [1.5, 0.5], velocity = [1, 0] }]";
    changed(&drawn(map, porter), changes)
}

#[test]
fn it_takes_food_carries_it_to_its_base_and_goes_back_for_more() {
    let scene = corridor("h...ff", "");
    let story = [
        (2, "h...ff", 3, [2, 0, 0]),
        (3, "h....f", 3, [1, 1, 0]),
        (5, "h....f", 1, [1, 1, 0]),
        (6, "h....f", 1, [1, 0, 1]),
        (10, "h.....", 4, [0, 1, 1]),
        (14, "h.....", 1, [0, 0, 2]),
    ];
    for (tick, map, x, stock) in story {
        let world = after(&scene, tick);
        assert_eq!(rows(&world), [map], "tick {tick}");
        assert_eq!((creature_cells(&world)[0], food(&world)), ([x, 0], stock), "tick {tick}");
    }
}

#[test]
fn it_carries_one_cell_at_a_time() {
    assert_eq!(food(&after(&corridor("f..f", ""), 100)), [1, 1, 0]);
}

#[test]
fn reaching_its_base_with_nothing_delivers_nothing() {
    let world = after(&corridor("..h", ""), 1);
    assert_eq!((first(&world).drive, food(&world)), (Some("deliver"), [0; 3]));
}

#[test]
fn its_food_and_its_base_can_be_any_materials() {
    let world = after(&corridor("#..df", "species.germ = { food = 'dirt', home = 'rock' }"), 4);
    assert_eq!((rows(&world), food(&world)), (vec!["#...f".into()], [1, 0, 1]));
}

#[test]
fn of_those_who_reach_for_one_cell_exactly_one_gets_it_and_none_is_favoured() {
    let left_wins = |seed: &u32| {
        let scene = drawn(
            ".f.",
            &format!(
                "seed = {seed}
                 species.germ.drives = ['collect']
                 species.germ.place = [{{ at = [0.5, 0.5], velocity = [1, 0] }}, {{ at = [2.5, 0.5], velocity = [-1, 0] }}]"
            ),
        );
        let world = after(&scene, 1);
        assert_eq!(food(&world), [0, 1, 0]);
        first(&world).carrying.is_some()
    };
    let wins = (0..100).filter(left_wins).count();
    assert!((35..=65).contains(&wins), "{wins}");
}

#[test]
fn food_behind_a_diagonal_wall_is_out_of_reach() {
    let germ =
        "species.germ = { drives = ['collect'], place = [{ at = [0.5, 0.5], velocity = [1, 1] }] }";
    assert_eq!(food(&after(&drawn(".#\n.f", germ), 1)), [0, 1, 0]);
    assert_eq!(food(&after(&drawn(".#\n#f", germ), 100)), [1, 0, 0]);
}

#[test]
fn it_keeps_its_load_when_it_reappears() {
    let world = after(&corridor("..f.....", "species.germ.life = 3"), 3);
    assert_eq!((first(&world).age, first(&world).carrying), (0, Some("food")));
}

#[test]
fn a_decaying_trail_starts_at_the_food_and_weakens_away_from_it() {
    let scene = corridor(
        "......f",
        "fields.back = { spread = 0, fade = 0 }
         species.germ = { deposit = 16, trail_decay = 0.5, lays_carrying = 'back' }",
    );
    let world = after(&scene, 9);
    assert_eq!(levels(&world, "trail"), ["......."]);
    assert_eq!(levels(&world, "back"), [".1248.."]);
}

#[test]
fn a_sniff_can_be_kept_for_the_way_out_or_the_way_back() {
    let scene = corridor(
        ".....f",
        "species.germ.drives = ['collect', 'out', 'back']
         species.germ.out = { kind = 'sniff', when = 'empty', angle = 0, reach = 1 }
         species.germ.back = { kind = 'sniff', when = 'carrying', angle = 0, reach = 1 }
         edit = [{ element = 'trail', rect = [0, 0, 6, 1] }]",
    );
    for (tick, drive) in [(1, "out"), (4, "collect"), (5, "back")] {
        assert_eq!(first(&after(&scene, tick)).drive, Some(drive));
    }
}

/// The scene with every drive that follows a trail switched off, whatever its name.
fn without_noses(scene: &Scene) -> Scene {
    let mut changes = String::new();
    for (index, species) in (0..).zip(scene.species()) {
        for (block, drive) in scene.tables().drive_blocks(index).zip(&species.drives) {
            if scene.tables().word(block + DRIVE_KIND) == SNIFF {
                changes += &format!("species.{}.{drive}.weight = 0\n", species.name);
            }
        }
    }
    changed(scene, &changes)
}

#[test]
fn gatherers_deliver_three_times_as_much_by_following_their_trails() {
    let delivered = |scene: &Scene| {
        let mut world = World::new(scene, &Cpu::default()).unwrap();
        let [stock, ..] = food(&world);
        world.run(2000).unwrap();
        assert_eq!(food(&world).iter().sum::<usize>(), stock);
        metric(&world, "food_delivered")
    };
    let scene = Scene::open("gatherers").unwrap();
    let (guided, blind) = (delivered(&scene), delivered(&without_noses(&scene)));
    println!("{guided} with trails and {blind} without");
    assert!(blind > 0 && guided >= 3 * blind);
}
