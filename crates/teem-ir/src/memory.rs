//! What the host's engines read and write.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::{Atomic, Place, Shape, Space};

#[derive(Clone, Copy)]
pub enum Words<'a> {
    /// A state that is only being looked at.
    Fixed(&'a [u32]),
    Shared(&'a [AtomicU32]),
}

/// One word of each entry of a space: entry `n` has it at `n * stride + offset`.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub words: Words<'a>,
    pub stride: usize,
    pub offset: usize,
}

pub trait Memory: Sync {
    fn column(&self, space: Space, word: u32) -> Column<'_>;
}

/// All that a kernel runs with.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub memory: &'a dyn Memory,
    pub shape: Shape,
    pub subjects: usize,
    pub tick: u32,
    pub key: u32,
}

/// The first subject of a kernel that went wrong, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub subject: usize,
    pub site: u32,
}

impl<'a> Inputs<'a> {
    pub(crate) fn column(&self, place: Place) -> Column<'a> {
        self.memory.column(place.space, place.word)
    }

    pub(crate) fn plane(&self, plane: usize) -> &'a [AtomicU32] {
        self.memory.column(Space::Plane(plane), 0).shared()
    }
}

impl Place {
    /// Its bits of a word, if it has fewer than 32.
    #[inline(always)]
    pub(crate) fn part_of(self, word: u32) -> i32 {
        let top = word << (32 - self.bits - self.shift);
        if self.is_signed {
            top as i32 >> (32 - self.bits)
        } else {
            (top >> (32 - self.bits)) as i32
        }
    }
}

impl<'a> Column<'a> {
    #[inline(always)]
    pub(crate) fn shared(self) -> &'a [AtomicU32] {
        let Words::Shared(words) = self.words else { unreachable!("a reading writes no state") };
        words
    }

    #[inline(always)]
    fn address(self, index: i64) -> usize {
        (index as usize).wrapping_mul(self.stride).wrapping_add(self.offset)
    }

    #[inline(always)]
    pub(crate) fn word(self, address: usize) -> u32 {
        let word = match self.words {
            Words::Fixed(words) => words.get(address).copied(),
            Words::Shared(words) => words.get(address).map(|word| word.load(Relaxed)),
        };
        word.unwrap_or_else(|| {
            std::hint::cold_path();
            0
        })
    }

    /// Of [`Space::Cells`].
    #[inline(always)]
    pub(crate) fn cell(self, site: usize) -> u8 {
        (self.word(site / 4) >> (site % 4 * 8)) as u8
    }

    #[inline(always)]
    pub(crate) fn load(self, place: Place, index: i64) -> i64 {
        let address = self.address(index);
        let word = self.word(address);
        match place.bits {
            64 => i64::from(word) | i64::from(self.word(address.wrapping_add(1))) << 32,
            32 => (word as i32).into(),
            _ => place.part_of(word).into(),
        }
    }

    #[inline(always)]
    pub(crate) fn store(self, place: Place, index: i64, value: i64) {
        let (words, address) = (self.shared(), self.address(index));
        let word = &words[address];
        match place.bits {
            64 => {
                word.store(value as u32, Relaxed);
                words[address + 1].store((value >> 32) as u32, Relaxed);
            }
            32 => word.store(value as u32, Relaxed),
            bits => {
                let mask = u32::MAX >> (32 - bits) << place.shift;
                word.store(
                    word.load(Relaxed) & !mask | (value as u32) << place.shift & mask,
                    Relaxed,
                );
            }
        }
    }

    /// A thread that `is_alone` need not lock the word, which is several times as fast.
    #[inline(always)]
    pub(crate) fn update(
        self,
        atomic: Atomic,
        [index, value, expected]: [i64; 3],
        is_alone: bool,
    ) -> i64 {
        let (word, value) = (&self.shared()[self.address(index)], value as u32);
        let next = |old: u32| match atomic {
            Atomic::Read => old,
            Atomic::Add => old.wrapping_add(value),
            Atomic::Xor => old ^ value,
            Atomic::Max => old.max(value),
            Atomic::Replace(_) if old == expected as u32 => value,
            Atomic::Replace(_) => old,
        };
        let old = if is_alone {
            let old = word.load(Relaxed);
            word.store(next(old), Relaxed);
            old
        } else {
            word.fetch_update(Relaxed, Relaxed, |old| Some(next(old)).filter(|&new| new != old))
                .unwrap_or_else(|old| old)
        };
        (old as i32).into()
    }
}

/// Evaluates an expression with the usual widths of a row as constants, so that its loops are unrolled.
#[macro_export]
macro_rules! with_width {
    ($width:ident, $work:expr) => {
        $crate::with_width!($width, $work, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
    };
    ($width:ident, $work:expr, $($usual:literal)*) => {
        match $width {
            $($usual => {
                let $width: usize = $usual;
                $work
            })*
            _ => $work,
        }
    };
}
