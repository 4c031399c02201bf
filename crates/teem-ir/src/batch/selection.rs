//! The lanes that are in play.

use super::columns::{LANES, Lanes};

/// A bit for each lane.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Selection([u64; LANES / 64]);

impl Selection {
    /// The first so many.
    pub fn all(lanes: usize) -> Self {
        Self(std::array::from_fn(|word| match lanes.saturating_sub(64 * word) {
            64.. => u64::MAX,
            own => (1 << own) - 1,
        }))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether going over all lanes with vectors is faster than picking out its own.
    #[inline(always)]
    pub fn is_dense(&self, lanes: usize) -> bool {
        8 * self.len() >= lanes
    }

    /// Those of 32 lanes, from a multiple of 32 on.
    #[inline(always)]
    pub fn bits_from(&self, lane: usize) -> u32 {
        (self.0[lane / 64] >> (lane % 64)) as u32
    }

    /// In order.
    #[inline(always)]
    pub fn lanes(&self) -> InPlay {
        InPlay { rest: *self, word: 0, bits: self.0[0] }
    }

    /// As `lanes`, in a loop that is tighter where the work on a lane is little.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for (word, &own) in self.0.iter().enumerate() {
            let mut bits = own;
            while bits != 0 {
                visit((64 * word + bits.trailing_zeros() as usize) % LANES);
                bits &= bits - 1;
            }
        }
    }

    pub fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own |= more);
    }

    /// Takes out the lanes that pass a test.
    pub fn remove(&mut self, test: impl Fn(usize) -> bool) {
        self.lanes()
            .filter(|&lane| test(lane))
            .for_each(|lane| self.0[lane / 64] ^= 1 << (lane % 64));
    }

    /// Takes out, and gives, the lanes whose test is not 0.
    pub fn split_by(&mut self, test: &Lanes<i32>) -> Self {
        let taken = passing(self, test);
        self.0.iter_mut().zip(taken.0).for_each(|(own, taken)| *own ^= taken);
        taken
    }

    pub fn any(&self, test: &Lanes<i32>) -> bool {
        !passing(self, test).is_empty()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn passing(live: &Selection, test: &Lanes<i32>) -> Selection {
    let mut passing = *live;
    for (word, tests) in passing.0.iter_mut().zip(test.as_chunks::<64>().0) {
        if *word != 0 {
            let mut halves = [0_u32; 2];
            for (half, tests) in halves.iter_mut().zip(tests.as_chunks::<32>().0) {
                for (bit, &test) in tests.iter().enumerate() {
                    *half |= u32::from(test != 0) << bit;
                }
            }
            *word &= u64::from(halves[0]) | u64::from(halves[1]) << 32;
        }
    }
    passing
}

pub struct InPlay {
    rest: Selection,
    word: usize,
    bits: u64,
}

impl Iterator for InPlay {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.rest.0.get(self.word)?;
        }
        let lane = 64 * self.word + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        // The remainder spares every index its check.
        Some(lane % LANES)
    }
}
