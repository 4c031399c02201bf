//! Stored saves with bellies, grass and genes. The files must never be written again.

use serde_json::Value;
use teem_sim::Scene;
use teem_sim::state::Region;

use crate::common::*;
use crate::field::*;

#[test]
fn what_the_host_remembered_in_format_1_goes_to_columns_plots_and_tallies() {
    let save = include_bytes!("../stored/herds-1.teem");
    let header: Value = serde_json::Deserializer::from_slice(&body_of(save)[4..])
        .into_iter()
        .next()
        .unwrap()
        .unwrap();
    let books = &header["keepers"]["herds"];
    let shares = |list: &str, key: &str| -> Vec<f64> {
        books[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one[key].as_f64().unwrap() / f64::from(1 << 24))
            .collect()
    };
    let world = begin(&Scene::from_save(save.to_vec()).unwrap());
    let whole = Region::whole(world.scene().tables());

    assert_eq!(column(&world, "belly"), shares("minds", "belly"));
    let [meat, kept] = [
        shares("carcasses", "meat"),
        world.carcasses(whole).unwrap().iter().map(|one| one.share_left.into()).collect(),
    ];
    assert!(
        !meat.is_empty() && (meat.iter().sum::<f64>() - kept.iter().sum::<f64>()).abs() < 1e-6,
        "{meat:?} {kept:?}"
    );
    let grass = books["grass"]
        .as_array()
        .unwrap()
        .iter()
        .map(|plot| plot.as_f64().unwrap() as f32 / 65_536.0);
    assert_eq!(world.pasture(whole).unwrap().unwrap().grass, grass.collect::<Vec<_>>());
    for (name, count) in books["tally"].as_object().unwrap() {
        assert_eq!(Some(metric(&world, name)), count.as_f64(), "{name}");
    }
}

#[test]
fn a_save_with_genes_plots_and_tallies_opens_whole_and_goes_on() {
    let mut world =
        begin(&Scene::from_save(include_bytes!("../stored/ecology-2.teem").to_vec()).unwrap());
    let metrics = ["population_grazer", "mean_grazer_speed", "grass", "kills"]
        .map(|name| metric(&world, name));
    assert_eq!(
        (metrics, world.hash()),
        ([34.0, 0.5038208617376821, 0.7337587874232303, 6.0], Ok(0xd750_8daf_eab0_8d52))
    );
    world.run(100).unwrap();
    assert!(metric(&world, "kills") >= metrics[3]);
}

/// The figures are those in its header.
#[test]
fn a_colony_of_format_1_keeps_its_counts_its_collapse_and_the_roots_of_its_food() {
    let world =
        begin(&Scene::from_save(include_bytes!("../stored/colony-1.teem").to_vec()).unwrap());
    let metrics = ["ants_hatched", "ants_died", "regrown_food", "emergency"];
    assert_eq!(metrics.map(|name| metric(&world, name)), [40.0, 0.0, 63.0, 1.0]);
    assert!(column(&world, "nest_held").iter().all(|&held| held == 479.0));
    let food = world.scene().materials().iter().position(|own| own.name == "food").unwrap();
    assert_eq!(world.variable(&format!("root_{food}")).unwrap().iter().sum::<f64>(), 21.0);
}

/// Its fields are `territory`, `material`, `plot` and `loose`, and three ants are on a drive called `marking`.
#[test]
fn a_save_of_format_1_opens_with_names_that_teem_has_since_taken() {
    let scene = Scene::from_save(include_bytes!("../stored/names-1.teem").to_vec()).unwrap();
    let mut world = begin(&scene);
    assert_eq!(["ants", "drive_marking-drive"].map(|name| metric(&world, name)), [4.0, 3.0]);
    assert!(world.field("territory").unwrap().iter().any(|&level| level > 0.0));
    world.run(250).unwrap();
    let again = Scene::from_save(world.to_save().unwrap()).unwrap();
    assert_eq!(begin(&again).hash(), world.hash());
}
