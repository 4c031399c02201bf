//! Small worlds of pathers, and watching them.

use teem_sim::observe::patch::Strider;
use teem_sim::{Scene, World};

use crate::common::*;

/// A map, and for each species its name, the cell of its one creature and its other keys.
pub fn room(map: &str, cast: &[(&str, [u32; 2], &str)]) -> Scene {
    let mut text = format!("world.map = '''\n{map}'''\n");
    for (name, at, keys) in cast {
        text +=
            &format!("[species.{name}]\nbody = 'pather'\nplace = [{{ at = {at:?} }}]\n{keys}\n");
    }
    scene(&text)
}

pub fn striders(world: &World) -> Vec<Strider> {
    world.patch([0, 0], [i64::MAX; 2], 1).unwrap().unwrap().striders().collect()
}

/// The cells that creature 0 is in from now on, each once.
pub fn way(world: &mut World, ticks: u32) -> Vec<[u32; 2]> {
    let mut cells = vec![creature_cells(world)[0]];
    for _ in 0..ticks {
        world.run(1).unwrap();
        cells.push(creature_cells(world)[0]);
    }
    cells.dedup();
    cells
}

pub fn metric(world: &World, name: &str) -> f64 {
    world.metrics().unwrap().get(name).unwrap_or_else(|| panic!("no metric {name}"))
}
