//! One bug in one step: the way into the kernel, and the way back.

use std::marker::PhantomData;

use teem_fixed::draw;

use crate::bug::Body;
use crate::desire::Wish;
use crate::kernel::goals::Brakes;
use crate::kernel::motions::{Motion, Want};
use crate::scale::Scale;
use crate::vector::{LARGEST, Wide};
use crate::{Desire, Vector};

/// A bug's view of one step, from [`Bug::steer`](crate::Bug::steer). It has a method for each
/// desire, and [`force`](Self::force) to act on them.
///
/// It is a copy, so a whole flock can decide before any of it moves.
#[derive(Clone, Copy, Debug)]
pub struct Steer<V, const N: usize> {
    pub(crate) pilot: Pilot,
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector<N>, const N: usize> Steer<V, N> {
    pub(crate) fn new(body: Body, dt: f64) -> Self {
        let max_speed = body.max_speed.unwrap_or(body.speed);
        let pilot = Pilot { body, dt, speed: body.speed.min(max_speed), max_speed };
        Self { pilot, vector: PhantomData }
    }

    /// The force that grants as much of a desire in this step as the bug's greatest force and
    /// speed allow. It is zero if `dt` is.
    pub fn force(&self, desire: Desire<V, N>) -> V {
        desire.wish.map_or(Wide::ZERO, |wish| self.pilot.force(wish.change)).to_game()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pilot {
    pub body: Body,
    pub dt: f64,
    /// The desired speed, within the greatest.
    pub speed: f64,
    pub max_speed: f64,
}

impl Pilot {
    fn force(&self, change: Wide) -> Wide {
        if self.dt == 0.0 {
            return Wide::ZERO;
        }
        let Body { velocity, max_force, .. } = self.body;
        let change = change.at_most(max_force * self.dt);
        // A bug that was thrown past its greatest speed is not stopped dead.
        let (next, most) = (velocity + change, self.max_speed.max(velocity.length()));
        let change = if next.length() > most { next.at_most(most) - velocity } else { change };
        (change * (1.0 / self.dt)).at_most(max_force)
    }

    pub fn offset_of(&self, place: Wide) -> Wide {
        place - self.body.position
    }

    /// How far it goes in this step at the desired speed.
    pub fn stride(&self) -> f64 {
        self.speed * self.dt
    }

    /// How far from a goal it begins to slow down.
    pub fn slowing(&self) -> f64 {
        if self.speed == 0.0 {
            return 0.0;
        }
        (self.speed * self.speed / self.body.max_force).min(LARGEST)
    }

    /// The longer of the two distances in its brakes.
    pub fn braking(&self) -> f64 {
        self.slowing().max(self.stride())
    }

    pub fn brakes(&self, lengths: Scale) -> Brakes {
        Brakes { slowing: lengths.size(self.slowing()), stride: lengths.size(self.stride()) }
    }

    /// The bug in integers, on a scale that also fits `other_speed`.
    pub fn whole_beside(&self, other_speed: f64) -> Whole {
        let Body { velocity, heading, up, hand, .. } = self.body;
        let speeds = Scale::for_speeds(&[velocity.length(), self.speed, other_speed]);
        let motion = Motion {
            velocity: speeds.vector(velocity),
            heading,
            // The kernel is right-handed, and a bug on its back has its right on the other side.
            up: up * hand,
            speed: speeds.size(self.speed) as i32,
        };
        Whole { motion, speeds, position: self.body.position, velocity }
    }

    pub fn whole(&self) -> Whole {
        self.whole_beside(0.0)
    }
}

pub(crate) struct Whole {
    pub motion: Motion,
    pub speeds: Scale,
    position: Wide,
    velocity: Wide,
}

impl Whole {
    /// For a desire to have some velocity. The bug's own is taken off unrounded, so that a wish to
    /// stop leaves nothing over.
    pub fn wish(&self, want: Want) -> Option<Wish> {
        let change = self.speeds.vector_back(want.change + self.motion.velocity) - self.velocity;
        want.is_active.then(|| Wish { change, ..Wish::default() })
    }

    /// The same, with the place that the kernel chose.
    pub fn aimed_wish(&self, want: Want, lengths: Scale) -> Option<Wish> {
        Some(self.wish(want)?.aimed_at(self.position + lengths.vector_back(want.aim)))
    }
}

/// The random bits that belong to a list of numbers.
pub(crate) fn bits_of(numbers: &[u64]) -> u32 {
    numbers
        .iter()
        .fold(0, |key, &number| draw(draw(key, 1, (number >> 32) as u32), 2, number as u32))
}
