//! A world with one species of steerer, and ways of reading it.

use teem_sim::{Cpu, Scene, World};

use crate::common::*;

pub type Vector = [f64; 3];

/// The bug has no drives, and flies to the right from the middle.
const BARE: &str = "
    world = { view = 'space', size = [2000, 2000, 2000] }
    species.bug = { body = 'steerer', drives = [], place = [{ at = [1000, 1000, 1000], velocity = [1, 0, 0] }] }";
const FLAT: &str = "
    world = { view = 'top', size = [200, 200] }
    species.bug = { body = 'steerer', drives = [], place = [{ at = [100, 100], velocity = [1, 0] }] }";

/// Space, with an override on each line of `changes`. A line that starts with a dot is the bug's.
pub fn space(changes: &str) -> Scene {
    changed(&scene(BARE), changes)
}

pub fn plane(changes: &str) -> Scene {
    changed(&scene(FLAT), changes)
}

pub fn changed(scene: &Scene, changes: &str) -> Scene {
    let lines = changes.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines
        .map(|line| format!("{}{line}", if line.starts_with('.') { "species.bug" } else { "" }))
        .collect();
    scene.with(&lines.iter().map(String::as_str).collect::<Vec<_>>()).unwrap()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub at: Vector,
    pub velocity: Vector,
    pub drive: Option<String>,
}

pub fn moments(world: &World) -> Vec<Moment> {
    let creatures = world.creatures().unwrap();
    creatures
        .iter()
        .map(|c| Moment { at: c.position, velocity: c.velocity, drive: c.drive.map(String::from) })
        .collect()
}

/// Every creature after each of `ticks` ticks. The plain and the CPU backend must agree on the end.
#[track_caller]
pub fn flights(scene: &Scene, ticks: u64) -> Vec<Vec<Moment>> {
    let (mut plain, mut cpu) = (start(scene), World::new(scene, &Cpu::default()).unwrap());
    let record = (0..ticks).map(|_| plain.run(1).map(|()| moments(&plain)).unwrap()).collect();
    cpu.run(ticks).unwrap();
    assert_eq!(plain.hash(), cpu.hash(), "the backends differ");
    record
}

/// The first creature after each tick.
#[track_caller]
pub fn flight(scene: &Scene, ticks: u64) -> Vec<Moment> {
    flights(scene, ticks).into_iter().map(|mut all| all.swap_remove(0)).collect()
}

#[track_caller]
pub fn after(scene: &Scene, ticks: u64) -> Moment {
    flight(scene, ticks).pop().unwrap()
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

pub fn length(v: Vector) -> f64 {
    dot(v, v).sqrt()
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    length([0, 1, 2].map(|axis| a[axis] - b[axis]))
}

/// In degrees.
pub fn angle(a: Vector, b: Vector) -> f64 {
    (dot(a, b) / length(a) / length(b)).clamp(-1.0, 1.0).acos().to_degrees()
}

pub fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::INFINITY, f64::min)
}

#[track_caller]
pub fn assert_near(found: Vector, expected: Vector, tolerance: f64) {
    assert!(distance(found, expected) <= tolerance, "{found:?} is not {expected:?}");
}
