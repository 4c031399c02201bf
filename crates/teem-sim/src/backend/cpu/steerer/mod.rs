//! Threads fly shares of the steerers in the order of their bins.

mod flock;
mod lookout;

use rayon::prelude::*;
use teem_rules::steerer::record::Steerer;

use super::decide::{Stage, Tuned};
use super::indexer::{Indexer, Ranking};
use crate::bodies::Body;
use crate::state::{Table, View};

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
        let (Ranking { ranks, rows }, (records, variables)) =
            (&stage.indexer.rankings[Self::INFO.index()], table.parts_mut::<Self>());
        // Bins go by species first, so a batch also shares its settings.
        let mut queue = by_rank(records, ranks);
        let shares = queue.par_chunks_mut(Self::SHARE).zip(rows.par_chunks(Self::SHARE));
        shares
            .for_each(|(share, rows)| flock::fly(&view, stage.has_matter, share, rows, variables));
    }
}

fn by_rank<'a, T>(items: &'a mut [T], ranks: &[u32]) -> Vec<&'a mut T> {
    assert_eq!(items.len(), ranks.len(), "none may come or go between the two passes");
    let mut ranked: Vec<_> = ranks.iter().map(|_| None).collect();
    for (item, &rank) in items.iter_mut().zip(ranks) {
        ranked[rank as usize] = Some(item);
    }
    ranked.into_iter().map(|item| item.expect("no two share a rank")).collect()
}
