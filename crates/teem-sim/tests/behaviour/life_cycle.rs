//! Hatching, ageing and death.

use teem_sim::{Plain, Scene};

use crate::cells::beside;
use crate::sandbox::{Sandbox, cell_of};

const LARDER: &str = "..................
                      ............ffffff
                      .hh...a.....ffffff
                      ##################";

#[test]
fn an_ant_hatches_at_home_each_time_deliveries_pass_the_cost() {
    let mut world = Sandbox::new(LARDER, "species.ant.hatch_cost = 3");
    let mut ants = 1;
    world.run(1);
    for _ in 0..40 {
        world.run(119);
        let earned = world.metric("food_delivered") / 3;
        assert_eq!(world.ants().len(), ants);
        world.run(1);
        assert_eq!(world.ants().len(), 1 + earned);
        for hatchling in &world.ants()[ants..] {
            let (cells, [x, y]) = (world.cells(), cell_of(hatchling));
            let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
            assert!(steps.flat_map(beside).any(|cell| cells.at(cell) == 'h'), "{x}, {y}");
            assert_eq!(hatchling.age, 0);
        }
        ants = 1 + earned;
    }
    assert_eq!((ants, world.metric("ants_hatched")), (5, 4));
}

#[test]
fn hatching_stops_at_the_budget_and_is_off_by_default() {
    for (settings, ants) in [("species.ant = { hatch_cost = 1, budget = 3 }", 3), ("", 1)] {
        let mut world = Sandbox::new(LARDER, settings);
        world.run(3000);
        assert_eq!((world.metric("food_delivered"), world.metric("ants")), (12, ants));
        assert!(ants == 1 || world.metric("births_refused") == 10);
    }
}

#[test]
fn food_delivered_before_hatching_was_set_hatches_nothing() {
    let mut world = Sandbox::new(LARDER, "");
    world.run(3000);
    let saved = Scene::from_save(world.0.to_save().unwrap()).unwrap();
    let mut world = Sandbox::on(&Plain, &saved.with(&["species.ant.hatch_cost=1"]).unwrap());
    world.run(500);
    assert_eq!((world.metric("food_delivered"), world.metric("ants")), (12, 1));
}

#[test]
fn an_ant_dies_of_age_only_if_it_has_a_life() {
    let mut world = Sandbox::new("..a.. #####", "species.ant.life = 300");
    world.run(290);
    assert_eq!(world.ant().life, Some(10));
    world.run(130);
    assert_eq!((world.metric("ants"), world.metric("ants_died")), (0, 1));

    let mut world = Sandbox::new("..a.. #####", "");
    world.run(5000);
    assert_eq!((world.ant().age, world.ant().life), (5000, None));
}

#[test]
fn an_ant_takes_no_load_to_its_grave() {
    let mut world =
        Sandbox::new("...... .af... ######", "species.ant = { life = 50, patience = 900 }");
    world.run(800);
    assert_eq!(world.carried("food"), 1);
    world.run(800);
    assert_eq!((world.metric("ants"), world.cells().count('f')), (0, 1));
}

#[test]
fn more_ants_answer_to_the_scent_of_food_as_they_age() {
    let settings = "fields.food = { spread = 1, fade = 0 }
                    materials.perfume = { letter = 'p', kind = 'solid', emits.food = 1000 }
                    species.ant = { count = 64, old_age = 2000, forage.foragers = 0.25 }";
    let mut world = Sandbox::new("p... ####", settings);
    let foragers = [100, 900, 1000].map(|ticks| {
        world.run(ticks);
        world.metric("drive_forage")
    });
    assert_eq!(foragers, [19, 40, 64]);
}
