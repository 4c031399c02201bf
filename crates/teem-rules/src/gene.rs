//! Settings that each creature has its own value of.
//!
//! A gene is a float among a creature's variables. While that creature decides, the word that follows from it
//! stands in for the setting's. A species' list has a count, and then `GENE_WORDS` for each gene.

#[wgsl_rs::wgsl(skip_validation)]
pub mod genes {
    use crate::world::access::*;
    use teem_fixed::builtins::*;
    use teem_fixed::numbers::*;

    /// The address of the setting, and the first of the gene's two variables.
    pub const GENE_SETTING: u32 = 0u32;
    pub const GENE_VARIABLE: u32 = 1u32;
    /// The setting's steps in one of the gene, as a 16.16 share of 65,536; or 0 for a whole number.
    pub const GENE_STEPS: u32 = 2u32;
    pub const GENE_LEAST: u32 = 3u32;
    pub const GENE_MOST: u32 = 4u32;
    pub const GENE_WORDS: u32 = 5u32;

    /// From a gene's entry, for the creature whose turn it is.
    pub fn expressed<W: World>(w: W, slot: u32, steps: u32, least: u32, most: u32) -> u32 {
        #![inline]
        let whole = W::variable(w, slot + 1u32) as i32;
        let fraction = W::variable(w, slot);
        let fixed = ((min(whole, 32767i32) as u32) << 16u32) | (fraction >> 16u32);
        let word = select(
            scale(fixed, steps),
            (max(whole, 0i32) as u32) + (fraction >> 31u32),
            steps == 0u32,
        );
        select(clamp(word, least, most), least, whole < 0i32)
    }
}
