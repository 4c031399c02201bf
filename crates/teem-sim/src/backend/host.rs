//! What the plain and the CPU backend share: a state in host memory, and reading from it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use rayon::ThreadPool;
use teem_ir::Phase;

use teem_rules::nest::nests::hollow_in_column;
use teem_scene::Result;
use teem_scene::memory::check_host;
use teem_scene::tables::{Headcount, Tables, Tick};

use super::overview::Overview;
use super::rules::Machine;
use super::{Backend, Census, Engine, Look, Nest, Pass, Ran};
use crate::state::{
    Changes, Creatures, Region, Samples, State, View, Window, read_region, write_region,
};

/// A way of running passes on a state in host memory.
pub trait Stepper: Send {
    const NAME: &'static str;
    /// Whether it uses threads, and runs the scene's rules in batches.
    const IS_TUNED: bool;

    fn engine(&self) -> Box<dyn Engine>;

    /// Its own threads, if it has any.
    fn pool(&self) -> Option<Arc<ThreadPool>> {
        None
    }

    /// One of the built-in passes.
    fn pass(&mut self, tables: &Tables, state: &mut State, pass: Pass, tick: Tick);

    /// Learns that a region's cells or levels changed between passes.
    fn edited(&mut self, _region: Region) {}
}

pub struct Host<S> {
    tables: Box<Tables>,
    state: State,
    stepper: S,
    rules: RefCell<Machine>,
    overview: OnceCell<Overview>,
    /// Whether a picture was taken since the last run.
    is_watched: Cell<bool>,
}

/// A pass writes a second copy of what it changes, and a save or a dump takes a third.
pub fn check_fits(tables: &Tables, creatures: Headcount) -> Result<()> {
    check_host(host_bytes(tables, creatures))
}

/// The memory that a world takes on the host.
pub fn host_bytes(tables: &Tables, creatures: Headcount) -> u64 {
    3 * State::bytes(tables, creatures)
        + 8 * u64::from(tables.index_bins)
        + 4 * tables.program().plane_words(|body| creatures.0[body] as usize)
}

impl<S: Stepper + 'static> Host<S> {
    pub fn start(tables: &Tables, state: State, stepper: S) -> Box<dyn Backend> {
        let (overview, is_watched) = Default::default();
        let rules = Machine::new(tables.program(), S::IS_TUNED).into();
        Box::new(Self {
            tables: Box::new(tables.clone()),
            state,
            stepper,
            rules,
            overview,
            is_watched,
        })
    }
}

impl<S> Host<S> {
    fn overview(&self) -> &Overview {
        self.overview.get_or_init(|| Overview::of(&self.state.creatures))
    }
}

/// From inside a pool, handing work to its other threads costs far less.
fn on_threads<S: Stepper, T: Send>(
    pool: Option<Arc<ThreadPool>>,
    work: impl FnOnce() -> T + Send,
) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None if S::IS_TUNED => rayon::scope(|_| work()),
        None => work(),
    }
}

impl<S: Stepper> Backend for Host<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn engine(&self) -> Box<dyn Engine> {
        self.stepper.engine()
    }

    fn run(&mut self, passes: &[Pass], ticks: &[Tick], born: u32) -> Result<Ran> {
        self.overview.take();
        let Self { tables, state, stepper, rules, .. } = self;
        let rules = rules.get_mut();
        rules.begin(state, born, passes);
        on_threads::<S, _>(stepper.pool(), || {
            for (done, &tick) in ticks.iter().enumerate() {
                for &pass in passes {
                    let Some(phase) = pass.phase() else {
                        stepper.pass(tables, state, pass, tick);
                        continue;
                    };
                    let halt = rules.run(tables, state, phase, tick)?;
                    if std::mem::take(&mut rules.has_edited) {
                        stepper.edited(Region::whole(tables));
                    }
                    if halt.is_some() {
                        return Ok(rules.ran(tables, done, halt));
                    }
                }
            }
            Ok(rules.ran(tables, ticks.len(), None))
        })
    }

    fn look(&self, phase: Phase, tick: Tick) -> Result<Look> {
        let (rules, tables, state) = (&mut *self.rules.borrow_mut(), &self.tables, &self.state);
        on_threads::<S, _>(self.stepper.pool(), || rules.look(tables, state, phase, tick))
    }

    fn rest(&mut self) {
        if self.is_watched.take() {
            self.overview();
        }
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        Ok(Cow::Borrowed(&self.state))
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        Ok(read_region(&self.tables, self.state.cells(), region))
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        write_region(&self.tables, self.state.cells_mut(), region, cells);
        self.stepper.edited(region);
        Ok(())
    }

    fn read_levels(&self, field: usize, region: Region) -> Result<Vec<u32>> {
        Ok(read_region(&self.tables, &self.state.fields[field], region))
    }

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()> {
        write_region(&self.tables, &mut self.state.fields[field], region, levels);
        self.stepper.edited(region);
        Ok(())
    }

    fn read_variable(&self, variable: usize, words: std::ops::Range<usize>) -> Result<Vec<u32>> {
        Ok(self.state.variables[variable][words].into())
    }

    fn write_plan(&mut self, plan: u32, first: usize, words: &[u32]) -> Result<()> {
        self.state.plans.write(plan as usize, first, words);
        Ok(())
    }

    fn headcount(&self) -> Headcount {
        self.state.creatures.headcount()
    }

    fn creatures(&self, _: u32) -> Result<Cow<'_, Creatures>> {
        Ok(Cow::Borrowed(&self.state.creatures))
    }

    fn commit(&mut self, changes: &Changes) -> Result<()> {
        self.overview.take();
        self.state.creatures.commit(changes);
        self.state.creatures.sort_for_rules(&self.tables);
        self.rules.get_mut().forget_rows();
        Ok(())
    }

    fn write_setting(&mut self, address: u32, word: u32) -> Result<()> {
        self.tables.settings[address as usize] = word;
        Ok(())
    }

    fn census(&self) -> Result<Census> {
        let mut census = *self.overview().census;
        census.delivered[..self.state.delivered.len()].copy_from_slice(&self.state.delivered);
        Ok(census)
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        let view = View::new(&self.tables, &self.state, Default::default());
        let hollows = (0..).zip(horizon).map(|(x, &top)| hollow_in_column(&view, x, top));
        Ok(hollows.fold(Nest::default(), |nest, hollow| Nest {
            area: nest.area + hollow.area,
            depth: nest.depth.max(hollow.depth),
        }))
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        let stride = self.tables.stride();
        self.is_watched.set(true);
        Ok(Samples {
            cells: window.pick(self.state.cells(), stride),
            levels: self.state.fields.iter().map(|field| window.pick(field, stride)).collect(),
            creatures: self.overview().within(&self.tables, &self.state.creatures, window),
        })
    }
}
