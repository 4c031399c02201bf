//! What holds births back, and what does not.

use teem_sim::Scene;

use crate::field::*;

fn breeders(ticks: u64, body_name: &str, keys: &str, breed: &str) -> teem_sim::World {
    let text = format!(
        "world.size = [60, 60]
         species.one = {{ {}, speed = 0.001, drives = ['breed'], {keys}, \
            breed = {{ maturity = 20, interval = 100, lifespan = 0, {breed} }} }}",
        body(body_name)
    );
    after(ticks, &text)
}

#[test]
fn any_body_breeds_with_no_other_drive_up_to_its_capacity() {
    for body in BODIES {
        let world = breeders(1500, body, "count = 6", "capacity = 40");
        let all = places(&world, "one").len() as f64;
        let [births, refused] = ["births", "births_refused"].map(|name| metric(&world, name));
        assert!((39.0..=43.0).contains(&all), "{body}: {all}");
        assert_eq!([births, refused], [all - 6.0, 0.0], "{body}");
    }
}

#[test]
fn a_budget_is_a_ceiling_and_counts_what_it_refuses() {
    let world = breeders(1000, "steerer", "count = 6, budget = 20", "capacity = 0");
    assert_eq!([metric(&world, "population_one"), metric(&world, "births")], [20.0, 14.0]);
    // Twenty adults try once in 100 ticks each, for nearly all of that time.
    assert!((130.0..210.0).contains(&metric(&world, "births_refused")));
}

#[test]
fn a_written_budget_is_the_capacity_whatever_the_count() {
    let written = "world = { view = 'top', size = [60, 60] }
        species.one = { body = 'steerer', count = 5, budget = 30, drives = ['breed'] }";
    let crowded = Scene::from_toml(written).unwrap().with(&["species.one.count = 100"]).unwrap();
    assert_eq!(crowded.species()[0].setting("breed", "capacity"), Some(30.0));
    let saved = Scene::from_save(begin(&crowded).to_save().unwrap()).unwrap();
    assert_eq!(saved.species()[0].setting("breed", "capacity"), Some(30.0));
}

#[test]
fn four_times_the_zebras_bear_about_four_times_the_young() {
    let births = |count: u32| {
        let others = "species = { ostrich.count = 0, giraffe.count = 0, lion.count = 0 }";
        let zebras = format!("species.zebra = {{ count = {count}, breed.interval = 2000 }}");
        let mut world = begin(&Scene::open_with("savanna", &[others, &zebras]).unwrap());
        world.run(1200).unwrap();
        metric(&world, "births")
    };
    let (few, many) = (births(40), births(160));
    assert!(few >= 8.0 && many > 2.5 * few, "{few} {many}");
}

#[test]
fn a_territory_counts_only_those_nearby() {
    let world = after(
        2000,
        "world.size = [200, 40]
         species.one = { body = 'agent', drives = ['breed'], place = [{ at = [20, 20] }, { at = [180, 20] }], \
            breed = { maturity = 20, interval = 100, lifespan = 0, capacity = 10, territory = 30, courtship = 0 } }",
    );
    let all = places(&world, "one");
    let west = all.iter().filter(|[x, _]| *x < 100.0).count();
    assert!([west, all.len() - west].iter().all(|group| (10..=12).contains(group)), "{all:?}");
}

#[test]
fn a_birth_moves_its_cost_from_the_parent_to_the_young() {
    let world =
        breeders(800, "agent", "count = 1, vars.belly = 0.9", "cost = 0.375, courtship = 0");
    let bellies: Vec<_> =
        column(&world, "belly").iter().map(|belly| (1000.0 * belly).round()).collect();
    assert_eq!(bellies, [525.0, 375.0]);
}
