//! The tuned twin of `index::build`: a counting sort, with the work on records shared among threads.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use teem_rules::catalog::{BODIES, BodyInfo};
use teem_rules::index::neighbour_index::{BinGrid, bin_of_place, neighbours_for};
use teem_rules::world::access::Neighbour;
use teem_scene::tables::Tables;

use crate::backend::index::{bin_grids, centres_if_read, mean};
use crate::bodies::{Body, with_body};
use crate::state::{Creatures, Index, View, shared};

/// Fewer creatures than this are done before another thread could wake.
const SHARE: usize = 4096;
/// So many bins in a row are passed over at once if all are empty.
const RUN: usize = 64;

/// A bin that has one neighbour for all its members.
struct Crowd {
    slot: usize,
    ranks: Range<usize>,
    most_weight: u32,
}

/// The rows of one table in the order of their bins. Those that are not in the index come last.
#[derive(Default)]
pub struct Ranking {
    /// The rank of each row, and the row of each rank.
    pub ranks: Vec<u32>,
    pub rows: Vec<u32>,
}

#[derive(Default)]
pub struct Indexer {
    pub index: Index,
    pub(super) rankings: [Ranking; BODIES.len()],
    /// For each bin of one body its members, and then the rank of its first.
    counts: Vec<u32>,
    crowds: Vec<Crowd>,
}

impl Indexer {
    pub fn rebuild(&mut self, tables: &Tables, creatures: &Creatures) {
        let (bin_grids, mut slots) = (bin_grids(tables), 0);
        self.index.centres = centres_if_read(tables, creatures);
        self.index.has_crowds = false;
        self.index.starts.resize(tables.index_bins as usize + 1, 0);
        for body in tables.indexed_bodies() {
            slots += with_body!(body, |B| self.add::<B>(
                tables,
                &bin_grids,
                creatures.of(body).records::<B>(),
                slots
            ));
        }
        self.index.starts[tables.index_bins as usize] = slots as u32;
        self.index.neighbours.truncate(slots);
    }

    /// Fills a body's bins, whose neighbours start at slot `first`. Returns how many those are.
    fn add<B: Body>(
        &mut self,
        tables: &Tables,
        bin_grids: &[BinGrid],
        records: &[B::Packed],
        first: usize,
    ) -> usize {
        let (view, used) = (View::of_tables(tables), tables.of(B::INFO));
        let bin_of = |bits: &B::Packed| match B::SPECIES.get(bits.as_ref()) {
            species if used.indexed >> species & 1 == 0 => used.bins.end,
            species => {
                bin_of_place(bin_grids[species as usize], B::unpack(*bits).neighbour(&view).place)
            }
        };
        // Until they are ranked, `rows` holds their bins, and `ranks` their places within those.
        let Ranking { ranks, rows: bins } = &mut self.rankings[B::INFO.index()];
        ranks.resize(records.len(), 0);
        bins.resize(records.len(), 0);
        self.counts.clear();
        self.counts.resize(used.bins.len() + 1, 0);
        let counts = shared(&mut self.counts);
        let shares =
            (ranks.par_chunks_mut(SHARE), bins.par_chunks_mut(SHARE), records.par_chunks(SHARE));
        shares.into_par_iter().for_each(|(ranks, bins, share)| {
            bins.iter_mut()
                .zip(share)
                .for_each(|(bin, bits)| *bin = bin_of(bits) - used.bins.start);
            // A run is counted at once, or threads would queue at the bin of a pile-up.
            let mut ranks = ranks.iter_mut();
            for run in bins.chunk_by(u32::eq) {
                let first = counts[run[0] as usize].fetch_add(run.len() as u32, Relaxed);
                (first..first + run.len() as u32)
                    .zip(&mut ranks)
                    .for_each(|(own, rank)| *rank = own);
            }
        });

        let slots = self.allot(tables, B::INFO, bin_grids, first as u32);
        self.index.has_crowds |= !self.crowds.is_empty();
        self.rank(B::INFO);
        let mut neighbours = std::mem::take(&mut self.index.neighbours);
        neighbours.resize(neighbours.len().max(first + slots), Neighbour::default());
        let shares = neighbours[first..][..slots].par_chunks_mut(SHARE).enumerate();
        shares.for_each(|(share, neighbours)| {
            self.fill::<B>(&view, share * SHARE, neighbours, records)
        });
        self.index.neighbours = neighbours;
        slots
    }

