//! Flying a bug, and measuring where it went.

use glam::{Vec2, Vec3, vec3};
use teem_steer::{Bug, Desire, Steer, Vector};

pub const DT: f32 = 1.0 / 60.0;
pub const SPEED: f32 = 4.0;
pub const FORCE: f32 = 8.0;
/// What the manual advises: 1.5 × speed / max_force.
pub const LOOK_AHEAD: f32 = 0.75;
/// From a fast display to a turn-based game.
pub const STEPS: [f32; 3] = [1.0 / 240.0, DT, 0.1];

pub fn bug<V: Vector<N>, const N: usize>(id: u64, position: V, velocity: V) -> Bug<V, N> {
    Bug::new(id, position, velocity).with_speed(SPEED).with_max_force(FORCE)
}

/// The bug at the start, and after each step.
pub fn fly_at<V: Vector<N>, const N: usize>(
    dt: f32,
    mut bug: Bug<V, N>,
    seconds: f32,
    mut desire: impl FnMut(Steer<V, N>) -> Desire<V, N>,
) -> Vec<Bug<V, N>> {
    let mut trail = vec![bug];
    for _ in 0..(seconds / dt).round() as u32 {
        let steer = bug.steer(dt);
        bug.advance(steer.force(desire(steer)), dt);
        trail.push(bug);
    }
    trail
}

pub fn fly<V: Vector<N>, const N: usize>(
    bug: Bug<V, N>,
    seconds: f32,
    desire: impl FnMut(Steer<V, N>) -> Desire<V, N>,
) -> Vec<Bug<V, N>> {
    fly_at(DT, bug, seconds, desire)
}

/// The whole group at the start, and after each step.
pub fn fly_together<V: Vector<N>, const N: usize>(
    bugs: Vec<Bug<V, N>>,
    seconds: f32,
    mut desire: impl FnMut(usize, Steer<V, N>, &[Bug<V, N>]) -> Desire<V, N>,
) -> Vec<Vec<Bug<V, N>>> {
    let mut frames = vec![bugs];
    for _ in 0..(seconds / DT).round() as u32 {
        let before = last(&frames);
        let mut after = before.clone();
        for (index, bug) in after.iter_mut().enumerate() {
            let steer = bug.steer(DT);
            bug.advance(steer.force(desire(index, steer, before)), DT);
        }
        frames.push(after);
    }
    frames
}

pub fn last<T>(list: &[T]) -> &T {
    list.last().unwrap()
}

pub fn least(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().reduce(f32::min).unwrap()
}

pub fn most(numbers: impl IntoIterator<Item = f32>) -> f32 {
    numbers.into_iter().reduce(f32::max).unwrap()
}

pub fn mean(numbers: impl IntoIterator<Item = f32>) -> f32 {
    let numbers: Vec<f32> = numbers.into_iter().collect();
    numbers.iter().sum::<f32>() / numbers.len() as f32
}

pub fn compass(points: u32) -> impl Iterator<Item = Vec2> + Clone {
    (0..points).map(move |i| Vec2::from_angle(std::f32::consts::TAU * i as f32 / points as f32))
}

/// To the faces, edges and corners of a cube, so straight up and down too.
pub fn directions() -> impl Iterator<Item = Vec3> + Clone {
    let part = |digit: i32| (digit % 3 - 1) as f32;
    (0..27).filter_map(move |i| vec3(part(i), part(i / 3), part(i / 9)).try_normalize())
}

/// The least distance between any two.
pub fn closest_pair(bugs: &[Bug<Vec2, 2>]) -> f32 {
    let pairs = (0..bugs.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    least(pairs.map(|(a, b)| bugs[a].position().distance(bugs[b].position())))
}
