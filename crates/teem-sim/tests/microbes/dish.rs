//! A small world with one species of microbe, and ways of reading it.

use teem_sim::{Cpu, Creature, Scene, World};

use crate::common::*;

/// Nothing happens here unasked: the germ has no drives, and its trail stays as it is laid.
const BARE: &str = "
    world = { view = 'top', size = [32, 32] }
    fields.trail = { spread = 0, fade = 0, full = 100 }
    species.germ = { body = 'microbe', life = 0, deposit = 1, drives = [] }";

/// The bare dish, with an override on each line of `changes`.
pub fn dish(changes: &str) -> Scene {
    changed(&scene(BARE), changes)
}

pub fn drawn(map: &str, changes: &str) -> Scene {
    let map = format!("world.map = '''\n{map}'''");
    scene(BARE).with(&[vec![map.as_str()], lines(changes)].concat()).unwrap()
}

pub fn changed(scene: &Scene, changes: &str) -> Scene {
    scene.with(&lines(changes)).unwrap()
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// The world after `ticks`, on which the plain and the CPU backend must agree.
#[track_caller]
pub fn after(scene: &Scene, ticks: u64) -> World {
    let (mut plain, mut cpu) = (start(scene), World::new(scene, &Cpu::default()).unwrap());
    plain.run(ticks).unwrap();
    cpu.run(ticks).unwrap();
    assert_eq!(plain.hash(), cpu.hash(), "the backends differ");
    plain
}

pub fn first(world: &World) -> Creature<'_> {
    world.creatures().unwrap()[0]
}

/// The way that it moves, in whole degrees clockwise from the right.
#[track_caller]
pub fn bearing(creature: Creature<'_>) -> i32 {
    let [vx, vy, _] = creature.velocity;
    assert!([vx, vy] != [0.0; 2], "it is not moving");
    vy.atan2(vx).to_degrees().round() as i32
}

pub fn level(world: &World, field: &str, [x, y]: [u32; 2]) -> f32 {
    world.field(field).unwrap()[(y * world.scene().size()[0] + x) as usize]
}

/// A field as text: `.` for nothing, and else the level, rounded up.
pub fn levels(world: &World, field: &str) -> Vec<String> {
    let letter = |&level: &f32| match level.ceil() as u32 {
        0 => '.',
        whole => char::from_digit(whole, 10).unwrap_or('+'),
    };
    let width = world.scene().size()[0] as usize;
    world.field(field).unwrap().chunks(width).map(|row| row.iter().map(letter).collect()).collect()
}

pub fn metric(world: &World, name: &str) -> usize {
    world.metrics().unwrap().get(name).unwrap() as usize
}

/// Cells of food: lying about, carried and delivered.
pub fn food(world: &World) -> [usize; 3] {
    let carried = world.creatures().unwrap().iter().filter(|c| c.carrying == Some("food")).count();
    [world.map().unwrap().matches('f').count(), carried, metric(world, "food_delivered")]
}

/// A list for `place`, of `count` creatures in the same state.
pub fn crowd(count: usize, place: &str) -> String {
    format!("[{}]", vec![place; count].join(", "))
}
