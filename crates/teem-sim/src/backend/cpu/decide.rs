//! The decide pass. Threads take shares of a table, unless its body has a tuned twin.

use rayon::prelude::*;
use teem_rules::agent::record::Agent;
use teem_rules::crawler::record::Crawler;
use teem_rules::field::fields::raised;
use teem_rules::pather::record::Pather;
use teem_scene::tables::{Tables, Tick};

use super::fields::Field;
use super::indexer::Indexer;
use super::microbe::Marks;
use super::tiles::Tiling;
use crate::bodies::{Body, Mark};
use crate::state::{State, Table, View};

/// What a body's pass works on.
pub struct Stage<'a> {
    pub tables: &'a Tables,
    pub tick: Tick,
    /// Without its creatures.
    pub state: &'a mut State,
    pub tiling: &'a Tiling,
    pub fields: &'a mut [Field],
    pub indexer: &'a mut Indexer,
    pub marks: &'a mut Marks,
    /// False only if every cell is air, and nobody is barred by that.
    pub has_matter: bool,
}

/// How the CPU runs a body.
pub trait Tuned: Body {
    /// Ticks between sorts.
    const SORT_INTERVAL: u32;
    /// Creatures in one thread's share of the work. Fewer are done before another thread could wake.
    const SHARE: usize;

    /// Puts those side by side that read the same memory.
    fn sort(table: &mut Table, indexer: &mut Indexer);

    /// A body that lays trail needs one of its own.
    fn decide(table: &mut Table, stage: &mut Stage<'_>) {
        let view = View {
            index: &stage.indexer.index,
            ..View::new(stage.tables, stage.state, stage.tick)
        };
        let (records, variables) = table.parts_mut::<Self>();
        records.par_chunks_mut(Self::SHARE).enumerate().for_each(|(share, records)| {
            for (row, bits) in (share * Self::SHARE..).zip(records) {
                *bits =
                    view.in_row(variables, row, |view| Self::unpack(*bits).turn(view, drop)).pack();
            }
        });
    }
}

/// For a body with genes. Its tuned twin would take a whole batch to have the same settings.
pub fn decide_by_genes<B: Tuned>(table: &mut Table, stage: &mut Stage<'_>) {
    let earlier: Vec<_> =
        stage.fields.iter().map(Field::earlier).filter(|_| B::INFO.lays_trail).collect();
    let view = View {
        index: &stage.indexer.index,
        earlier: &earlier,
        ..View::new(stage.tables, stage.state, stage.tick)
    };
    let (records, variables) = table.parts_mut::<B>();
    let shares = records.par_chunks_mut(B::SHARE).enumerate().map(|(share, records)| {
        let (mut settings, mut marks) = (view.tables.settings.clone(), Vec::new());
        for (row, bits) in (share * B::SHARE..).zip(records) {
            let (species, turn) = (B::SPECIES.get(bits.as_ref()), |view: &View<'_>| {
                B::unpack(*bits).turn(view, |mark| marks.push(mark))
            });
            *bits = view
                .in_row(variables, row, |view| view.with_genes(species, &mut settings, turn))
                .pack();
        }
        marks
    });
    for Mark { field, site, amount } in shares.collect::<Vec<_>>().into_iter().flatten() {
        let (field, site, stride) = (field as usize, site as usize, stage.tables.stride());
        stage.state.fields[field][site] = raised(stage.state.fields[field][site], amount);
        stage.fields[field].stirred.insert(stage.tiling.tile_at(site % stride, site / stride));
    }
}

impl Tuned for Crawler {
    const SORT_INTERVAL: u32 = 8;
    const SHARE: usize = 256;

    /// Ants on one drive and in one place read the same cells and take the same branches.
    fn sort(table: &mut Table, _: &mut Indexer) {
        if table.len() > Self::SHARE {
            table.sort_by_key(|Self { x, y, drive, .. }| {
                u64::from(x >> 24) << 48
                    | u64::from(drive) << 32
                    | u64::from(x >> 18 << 16 | y >> 16)
            });
        }
    }
}

impl Tuned for Pather {
    const SORT_INTERVAL: u32 = 64;
    const SHARE: usize = 2048;

    fn sort(table: &mut Table, _: &mut Indexer) {
        if table.len() > Self::SHARE {
            table.sort_by_key(|Self { x, y, .. }| [x >> 21, y >> 21]);
        }
    }
}

impl Tuned for Agent {
    const SORT_INTERVAL: u32 = u32::MAX;
    const SHARE: usize = 4096;

    /// Rules keep agents in order of id.
    fn sort(_: &mut Table, _: &mut Indexer) {}
}
