//! Rules and variables in saves, in a history, and in scenes that extend others.

use teem_sim::history::History;

use super::*;

#[test]
fn a_save_carries_its_rules_and_variables() {
    let mut world = World::new(&Scene::open("wolf-sheep").unwrap(), &Plain).unwrap();
    world.run(10).unwrap();
    let mut twin =
        World::new(&Scene::from_save(world.to_save().unwrap()).unwrap(), &Cpu::default()).unwrap();
    world.run(10).and(twin.run(10)).unwrap();
    assert_eq!(twin.hash().unwrap(), world.hash().unwrap());
}

/// The file must never be written again: it stands for those that users have.
#[test]
fn a_stored_save_with_rules_opens_whole_and_goes_on() {
    let scene = Scene::from_save(include_bytes!("../../stored/rules-2.teem").to_vec()).unwrap();
    let mut world = World::new(&scene, &Plain).unwrap();
    assert_eq!((world.tick(), world.hash().unwrap()), (20, 0xde34_55c7_e7c3_57da));
    world.run(5).unwrap();
    assert!((100.0..500.0).contains(&metric(&world, "grass")));
}

#[test]
fn every_variable_is_hashed() {
    let hash = |body| run("", &format!("@step(a)\ndef f(me): {body}"), 1).hash().unwrap();
    let hashes =
        ["pass", "me.n = 1", "me.w = 1e-9", "me.ok = True", "me.cell.v += 1", "me.cell.u += 1e-9"]
            .map(hash);
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), 6);
}

#[test]
fn a_history_rewinds_variables_and_comes_back_from_a_fault() {
    let code = "@step(a)\ndef f(me): me.n += 1 // (9 - tick) + 1";
    let mut history = History::new(&scene("", code).unwrap(), &Plain).unwrap();
    history.head_on(20);
    assert!(history.settle().unwrap_err().to_string().contains("divides by zero"));
    for tick in [9, 4] {
        history.rewind(tick);
        history.settle().unwrap();
        assert_eq!(history.world().hash().unwrap(), run("", code, tick).hash().unwrap());
    }
}

#[test]
fn extends_adds_functions_and_replaces_one_in_its_place() {
    let text = "extends = 'wolf-sheep'\nrules.code = '''
@step(sheep)
def note(me): me.fertility = me.energy
@step(sheep, wolf)
def live(me): me.energy = 7
@metric
def noted(): return mean(o.fertility for o in sheep)'''";
    let mut world = World::new(&Scene::from_toml(text).unwrap(), &Plain).unwrap();
    world.run(3).unwrap();
    assert_eq!([metric(&world, "noted"), metric(&world, "population_wolf")], [7.0, 40.0]);
    assert!(metric(&world, "grass") > 0.0);
}
