//! Unsigned 16.16 numbers, multiplied without the 64-bit integers that WGSL lacks.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl)]
pub mod numbers {
    /// 1.0 in 16.16: one cell, one unit of scent, or a share of everything.
    pub const ONE: u32 = 65536u32;

    /// `bits & !mask`. wgsl-rs often takes `!` for the logical not, which WGSL spells differently.
    pub fn without(bits: u32, mask: u32) -> u32 {
        #![inline(always)]
        bits & (mask ^ 4294967295u32)
    }

    /// Two signed numbers of 16 bits in one word.
    pub fn halves(high: i32, low: i32) -> u32 {
        #![inline(always)]
        ((high as u32) << 16u32) | ((low as u32) & 65535u32)
    }

    pub fn high_half(word: u32) -> i32 {
        #![inline(always)]
        (word as i32) >> 16u32
    }

    pub fn low_half(word: u32) -> i32 {
        #![inline(always)]
        high_half(word << 16u32)
    }

    /// `value × share`, rounded down. Exact for every value while `share` is at most [`ONE`].
    pub fn scale(value: u32, share: u32) -> u32 {
        #![inline(always)]
        (value >> 16u32) * share + (((value & 65535u32) * share) >> 16u32)
    }

    /// `a × a_share + b × b_share`, rounded down once. The shares sum to at most [`ONE`].
    pub fn weigh(a: u32, a_share: u32, b: u32, b_share: u32) -> u32 {
        #![inline(always)]
        let whole = (a >> 16u32) * a_share + (b >> 16u32) * b_share;
        let part = (a & 65535u32) * a_share + (b & 65535u32) * b_share;
        whole + (part >> 16u32)
    }
}

#[cfg(test)]
mod tests {
    use super::numbers::*;

    #[test]
    fn products_equal_wide_arithmetic_up_to_the_limits() {
        let values = [0, 1, 65_535, 65_536, 123_456_789, u32::MAX - 1, u32::MAX];
        for share in [0, 1, 66, ONE / 3, ONE - 1, ONE] {
            for a in values {
                let product = u64::from(a) * u64::from(share);
                assert_eq!(u64::from(scale(a, share)), product >> 16);
                for b in values {
                    let sum = product + u64::from(b) * u64::from(ONE - share);
                    assert_eq!(u64::from(weigh(a, share, b, ONE - share)), sum >> 16);
                }
            }
        }
    }
}
