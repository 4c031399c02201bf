//! Square roots and quotients that suit vector units and GPUs, which do neither in integers.
//!
//! A float makes a guess, and integers correct it. The result is exact as long as the guess is
//! within half a unit, which leaves WGSL's loosest permitted rounding a margin of several times.

#[allow(clippy::float_arithmetic)]
#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod roots {
    use crate::builtin::builtins::*;

    /// The whole number nearest to a value under 2²³. A cast would not become vector instructions.
    pub fn nearest_whole(value: f32) -> u32 {
        #![inline(always)]
        bitcast_u32(value + 8388608.0f32) & 8388607u32
    }

    /// The square root, rounded down.
    pub fn whole_root(square: u32) -> u32 {
        #![inline(always)]
        let guess = min(nearest_whole(sqrt(max(square, 1u32) as f32)), 65535u32);
        guess - select(0u32, 1u32, guess * guess > square)
    }

    /// `dividend / divisor`, rounded down. Both are under 2³¹, and the result is at most 2¹⁷.
    pub fn small_quotient(dividend: u32, divisor: u32) -> u32 {
        #![inline(always)]
        let guess = nearest_whole(((dividend as i32) as f32) / ((divisor as i32) as f32));
        guess - select(0u32, 1u32, guess * divisor > dividend)
    }
}

#[cfg(test)]
mod tests {
    use super::roots::*;
    use crate::scramble;

    #[test]
    fn roots_are_exact_on_both_sides_of_every_square() {
        for root in 1..=65_535 {
            assert_eq!(whole_root(root * root), root);
            assert_eq!(whole_root(root * root - 1), root - 1);
        }
        assert_eq!(whole_root(u32::MAX), 65_535);
    }

    #[test]
    fn quotients_are_exact_on_both_sides_of_a_multiple() {
        for quotient in 1..=1 << 17 {
            let divisor = 1 + scramble(quotient) % (i32::MAX as u32 / quotient);
            assert_eq!(small_quotient(quotient * divisor, divisor), quotient);
            assert_eq!(small_quotient(quotient * divisor - 1, divisor), quotient - 1);
        }
    }
}
