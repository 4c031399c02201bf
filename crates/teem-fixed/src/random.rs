//! Counter-based random draws: a draw is a hash of what it is for, so order never matters.

#[cfg_attr(feature = "wgsl", wgsl_rs::wgsl)]
pub mod draws {
    use crate::builtin::builtins::*;

    /// Only vector products wrap in both languages.
    pub fn wrapping_product(a: u32, b: u32) -> u32 {
        #![inline(always)]
        let product = vec2u(a, 0u32) * vec2u(b, 0u32);
        product.x
    }

    /// Mixes all 32 bits, one to one. The constants are those of Wellons's `lowbias32`.
    pub fn scramble(bits: u32) -> u32 {
        #![inline(always)]
        let a = wrapping_product(bits ^ (bits >> 16u32), 2146121005u32);
        let b = wrapping_product(a ^ (a >> 15u32), 2221713035u32);
        b ^ (b >> 16u32)
    }

    /// The draw for one `purpose` of one `subject`, under the `key` of a seed or a tick.
    pub fn draw(key: u32, purpose: u32, subject: u32) -> u32 {
        #![inline(always)]
        scramble(scramble(key ^ subject) ^ wrapping_product(purpose, 2654435769u32))
    }

    /// The draw that belongs to a cell inside the world.
    pub fn draw_at(key: u32, purpose: u32, x: i32, y: i32) -> u32 {
        #![inline(always)]
        draw(key, purpose, ((y as u32) << 16u32) | (x as u32))
    }

    /// A shuffle of the ids below 2³¹ that is never zero, so that claims cannot tie.
    pub fn unique_key(key: u32, id: u32) -> u32 {
        #![inline]
        let mask = 2147483647u32;
        let a = wrapping_product(id ^ key, 2146121005u32) & mask;
        let b = wrapping_product(a ^ (a >> 15u32), 2221713035u32) & mask;
        let c = wrapping_product(b ^ (b >> 16u32), 2146121005u32) & mask;
        (c ^ (c >> 15u32)) + 1u32
    }

    /// A number under `bound`, which is at most 65,536.
    pub fn below(bits: u32, bound: u32) -> u32 {
        #![inline(always)]
        ((bits >> 16u32) * bound) >> 16u32
    }

    /// True in `share` (16.16) of all draws.
    pub fn chance(bits: u32, share: u32) -> bool {
        #![inline(always)]
        (bits >> 16u32) < share
    }

    /// −1 or 1, from a bit that [`below`] and [`chance`] leave unused.
    pub fn coin(bits: u32) -> i32 {
        #![inline(always)]
        ((bits & 1u32) as i32) * 2i32 - 1i32
    }

    /// A number within ±`reach` (at most 65,535), as likely positive as negative.
    pub fn signed_within(bits: u32, reach: u32) -> i32 {
        #![inline(always)]
        (below(bits, reach + 1u32) as i32) * coin(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::draws::*;

    #[test]
    fn claim_keys_never_tie_and_favour_no_id() {
        let mut keys: Vec<u32> = (0..200_000).map(|id| unique_key(77, id)).collect();
        keys.sort_unstable();
        keys.dedup();
        assert_eq!(keys.len(), 200_000);
        assert!(keys[0] > 0);

        let first_wins =
            |tick: &u32| unique_key(scramble(*tick), 0) < unique_key(scramble(*tick), 1);
        let wins = (0..10_000).filter(first_wins).count();
        assert!((4_800..5_200).contains(&wins), "{wins}");
    }

    #[test]
    fn chances_come_true_as_often_as_stated() {
        let hits = |share| (0..40_000).filter(|&i| chance(draw(3, 1, i), share)).count();
        assert_eq!(hits(0), 0);
        assert_eq!(hits(65_536), 40_000);
        assert!((9_700..10_300).contains(&hits(16_384)));
    }
}
