//! Threads swim shares of the microbes, and their marks are laid afterwards, so that no step needs a lock.

mod marks;
mod swim;

use rayon::prelude::*;
use teem_rules::microbe::record::Microbe;

use super::decide::{Stage, Tuned};
use super::fields::Field;
use super::indexer::Indexer;
use crate::state::{State, Table, View, shared};
use marks::{Dealt, lay};
use swim::BATCH;

/// The size of a round, which bounds the memory for marks and keeps them in cache.
const SHARES_A_THREAD: usize = 16;
/// With more microbes than this for each tile, all tiles are taken to be marked.
const EVERYWHERE: usize = 8;

/// For each share of two rounds.
#[derive(Default)]
pub struct Marks([Vec<Dealt>; 2]);

impl Tuned for Microbe {
    const SORT_INTERVAL: u32 = 32;
    const SHARE: usize = 16 * BATCH;

    /// By species, so that a batch shares its settings, and then by tiles of 64×16 cells.
    fn sort(table: &mut Table, _: &mut Indexer) {
        table.sort_by_key(|Self { species, x, y, .. }| species << 20 | y >> 20 << 9 | x >> 22);
    }

    fn decide(table: &mut Table, stage: &mut Stage<'_>) {
        let Stage { tables, tick, tiling, has_matter, .. } = *stage;
        let State { words, fields, .. } = &mut *stage.state;
        let earlier: Vec<_> = stage.fields.iter().map(Field::earlier).collect();
        let view = View {
            tick,
            cells: bytemuck::cast_slice(words),
            earlier: &earlier,
            ..View::of_tables(tables)
        };
        let (records, variables) = table.parts_mut::<Self>();
        let everywhere = records.len() > EVERYWHERE * tiling.across() * tiling.down();
        let mut stirred = vec![if everywhere { tiling.all() } else { tiling.none() }; fields.len()];
        let (fields, owners) =
            (fields.iter_mut().map(|field| shared(field)).collect::<Vec<_>>(), marks::owners());
        let mut settle = |marks: &[Dealt]| {
            lay(&fields, marks, owners);
            for mark in marks.iter().flat_map(Dealt::iter).take_while(|_| !everywhere) {
                let (site, stride) = (mark.site as usize, tables.stride());
                stirred[mark.field()].insert(tiling.tile_at(site % stride, site / stride));
            }
        };

        // Some threads lay the marks of each round while the others swim the next.
        let [mut made, mut making] = stage.marks.0.each_mut();
        made.iter_mut().for_each(|marks| marks.clear(owners));
        let in_a_round = Self::SHARE * SHARES_A_THREAD * rayon::current_num_threads();
        for (first, round) in (0..).step_by(in_a_round).zip(records.chunks_mut(in_a_round)) {
            making.resize_with(round.len().div_ceil(Self::SHARE), Dealt::default);
            let shares = round.par_chunks_mut(Self::SHARE).zip(&mut *making).enumerate();
            let swim = || {
                shares.for_each(|(share, (records, marks))| {
                    marks.clear(owners);
                    swim::swim(
                        &view,
                        has_matter,
                        records,
                        first + share * Self::SHARE,
                        variables,
                        marks,
                    );
                })
            };
            rayon::join(|| settle(made), swim);
            std::mem::swap(&mut made, &mut making);
        }
        settle(made);
        stage
            .fields
            .iter_mut()
            .zip(&stirred)
            .for_each(|(field, tiles)| field.stirred.extend(tiles));
    }
}
