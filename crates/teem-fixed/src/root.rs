//! Square roots and quotients that suit vector units and GPUs, which do neither in integers.
//!
//! A float makes a guess, and integers correct it. The result is exact as long as the guess is
//! within half a unit. WGSL lets a conversion or a sum round either way, and a root or a quotient
//! be several places out. All of that together comes to under a fifth of a unit.

#[allow(clippy::float_arithmetic)]
#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl(skip_validation))]
pub mod roots {
    use crate::builtin::builtins::*;

    /// 2²⁰ + ½. A guess plus this has the guess's eighths in its low bits, whichever way the sum
    /// is rounded. A cast would not become vector instructions.
    pub const GUESS_OFFSET: f32 = 1048576.5f32;

    /// The whole number nearest to a guess, given its sum with [`GUESS_OFFSET`].
    pub fn nearest_whole(sum: f32) -> u32 {
        #![inline(always)]
        (bitcast_u32(sum) & 8388607u32) >> 3u32
    }

    pub fn corrected_root(sum: f32, square: u32) -> u32 {
        #![inline(always)]
        let guess = min(nearest_whole(sum), 65535u32);
        guess - select(0u32, 1u32, guess * guess > square)
    }

    pub fn corrected_quotient(sum: f32, dividend: u32, divisor: u32) -> u32 {
        #![inline(always)]
        let guess = nearest_whole(sum);
        guess - select(0u32, 1u32, guess * divisor > dividend)
    }

    /// The square root, rounded down.
    pub fn whole_root(square: u32) -> u32 {
        #![inline(always)]
        corrected_root(sqrt(max(square, 1u32) as f32) + GUESS_OFFSET, square)
    }

    /// `dividend / divisor`, rounded down. Both are under 2³¹, and the result is at most 2¹⁷.
    pub fn small_quotient(dividend: u32, divisor: u32) -> u32 {
        #![inline(always)]
        let guess = ((dividend as i32) as f32) / ((divisor as i32) as f32);
        corrected_quotient(guess + GUESS_OFFSET, dividend, divisor)
    }
}

#[cfg(test)]
#[allow(clippy::float_arithmetic)]
mod tests {
    use super::roots::*;
    use crate::scramble;

    /// The least and the greatest value that WGSL allows a step to give.
    type Bounds = [f64; 2];

    /// To the floats on either side, as a conversion or a sum may be.
    fn rounded([low, high]: Bounds) -> Bounds {
        let (below, above) = (low as f32, high as f32);
        [
            if f64::from(below) > low { below.next_down() } else { below }.into(),
            if f64::from(above) < high { above.next_up() } else { above }.into(),
        ]
    }

    /// By so many units in the last place, each at its largest.
    fn widened([low, high]: Bounds, places: f64) -> Bounds {
        let error = places * f64::from(f32::EPSILON);
        rounded([low * (1.0 - error), high * (1.0 + error)])
    }

    fn converted(whole: u32) -> Bounds {
        rounded([whole.into(); 2])
    }

    fn divided(dividend: Bounds, divisor: Bounds) -> Bounds {
        widened([dividend[0] / divisor[1], dividend[1] / divisor[0]], 2.5)
    }

    fn sums(guess: Bounds) -> [f32; 2] {
        rounded(guess.map(|end| end + f64::from(GUESS_OFFSET))).map(|end| end as f32)
    }

    #[test]
    fn roots_are_exact_around_every_square_from_any_guess_that_wgsl_allows() {
        for root in 0..=65_535 {
            for square in [0, root, 2 * root].map(|more| root * root + more) {
                assert_eq!(whole_root(square), root);
                // `sqrt` is as good as one over `inverseSqrt`, which is within two places.
                let [low, high] = converted(square.max(1));
                let inverse = widened([high.sqrt().recip(), low.sqrt().recip()], 2.0);
                for sum in sums(divided([1.0; 2], inverse)) {
                    assert_eq!(corrected_root(sum, square), root, "{square}");
                }
            }
        }
    }

    #[test]
    fn quotients_are_exact_around_a_multiple_from_any_guess_that_wgsl_allows() {
        for quotient in 0..=1 << 17 {
            let largest = i32::MAX as u32 / (quotient + 1);
            for divisor in [1, 1 + scramble(quotient) % largest, largest] {
                for dividend in [0, divisor / 2, divisor - 1].map(|more| quotient * divisor + more)
                {
                    assert_eq!(small_quotient(dividend, divisor), quotient);
                    for sum in sums(divided(converted(dividend), converted(divisor))) {
                        let found = corrected_quotient(sum, dividend, divisor);
                        assert_eq!(found, quotient, "{dividend} / {divisor}");
                    }
                }
            }
        }
    }
}
