//! The plain backend: the rules alone, in simple loops on one thread.

use std::collections::BTreeMap;

use teem_rules::crawler::record::crawler_record::{NOWHERE, pack_crawler, unpack_crawler};
use teem_rules::crawler::rescue::crawler_rescue::displaced;
use teem_rules::crawler::tick::crawler_tick::{Deed, Plan, claim_key, crawler_deed, crawler_turn};
use teem_rules::field::fields::next_level;
use teem_rules::sand::powder::next_cell;
use teem_rules::world::access::{first_settled, site_of};

use crate::Result;
use crate::backend::{Backend, Engine, Pass};
use crate::host::{Host, Stepper, check_fits};
use crate::state::State;
use crate::tables::Tables;
use crate::view::View;

/// Runs the rules with no tricks: the oracle in tests, and the baseline in benchmarks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Engine for Plain {
    fn check(&self, tables: &Tables, creatures: u64) -> Result<()> {
        check_fits(tables, creatures)
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        let stepper = PlainStepper {
            next_words: state.words.clone(),
            next_field: state.fields.first().cloned().unwrap_or_default(),
            plans: Vec::new(),
        };
        Ok(Host::start(tables, state, stepper))
    }
}

struct PlainStepper {
    next_words: Vec<u32>,
    next_field: Vec<u32>,
    plans: Vec<Plan>,
}

impl Stepper for PlainStepper {
    const NAME: &'static str = "plain";

    fn run(&mut self, tables: &Tables, state: &mut State, passes: &[Pass], keys: &[u32]) {
        for &key in keys {
            for pass in passes {
                match pass {
                    Pass::Sand => self.sand(tables, state, key),
                    Pass::Skyline => skyline(tables, state),
                    Pass::Fields => self.fields(tables, state, key),
                    Pass::Drives => self.drives(tables, state, key),
                    Pass::Deeds => self.deeds(tables, state, key),
                    Pass::Displacement => displacement(tables, state, key),
                }
            }
        }
    }
}

impl PlainStepper {
    fn sand(&mut self, tables: &Tables, state: &mut State, key: u32) {
        let view = View::new(tables, state, key);
        let next: &mut [u8] = bytemuck::cast_slice_mut(&mut self.next_words);
        fill_grid(tables, next, |x, y| next_cell(&view, x, y) as u8);
        std::mem::swap(&mut state.words, &mut self.next_words);
    }

    fn fields(&mut self, tables: &Tables, state: &mut State, key: u32) {
        for field in 0..tables.field_count {
            let view = View::new(tables, state, key);
            fill_grid(tables, &mut self.next_field, |x, y| next_level(&view, field, x, y));
            std::mem::swap(&mut state.fields[field as usize], &mut self.next_field);
        }
    }

    fn drives(&mut self, tables: &Tables, state: &mut State, key: u32) {
        let view = View::new(tables, state, key);
        let turns = state.crawlers.iter().map(|&ant| crawler_turn(&view, unpack_crawler(ant)));
        (state.crawlers, self.plans) =
            turns.map(|turn| (pack_crawler(turn.ant), turn.plan)).unzip();
    }

    fn deeds(&mut self, tables: &Tables, state: &mut State, key: u32) {
        let view = View::of_tables(tables, key);
        let mut claims = BTreeMap::new();
        for (ant, plan) in state.crawlers.iter().zip(&self.plans) {
            if plan.site != NOWHERE {
                let best = claims.entry(plan.site).or_insert(0);
                *best = claim_key(&view, ant.id).max(*best);
            }
        }
        for (index, &plan) in self.plans.iter().enumerate() {
            let ant = unpack_crawler(state.crawlers[index]);
            let won = claims.get(&plan.site) == Some(&claim_key(&view, ant.id));
            store_deed(tables, state, index, plan, crawler_deed(&view, ant, plan, won));
        }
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
    let view = View::new(tables, state, 0);
    let columns = 0..tables.grid.width;
    state.skyline = columns.map(|x| first_settled(&view, x, 0, tables.grid.height)).collect();
}

fn displacement(tables: &Tables, state: &mut State, key: u32) {
    let view = View::new(tables, state, key);
    let moved = state.crawlers.iter().map(|&ant| displaced(&view, unpack_crawler(ant)));
    state.crawlers = moved.map(pack_crawler).collect();
}

/// Writes what crawler number `index` did into the state.
#[inline]
pub fn store_deed(tables: &Tables, state: &mut State, index: usize, plan: Plan, deed: Deed) {
    let ant = deed.ant;
    state.crawlers[index] = pack_crawler(ant);
    if deed.flips != 0 {
        state.cells_mut()[plan.site as usize] ^= deed.flips as u8;
    }
    let delivered = &mut state.delivered[ant.species as usize];
    *delivered = delivered.wrapping_add(deed.delivered);
    let site = site_of(tables.grid, (ant.x >> 16) as i32, (ant.y >> 16) as i32);
    let level = &mut state.fields[deed.field as usize][site as usize];
    *level = deed.level.max(*level);
}
