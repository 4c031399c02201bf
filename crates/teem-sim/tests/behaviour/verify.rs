//! `first_difference` against an engine with a planted fault.

use std::borrow::Cow;

use teem_ir::Phase;
use teem_rules::crawler::BODY;
use teem_rules::crawler::record::Crawler;
use teem_rules::record::Record;
use teem_scene::tables::{Headcount, Tables, Tick};
use teem_sim::backend::{Backend, Census, Look, Nest, Pass, Ran};
use teem_sim::observe::verify::{Difference, first_difference};
use teem_sim::state::{Changes, Creatures, Region, Samples, State, Table, Window};
use teem_sim::{Engine, Plain, Result};

use crate::sandbox::scene;

const SEED: u64 = 1;
const MAP: &str = "..s....#.
                   .......##
                   h.a.a.f##
                   #########";

/// The plain engine, except that `damage` is done to the state after one pass of one tick.
#[derive(Clone, Copy)]
struct Fault {
    tick: u64,
    pass: Pass,
    damage: fn(&mut State, &Tables),
}

struct Faulty {
    fault: Fault,
    tables: Box<Tables>,
    inner: Box<dyn Backend>,
}

impl Engine for Fault {
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()> {
        Plain.check(tables, creatures)
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        let inner = Plain.start(tables, state)?;
        Ok(Box::new(Faulty { fault: *self, tables: Box::new(tables.clone()), inner }))
    }
}

impl Backend for Faulty {
    fn engine(&self) -> Box<dyn Engine> {
        Box::new(Plain)
    }

    fn run(&mut self, passes: &[Pass], ticks: &[Tick], born: u32) -> Result<Ran> {
        for (&tick, &pass) in
            ticks.iter().flat_map(|tick| passes.iter().map(move |pass| (tick, pass)))
        {
            self.inner.run(&[pass], &[tick], born)?;
            if (u64::from(tick.number), pass) == (self.fault.tick, self.fault.pass) {
                let mut state = self.inner.state()?.into_owned();
                (self.fault.damage)(&mut state, &self.tables);
                self.inner = Plain.start(&self.tables, state)?;
            }
        }
        Ok(Ran { born, ticks: ticks.len(), ..Ran::default() })
    }

    fn look(&self, phase: Phase, tick: Tick) -> Result<Look> {
        self.inner.look(phase, tick)
    }

    fn name(&self) -> &'static str {
        "faulty"
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        self.inner.state()
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        self.inner.read_cells(region)
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        self.inner.write_cells(region, cells)
    }

    fn read_variable(&self, variable: usize, words: std::ops::Range<usize>) -> Result<Vec<u32>> {
        self.inner.read_variable(variable, words)
    }

    fn read_levels(&self, field: usize, region: Region) -> Result<Vec<u32>> {
        self.inner.read_levels(field, region)
    }

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()> {
        self.inner.write_levels(field, region, levels)
    }

    fn write_plan(&mut self, plan: u32, first: usize, words: &[u32]) -> Result<()> {
        self.inner.write_plan(plan, first, words)
    }

    fn headcount(&self) -> Headcount {
        self.inner.headcount()
    }

    fn creatures(&self, species: u32) -> Result<Cow<'_, Creatures>> {
        self.inner.creatures(species)
    }

    fn commit(&mut self, changes: &Changes) -> Result<()> {
        self.inner.commit(changes)
    }

    fn write_setting(&mut self, address: u32, word: u32) -> Result<()> {
        self.inner.write_setting(address, word)
    }

    fn census(&self) -> Result<Census> {
        self.inner.census()
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        self.inner.nest(horizon)
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        self.inner.sample(window)
    }
}

fn found(tick: u64, pass: Pass, damage: fn(&mut State, &Tables)) -> Option<Difference> {
    let engines: [&dyn Engine; 3] = [&Plain, &Plain, &Fault { tick, pass, damage }];
    first_difference(&scene(SEED, MAP, ""), &engines, 20, |_| true).unwrap()
}

fn ants(state: &mut State) -> &mut Table {
    state.creatures.of_mut(&BODY)
}

fn erase_a_rock(state: &mut State, tables: &Tables) {
    state.cells_mut()[3 * tables.stride() + 8] = 0;
}

#[test]
fn a_wrong_cell_is_named_with_its_engine_tick_and_pass() {
    for (tick, pass) in [(0, Pass::Sand), (7, Pass::Resolve), (19, Pass::Commit)] {
        let what = "cell (8, 3) is rock against air".into();
        let expected = Difference { engine: 2, tick, pass: Some(pass.name()), what };
        assert_eq!(found(tick, pass, erase_a_rock), Some(expected));
    }
}

#[test]
fn a_field_that_is_off_by_one_bit_is_named() {
    let difference = found(5, Pass::Fields, |state, _| state.fields[1][8] += 1).unwrap();
    assert_eq!(
        difference.to_string(),
        "tick 5, pass fields: field food in cell (8, 0) is 0 against 1"
    );
}

#[test]
fn a_wrong_creature_is_named_with_what_is_wrong_about_it() {
    let difference = found(11, Pass::Resolve, |state, _| {
        let bits = &mut ants(state).parts_mut::<Crawler>().0[1];
        let ant = Crawler::unpack(*bits);
        *bits = Crawler { age: ant.age + 1, ..ant }.pack();
    })
    .unwrap();
    assert_eq!(difference.to_string(), "tick 11, pass resolve: creature 1 has age 12 against 13");
}

#[test]
fn a_lost_creature_is_noticed() {
    let difference =
        found(3, Pass::Commit, |state, _| *ants(state) = ants(state).pick([0])).unwrap();
    assert_eq!(
        difference.to_string(),
        "tick 3, pass commit: there are 2 creatures of species ant against 1"
    );
}

#[test]
fn creatures_in_another_order_and_faults_after_the_last_tick_are_no_difference() {
    assert_eq!(found(3, Pass::Commit, |state, _| *ants(state) = ants(state).pick([1, 0])), None);
    assert_eq!(found(20, Pass::Sand, erase_a_rock), None);
}
