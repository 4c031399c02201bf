//! The resolve and commit passes.

use rayon::prelude::*;
use teem_rules::field::fields::marked;
use teem_rules::world::access::{NOWHERE, claim_key};
use teem_scene::tables::{Tables, Tick};

use crate::bodies::{Body, with_body};
use crate::state::{Creatures, State, Table, View};

/// Creatures in one thread's share of the work.
const SHARE: usize = 4096;

/// Something that an act changed, which must wake its tile.
pub enum Change {
    Cell { x: usize, y: usize },
    Level { field: usize, x: usize, y: usize },
}

/// What an act does beyond its creature. Threads work these out, and one then stores them in a loop
/// so short that it waits for many cache lines at once.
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
        self.claims.sort_unstable();
        for body in tables.resolving_bodies() {
            with_body!(body, |B| self
                .resolve::<B>(&View::new(tables, state, tick), creatures.of_mut(body)));
            self.outcomes
                .iter()
                .flatten()
                .for_each(|outcome| store(tables, state, outcome, &mut changed));
        }
    }

    fn file_claims<B: Body>(&mut self, view: &View<'_>, table: &Table) {
        for bits in table.records::<B>() {
            let site = B::unpack(*bits).claim(view);
            if site != NOWHERE {
                self.claims.push((site, claim_key(view, B::ID.get(bits.as_ref()))));
            }
        }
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
        let level = &mut state.fields[field][y * tables.stride() + x];
        *level = marked(*level, outcome.level, outcome.adds);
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
