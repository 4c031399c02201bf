//! Between the game's units and the kernel's integers, by powers of two, which round nothing.

use teem_fixed::UNIT;
use teem_fixed::builtins::Vec3i;
use teem_fixed::vectors::direction_of;

use crate::vector::Wide;

/// These leave the kernel room to add a few together.
const LENGTH_BITS: u64 = 27;
const SPEED_BITS: u64 = 23;
const LONGEST_PART: f64 = ((1 << 29) - 1) as f64;
/// Far under the least `f32`, so that anything but zero saturates on the scale of zero.
pub(crate) const LEAST_SIZE: f64 = 1e-120;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// Integers to one of the game's units.
    factor: f64,
}

impl Scale {
    pub fn for_lengths(lengths: &[f64]) -> Self {
        Self::fitting(lengths, LENGTH_BITS)
    }

    pub fn for_speeds(speeds: &[f64]) -> Self {
        Self::fitting(speeds, SPEED_BITS)
    }

    /// The one on which the largest of `sizes` has exactly so many bits.
    fn fitting(sizes: &[f64], bits: u64) -> Self {
        const BIAS: u64 = 1023;
        let exponent = sizes.iter().copied().fold(LEAST_SIZE, f64::max).to_bits() >> 52;
        Self { factor: f64::from_bits((2 * BIAS + bits - 1 - exponent) << 52) }
    }

    /// To the nearest. What is too long to matter saturates.
    pub fn vector(self, vector: Wide) -> Vec3i {
        let whole = |part: f64| {
            let part = (part * self.factor).clamp(-LONGEST_PART, LONGEST_PART);
            (part + 0.5f64.copysign(part)) as i32
        };
        vector.0.map(whole).into()
    }

    /// Only zero becomes zero, as the kernel gives zero meanings of its own.
    pub fn size(self, size: f64) -> u32 {
        ((size * self.factor + 0.5) as u32).max(u32::from(size > 0.0))
    }

    pub fn vector_back(self, vector: Vec3i) -> Wide {
        Wide(<[i32; 3]>::from(vector).map(|part| f64::from(part) / self.factor))
    }
}

/// For a vector whose length does not count.
pub(crate) fn whole_way(way: Wide) -> Vec3i {
    Scale::for_lengths(&[way.length()]).vector(way)
}

pub(crate) fn direction(way: Wide) -> Vec3i {
    direction_of(whole_way(way))
}

pub(crate) fn direction_back(direction: Vec3i) -> Wide {
    Scale { factor: f64::from(UNIT) }.vector_back(direction).unit()
}
