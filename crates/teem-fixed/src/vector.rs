//! Vectors of integers in any unit. A direction is a vector of length `UNIT`.
//!
//! Rounding is the same for either sign and for every axis, so it favours no direction.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod vectors {
    use crate::angle::angles::*;
    use crate::builtin::builtins::*;
    use crate::root::roots::*;

    /// A vector's direction and length, each within 0.0002. The zero vector has zero for both.
    #[derive(Clone, Copy, Debug)]
    pub struct Polar {
        pub direction: Vec3i,
        pub size: u32,
    }

    pub fn zero_vector() -> Vec3i {
        #![inline(always)]
        vec3i(0i32, 0i32, 0i32)
    }

    /// The direction of an angle, in the plane.
    pub fn direction_at(angle: u32) -> Vec3i {
        #![inline(always)]
        vec3i(cosine(angle), sine(angle), 0i32)
    }

    pub fn is_zero(v: Vec3i) -> bool {
        #![inline(always)]
        (v.x | v.y | v.z) == 0i32
    }

    /// `v`, unless that is zero.
    pub fn vector_or(v: Vec3i, otherwise: Vec3i) -> Vec3i {
        #![inline(always)]
        select(v, otherwise, is_zero(v))
    }

    pub fn longest_part(v: Vec3i) -> i32 {
        #![inline(always)]
        max(max(abs(v.x), abs(v.y)), abs(v.z))
    }

    pub fn signed_like(size: u32, model: i32) -> i32 {
        #![inline(always)]
        select(size as i32, -(size as i32), model < 0i32)
    }

    pub fn polar(v: Vec3i) -> Polar {
        #![inline(always)]
        // The longest part gets exactly 15 bits, so that three squares fit a word.
        let spare = min(count_leading_zeros(longest_part(v) as u32), 31u32);
        let x = ((abs(v.x) as u32) << spare) >> 17u32;
        let y = ((abs(v.y) as u32) << spare) >> 17u32;
        let z = ((abs(v.z) as u32) << spare) >> 17u32;
        let root = whole_root(x * x + y * y + z * z);
        let inverse = small_quotient(1073741824u32, max(root, 16384u32));
        let direction = vec3i(
            signed_like((x * inverse + 32768u32) >> 16u32, v.x),
            signed_like((y * inverse + 32768u32) >> 16u32, v.y),
            signed_like((z * inverse + 32768u32) >> 16u32, v.z),
        );
        let size = (root << 16u32) >> (max(spare, 1u32) - 1u32);
        Polar { direction, size }
    }

    pub fn direction_of(v: Vec3i) -> Vec3i {
        #![inline(always)]
        let parts = polar(v);
        parts.direction
    }

    pub fn size_of_vector(v: Vec3i) -> u32 {
        #![inline(always)]
        let parts = polar(v);
        parts.size
    }

    /// `value × share / UNIT`, to the nearest. The share is within ±4 `UNIT`.
    pub fn portion(value: i32, share: i32) -> i32 {
        #![inline(always)]
        let whole = abs(value) as u32;
        let part = abs(share) as u32;
        let size = (whole >> 14u32) * part + (((whole & 16383u32) * part + 8192u32) >> 14u32);
        signed_like(size, value ^ share)
    }

    /// `part / whole` in `UNIT`s, and at most one of them. Any part of nothing is all of it.
    pub fn share_of(part: u32, whole: u32) -> i32 {
        #![inline(always)]
        let excess = 16u32 - min(count_leading_zeros(whole), 16u32);
        let share =
            small_quotient((min(part, whole) >> excess) << 14u32, max(whole >> excess, 1u32));
        select(share as i32, UNIT, part >= whole)
    }

    /// `v × share / UNIT`.
    pub fn scaled(v: Vec3i, share: i32) -> Vec3i {
        #![inline(always)]
        vec3i(portion(v.x, share), portion(v.y, share), portion(v.z, share))
    }

    /// The vector that goes `size` along a direction.
    pub fn stretched(direction: Vec3i, size: i32) -> Vec3i {
        #![inline(always)]
        vec3i(portion(size, direction.x), portion(size, direction.y), portion(size, direction.z))
    }

    /// How far `v` goes along a direction.
    pub fn extent_along(v: Vec3i, direction: Vec3i) -> i32 {
        #![inline(always)]
        portion(v.x, direction.x) + portion(v.y, direction.y) + portion(v.z, direction.z)
    }

    /// The part of `v` that is square to a direction.
    pub fn part_across(v: Vec3i, direction: Vec3i) -> Vec3i {
        #![inline(always)]
        v - stretched(direction, extent_along(v, direction))
    }

    /// The cross product of two directions.
    pub fn crossed(a: Vec3i, b: Vec3i) -> Vec3i {
        #![inline(always)]
        vec3i(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) / UNIT
    }

    /// `v`, shortened to `most` if it is longer.
    pub fn at_most(v: Vec3i, most: u32) -> Vec3i {
        #![inline(always)]
        let parts = polar(v);
        select(v, stretched(parts.direction, most as i32), parts.size > most)
    }
}

#[cfg(test)]
#[allow(clippy::float_arithmetic)]
mod tests {
    use super::vectors::*;
    use crate::builtins::{Vec3i, vec3i};
    use crate::{UNIT, draw};

    /// Of every size from the least to the greatest.
    fn random_vectors() -> impl Iterator<Item = Vec3i> {
        let part = |i: u32, axis| (draw(1, axis, i) as i32).max(-i32::MAX) >> (i % 32);
        (0..50_000).map(move |i| vec3i(part(i, 0), part(i, 1), part(i, 2)))
    }

    #[test]
    fn direction_and_length_are_accurate_at_every_size() {
        for v in random_vectors().filter(|&v| !is_zero(v)) {
            let (parts, exact) = (polar(v), <[i32; 3]>::from(v).map(f64::from));
            let size = exact.iter().map(|part| part * part).sum::<f64>().sqrt();
            assert!((f64::from(parts.size) - size).abs() < 1.0 + 0.0002 * size, "{v:?}");
            for (found, exact) in <[i32; 3]>::from(parts.direction).into_iter().zip(exact) {
                assert!((f64::from(found) / 16_384.0 - exact / size).abs() < 0.0002, "{v:?}");
                assert!(found.abs() <= UNIT);
            }
        }
    }

    #[test]
    fn mirroring_or_swapping_axes_does_the_same_to_the_result() {
        let turned = |v: Vec3i| vec3i(-v.z, v.x, -v.y);
        for v in random_vectors() {
            assert_eq!(at_most(turned(v), 45_875), turned(at_most(v, 45_875)));
        }
    }

    #[test]
    fn an_axis_gives_an_exact_direction_and_zero_gives_zero() {
        for size in [1, 3, 45_875, 1 << 20, i32::MAX] {
            assert_eq!(direction_of(vec3i(0, -size, 0)), vec3i(0, -UNIT, 0));
        }
        assert_eq!(
            (direction_of(zero_vector()), size_of_vector(zero_vector())),
            (zero_vector(), 0)
        );
    }

    #[test]
    fn a_share_is_capped_and_never_divides_by_zero() {
        assert_eq!([share_of(1, 4), share_of(1 << 29, 1 << 31)], [UNIT / 4; 2]);
        assert_eq!([share_of(9, 4), share_of(0, 0), share_of(0, 7)], [UNIT, UNIT, 0]);
    }
}
