//! Small worlds seen from above, and ways of reading them.

use teem_sim::{Cpu, Scene, World};

pub const BODIES: [&str; 5] = ["crawler", "microbe", "steerer", "pather", "agent"];

pub fn begin(scene: &Scene) -> World {
    World::new(scene, &Cpu::with_threads(1).unwrap()).unwrap()
}

/// A world with these keys, after so many ticks.
pub fn after(ticks: u64, text: &str) -> World {
    let mut world = begin(&Scene::from_toml(&format!("world.view = 'top'\n{text}")).unwrap());
    world.run(ticks).unwrap();
    world
}

/// The keys of a species of that body, which for a microbe end its reappearing.
pub fn body(name: &str) -> String {
    format!("body = '{name}'{}", if name == "microbe" { ", life = 0" } else { "" })
}

/// A square map, parted by a wall whose cells meet only at their corners.
pub fn diagonal_wall(side: usize) -> String {
    let row = |y| (0..side).map(|x| if x == y { '#' } else { '.' }).collect::<String>();
    format!("world.map = \"{}\"", (0..side).map(row).collect::<Vec<_>>().join("\\n"))
}

#[track_caller]
pub fn metric(world: &World, name: &str) -> f64 {
    world.metrics().unwrap().get(name).expect(name)
}

/// In order of id.
pub fn places(world: &World, species: &str) -> Vec<[f64; 2]> {
    let creatures = world.creatures().unwrap();
    let own = creatures.iter().filter(|creature| creature.species == species);
    own.map(|creature| [creature.position[0], creature.position[1]]).collect()
}

/// Of those that have it, in order of id.
#[track_caller]
pub fn column(world: &World, name: &str) -> Vec<f64> {
    let columns = world.state_columns().unwrap();
    let column = columns.into_iter().find(|column| column.name == name).expect(name);
    column.values.into_iter().filter(|value| !value.is_nan()).collect()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
