//! A round thing.

use std::marker::PhantomData;

use crate::Vector;
use crate::vector::{Wide, amount, narrowed};

/// A sphere, or a circle in 2D: an obstacle, or a part of a desire's reasoning.
#[derive(Clone, Copy, Debug)]
pub struct Sphere<V, const N: usize> {
    pub(crate) ball: Ball,
    vector: PhantomData<fn() -> V>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub centre: Wide,
    pub radius: f64,
}

impl<V: Vector<N>, const N: usize> Sphere<V, N> {
    /// The points within `radius` of `centre`.
    pub fn new(centre: V, radius: f32) -> Self {
        Self::of(Ball { centre: Wide::of(centre), radius: amount(radius) })
    }

    pub(crate) fn of(ball: Ball) -> Self {
        Self { ball, vector: PhantomData }
    }

    /// Where it is.
    pub fn centre(&self) -> V {
        self.ball.centre.to_game()
    }

    /// How big it is.
    pub fn radius(&self) -> f32 {
        narrowed(self.ball.radius)
    }
}
