//! Lions, and the prey that fears them.

use teem_sim::state::Region;

use crate::veld::*;
use crate::watch::*;

/// With no belly to fill, a lion is always keen.
const HUNTER: &str = "species.lion = { drives = ['charge', 'stalk', 'rest'], stalk.fewest = 0 }";
const STATUE: &str = "species.lion.drives = ['rest']";

fn count(drives: &[String], name: &str) -> usize {
    drives.iter().filter(|drive| *drive == name).count()
}

#[test]
fn a_lion_picks_the_straggler_and_comes_between_it_and_its_herd() {
    let straggler = [150.0, 60.0];
    let zebras = placed("zebra", block([135.0, 100.0], 4, 3).chain([straggler]));
    let lion = placed("lion", [[90.0, 100.0]]);
    let mut world =
        begin(&savanna(&format!("{HUNTER}\n{zebras}\n{lion}\nspecies.zebra.drives = []")));
    world.run(2).unwrap();
    assert_eq!(
        (drives(&world, "lion"), metric(&world, "hunts_begun")),
        (vec!["stalk".into()], 1.0)
    );

    run_until(&mut world, 400, |world| drives(world, "lion") == ["charge"]);
    let [x, y] = places(&world, "lion")[0];
    let straight = 100.0 - (x - 90.0) * 40.0 / 60.0;
    assert!(gap([x, y], straggler) < 21.0 && y > straight + 3.0, "{x}, {y}");
    run_until(&mut world, 60, |world| metric(world, "kills") == 1.0);
    world.run(4).unwrap();
    assert!(places(&world, "zebra").iter().all(|place| place[1] > 90.0));
    assert_eq!(
        (
            metric(&world, "population_zebra"),
            world.carcasses(Region::whole(world.scene().tables())).unwrap().len()
        ),
        (12.0, 1)
    );
}

#[test]
fn a_lion_lies_in_wait_for_prey_that_walks_toward_it() {
    let speed_of_lion = |way: i32| {
        let zebra = format!(
            "species.zebra = {{ drives = [], place = [{{ at = [138, 100], velocity = [{}, 0] }}] }}",
            0.3 * f64::from(way)
        );
        let mut world =
            begin(&savanna(&format!("{HUNTER}\n{zebra}\n{}", placed("lion", [[100.0, 100.0]]))));
        world.run(12).unwrap();
        world.creatures().unwrap()[1].velocity[0]
    };
    assert!(speed_of_lion(-1).abs() < 0.01 && speed_of_lion(1) > 0.2);
}

#[test]
fn a_lion_tires_and_gives_up_on_prey_that_outruns_it() {
    let (zebra, lion) = (placed("zebra", [[60.0, 100.0]]), placed("lion", [[42.0, 100.0]]));
    let fleet =
        "species.zebra = { drives = ['bolt'], max_speed = 2, bolt = { speed = 1.4, view = 360 } }";
    let mut world = begin(&savanna(&format!("{HUNTER}\n{fleet}\n{zebra}\n{lion}")));
    world.run(1).unwrap();
    let charge = run_until(&mut world, 200, |world| drives(world, "lion") != ["charge"]);
    assert!((110..=120).contains(&charge), "{charge}");
    world.run(250).unwrap();
    assert_eq!((drives(&world, "lion"), metric(&world, "kills")), (vec!["rest".into()], 0.0));
    assert_eq!(world.creatures().unwrap()[1].velocity, [0.0; 3]);
}

#[test]
fn lions_leave_a_species_that_has_grown_scarce() {
    let zebras = placed("zebra", block([130.0, 100.0], 3, 1));
    let ostriches = placed("ostrich", block([30.0, 90.0], 4, 4));
    let still = "species.zebra.drives = []\nspecies.ostrich.drives = []\nspecies.lion.stalk.scarce = 0.4\nspecies = { zebra.breed.capacity = 64, ostrich.breed.capacity = 28 }";
    let lion = placed("lion", [[110.0, 100.0]]);
    let mut world = begin(&savanna(&format!("{HUNTER}\n{still}\n{zebras}\n{ostriches}\n{lion}")));
    world.run(3000).unwrap();
    // Two fifths of their capacity of 28 are 11.
    assert_eq!(["zebra", "ostrich"].map(|name| places(&world, name).len()), [3, 10]);
}

#[test]
fn prey_fears_a_lion_by_the_walk_between_them() {
    let bolts = |wall_length: u32| {
        let wall = map([120, 100], |x, y| x == 55 && y.abs_diff(50) * 2 < wall_length);
        let (zebra, lion) = (placed("zebra", [[50.5, 50.5]]), placed("lion", [[59.5, 50.5]]));
        let mut world = begin(&savanna(&format!("{wall}\n{STATUE}\n{zebra}\n{lion}")));
        world.run(2).unwrap();
        drives(&world, "zebra") == ["bolt"]
    };
    assert_eq!([0, 3, 60].map(bolts), [true, true, false]);
}

#[test]
fn prey_runs_past_a_dead_end() {
    // Straight away from the lion is a pocket that opens toward it.
    let pocket =
        |x, y| (36..=46).contains(&x) && [44, 56].contains(&y) || x == 36 && (44..56).contains(&y);
    let (zebra, lion) = (placed("zebra", [[58.0, 50.5]]), placed("lion", [[68.0, 50.5]]));
    let walls = map([120, 100], pocket);
    let mut world = begin(&savanna(&format!("{walls}\n{STATUE}\n{zebra}\n{lion}")));
    world.run(70).unwrap();
    assert!(places(&world, "zebra")[0][0] < 30.0);
}

#[test]
fn alarm_spreads_through_a_herd_which_then_calms_and_regroups() {
    let (zebras, lion) =
        (placed("zebra", block([120.0, 90.0], 9, 3)), placed("lion", [[178.0, 96.0]]));
    let stack = "species.zebra.drives = ['bolt', ['migrate', 'separate']]";
    let first_bolts = |alarm: u32| {
        let alarm = format!("species.zebra.bolt.alarm = {alarm}");
        let mut world = begin(&savanna(&format!("{STATUE}\n{stack}\n{alarm}\n{zebras}\n{lion}")));
        let bolting = [2, 15, 24].map(|ticks| {
            world.run(ticks).unwrap();
            count(&drives(&world, "zebra"), "bolt")
        });
        (world, bolting)
    };
    assert!(first_bolts(0).1[2] < 14);
    let (mut world, [first, soon, later]) = first_bolts(14);
    assert!(0 < first && first < soon && soon < later && later == 27, "{first} {soon} {later}");

    // Each calms once, and stays calm.
    let mut bolting = [true; 27];
    for _ in 0..200 {
        world.run(1).unwrap();
        for (was, drive) in bolting.iter_mut().zip(drives(&world, "zebra")) {
            assert!(*was || drive != "bolt");
            *was = drive == "bolt";
        }
    }
    let herd = places(&world, "zebra");
    assert!(!bolting.contains(&true) && herd.iter().all(|&place| gap(place, middle(&herd)) < 30.0));
}
