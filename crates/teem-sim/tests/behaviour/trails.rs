//! The scent that ants lay, and the trails that come of it.

use std::collections::BTreeMap;

use crate::sandbox::{Sandbox, TOP_VIEW, enlarged};

fn meadow(seed: u64, map: &str) -> Sandbox {
    let ants = "species.ant = { count = 60, forage.foragers = 1, wander.scouts = 1 }";
    Sandbox::seeded(seed, &enlarged(6, map), &format!("{TOP_VIEW}\n{ants}"))
}

/// The median ticks from taking food to delivering it, over the trips made within `ticks`.
fn trip_home(world: &mut Sandbox, ticks: u64) -> f64 {
    let (mut laden, mut trips) = (BTreeMap::new(), Vec::new());
    world.watch(ticks, |world| {
        for ant in world.ants() {
            match (ant.drive, ant.carrying) {
                (Some("forage"), Some("food")) => drop(laden.insert(ant.id, ant.age)),
                (Some("deposit"), None) => {
                    trips.extend(laden.remove(&ant.id).map(|since| ant.age - since));
                }
                _ => {}
            }
        }
    });
    assert!(trips.len() >= 10, "only {} trips", trips.len());
    trips.sort_unstable();
    trips[trips.len() / 2].into()
}

#[test]
fn an_ant_leaving_home_lays_home_scent_that_weakens_along_its_way() {
    let ant = "species.ant = { place = [{ at = [1, 0], velocity = [1, 0] }], wander.turn = 0 }";
    let mut world = Sandbox::new("h...................", &format!("{ant}\nfields.home.spread = 0"));
    world.run(12);
    let scent = world.field("home");
    assert!(scent[2..=13].is_sorted_by(|near, far| near > far) && scent[13] > 0.0, "{scent:?}");
    assert_eq!(scent[14..], [0.0; 6]);
    assert_eq!(world.field("food"), [0.0; 20]);
}

#[test]
fn an_ant_with_food_lays_food_scent_that_weakens_along_its_way() {
    let mut world = Sandbox::new("fa..................", "fields.food.spread = 0");
    world.run(13);
    let scent = world.field("food");
    assert!(scent[2..=13].is_sorted_by(|near, far| near > far) && scent[13] > 0.0, "{scent:?}");
    assert_eq!(scent[14..], [0.0; 6]);
    assert_eq!(world.field("home"), [0.0; 20]);
}

#[test]
fn an_ant_that_has_met_neither_home_nor_food_lays_nothing() {
    let mut world = Sandbox::new("..a..", "");
    world.run(100);
    assert_eq!([world.field("home"), world.field("food")], [[0.0; 5]; 2]);
}

#[test]
fn a_trail_shortens_to_a_straight_line_once_a_detour_is_no_longer_needed() {
    let map = "............
               ............
               ......#.....
               ......#.....
               ......#.....
               ......#.....
               .h....#...f.
               ......#.....";
    for seed in 1..=3 {
        let mut world = meadow(seed, map);
        let restock = |world: &mut Sandbox| world.fill("food", [60, 30], [12, 18]);
        let settled_trip = |world: &mut Sandbox| {
            for _ in 0..8 {
                restock(world);
                world.run(250);
            }
            restock(world);
            trip_home(world, 400)
        };
        let detour = settled_trip(&mut world);
        world.fill("erase", [36, 12], [6, 36]);
        let direct = settled_trip(&mut world);
        // Home and food are 48 cells apart.
        assert!(direct < 48.0 * 1.25 && direct < detour * 0.85, "{detour}, then {direct}");
    }
}

#[test]
fn a_trail_to_exhausted_food_fades_and_is_given_up() {
    for seed in 1..=3 {
        let mut world = meadow(seed, "......... ......... .h.....f. ......... .........");
        let busiest = world.watch(300, |world| world.metric("drive_forage")).into_iter().max();
        assert!(busiest >= Some(20), "{busiest:?}");
        world.run_until(3000, |world| world.metric("food_delivered") == 36).unwrap();
        world.run(4000);
        assert_eq!(world.watch(100, |world| world.metric("drive_wander")), [60; 100]);
        world.run(2000);
        assert!(world.field("food").iter().all(|&level| level == 0.0));
    }
}
