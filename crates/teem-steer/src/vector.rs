//! The game's vectors, and the one that stands for them inside.

use std::ops::{Add, Mul, Sub};

/// A game's own vector of `N` parts: any type that converts to and from [`mint::Vector2<f32>`] or
/// [`mint::Vector3<f32>`].
///
/// That covers `[f32; 2]` and `[f32; 3]`, and the vectors of glam and nalgebra when their `mint`
/// feature is on.
pub trait Vector<const N: usize>: Copy + sealed::Parts<N> {}

impl<V: Copy + Into<mint::Vector2<f32>> + From<mint::Vector2<f32>>> Vector<2> for V {}
impl<V: Copy + Into<mint::Vector3<f32>> + From<mint::Vector3<f32>>> Vector<3> for V {}

mod sealed {
    pub trait Parts<const N: usize> {
        fn into_steering_parts(self) -> [f32; N];
        fn from_steering_parts(parts: [f32; 3]) -> Self;
    }

    impl<V: Into<mint::Vector2<f32>> + From<mint::Vector2<f32>>> Parts<2> for V {
        fn into_steering_parts(self) -> [f32; 2] {
            self.into().into()
        }

        fn from_steering_parts([x, y, _]: [f32; 3]) -> Self {
            mint::Vector2 { x, y }.into()
        }
    }

    impl<V: Into<mint::Vector3<f32>> + From<mint::Vector3<f32>>> Parts<3> for V {
        fn into_steering_parts(self) -> [f32; 3] {
            self.into().into()
        }

        fn from_steering_parts([x, y, z]: [f32; 3]) -> Self {
            mint::Vector3 { x, y, z }.into()
        }
    }
}

pub(crate) const LARGEST: f64 = f32::MAX as f64;

/// Every number comes in through here, so that nothing inside meets a NaN or an infinity.
pub(crate) fn finite(number: f32) -> f64 {
    if number.is_nan() { 0.0 } else { f64::from(number).clamp(-LARGEST, LARGEST) }
}

/// For a length, a speed, a time or a weight. `max` would leave the sign of a zero to the machine.
pub(crate) fn amount(number: f32) -> f64 {
    if number > 0.0 { finite(number) } else { 0.0 }
}

pub(crate) fn narrowed(number: f64) -> f32 {
    number.clamp(-LARGEST, LARGEST) as f32
}

/// In `f64`, no product of a few `f32`s overflows or vanishes. In 2D the third part is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wide(pub [f64; 3]);

impl Wide {
    pub const ZERO: Self = Self([0.0; 3]);

    pub fn of<V: Vector<N>, const N: usize>(vector: V) -> Self {
        Self::of_parts(vector.into_steering_parts(), finite)
    }

    pub fn of_parts<const N: usize>(parts: [f32; N], widen: fn(f32) -> f64) -> Self {
        Self([0, 1, 2].map(|axis| parts.get(axis).copied().map_or(0.0, widen)))
    }

    pub fn to_game<V: Vector<N>, const N: usize>(self) -> V {
        V::from_steering_parts(self.0.map(narrowed))
    }

    pub fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self([0, 1, 2].map(|axis| join(self.0[axis], other.0[axis])))
    }

    pub fn dot(self, other: Self) -> f64 {
        let [x, y, z] = self.zip(other, f64::mul).0;
        x + y + z
    }

    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::ZERO }
    }

    /// The part that is square to a unit vector.
    pub fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    pub fn at_most(self, most: f64) -> Self {
        let length = self.length();
        if length > most { self * (most / length) } else { self }
    }

    /// With no part past the largest `f32`.
    pub fn bounded(self) -> Self {
        Self(self.0.map(|part| part.clamp(-LARGEST, LARGEST)))
    }

    pub fn nearest_on_line(self, start: Self, end: Self) -> Self {
        let line = end - start;
        let (along, whole) = ((self - start).dot(line), line.dot(line));
        match (along <= 0.0, along >= whole) {
            (true, _) => start,
            (_, true) => end,
            _ => start + line * (along / whole),
        }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl Sub for Wide {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul<f64> for Wide {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}
