//! What becomes of the scenes' patterns over time, in worlds of the same density but smaller.

use teem_sim::{Cpu, Scene, World};

/// The share of the cells in which a field is above `level`.
fn cover(world: &World, field: &str, level: f32) -> f64 {
    let levels = world.field(field).unwrap();
    levels.iter().filter(|&&own| own > level).count() as f64 / levels.len() as f64
}

#[test]
fn bacteria_do_not_all_end_up_in_one_rope() {
    let scene =
        Scene::open_with("bacteria", &["world.size=[384, 216]", "species.bacterium.count=7500"]);
    let mut world = World::new(&scene.unwrap(), &Cpu::default()).unwrap();
    world.run(4000).unwrap();
    // One rope covers less than a tenth, and an even haze has nothing bright.
    let [faint, bright] = [1.0, 70.0].map(|level| cover(&world, "trail", level));
    assert!(faint > 0.5 && bright > 0.01, "{faint} and {bright}");
}

#[test]
fn the_veins_of_slime_coarsen_while_its_lace_stays() {
    let counts = ["species.physarum.count=5500", "species.stemonitis.count=4300"];
    let scene = Scene::open_with("slime", &[&["world.size=[256, 256]"], &counts[..]].concat());
    let mut world = World::new(&scene.unwrap(), &Cpu::default()).unwrap();
    let [early, late] = [100, 1900].map(|ticks| {
        world.run(ticks).unwrap();
        ["amber", "azure"].map(|field| cover(&world, field, 2.0))
    });
    println!("{early:?} and then {late:?}");
    assert!(late[0] < 0.6 * early[0] && late[1] > 0.8 * early[1]);
}
