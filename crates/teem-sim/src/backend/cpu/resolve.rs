//! The resolve and commit passes, with the claims in a sorted list, so that threads can share the creatures.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;
use teem_rules::field::fields::marked;
use teem_rules::world::access::{NOWHERE, claim_key};
use teem_scene::tables::{Tables, Tick};

use super::tiles::Tiling;
use crate::bodies::{Body, with_body};
use crate::state::{Creatures, State, Table, View, shared};

/// Creatures in one thread's share of the work.
const SHARE: usize = 4096;

/// Something that an act changed, which must wake its tile.
pub enum Change {
    Cell { x: usize, y: usize },
    Level { field: usize, x: usize, y: usize },
}

/// What an act does beyond its creature. All are worked out before any is stored.
#[derive(Clone, Copy)]
struct Outcome {
    own_cell: [u16; 2],
    level: u32,
    adds: bool,
    /// The cell that it won, or `NOWHERE`.
    site: u32,
    cell: u8,
    field: u8,
    species: u8,
    delivered: u8,
}

#[derive(Default)]
pub struct Resolver {
    /// The site and key of each claim, sorted.
    claims: Vec<(u32, u32)>,
    /// For each share.
    outcomes: Vec<Vec<Outcome>>,
}

impl Resolver {
    pub fn run(
        &mut self,
        tables: &Tables,
        tiling: &Tiling,
        state: &mut State,
        creatures: &mut Creatures,
        tick: Tick,
        mut changed: impl FnMut(Change),
    ) {
        self.claims.clear();
        for body in tables.resolving_bodies() {
            with_body!(body, |B| self
                .file_claims::<B>(&View::new(tables, state, tick), creatures.of(body)));
        }
        self.claims.par_sort_unstable();
        for body in tables.resolving_bodies() {
            with_body!(body, |B| self
                .resolve::<B>(&View::new(tables, state, tick), creatures.of_mut(body)));
            let fields: Vec<_> = state.fields.iter_mut().map(|field| shared(field)).collect();
            self.outcomes
                .par_iter_mut()
                .for_each(|outcomes| lay_scent(tables, tiling, &fields, outcomes));
            self.outcomes
                .iter()
                .flatten()
                .for_each(|outcome| store(tables, state, outcome, &mut changed));
        }
    }

    fn file_claims<B: Body>(&mut self, view: &View<'_>, table: &Table) {
        let claim = |bits: &B::Packed| {
            let site = B::unpack(*bits).claim(view);
            (site != NOWHERE).then(|| (site, claim_key(view, B::ID.get(bits.as_ref()))))
        };
        let shares = table.records::<B>().par_chunks(SHARE);
        self.claims.par_extend(shares.flat_map_iter(|share| share.iter().filter_map(claim)));
    }

    /// Changes the creatures alone.
    fn resolve<B: Body>(&mut self, view: &View<'_>, table: &mut Table) {
        let (Self { claims, outcomes }, (records, _)) = (self, table.parts_mut::<B>());
        let best_claim = |site| claims[claims.partition_point(|&(at, _)| at <= site) - 1].1;
        outcomes.resize_with(records.len().div_ceil(SHARE), Vec::new);
        records.par_chunks_mut(SHARE).zip(outcomes).for_each(|(records, outcomes)| {
            outcomes.clear();
            for bits in records.iter_mut().filter(|bits| B::unpack(**bits).has_act()) {
                let (me, words) = (B::unpack(*bits), bits.as_ref());
                let site = me.claim(view);
                let won = site != NOWHERE && best_claim(site) == claim_key(view, B::ID.get(words));
                let (after, effect) =
                    me.resolve(view, won, if won { view.cells[site as usize].into() } else { 0 });
                outcomes.push(Outcome {
                    own_cell: [(B::X.get(words) >> 16) as u16, (B::Y.get(words) >> 16) as u16],
                    level: effect.level,
                    adds: effect.adds,
                    site: if won { site } else { NOWHERE },
                    cell: effect.cell as u8,
                    field: effect.field as u8,
                    species: B::SPECIES.get(words) as u8,
                    delivered: effect.delivered as u8,
                });
                *bits = after.pack();
            }
        });
    }
}

/// Of those that do nothing else, it leaves one in a row for each tile, to wake that.
fn lay_scent(
    tables: &Tables,
    tiling: &Tiling,
    fields: &[&[AtomicU32]],
    outcomes: &mut Vec<Outcome>,
) {
    let scents = outcomes.iter().filter(|outcome| outcome.level != 0).map(|outcome| {
        let [x, y] = outcome.own_cell.map(usize::from);
        (&fields[usize::from(outcome.field)][y * tables.stride() + x], outcome)
    });
    // A loop that only reads waits for many cache lines at once, where the one below would wait for each.
    std::hint::black_box(scents.clone().fold(0, |bits, (level, _)| bits ^ level.load(Relaxed)));
    for (level, outcome) in scents {
        _ = level.try_update(Relaxed, Relaxed, |old| {
            Some(marked(old, outcome.level, outcome.adds)).filter(|&new| new != old)
        });
    }
    let woken = |&Outcome { own_cell: [x, y], level, field, .. }: &Outcome| {
        (level != 0, field, tiling.tile_at(x.into(), y.into()))
    };
    outcomes.dedup_by(|own, last| {
        own.site == NOWHERE && own.delivered == 0 && woken(own) == woken(last)
    });
}

#[inline(always)]
fn store(tables: &Tables, state: &mut State, outcome: &Outcome, changed: &mut impl FnMut(Change)) {
    if outcome.site != NOWHERE {
        let site = outcome.site as usize;
        state.cells_mut()[site] = outcome.cell;
        changed(Change::Cell { x: site % tables.stride(), y: site / tables.stride() });
    }
    if outcome.delivered != 0 {
        let delivered = &mut state.delivered[usize::from(outcome.species)];
        *delivered = delivered.wrapping_add(outcome.delivered.into());
    }
    if outcome.level != 0 {
        let (field, [x, y]) = (usize::from(outcome.field), outcome.own_cell.map(usize::from));
        changed(Change::Level { field, x, y });
    }
}

pub fn commit<B: Body>(view: &View<'_>, table: &mut Table) {
    table.parts_mut::<B>().0.par_iter_mut().with_min_len(SHARE).for_each(|bits| {
        if let Some(after) = B::unpack(*bits).commit(view) {
            *bits = after.pack();
        }
    });
}
