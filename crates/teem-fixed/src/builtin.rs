//! WGSL's built-in functions, for the Rust side of a rule.
//!
//! wgsl-rs has them too, but its versions are not inlined across crates, and one call in a loop
//! keeps that loop from becoming vector instructions.

#[cfg(feature = "wgsl")]
#[wgsl_rs::wgsl(skip_validation)]
pub mod builtins {
    #[wgsl_rs::wgsl_ignore]
    pub use super::native::*;
}

#[cfg(not(feature = "wgsl"))]
pub mod builtins {
    pub use super::native::*;
}

mod native {
    pub use crate::builtin_vectors::*;

    #[inline(always)]
    pub fn min<T: Ord>(a: T, b: T) -> T {
        a.min(b)
    }

    #[inline(always)]
    pub fn max<T: Ord>(a: T, b: T) -> T {
        a.max(b)
    }

    #[inline(always)]
    pub fn clamp<T: Ord>(value: T, low: T, high: T) -> T {
        value.max(low).min(high)
    }

    /// Both values are worked out, whichever is chosen.
    #[inline(always)]
    pub fn select<T>(if_false: T, if_true: T, condition: bool) -> T {
        if condition { if_true } else { if_false }
    }

    #[inline(always)]
    pub fn abs(value: i32) -> i32 {
        value.abs()
    }

    #[inline(always)]
    pub fn sqrt(value: f32) -> f32 {
        value.sqrt()
    }

    #[inline(always)]
    pub fn bitcast_u32(value: f32) -> u32 {
        value.to_bits()
    }

    #[inline(always)]
    pub fn count_one_bits(bits: u32) -> u32 {
        bits.count_ones()
    }

    #[inline(always)]
    pub fn count_leading_zeros(bits: u32) -> u32 {
        bits.leading_zeros()
    }

    #[inline(always)]
    pub fn reverse_bits(bits: u32) -> u32 {
        bits.reverse_bits()
    }
}
