//! The state of the model: a wrapping square of boids, in a double-buffered field.

use std::any::Any;
use std::f32::consts::TAU;

use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::Field2D;
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use krabmaga::rand::rngs::StdRng;
use krabmaga::rand::{Rng, SeedableRng};

use crate::boid::Boid;

#[derive(Clone, Copy)]
pub struct Workload {
    pub boids: u32,
    pub side: f32,
    pub radius: f32,
    /// In each timed repeat.
    pub ticks: u32,
    /// The field's discretisation.
    pub bags_per_radius: f32,
}

pub struct Flock {
    pub workload: Workload,
    pub field: Field2D<Boid>,
}

impl Flock {
    pub fn new(workload: Workload) -> Self {
        let bags = (workload.side / workload.radius * workload.bags_per_radius).floor();
        // The field rounds its number of bags up, and a sliver of a bag would hide the far edge.
        let bag = workload.side / bags * 1.000_001;
        // In 0.6 a search wraps round the edges only if the field is *not* marked as toroidal.
        Self { workload, field: Field2D::new(workload.side, workload.side, bag, false) }
    }

    /// Everyone in the bags that the radius can reach, as of the last tick.
    pub fn candidates(&self, place: Real2D) -> Vec<Boid> {
        // The field rounds this distance down to whole bags.
        let distance = (self.workload.bags_per_radius + 0.5) * self.field.discretization;
        self.field.get_neighbors_within_relax_distance(place, distance)
    }
}

impl State for Flock {
    fn init(&mut self, schedule: &mut Schedule) {
        let mut random = StdRng::seed_from_u64(1);
        for id in 0..self.workload.boids {
            let [x, y] = [(); 2].map(|()| random.random_range(0.0..self.workload.side));
            let (sine, cosine) = random.random_range(0.0..TAU).sin_cos();
            let boid = Boid { id, place: Real2D { x, y }, heading: [cosine, sine] };
            self.field.set_object_location(boid, boid.place);
            schedule.schedule_repeating(Box::new(boid), 0.0, 0);
        }
    }

    fn update(&mut self, _step: u64) {
        self.field.lazy_update();
    }

    fn reset(&mut self) {
        *self = Self::new(self.workload);
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}
