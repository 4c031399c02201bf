//! Places and directions inside the crowd: in tiles, from the level's top left corner.

use std::ops::{Add, Mul, Neg, Sub};

use teem_nav::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn vector(x: f64, y: f64) -> Vector {
    Vector { x, y }
}

/// `f64::floor` is a call into the C library on many targets.
#[inline]
pub(crate) fn floor(number: f64) -> i32 {
    let whole = number as i32;
    whole - i32::from(f64::from(whole) > number)
}

/// Unlike `f64::max` this is one instruction, and does not leave a zero's sign to the machine. It
/// gives `b` if `a` is NaN.
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Vector {
    pub const ZERO: Self = vector(0.0, 0.0);

    /// The middle of a square of tiles, given its top left one.
    pub fn middle([x, y]: Point, side: u32) -> Self {
        let half = f64::from(side) / 2.0;
        vector(f64::from(x) + half, f64::from(y) + half)
    }

    pub fn tile(self) -> Point {
        [floor(self.x), floor(self.y)]
    }

    /// The tiles that a square touches, which reaches so far from here on each side.
    #[inline]
    pub fn tiles_within(self, reach: f64) -> impl Iterator<Item = Point> {
        let corner = vector(reach, reach);
        let ([left, top], [right, bottom]) = ((self - corner).tile(), (self + corner).tile());
        (top..bottom + 1).flat_map(move |y| (left..right + 1).map(move |x| [x, y]))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn squared(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.squared().sqrt()
    }

    /// Zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::ZERO }
    }

    pub fn at_most(self, most: f64) -> Self {
        if self.squared() > most * most { self * (most / self.length()) } else { self }
    }

    /// A quarter turn to the right, with y down.
    pub fn right(self) -> Self {
        vector(-self.y, self.x)
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        vector(self.x * factor, self.y * factor)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        vector(-self.x, -self.y)
    }
}
