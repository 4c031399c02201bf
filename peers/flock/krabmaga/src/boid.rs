//! One boid, and the rules that it follows.

use std::fmt;
use std::hash::{Hash, Hasher};

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::field_2d::{Location2D, toroidal_distance, toroidal_transform};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::state::State;

use crate::flock::Flock;

pub const SPEED: f32 = 0.7;
const MAX_FORCE: f32 = 0.1;
const PERSONAL_DISTANCE: f32 = 2.0;
const MOST_PUSH: f32 = 16.0;
const SEPARATE_WEIGHT: f32 = 1.0;
const ALIGN_WEIGHT: f32 = 0.1;
const COHERE_WEIGHT: f32 = 0.05;

type Pair = [f32; 2];

#[derive(Clone, Copy)]
pub struct Boid {
    pub id: u32,
    pub place: Real2D,
    pub heading: Pair,
}

/// Sums over a boid's neighbours.
#[derive(Default)]
pub struct Neighbours {
    pub count: u32,
    offsets: Pair,
    headings: Pair,
    push: Pair,
}

impl Boid {
    pub fn neighbours(&self, flock: &Flock) -> Neighbours {
        let (side, radius) = (flock.workload.side, flock.workload.radius);
        let personal = PERSONAL_DISTANCE * PERSONAL_DISTANCE;
        let mut sums = Neighbours::default();
        for other in flock.candidates(self.place) {
            let x = toroidal_distance(other.place.x, self.place.x, side);
            let y = toroidal_distance(other.place.y, self.place.y, side);
            let square = x * x + y * y;
            if square >= radius * radius || other.id == self.id {
                continue;
            }
            sums.count += 1;
            sums.offsets = plus(sums.offsets, [x, y], 1.0);
            sums.headings = plus(sums.headings, other.heading, 1.0);
            if square < personal {
                let q = square.max(personal / 256.0);
                sums.push = plus(sums.push, [x, y], (q - personal) / (q * PERSONAL_DISTANCE));
            }
        }
        sums
    }

    fn force(&self, sums: &Neighbours, radius: f32) -> Pair {
        let mut force = times(limit(sums.push, MOST_PUSH), SEPARATE_WEIGHT * SPEED);
        if let Some(mean) = unit(sums.headings) {
            force = plus(force, plus(mean, self.heading, -1.0), ALIGN_WEIGHT * SPEED);
        }
        let pull = COHERE_WEIGHT * SPEED / (radius * sums.count.max(1) as f32);
        limit(plus(force, sums.offsets, pull), MAX_FORCE)
    }
}

impl Agent for Boid {
    fn step(&mut self, state: &mut dyn State) {
        let flock = state.as_any().downcast_ref::<Flock>().expect("boids live in a flock");
        let force = self.force(&self.neighbours(flock), flock.workload.radius);
        self.heading = unit(plus(force, self.heading, SPEED)).unwrap_or(self.heading);
        let [x, y] = plus([self.place.x, self.place.y], self.heading, SPEED)
            .map(|part| toroidal_transform(part, flock.workload.side));
        self.place = Real2D { x, y };
        flock.field.set_object_location(*self, self.place);
    }
}

pub fn plus(a: Pair, b: Pair, times: f32) -> Pair {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

pub fn length([x, y]: Pair) -> f32 {
    (x * x + y * y).sqrt()
}

fn times(pair: Pair, factor: f32) -> Pair {
    pair.map(|part| part * factor)
}

fn unit(pair: Pair) -> Option<Pair> {
    let size = length(pair);
    (size > 0.0).then(|| times(pair, 1.0 / size))
}

fn limit(pair: Pair, most: f32) -> Pair {
    times(pair, most / length(pair).max(most))
}

// What a field asks of the things in it.

impl Location2D<Real2D> for Boid {
    fn get_location(self) -> Real2D {
        self.place
    }

    fn set_location(&mut self, place: Real2D) {
        self.place = place;
    }
}

impl PartialEq for Boid {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Boid {}

impl Hash for Boid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Display for Boid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "boid {}", self.id)
    }
}
