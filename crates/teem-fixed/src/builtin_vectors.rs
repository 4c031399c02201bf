//! WGSL's vector types, for the Rust side of a rule, with only the operators that rules use.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vec2i {
    pub x: i32,
    pub y: i32,
}

#[inline(always)]
pub const fn vec2i(x: i32, y: i32) -> Vec2i {
    Vec2i { x, y }
}

#[derive(Clone, Copy, Debug)]
pub struct Vec2u {
    pub x: u32,
    pub y: u32,
}

#[inline(always)]
pub const fn vec2u(x: u32, y: u32) -> Vec2u {
    Vec2u { x, y }
}

/// It wraps, as every product does in WGSL.
impl Mul for Vec2u {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        vec2u(self.x.wrapping_mul(other.x), self.y.wrapping_mul(other.y))
    }
}

/// WGSL pads this to four words, so no struct that has one may lie in a GPU buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "wgsl", derive(bytemuck::Pod, bytemuck::Zeroable))]
pub struct Vec3i {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[inline(always)]
pub const fn vec3i(x: i32, y: i32, z: i32) -> Vec3i {
    Vec3i { x, y, z }
}

macro_rules! operators {
    ($($operator:ident::$method:ident($other:ident: $type:ty) with $x:expr, $y:expr, $z:expr;)*) => {$(
        impl $operator<$type> for Vec3i {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                vec3i(self.x.$method($x), self.y.$method($y), self.z.$method($z))
            }
        }
    )*};
}

operators! {
    Add::add(other: Vec3i) with other.x, other.y, other.z;
    Sub::sub(other: Vec3i) with other.x, other.y, other.z;
    Mul::mul(factor: i32) with factor, factor, factor;
    Div::div(divisor: i32) with divisor, divisor, divisor;
}

impl AddAssign for Vec3i {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Vec3i {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        vec3i(-self.x, -self.y, -self.z)
    }
}

impl From<[i32; 3]> for Vec3i {
    #[inline(always)]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3i> for [i32; 3] {
    #[inline(always)]
    fn from(vector: Vec3i) -> Self {
        [vector.x, vector.y, vector.z]
    }
}
