//! What a desire asks for, why, and how several combine.

use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Mul};

use crate::sphere::Ball;
use crate::vector::{Wide, amount};
use crate::{Sphere, Vector};

/// A change of velocity that a bug wants, with its reasons. [`Steer`](crate::Steer) makes these,
/// and turns one into a force.
///
/// `a * 2.0 + b` blends by weight, `a.or(b)` ranks by priority, and the two nest. A blend reports
/// the reasons of the part that asks for most. The default is a desire for nothing.
///
/// ```
/// use teem_steer::Bug2;
///
/// let (food, home) = ([0.0, 9.0], [-9.0, 0.0]);
/// let steer = Bug2::new(1, [0.0, 0.0], [0.0, 0.0]).steer(0.1);
/// let plan = |fox| steer.flee(fox, 5.0).or(steer.seek(food) * 3.0 + steer.seek(home));
///
/// assert_eq!(plan([20.0, 0.0]).change(), [-1.0, 3.0]);
/// assert_eq!(plan([20.0, 0.0]).target(), Some(food));
/// assert_eq!(plan([0.0, 2.0]).change(), [0.0, -1.0]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a desire does nothing until `Steer::force` turns it into a force"]
pub struct Desire<V, const N: usize> {
    pub(crate) wish: Option<Wish>,
    vector: PhantomData<fn() -> V>,
}

/// An active desire. Places are in the game's coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    pub change: Wide,
    pub target: Option<Wide>,
    pub ball: Option<Ball>,
    pub index: Option<usize>,
    pub neighbours: usize,
}

impl Wish {
    pub fn aimed_at(self, target: Wide) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn within(self, centre: Wide, radius: f64) -> Self {
        Self { ball: Some(Ball { centre, radius }), ..self }
    }

    pub fn about(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    fn plus(self, other: Self) -> Self {
        let stronger = if other.change.length() > self.change.length() { other } else { self };
        Self { change: (self.change + other.change).bounded(), ..stronger }
    }
}

impl<V, const N: usize> Desire<V, N> {
    pub(crate) fn of(wish: Option<Wish>) -> Self {
        Self { wish, vector: PhantomData }
    }
}

impl<V: Vector<N>, const N: usize> Desire<V, N> {
    /// Whether it has anything to ask for. One that is active may ask for no change, as `arrive`
    /// does at its target.
    pub fn is_active(&self) -> bool {
        self.wish.is_some()
    }

    /// This one if it is active, and otherwise `lower`.
    pub fn or(self, lower: Self) -> Self {
        Self::of(self.wish.or(lower.wish))
    }

    /// The change of velocity that it wants, before any limit.
    pub fn change(&self) -> V {
        self.wish.unwrap_or_default().change.to_game()
    }

    /// The place that it steers to or away from.
    pub fn target(&self) -> Option<V> {
        Some(self.wish?.target?.to_game())
    }

    /// The sphere that it reasons with, which each desire names.
    pub fn sphere(&self) -> Option<Sphere<V, N>> {
        self.wish?.ball.map(Sphere::of)
    }

    /// Which one of a list it is about: the wall, the obstacle, the other bug or the leg of a path.
    pub fn index(&self) -> Option<usize> {
        self.wish?.index
    }

    /// How many neighbours it counted. [`Steer::neighbours`](crate::Steer::neighbours) lists them.
    pub fn neighbours(&self) -> usize {
        self.wish.unwrap_or_default().neighbours
    }
}

impl<V, const N: usize> Default for Desire<V, N> {
    fn default() -> Self {
        Self::of(None)
    }
}

impl<V, const N: usize> Add for Desire<V, N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::of([self.wish, other.wish].into_iter().flatten().reduce(Wish::plus))
    }
}

impl<V, const N: usize> AddAssign for Desire<V, N> {
    fn add_assign(&mut self, other: Self) {
        *self = Self::of(self.wish) + other;
    }
}

/// A weight of zero or less switches it off.
impl<V, const N: usize> Mul<f32> for Desire<V, N> {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        let weighed =
            |wish: Wish| Wish { change: (wish.change * amount(weight)).bounded(), ..wish };
        Self::of(self.wish.filter(|_| weight > 0.0).map(weighed))
    }
}
