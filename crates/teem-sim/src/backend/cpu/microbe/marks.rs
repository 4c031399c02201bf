//! The trail that microbes leave, dealt out so that several threads can lay it at once.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use teem_rules::field::fields::raised;

/// The sites in a row that have one owner: a few cache lines.
const OWNED_RUN: usize = 64;

/// Trail to add to a cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub site: u32,
    /// A level needs 28 bits, which leaves four for the field.
    field_amount: u32,
}

impl Mark {
    #[inline(always)]
    pub fn new(site: u32, field: u32, amount: u32) -> Self {
        Self { site, field_amount: field << 28 | amount }
    }

    pub fn field(self) -> usize {
        self.field_amount as usize >> 28
    }

    fn amount(self) -> u32 {
        self.field_amount & 0x0fff_ffff
    }
}

/// The marks of one share, in a list for each owner of sites.
#[derive(Default)]
pub struct Dealt(Vec<Vec<Mark>>);

/// How many threads lay marks while the others swim. It is a power of two.
pub fn owners() -> usize {
    1 << (rayon::current_num_threads() / 2).max(1).ilog2()
}

impl Dealt {
    pub fn clear(&mut self, owners: usize) {
        self.0.resize_with(owners, Vec::new);
        self.0.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn extend(&mut self, marks: &[Mark]) {
        match &mut self.0[..] {
            [only] => only.extend_from_slice(marks),
            lists => {
                for &mark in marks {
                    lists[(mark.site as usize / OWNED_RUN) & (lists.len() - 1)].push(mark);
                }
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mark> {
        self.0.iter().flatten()
    }
}

/// Saturating sums do not depend on order, and only its owner touches a site.
pub fn lay(fields: &[&[AtomicU32]], shares: &[Dealt], owners: usize) {
    (0..owners).into_par_iter().for_each(|owner| {
        for share in shares {
            for mark in &share.0[owner] {
                let level = &fields[mark.field()][mark.site as usize];
                level.store(raised(level.load(Relaxed), mark.amount()), Relaxed);
            }
        }
    });
}
