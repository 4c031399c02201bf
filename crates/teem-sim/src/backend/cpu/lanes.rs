//! A batch of rows as one array for each word, so that a loop over it becomes vector instructions.

/// `ROWS` rows of `WORDS` numbers.
#[repr(align(64))]
pub struct Lanes<const WORDS: usize, const ROWS: usize, T = i32>(pub [[T; ROWS]; WORDS]);

#[allow(clippy::needless_range_loop, reason = "adapters are not inlined soon enough to vectorise")]
impl<const WORDS: usize, const ROWS: usize, T: Copy + Default + std::ops::AddAssign>
    Lanes<WORDS, ROWS, T>
{
    #[inline(always)]
    pub fn zeroed() -> Self {
        Self([[T::default(); ROWS]; WORDS])
    }

    #[inline(always)]
    pub fn get(&self, i: usize) -> [T; WORDS] {
        let mut row = [T::default(); WORDS];
        for word in 0..WORDS {
            row[word] = self.0[word][i];
        }
        row
    }

    #[inline(always)]
    pub fn set(&mut self, i: usize, row: [T; WORDS]) {
        for word in 0..WORDS {
            self.0[word][i] = row[word];
        }
    }

    #[inline(always)]
    pub fn add(&mut self, i: usize, more: [T; WORDS]) {
        for word in 0..WORDS {
            self.0[word][i] += more[word];
        }
    }

    /// `PART` rows, from `first` on.
    #[inline(always)]
    pub fn part<const PART: usize>(&self, first: usize) -> Lanes<WORDS, PART, T> {
        let mut part = Lanes::zeroed();
        for word in 0..WORDS {
            part.0[word] =
                *self.0[word][first..].first_chunk().expect("the part is within the whole");
        }
        part
    }

    #[inline(always)]
    pub fn set_part<const PART: usize>(&mut self, first: usize, part: &Lanes<WORDS, PART, T>) {
        for word in 0..WORDS {
            *self.0[word][first..].first_chunk_mut().expect("the part is within the whole") =
                part.0[word];
        }
    }
}
