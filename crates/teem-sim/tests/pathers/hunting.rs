//! Plans, catches and the obstacle tracker.

use teem_sim::{Scene, World};

use crate::common::*;
use crate::room::*;

const HUNTER: &str = "speed = 0.2\ndrives = ['hunt']";
const STILL: &str = "drives = []";

fn ticks_to_catch(world: &mut World) -> u64 {
    while metric(world, "caught_prey") == 0.0 {
        assert!(world.tick() < 1000, "it is never caught");
        world.run(1).unwrap();
    }
    world.tick()
}

#[test]
fn a_hunter_takes_a_shortest_way_once_its_plan_takes_effect() {
    let map = ".#........
               .#.######.
               ...#......";
    let mut world = start(&room(map, &[("hunter", [0, 0], HUNTER), ("prey", [4, 2], STILL)]));
    assert_eq!(way(&mut world, 2), [[0, 0]]);
    assert_eq!(world.creatures().unwrap()[0].drive, None);
    // Twenty tiles at five ticks each, less its reach, once the plan is there.
    assert_eq!(ticks_to_catch(&mut world), 100);
    assert_eq!(
        (metric(&world, "population_prey"), metric(&world, "ticks_survived_prey")),
        (0.0, 98.0),
        "a life is counted up to the last look"
    );
}

#[test]
fn it_goes_for_the_prey_that_is_nearest_on_foot_and_within_range() {
    let cast = [("hunter", [0, 0], HUNTER), ("walled", [0, 2], STILL), ("prey", [6, 0], STILL)];
    let scene = room("........\n#######.\n........", &cast);
    let mut world = start(&scene);
    ticks_to_catch(&mut world);
    assert_eq!(metric(&world, "caught_walled"), 0.0);
    assert_eq!(
        way(&mut start(&scene.with(&["species.hunter.hunt.range=5"]).unwrap()), 50),
        [[0, 0]]
    );
}

#[test]
fn two_hunters_take_different_prey() {
    let places = [
        "species.hunter.place=[{at=[4,0]},{at=[4,0]}]",
        "species.prey.place=[{at=[0,0]},{at=[11,0]}]",
    ];
    let scene = room("............", &[("hunter", [0, 0], HUNTER), ("prey", [0, 0], STILL)]);
    let mut world = start(&scene.with(&places).unwrap());
    world.run(60).unwrap();
    assert_eq!(creature_cells(&world), [[0, 0], [11, 0]]);
}

#[test]
fn it_stays_over_its_meal_and_a_newcomer_comes_in_by_the_exit() {
    let cast = [("hunter", [0, 0], HUNTER), ("prey", [2, 0], "drives = []\nreturns = 40")];
    let mut world = start(&room("........E", &cast));
    ticks_to_catch(&mut world);
    world.run(39).unwrap();
    assert_eq!(creature_cells(&world), [[2, 0]]);
    world.run(100).unwrap();
    assert_eq!(creature_cells(&world), [[2, 0], [8, 0]]);
    world.run(100).unwrap();
    assert_eq!(metric(&world, "caught_prey"), 2.0);
}

#[test]
fn prey_in_an_exit_is_safe() {
    let mut world = start(&room("E...", &[("hunter", [3, 0], HUNTER), ("prey", [0, 0], "")]));
    world.run(600).unwrap();
    assert_eq!(metric(&world, "caught_prey"), 0.0);
}

/// Sand drops into the short way after the maps were baked, and they are not baked again for
/// four seconds.
fn caved_in() -> Scene {
    let map = "###s###
               .......
               .#####.
               .......";
    room(map, &[("hunter", [0, 1], HUNTER), ("prey", [6, 1], STILL)])
        .with(&["materials.sand.span=0"])
        .unwrap()
}

#[test]
fn a_tile_at_which_it_keeps_failing_is_blamed_and_gone_round() {
    let mut world = start(&caved_in());
    let cells = way(&mut world, 110);
    assert_eq!(rows(&world)[1], "...s...");
    assert_eq!(cells[..6], [[0, 1], [1, 1], [2, 1], [1, 1], [0, 1], [0, 2]]);
    assert_eq!(metric(&world, "caught_prey"), 1.0);
}

#[test]
fn another_hunter_in_the_way_is_waited_for_and_blames_no_tile() {
    let map = ".......\n.#####.\n.......";
    let pack = "speed = 0.2\ndrives = ['hunt']\nhunt.meal = 200";
    let cast = [("hunter", [0, 0], pack), ("prey", [0, 0], STILL)];
    let places = [
        "species.hunter.place=[{at=[3,0]},{at=[0,0]}]",
        "species.prey.place=[{at=[3,0]},{at=[6,0]}]",
    ];
    let mut world = start(&room(map, &cast).with(&places).unwrap());
    world.run(190).unwrap();
    assert_eq!(creature_cells(&world), [[3, 0], [2, 0], [6, 0]]);
    world.run(60).unwrap();
    assert_eq!(metric(&world, "caught_prey"), 2.0);
}

#[test]
fn pending_plans_and_blame_go_on_exactly_from_a_save_at_any_tick() {
    let (mut world, expected) = (start(&caved_in()), hash_after(&caved_in(), 120));
    for tick in 0..60 {
        assert_eq!(
            hash_after(&Scene::from_save(world.to_save().unwrap()).unwrap(), 120 - tick),
            expected
        );
        world.run(1).unwrap();
    }
}

#[test]
fn a_pending_plan_is_hashed() {
    let scene = room("....", &[("hunter", [0, 0], HUNTER), ("prey", [3, 0], STILL)]);
    let idle = scene.with(&["species.hunter.hunt.range=1"]).unwrap();
    let [a, b] = [&scene, &idle].map(|scene| {
        let mut world = start(scene);
        world.run(1).unwrap();
        (format!("{:?}", striders(&world)), world.hash().unwrap())
    });
    assert!(a.0 == b.0 && a.1 != b.1);
}

/// A small world is baked again, and a large one mended. A save in between goes on in the same way.
#[test]
fn a_hole_in_a_wall_is_taken_into_the_maps_a_fixed_time_later() {
    let caught = [8, 400].map(|height| {
        let map = format!("{0}#{0}\n", ".".repeat(30)).repeat(height);
        let mut world =
            start(&room(&map, &[("hunter", [26, 2], HUNTER), ("prey", [34, 2], STILL)]));
        world.run(101).unwrap();
        world.paint(&teem_sim::Stroke::rect("erase", [30, 2], [1, 1])).unwrap();
        let mut twins = Vec::new();
        for _ in 0..4 {
            world.run(3).unwrap();
            twins.push(start(&Scene::from_save(world.to_save().unwrap()).unwrap()));
        }
        let caught = ticks_to_catch(&mut world);
        for mut twin in twins {
            assert_eq!((ticks_to_catch(&mut twin), twin.hash()), (caught, world.hash()));
        }
        caught
    });
    assert!(caught[0] == caught[1] && caught[0] < 200, "{caught:?}");
}
