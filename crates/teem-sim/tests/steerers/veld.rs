//! Small worlds with herds, and ways of reading them.

use teem_sim::{Cpu, Scene, World};

use crate::sky::changed;

pub type Point = [f64; 2];

/// The zebras of `herd` on bare ground, with an override on each line of `changes`.
pub fn herd(changes: &str) -> Scene {
    let bare = "world = { size = [200, 140], boulders = 0, lakes = 0 }\nspecies.zebra.count = 12";
    changed(&Scene::open("herd").unwrap(), &format!("{bare}\n{changes}"))
}

/// `savanna` on bare ground, with no animals but those that `changes` bring.
pub fn savanna(changes: &str) -> Scene {
    let nobody =
        ["zebra", "ostrich", "giraffe", "lion"].map(|n| format!("species.{n}.count = 0\n"));
    let bare = "world = { size = [300, 200], boulders = 0, lakes = 0 }";
    let empty = changed(&Scene::open("savanna").unwrap(), &format!("{bare}\n{}", nobody.concat()));
    changed(&empty, changes)
}

/// The override that makes a map of this size, with rock where `is_rock`.
pub fn map([width, height]: [u32; 2], is_rock: impl Fn(u32, u32) -> bool) -> String {
    let row = |y| (0..width).map(|x| if is_rock(x, y) { '#' } else { '.' }).collect::<String>();
    format!("world.map = \"{}\"", (0..height).map(row).collect::<Vec<_>>().join("\\n"))
}

/// The override that places animals, all facing east at a crawl.
pub fn placed(species: &str, places: impl IntoIterator<Item = Point>) -> String {
    let place = |at| format!("{{ at = {at:?}, velocity = [0.001, 0] }}");
    let places: Vec<_> = places.into_iter().map(place).collect();
    format!("species.{species}.place = [{}]", places.join(", "))
}

/// Places in rows, 6 cells apart.
pub fn block([x, y]: Point, columns: u32, rows: u32) -> impl Iterator<Item = Point> {
    (0..columns * rows)
        .map(move |i| [x + 6.0 * f64::from(i % columns), y + 6.0 * f64::from(i / columns)])
}

pub fn begin(scene: &Scene) -> World {
    World::new(scene, &Cpu::with_threads(1).unwrap()).unwrap()
}

/// In order of id.
pub fn places(world: &World, species: &str) -> Vec<Point> {
    let creatures = world.creatures().unwrap();
    let own = creatures.iter().filter(|creature| creature.species == species);
    own.map(|creature| [creature.position[0], creature.position[1]]).collect()
}

/// The drive that fired last in each, in order of id.
pub fn drives(world: &World, species: &str) -> Vec<String> {
    let creatures = world.creatures().unwrap();
    let own = creatures.iter().filter(|creature| creature.species == species);
    own.map(|creature| creature.drive.unwrap_or_default().into()).collect()
}

pub fn metric(world: &World, name: &str) -> f64 {
    world.metrics().unwrap().get(name).unwrap()
}

/// Runs tick by tick until it is so, and tells how many ticks that took.
#[track_caller]
pub fn run_until(world: &mut World, most: u64, mut is_so: impl FnMut(&World) -> bool) -> u64 {
    for ticks in 1..=most {
        world.run(1).unwrap();
        if is_so(world) {
            return ticks;
        }
    }
    panic!("it was not so within {most} ticks");
}
