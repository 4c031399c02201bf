//! Liquids, gases, reactions, and the creatures among them.

mod creatures;
mod elements;
mod liquids;
mod properties;
#[path = "../../support/random_matter.rs"]
mod random_matter;
mod reactions;

use std::ops::Range;

use teem_sim::{Cpu, Scene, World};

const FLUIDS: &str = "
    materials.water = { letter = 'w', kind = 'liquid' }
    materials.oil = { letter = 'o', kind = 'liquid', density = 0.8 }
    materials.steam = { letter = 'g', kind = 'gas' }";

/// The scene `keys`, with a map that has `letter(x, y)` in each cell.
fn drawn(keys: &str, [width, height]: [usize; 2], letter: impl Fn(usize, usize) -> char) -> World {
    let row = |y| (0..width).map(|x| letter(x, y)).chain(['\n']).collect::<String>();
    let map: String = (0..height).map(row).collect();
    started(&format!("world.map = '''\n{map}'''\n{keys}"))
}

fn started(text: &str) -> World {
    World::new(&Scene::from_toml(text).unwrap(), &Cpu::default()).unwrap()
}

/// The column and row of each cell with this letter.
fn cells_of(world: &World, letter: char) -> Vec<[usize; 2]> {
    let map = world.map().unwrap();
    let cells = map.lines().enumerate().flat_map(|(y, row)| {
        row.chars().enumerate().filter(move |&(_, own)| own == letter).map(move |(x, _)| [x, y])
    });
    cells.collect()
}

/// From the first to the last row that has this letter.
fn rows_of(world: &World, letter: char) -> Range<usize> {
    let cells = cells_of(world, letter);
    cells[0][1]..cells[cells.len() - 1][1] + 1
}

/// The rows between the highest and the lowest top of this letter in these columns.
fn unevenness(world: &World, letter: char, columns: impl Iterator<Item = usize>) -> usize {
    let (cells, floor) = (cells_of(world, letter), world.scene().size()[1] as usize);
    let top = |x| cells.iter().find(|cell| cell[0] == x).map_or(floor, |cell| cell[1]);
    let tops: Vec<_> = columns.map(top).collect();
    tops.iter().max().unwrap() - tops.iter().min().unwrap()
}

fn metric(world: &World, name: &str) -> f64 {
    world.metrics().unwrap().get(name).expect(name)
}

fn count(world: &World, material: &str) -> f64 {
    metric(world, &format!("cells_{material}"))
}
