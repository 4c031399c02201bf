//! The plain backend: the rules alone, in simple loops on one thread.

mod matter;

use std::collections::BTreeMap;
use std::mem::take;

use teem_rules::field::fields::{marked, next_level, raised};
use teem_rules::sand::powder::next_cell;
use teem_rules::world::access::{NOWHERE, claim_key, first_settled, site_of};
use teem_scene::Result;
use teem_scene::tables::{Headcount, Tables, Tick};

use super::host::{Host, Stepper, check_fits};
use super::{Backend, Engine, Pass, index};
use crate::bodies::{Body, Mark, with_body};
use crate::state::{Index, State, Table, View};

/// Runs the rules with no tricks: the oracle in tests, and the baseline in benchmarks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Engine for Plain {
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()> {
        check_fits(tables, creatures)
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        let stepper = PlainStepper {
            next_words: state.words.clone(),
            other_fields: state.fields.clone(),
            index: Index::default(),
        };
        Ok(Host::start(tables, state, stepper))
    }
}

struct PlainStepper {
    next_words: Vec<u32>,
    /// Where the fields pass writes, and after it the fields as they were.
    other_fields: Vec<Vec<u32>>,
    index: Index,
}

/// The highest key that claims each cell.
type Claims = BTreeMap<u32, u32>;

impl Stepper for PlainStepper {
    const NAME: &'static str = "plain";
    const IS_TUNED: bool = false;

    fn engine(&self) -> Box<dyn Engine> {
        Box::new(Plain)
    }

    fn pass(&mut self, tables: &Tables, state: &mut State, pass: Pass, tick: Tick) {
        let mut creatures = take(&mut state.creatures);
        match pass {
            Pass::Start | Pass::Arrive(_) | Pass::Drives | Pass::Steps => {
                unreachable!("the host runs the rules")
            }
            Pass::Sand if tables.grid.living != 0 => {
                matter::sand(tables, state, &mut self.next_words, tick)
            }
            Pass::Matter => matter::step(tables, state, &mut self.next_words, tick),
            Pass::Sand => self.sand(tables, state, tick),
            Pass::Skyline => skyline(tables, state),
            Pass::Fields => self.fields(tables, state, tick),
            Pass::Index => self.index = index::build(tables, &creatures),
            Pass::Decide => {
                for body in tables.deciding_bodies() {
                    with_body!(body, |B| self.decide::<B>(
                        tables,
                        state,
                        creatures.of_mut(body),
                        tick
                    ));
                }
            }
            Pass::Resolve => {
                let (view, mut claims) = (View { tick, ..View::of_tables(tables) }, Claims::new());
                for body in tables.resolving_bodies() {
                    with_body!(body, |B| file_claims::<B>(&view, creatures.of(body), &mut claims));
                }
                for body in tables.resolving_bodies() {
                    with_body!(body, |B| resolve::<B>(
                        &view,
                        state,
                        creatures.of_mut(body),
                        &claims
                    ));
                }
            }
            Pass::Commit => {
                for body in tables.bodies().filter(|body| body.nests) {
                    with_body!(body, |B| commit::<B>(
                        &View::new(tables, state, tick),
                        creatures.of_mut(body)
                    ));
                }
            }
        }
        state.creatures = creatures;
    }
}

impl PlainStepper {
    fn sand(&mut self, tables: &Tables, state: &mut State, tick: Tick) {
        let view = View::new(tables, state, tick);
        let next: &mut [u8] = bytemuck::cast_slice_mut(&mut self.next_words);
        fill_grid(tables, next, |x, y| next_cell(&view, x, y) as u8);
        std::mem::swap(&mut state.words, &mut self.next_words);
    }

    fn fields(&mut self, tables: &Tables, state: &mut State, tick: Tick) {
        let view = View::new(tables, state, tick);
        for (field, next) in (0..).zip(&mut self.other_fields) {
            fill_grid(tables, next, |x, y| next_level(&view, field, x, y));
        }
        std::mem::swap(&mut state.fields, &mut self.other_fields);
    }

    fn decide<B: Body>(&self, tables: &Tables, state: &mut State, table: &mut Table, tick: Tick) {
        // A body that lays trail reads only the earlier levels, which leaves the present ones free.
        let mut laid = if B::INFO.lays_trail { take(&mut state.fields) } else { Vec::new() };
        let earlier: Vec<_> = self.other_fields.iter().map(Vec::as_slice).collect();
        let view = View { earlier: &earlier, index: &self.index, ..View::new(tables, state, tick) };
        let mut lay = |Mark { field, site, amount }| {
            let level = &mut laid[field as usize][site as usize];
            *level = raised(*level, amount);
        };
        let (records, variables) = table.parts_mut::<B>();
        let mut settings = tables.of(B::INFO).evolves.then(|| tables.settings.clone());
        for (row, bits) in records.iter_mut().enumerate() {
            let (species, mut turn) = (B::SPECIES.get(bits.as_ref()), |view: &View<'_>| {
                B::unpack(*bits).turn(view, &mut lay)
            });
            *bits = view
                .in_row(variables, row, |view| match &mut settings {
                    Some(settings) => view.with_genes(species, settings, turn),
                    None => turn(view),
                })
                .pack();
        }
        state.fields.append(&mut laid);
    }
}

fn file_claims<B: Body>(view: &View<'_>, table: &Table, claims: &mut Claims) {
    for bits in table.records::<B>() {
        let site = B::unpack(*bits).claim(view);
        if site != NOWHERE {
            let best = claims.entry(site).or_insert(0);
            *best = claim_key(view, B::ID.get(bits.as_ref())).max(*best);
        }
    }
}

fn resolve<B: Body>(view: &View<'_>, state: &mut State, table: &mut Table, claims: &Claims) {
    for bits in table.parts_mut::<B>().0.iter_mut().filter(|bits| B::unpack(**bits).has_act()) {
        let [id, species, x, y] =
            [B::ID, B::SPECIES, B::X, B::Y].map(|column| column.get(bits.as_ref()));
        let site = B::unpack(*bits).claim(view);
        let won = claims.get(&site) == Some(&claim_key(view, id));
        let matter = if won { state.cells()[site as usize] } else { 0 };
        let (after, effect) = B::unpack(*bits).resolve(view, won, matter.into());
        *bits = after.pack();
        if won {
            state.cells_mut()[site as usize] = effect.cell as u8;
        }
        let delivered = &mut state.delivered[species as usize];
        *delivered = delivered.wrapping_add(effect.delivered);
        let own = site_of(view.tables.grid, (x >> 16) as i32, (y >> 16) as i32);
        let level = &mut state.fields[effect.field as usize][own as usize];
        *level = marked(*level, effect.level, effect.adds);
    }
}

fn commit<B: Body>(view: &View<'_>, table: &mut Table) {
    for bits in table.parts_mut::<B>().0 {
        *bits = B::unpack(*bits).commit(view).map_or(*bits, B::pack);
    }
}

fn fill_grid<T>(tables: &Tables, grid: &mut [T], rule: impl Fn(i32, i32) -> T) {
    for (y, row) in (0..).zip(grid.chunks_mut(tables.stride())) {
        for (x, value) in (0..tables.grid.width).zip(row) {
            *value = rule(x, y);
        }
    }
}

fn skyline(tables: &Tables, state: &mut State) {
    let view = View::new(tables, state, Default::default());
    let columns = 0..tables.grid.width;
    state.skyline = columns.map(|x| first_settled(&view, x, 0, tables.grid.height)).collect();
}
