//! Threads fly shares of the steerers in the order of their bins, so that a batch has the same neighbours.

mod flock;
mod lookout;

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use teem_rules::steerer::record::{Steerer, WORDS};

use super::decide::{Stage, Tuned};
use super::indexer::{Indexer, Ranking};
use crate::bodies::Body;
use crate::state::{Table, View, shared};

impl Tuned for Steerer {
    const SORT_INTERVAL: u32 = 32;
    const SHARE: usize = 8 * flock::BATCH;

    /// Those that fly together then lie close in memory.
    fn sort(table: &mut Table, indexer: &mut Indexer) {
        let Ranking { ranks, rows } = &mut indexer.rankings[Self::INFO.index()];
        table.arrange(ranks);
        rows.copy_from_slice(ranks);
    }

    fn decide(table: &mut Table, stage: &mut Stage<'_>) {
        let view = View {
            index: &stage.indexer.index,
            ..View::new(stage.tables, stage.state, stage.tick)
        };
        let rows = &stage.indexer.rankings[Self::INFO.index()].rows;
        assert_eq!(rows.len(), table.len(), "none may come or go between the two passes");
        let (words, variables) = table.words_mut();
        let records = shared(words).as_chunks::<WORDS>().0;
        // Bins go by species first, so a batch also shares its settings.
        rows.par_chunks(Self::SHARE).for_each_init(Vec::new, |share, rows| {
            let stored = || rows.iter().map(|&row| &records[row as usize]);
            share.clear();
            share.extend(stored().map(|words| words.each_ref().map(|word| word.load(Relaxed))));
            flock::fly(&view, stage.has_matter, share, rows, variables);
            for (words, bits) in stored().zip(share) {
                words.iter().zip(bits).for_each(|(word, bits)| word.store(*bits, Relaxed));
            }
        });
    }
}
