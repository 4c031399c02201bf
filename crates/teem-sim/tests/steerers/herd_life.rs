//! Grass, hunger, births and deaths.

use teem_sim::{Scene, Stroke};

use crate::veld::*;
use crate::watch::gap;

const NAMES: [&str; 4] = ["zebra", "ostrich", "giraffe", "lion"];

#[test]
fn grass_is_eaten_and_grows_back() {
    let grazers =
        "species.zebra = { count = 30, graze = { fast = 2000, meal = 300, regrowth = 8000 } }";
    let mut world = begin(&savanna(&format!("world.size = [120, 90]\n{grazers}")));
    assert_eq!(metric(&world, "grass"), 1.0);
    world.run(1500).unwrap();
    assert!(metric(&world, "grass") < 0.8);
    assert_eq!(metric(&world, "deaths"), 0.0);
    world.paint(&Stroke::rect("remove", [0, 0], [120, 90])).unwrap();
    world.run(8100).unwrap();
    assert_eq!(metric(&world, "grass"), 1.0);
}

#[test]
fn an_animal_that_does_not_eat_starves() {
    let survivors = |weight: u32| {
        let zebras = format!(
            "species.zebra = {{ count = 8, budget = 8, graze = {{ fast = 900, meal = 200, weight = {weight} }} }}"
        );
        let mut world = begin(&savanna(&zebras));
        world.run(1000).unwrap();
        (metric(&world, "population_zebra"), metric(&world, "deaths"))
    };
    assert_eq!([survivors(1), survivors(0)], [(8.0, 0.0), (0.0, 8.0)]);
}

#[test]
fn a_lion_lives_on_what_it_kills() {
    let lions_left = |prey: u32| {
        let zebras = format!(
            "species.zebra = {{ count = {prey}, drives = [['roam', 'gather', 'separate']] }}"
        );
        let lion = "species.lion = { count = 1, devour.fast = 2000, stalk.fewest = 0 }";
        let mut world = begin(&savanna(&format!("world.size = [160, 120]\n{zebras}\n{lion}")));
        world.run(4000).unwrap();
        metric(&world, "population_lion")
    };
    assert_eq!([lions_left(20), lions_left(0)], [1.0, 0.0]);
}

#[test]
fn the_young_are_born_beside_an_adult_and_only_up_to_the_budget() {
    let quick = "breed = { interval = 200, maturity = 150, lifespan = 0, cost = 0 }";
    let mut world =
        begin(&savanna(&format!("species.zebra = {{ count = 2, budget = 20, {quick} }}")));
    for _ in 0..400 {
        let before = world.creatures().unwrap().len();
        world.run(8).unwrap();
        let all = world.creatures().unwrap();
        let flat = |i: usize| [all[i].position[0], all[i].position[1]];
        for young in before..all.len() {
            assert!(all[young].age <= 8);
            assert!((0..before).any(|i| all[i].age >= 150 && gap(flat(i), flat(young)) < 10.0));
        }
    }
    assert_eq!([metric(&world, "population_zebra"), metric(&world, "births")], [20.0, 18.0]);
}

#[test]
fn the_last_of_a_species_dies_of_age_and_none_comes_after() {
    let short = "breed = { interval = 50, maturity = 100, lifespan = 1000 }";
    let mut world = begin(&savanna(&format!("species.zebra = {{ count = 1, {short} }}")));
    let life = u64::from(world.creatures().unwrap()[0].life.unwrap());
    let lived = run_until(&mut world, 1300, |world| world.creatures().unwrap().is_empty());
    assert!((life..=life + 9).contains(&lived), "{life} {lived}");
    world.run(2000).unwrap();
    assert_eq!(["steerers", "births", "deaths"].map(|name| metric(&world, name)), [0.0, 0.0, 1.0]);
}

#[test]
fn on_the_savanna_all_four_species_live_on_and_some_hunts_succeed() {
    let mut world = begin(&Scene::open("savanna").unwrap());
    let founders = metric(&world, "steerers");
    world.run(20_000).unwrap();
    assert!(NAMES.iter().all(|name| places(&world, name).len() >= 4));
    let [hunts, kills, births, deaths] =
        ["hunts_begun", "kills", "births", "deaths"].map(|name| metric(&world, name));
    assert!(kills >= 5.0 && kills < hunts / 2.0 && births >= 10.0, "{hunts} {kills} {births}");
    assert_eq!(metric(&world, "steerers"), founders + births - kills - deaths);
}

#[test]
fn a_large_species_starts_as_many_herds_which_split_and_merge() {
    let zebras = "world.size = [500, 400]\nspecies.zebra = { count = 240, drives = [['migrate', 'separate']] }";
    let mut world = begin(&savanna(zebras));
    // For each zebra, the first of those that gaps of under 20 cells link it to.
    let mut herds = |ticks| {
        world.run(ticks).unwrap();
        let places = places(&world, "zebra");
        let mut first: Vec<_> = (0..places.len()).collect();
        for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if gap(places[a], places[b]) < 20.0 {
                let (kept, gone) = (first[a].min(first[b]), first[a].max(first[b]));
                first.iter_mut().filter(|own| **own == gone).for_each(|own| *own = kept);
            }
        }
        first
    };
    let (early, late) = (herds(100), herds(3000));
    let count = |herds: &[usize]| herds.iter().collect::<std::collections::BTreeSet<_>>().len();
    assert!(
        [&early, &late].iter().all(|herds| (4..=24).contains(&count(herds))),
        "{early:?} {late:?}"
    );
    let part = |before: &[usize], after: &[usize]| {
        (0..240).filter(|&i| after[i] != after[before[i]]).count()
    };
    assert!(part(&early, &late) > 10 && part(&late, &early) > 10);
}