    /// Turns each bin's count into its first rank and its first slot, and returns the number of neighbours.
    fn allot(
        &mut self,
        tables: &Tables,
        body: &BodyInfo,
        bin_grids: &[BinGrid],
        first_slot: u32,
    ) -> usize {
        self.crowds.clear();
        let (used, mut slot, mut rank) = (tables.of(body), 0, 0);
        for (_, bin_grid) in (0..).zip(bin_grids).filter(|(i, _)| used.indexed >> i & 1 != 0) {
            let bins = (bin_grid.across.bins * bin_grid.down.bins * bin_grid.deep.bins) as usize;
            let starts = &mut self.index.starts[bin_grid.first as usize..][..bins];
            let counts = &mut self.counts[(bin_grid.first - used.bins.start) as usize..][..bins];
            for (starts, counts) in starts.chunks_mut(RUN).zip(counts.chunks_mut(RUN)) {
                if counts.iter().fold(0, |any, members| any | members) == 0 {
                    starts.fill(first_slot + slot);
                    continue;
                }
                for (start, count) in starts.iter_mut().zip(counts) {
                    let members = std::mem::replace(count, rank);
                    if members > bin_grid.crowd_limit {
                        self.crowds.push(Crowd {
                            slot: slot as usize,
                            ranks: rank as usize..(rank + members) as usize,
                            most_weight: bin_grid.crowd_weight,
                        });
                    }
                    *start = first_slot + slot;
                    slot += neighbours_for(members, bin_grid.crowd_limit);
                    rank += members;
                }
            }
        }
        self.counts[used.bins.len()] = rank;
        slot as usize
    }

    fn rank(&mut self, body: &BodyInfo) {
        let Ranking { ranks, rows } = &mut self.rankings[body.index()];
        ranks.par_chunks_mut(SHARE).zip(rows.par_chunks(SHARE)).for_each(|(ranks, bins)| {
            ranks.iter_mut().zip(bins).for_each(|(rank, &bin)| *rank += self.counts[bin as usize]);
        });
        let rows = shared(rows);
        ranks.par_chunks(SHARE).enumerate().for_each(|(share, ranks)| {
            for (row, &rank) in (share * SHARE..).zip(ranks) {
                rows[rank as usize].store(row as u32, Relaxed);
            }
        });
    }

    /// Fills a body's slots from its `first` on.
    fn fill<B: Body>(
        &self,
        view: &View<'_>,
        first: usize,
        neighbours: &mut [Neighbour],
        records: &[B::Packed],
    ) {
        let rows = &self.rankings[B::INFO.index()].rows;
        let neighbour_of = |&row: &u32| B::unpack(records[row as usize]).neighbour(view);
        let (before, after) = self.crowds.split_at(self.crowds.partition_point(|c| c.slot < first));
        let mut rank = before.last().map_or(first, |last| last.ranks.end + first - last.slot - 1);
        // A loop that only reads waits for many cache lines at once, where the one below would wait for each.
        let members =
            rows[rank..][..neighbours.len()].iter().map(|&row| records[row as usize].as_ref());
        std::hint::black_box(
            members.fold(0, |bits, words| bits ^ words[0] ^ words[words.len() - 1]),
        );
        let mut crowds = after.iter().peekable();
        for (slot, neighbour) in (first..).zip(neighbours) {
            if let Some(crowd) = crowds.next_if(|crowd| crowd.slot == slot) {
                *neighbour =
                    mean(rows[crowd.ranks.clone()].iter().map(neighbour_of), crowd.most_weight);
                rank = crowd.ranks.end;
            } else {
                *neighbour = B::unpack(records[rows[rank] as usize]).neighbour(view);
                rank += 1;
            }
        }
    }
}

#[test]
fn it_equals_a_plain_sort_where_crowds_lie_among_many_shares_and_bodies() {
    let scene = crate::Scene::from_toml(
        "world = { view = 'top', size = [600, 600] }
         species.ant.count = 9000
         species.unseen.count = 500
         species.boid = { body = 'steerer', count = 60000, crowd_limit = 5, drives = ['align'] }
         species.zebra = { body = 'steerer', count = 300, drives = ['gather', 'pursue'], pursue.species = 'ant' }",
    ).unwrap();
    let world = crate::World::new(&scene, &crate::Plain).unwrap();
    let creatures = world.backend.creatures(u32::MAX).unwrap();
    let mut indexer = Indexer::default();
    indexer.rebuild(scene.tables(), &creatures);
    assert!(
        indexer.index.has_crowds
            && (9000 + 3 * SHARE..69_300).contains(&indexer.index.neighbours.len())
    );
    let in_order = |mut index: Index| {
        for bin in index.starts.windows(2) {
            index.neighbours[bin[0] as usize..bin[1] as usize]
                .sort_by_cached_key(|own| format!("{own:?}"));
        }
        index
    };
    assert!(
        in_order(indexer.index)
            == in_order(crate::backend::index::build(scene.tables(), &creatures))
    );
}
