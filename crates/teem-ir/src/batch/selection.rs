//! The lanes that are in play.

use super::columns::{LANES, Lanes};

/// For each byte, the positions of its set bits, a byte for each from the lowest up.
static POSITIONS: [u64; 256] = {
    let (mut positions, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        positions[byte] = positions[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    positions
};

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

    /// Whether it has each of the first so many.
    #[inline(always)]
    pub fn has_all(&self, lanes: usize) -> bool {
        let (whole, rest) = (lanes / 64, lanes % 64);
        self.0[..whole].iter().all(|&word| word == u64::MAX)
            && (rest == 0 || self.0[whole] == (1 << rest) - 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether going over all lanes with vectors is faster than picking out its own.
    #[inline(always)]
    pub fn is_dense(&self, lanes: usize) -> bool {
        8 * self.len() >= lanes
    }

    /// In order.
    #[inline(always)]
    pub fn lanes(&self) -> InPlay {
        InPlay { rest: *self, word: 0, bits: self.0[0] }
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
        take_passing(self, test)
    }

    pub fn any(&self, test: &Lanes<i32>) -> bool {
        !{ *self }.split_by(test).is_empty()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn take_passing(live: &mut Selection, test: &Lanes<i32>) -> Selection {
    let mut passing = *live;
    for (word, tests) in passing.0.iter_mut().zip(test.as_chunks::<64>().0) {
        if *word != 0 {
            let mut flags = [0_u8; 64];
            for (flag, &test) in flags.iter_mut().zip(tests) {
                *flag = u8::from(test != 0);
            }
            // The product gathers the low bits of eight bytes in its top byte.
            let mut bits = 0;
            for (nth, &flags) in flags.as_chunks::<8>().0.iter().enumerate() {
                bits |= u64::from_le_bytes(flags).wrapping_mul(0x0102_0408_1020_4080) >> 56
                    << (8 * nth);
            }
            *word &= bits;
        }
    }
    live.0.iter_mut().zip(passing.0).for_each(|(own, taken)| *own ^= taken);
    passing
}

/// The lanes of the last selection that was asked for. Instructions in a row mostly share theirs, and a
/// loop over a list is faster than one over bits, whose end is hard to foresee in every word.
pub struct LaneList {
    of: Selection,
    lanes: [u8; LANES + 8],
    count: usize,
}

impl Default for LaneList {
    fn default() -> Self {
        Self { of: Selection::default(), lanes: [0; _], count: 0 }
    }
}

impl LaneList {
    /// In order.
    #[inline(always)]
    pub fn of(&mut self, live: &Selection) -> &[u8] {
        if self.of != *live {
            (self.of, self.count) = (*live, list(live, &mut self.lanes));
        }
        &self.lanes[..self.count]
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
fn list(live: &Selection, lanes: &mut [u8; LANES + 8]) -> usize {
    let mut count = 0;
    for (word, bits) in live.0.iter().enumerate() {
        if *bits == 0 {
            continue;
        }
        for (nth, byte) in bits.to_le_bytes().into_iter().enumerate() {
            let first = (64 * word + 8 * nth) as u64 * 0x0101_0101_0101_0101;
            let eight = (POSITIONS[usize::from(byte)] + first).to_le_bytes();
            lanes[count % LANES..][..8].copy_from_slice(&eight);
            count += byte.count_ones() as usize;
        }
    }
    count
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
