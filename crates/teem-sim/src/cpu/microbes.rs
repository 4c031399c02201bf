//! The microbes' pass: threads swim shares of them, and then the marks that they left are laid.

use rayon::prelude::*;
use teem_rules::field::fields::raised;
use teem_rules::microbe::record::microbe_record::{PackedMicrobe, unpack_microbe};

use super::swarm::{self, BATCH, Mark};
use super::tiles::{TileSet, Tiling};
use crate::state::{State, has_matter};
use crate::tables::Tables;
use crate::view::View;

/// Ticks between sorts. Neighbours in memory then read the same cache lines of a field.
const SORT_INTERVAL: u32 = 32;
/// Microbes in one thread's share of the work.
const SHARE: usize = 16 * BATCH;
/// The size of a round, which bounds the memory for marks and keeps them in cache.
const SHARES_A_THREAD: usize = 16;
/// With more microbes than this for each tile, all tiles are taken to be marked.
const EVERYWHERE: usize = 8;

#[derive(Default)]
pub struct Microbes {
    ticks_until_sort: u32,
    /// For each share of two rounds.
    marks: [Vec<Vec<Mark>>; 2],
}

impl Microbes {
    /// `earlier` has the fields as they were before this tick's fields pass, and the result has the
    /// tiles of each field that were marked.
    pub fn step(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &mut State,
        earlier: &[&[u32]],
        key: u32,
    ) -> Vec<TileSet> {
        let State { words, fields, creatures, .. } = state;
        self.sort_now_and_then(&mut creatures.microbes);
        let view = View::for_microbes(tables, words, earlier, key);
        let has_matter = has_matter(words);
        let everywhere = creatures.microbes.len() > EVERYWHERE * tiling.across() * tiling.down();
        let mut stirred = vec![if everywhere { tiling.all() } else { tiling.none() }; fields.len()];

        let mut settle = |marks: &[Vec<Mark>]| {
            lay(fields, marks);
            for mark in marks.iter().flatten().take_while(|_| !everywhere) {
                let (site, stride) = (mark.site as usize, tables.stride());
                stirred[mark.field()].insert(tiling.tile_at(site % stride, site / stride));
            }
        };
        // One thread lays the marks of each round while the others swim the next.
        let [mut made, mut making] = self.marks.each_mut();
        made.iter_mut().for_each(Vec::clear);
        let shares = SHARES_A_THREAD * rayon::current_num_threads();
        for round in creatures.microbes.chunks_mut(SHARE * shares) {
            making.resize_with(round.len().div_ceil(SHARE), Vec::new);
            let swim = |(share, marks): (&mut [PackedMicrobe], &mut Vec<Mark>)| {
                marks.clear();
                swarm::swim(&view, has_matter, share, marks);
            };
            rayon::join(
                || settle(made),
                || round.par_chunks_mut(SHARE).zip(&mut *making).for_each(swim),
            );
            std::mem::swap(&mut made, &mut making);
        }
        settle(made);
        stirred
    }

    /// By species, so that a batch shares its settings, and then by tiles of 64×16 cells.
    fn sort_now_and_then(&mut self, microbes: &mut [PackedMicrobe]) {
        if self.ticks_until_sort == 0 {
            let place = |bits: &PackedMicrobe| {
                unpack_microbe(*bits).species << 20 | bits.y >> 20 << 9 | bits.x >> 22
            };
            microbes.par_sort_unstable_by_key(place);
            self.ticks_until_sort = SORT_INTERVAL;
        }
        self.ticks_until_sort -= 1;
    }
}

/// Saturating sums do not depend on order, so the order of the marks cannot show.
fn lay(fields: &mut [Vec<u32>], marks: &[Vec<Mark>]) {
    let mut fields: Vec<_> = fields.iter_mut().map(Vec::as_mut_slice).collect();
    for marks in marks {
        for mark in marks {
            let level = &mut fields[mark.field()][mark.site as usize];
            *level = raised(*level, mark.amount());
        }
    }
}
