//! Worlds with herds go on exactly, at any tick and any setting.

use teem_rules::catalog::Value;
use teem_rules::steerer::drives::DRIVES;
use teem_sim::observe::verify::first_difference;
use teem_sim::{Cpu, Plain, Scene, Stroke};

use crate::common::*;
use crate::veld::*;

/// Much happens in it within a few hundred ticks.
const BUSY: &str = "
    world = { size = [130, 80], boulders = 3 }
    species.zebra = { count = 40, breed.interval = 300, graze.fast = 2000 }
    species.ostrich = { count = 8, drives = ['bolt', ['follow_scout', 'roam', 'gather', 'separate']], roam.range = 60 }
    species.giraffe.count = 3
    species.lion = { count = 3, devour.fast = 1000, stalk.fewest = 0 }
    species.lion.charge = { distance = 50, speed = 1.3, stamina = 300 }";

#[test]
fn a_save_from_any_tick_continues_exactly() {
    let mut world = begin(&savanna(BUSY));
    for round in 0..24 {
        if round % 6 == 2 {
            world.paint(&Stroke::dab("rock", [20 + 4 * round, 40], 6)).unwrap();
        }
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        (0..37).for_each(|_| world.run(1).unwrap());
        assert_eq!(hash_after(&saved, 37), world.hash().unwrap(), "round {round}");
    }
    let events = ["destinations_reached", "kills", "births"];
    assert_eq!(events.map(|name| metric(&world, name) > 0.0), [true; 3]);
}

#[test]
fn ground_that_falls_is_noticed_and_saved() {
    let dunes = "world = { view = 'side', size = [90, 60], scatter.sand = 0.3 }";
    let mut world = begin(&herd(dunes));
    world.run(100).unwrap();
    let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
    world.run(900).unwrap();
    assert_eq!(hash_after(&saved, 900), world.hash().unwrap());
    assert!(metric(&world, "destinations_reached") >= 3.0);
}

/// Tests are built with overflow checks, so an overflow here is a panic.
#[test]
fn no_setting_at_its_limit_overflows() {
    let worlds = [
        "[60, 40], edges = 'walls'",
        "[32768, 2], edges = 'wrap'",
        "[1, 1]",
        "[7, 5], edges = 'wrap'",
    ];
    for round in 0..32_u32 {
        let (mut changes, mut nth) =
            (format!("world = {{ size = {} }}\n", worlds[round as usize % 4]), 0);
        let mut limit = |least: f64, most: f64| {
            nth += 1;
            // The first rounds have all at one end, and the others a mixture.
            let is_most =
                if round < 8 { round < 4 } else { teem_fixed::draw(1, round, nth) & 1 == 0 };
            if is_most { most } else { least }
        };
        for species in ["zebra", "lion"] {
            let of_herds = DRIVES
                .iter()
                .filter(|drive| (drive.walks || drive.reads_centre) && drive.code.is_empty());
            let stack: Vec<_> = of_herds.clone().map(|drive| drive.name).collect();
            let (speed, size) = (limit(0.0, 64.0), limit(0.01, 64.0));
            let body = format!(
                "count = 9, budget = 300, speed = {speed}, size = {size}, max_speed = 64, max_force = 1000"
            );
            changes +=
                &format!("species.{species} = {{ {body}, drives = [{stack:?}, 'separate'] }}\n");
            for drive in of_herds {
                for setting in drive.settings {
                    if let Value::Number(number) | Value::Derived(number, _) = setting.value {
                        let value = limit(number.min, number.max);
                        changes += &format!(
                            "species.{species}.{}.{} = {value}\n",
                            drive.name, setting.name
                        );
                    }
                }
            }
        }
        let scene =
            savanna(&format!("{changes}species = {{ ostrich.drives = [], giraffe.drives = [] }}"));
        let difference = first_difference(&scene, &[&Plain, &Cpu::default()], 12, |_| true);
        assert_eq!(difference.unwrap(), None, "{changes}");
        let mut world = begin(&scene);
        world.run(70).unwrap();
        // A save is checked as it is read, so this also finds any value that has left its range.
        let saved = Scene::from_save(world.to_save().unwrap()).unwrap();
        assert_eq!(hash_after(&saved, 0), world.hash().unwrap());
    }
}
