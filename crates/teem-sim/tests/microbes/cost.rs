//! A tick costs in proportion to microbes plus cells: what the rules read for one microbe, or for
//! one cell, grows with neither the world nor the population.

use std::cell::Cell;

use teem_rules::cell::cells::AIR;
use teem_rules::field::fields::next_level;
use teem_rules::microbe::motion::microbe_motion::next_step;
use teem_rules::microbe::record::microbe_record::{Microbe, newborn, strain_of};
use teem_rules::microbe::tick::microbe_tick::microbe_turn;
use teem_rules::world::access::{FieldRates, Grid, Material, Neighbour, Ring, World};
use teem_scene::tables::Tables;

use crate::dish::*;

/// An open world with one field, which counts the reads of its cells and levels.
struct Counting<'a> {
    tables: &'a Tables,
    trail: Vec<f32>,
    reads: Cell<u32>,
}

impl Counting<'_> {
    fn counted(&self, value: u32) -> u32 {
        self.reads.set(self.reads.get() + 1);
        value
    }

    fn reads_of<T>(&self, rule: impl FnOnce() -> T) -> u32 {
        rule();
        self.reads.take()
    }
}

impl World for &Counting<'_> {
    fn tick(_: Self) -> u32 {
        0
    }

    fn bin_start(_: Self, _: u32) -> u32 {
        panic!("a microbe looked for neighbours")
    }

    fn neighbour(_: Self, _: u32) -> Neighbour {
        panic!("a microbe looked at a neighbour")
    }

    fn cell(w: Self, _: i32, _: i32) -> u32 {
        w.counted(AIR)
    }

    fn cell_in(w: Self, _: u32) -> u32 {
        w.counted(AIR)
    }

    fn level(w: Self, field: u32, x: i32, y: i32) -> u32 {
        Self::earlier_level(w, field, y as u32 * w.tables.grid.stride + x as u32)
    }

    fn cells_from(w: Self, _: u32) -> u32 {
        w.counted(AIR)
    }

    fn ring(_: Self, _: i32, _: i32) -> Ring {
        panic!("a microbe felt all round itself")
    }

    fn earlier_level(w: Self, _: u32, site: u32) -> u32 {
        w.counted((w.trail[site as usize] * 65_536.0) as u32)
    }

    fn skyline(w: Self, _: i32) -> i32 {
        w.counted(w.tables.grid.height as u32) as i32
    }

    fn grid(w: Self) -> Grid {
        w.tables.grid
    }

    fn tick_key(_: Self) -> u32 {
        0
    }

    fn material(w: Self, index: u32) -> Material {
        w.tables.materials[index as usize]
    }

    fn rates(w: Self, field: u32) -> FieldRates {
        w.tables.rates[field as usize]
    }

    fn emission(w: Self, field: u32, index: u32) -> u32 {
        w.tables.emissions[field as usize][index as usize]
    }

    fn setting(w: Self, word: u32) -> u32 {
        w.tables.settings[word as usize]
    }

    fn variable(_: Self, _: u32) -> u32 {
        panic!("a microbe recalled something")
    }
    fn store(_: Self, _: u32, _: u32) {
        panic!("a microbe remembered something")
    }
    fn centre(_: Self, _: u32) -> Neighbour {
        Neighbour::default()
    }

    fn plan(_: Self, _: u32, _: u32) -> u32 {
        0
    }
}

/// The most reads for one microbe and for one cell, in a world that has run for a while.
fn most_reads(side: i32, count: u32) -> [u32; 2] {
    let scene = dish(&format!(
        "world = {{ size = [{side}, {side}], edges = 'wrap' }}
         fields.trail = {{ spread = 0.5, fade = 0.1 }}
         species.germ = {{ count = {count}, life = 100, sniff.sensors = 3 }}
         species.germ.drives = ['deliver', 'collect', 'feed', ['sniff', 'wander']]"
    ));
    let world = after(&scene, 5);
    let trail = world.field("trail").unwrap();
    let w = &Counting { tables: scene.tables(), trail, reads: Cell::new(0) };
    let strain = strain_of(w, 0);
    let microbes = world.creatures().unwrap().into_iter().map(|germ| {
        let [x, y, _] = germ.position.map(|at| (at * 65_536.0) as u32);
        let microbe = newborn(Microbe::default(), strain, x, y, germ.id * 331 % 65_536);
        w.reads_of(|| next_step(w, microbe_turn(w, microbe), strain))
    });
    let cells = (0..side * side).map(|i| w.reads_of(|| next_level(w, 0, i % side, i / side)));
    [microbes.max().unwrap(), cells.max().unwrap()]
}

#[test]
fn the_reads_for_a_microbe_or_a_cell_grow_with_neither_the_world_nor_the_population() {
    let small = most_reads(16, 200);
    assert!(small.iter().all(|reads| (4..=16).contains(reads)), "{small:?}");
    for (side, count) in [(512, 200), (16, 20_000), (512, 20_000)] {
        assert_eq!(most_reads(side, count), small, "{count} on {side}²");
    }
}
