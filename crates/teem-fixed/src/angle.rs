//! Angles in 65,536ths of a turn, clockwise on screen from the right.
//!
//! Every function is exactly symmetric under mirroring, so rounding favours no side.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl)]
pub mod angles {
    use crate::builtin::builtins::*;

    pub const EIGHTH_TURN: u32 = 8192u32;
    pub const QUARTER_TURN: u32 = 16384u32;
    pub const HALF_TURN: u32 = 32768u32;
    pub const ANGLE_MASK: u32 = 65535u32;
    /// The sine of a quarter turn.
    pub const UNIT: i32 = 16384i32;

    /// The sine in units of [`UNIT`], within 0.0005: an odd polynomial over each quarter.
    pub fn sine(angle: u32) -> i32 {
        #![inline(always)]
        let in_half = angle & (HALF_TURN - 1u32);
        let t = min(in_half, HALF_TURN - in_half);
        let square = (t * t) >> 14u32;
        let inner = 10518u32 - ((square * 1174u32) >> 14u32);
        let size = min((t * (25728u32 - ((square * inner) >> 14u32))) >> 14u32, 16384u32) as i32;
        select(size, -size, (angle & HALF_TURN) != 0u32)
    }

    pub fn cosine(angle: u32) -> i32 {
        #![inline(always)]
        sine((angle & ANGLE_MASK) + QUARTER_TURN)
    }

    /// `length` (at most 2¹⁶) times a sine, to the nearest.
    pub fn length_along(length: i32, sine_of: i32) -> i32 {
        #![inline(always)]
        let product = length * sine_of;
        (product + UNIT / 2i32 + (product >> 31u32)) >> 14u32
    }

    /// The direction of a vector, within 0.25°. The zero vector points right.
    pub fn angle_of(x: i32, y: i32) -> u32 {
        #![inline]
        let across = abs(x) as u32;
        let down = abs(y) as u32;
        let mut long = max(across, down);
        let mut short = min(across, down);
        if long == 0u32 {
            return 0u32;
        }
        while long > 131071u32 {
            long >>= 1u32;
            short >>= 1u32;
        }
        let ratio = (short << 14u32) / long;
        let bulge = (ratio * (16384u32 - ratio)) >> 14u32;
        let octant = (ratio >> 1u32) + ((bulge * 2848u32) >> 14u32);
        let quadrant = select(octant, QUARTER_TURN - octant, down > across);
        let half = select(quadrant, HALF_TURN - quadrant, x < 0i32);
        select(half, 65536u32 - half, y < 0i32) & ANGLE_MASK
    }

    /// `angle` turned clockwise by `turn`, which may be negative.
    pub fn rotated(angle: u32, turn: i32) -> u32 {
        #![inline(always)]
        (((angle as i32) + turn) as u32) & ANGLE_MASK
    }

    /// The shorter turn from `start` to `end`; positive is clockwise.
    pub fn turn_between(start: u32, end: u32) -> i32 {
        #![inline(always)]
        (((end + 98304u32 - start) & ANGLE_MASK) as i32) - 32768i32
    }

    /// `start` turned `share` (16.16) of the way to `end`. Straight behind, it turns all the way.
    pub fn turn_toward(start: u32, end: u32, share: u32) -> u32 {
        #![inline]
        let turn = turn_between(start, end);
        if turn == -32768i32 {
            return end;
        }
        let size = (((abs(turn) as u32) * share) >> 16u32) as i32;
        rotated(start, select(size, -size, turn < 0i32))
    }
}

#[cfg(test)]
#[allow(clippy::float_arithmetic)]
mod tests {
    use super::angles::*;
    use std::f64::consts::TAU;

    #[test]
    fn sines_are_accurate_and_mirror_exactly() {
        for angle in 0..65_536 {
            let exact = (f64::from(angle) / 65_536.0 * TAU).sin();
            assert!((f64::from(sine(angle)) / 16_384.0 - exact).abs() < 0.0005, "{angle}");
            assert_eq!(sine(65_536 - angle), -sine(angle));
            assert_eq!(cosine(rotated(HALF_TURN, -(angle as i32))), -cosine(angle));
        }
    }

    #[test]
    fn a_direction_survives_the_trip_through_a_vector_of_any_size() {
        for angle in (0..65_536).step_by(7) {
            for size in [1, 131_071] {
                let found = angle_of(cosine(angle) * size, sine(angle) * size);
                assert!(turn_between(angle, found).abs() < 46, "{angle} became {found}");
            }
        }
        assert_eq!(angle_of(0, 0), 0);
        assert_eq!(angle_of(-i32::MAX, 0), HALF_TURN);
    }

    #[test]
    fn turning_takes_the_short_way_across_zero() {
        assert_eq!(turn_between(65_000, 464), 1_000);
        assert_eq!(turn_toward(65_000, 464, 32_768), 65_500);
        assert_eq!(turn_toward(464, 65_000, 32_768), 65_500);
    }
}
