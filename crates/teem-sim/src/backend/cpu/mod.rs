//! The CPU backend: threads, vector instructions, and tiles that sleep while nothing changes.

mod batches;
mod decide;
mod fields;
mod indexer;
mod lanes;
mod matter;
mod microbe;
mod resolve;
mod sand;
mod skyline;
mod steerer;
mod tiles;

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use teem_scene::tables::{Headcount, Tables, Tick};
use teem_scene::{Error, Result};

use super::host::{Host, Stepper, check_fits};
use super::{Backend, Engine, Pass};
use crate::bodies::with_body;
use crate::state::{Region, State, View, has_matter};
use decide::{Stage, Tuned};
pub use indexer::Indexer;
use tiles::{TileSet, Tiling};

const MAX_THREADS: usize = 1024;

/// Runs worlds on the processor. The default uses every core.
#[derive(Clone, Debug, Default)]
pub struct Cpu {
    pool: Option<Arc<ThreadPool>>,
}

impl Cpu {
    /// Uses exactly `threads` threads, from 1 to 1,024.
    pub fn with_threads(threads: usize) -> Result<Self> {
        Ok(Self { pool: Some(Arc::new(thread_pool(Some(threads))?)) })
    }
}

/// The number of threads asked for, if it is allowed, or else one for each core.
pub fn thread_count(asked: Option<usize>) -> Result<usize> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    match asked.unwrap_or_else(|| cores().min(MAX_THREADS)) {
        threads @ 1..=MAX_THREADS => Ok(threads),
        other => Err(Error::bad_input(format!("threads: {other} is outside 1 to {MAX_THREADS}"))),
    }
}

/// Threads of one's own. With the default engine, a world runs on the pool that calls it.
pub fn thread_pool(threads: Option<usize>) -> Result<ThreadPool> {
    let threads = thread_count(threads)?;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|e| Error::failure(format!("cannot start {threads} threads: {e}")))
}

impl Engine for Cpu {
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()> {
        check_fits(tables, creatures)
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        let tiling = Tiling::new(tables);
        let stepper = CpuStepper {
            pool: self.pool.clone(),
            sand: sand::Sand::new(&tiling, &state),
            matter: matter::Matter::new(tables, &tiling),
            stale_skyline: tiling.all(),
            fields: (0..tables.field_count)
                .map(|i| fields::Field::new(tables, &tiling, i))
                .collect(),
            indexer: Indexer::default(),
            resolver: Default::default(),
            marks: Default::default(),
            has_matter: None,
            ticks_run: 0,
            edited: tiling.none(),
            tiling,
        };
        Ok(Host::start(tables, state, stepper))
    }
}

struct CpuStepper {
    pool: Option<Arc<ThreadPool>>,
    tiling: Tiling,
    sand: sand::Sand,
    matter: matter::Matter,
    stale_skyline: TileSet,
    fields: Vec<fields::Field>,
    indexer: Indexer,
    resolver: resolve::Resolver,
    marks: microbe::Marks,
    /// `None` once cells have changed.
    has_matter: Option<bool>,
    /// Since it started, which tells when to sort.
    ticks_run: u32,
    /// Tiles whose cells changed, of which the passes have not yet been told.
    edited: TileSet,
}

impl Stepper for CpuStepper {
    const NAME: &'static str = "cpu";
    const IS_TUNED: bool = true;

    fn engine(&self) -> Box<dyn Engine> {
        Box::new(Cpu { pool: self.pool.clone() })
    }

    fn pool(&self) -> Option<Arc<ThreadPool>> {
        self.pool.clone()
    }

    fn edited(&mut self, region: Region) {
        self.tiling.insert_region(&mut self.edited, region);
    }

    fn pass(&mut self, tables: &Tables, state: &mut State, pass: Pass, tick: Tick) {
        self.spread_news();
        let (tiling, mut creatures) = (&self.tiling, std::mem::take(&mut state.creatures));
        match pass {
            Pass::Start | Pass::Arrive(_) | Pass::Drives | Pass::Steps => {
                unreachable!("the host runs the rules")
            }
            Pass::Sand if self.sand.stirred.is_empty() => {}
            Pass::Sand => self.edited = self.sand.step(tables, tiling, state, tick),
            Pass::Matter => self.edited = self.matter.step(tables, tiling, state, tick),
            Pass::Skyline => skyline::update(tables, tiling, state, &mut self.stale_skyline),
            Pass::Fields => {
                self.fields.iter_mut().for_each(|f| f.step(tables, tiling, state, tick))
            }
            Pass::Index => self.indexer.rebuild(tables, &creatures),
            Pass::Decide => {
                let is_asked = tables.bodies().any(|body| body.looks || body.lays_trail);
                let has_matter = !is_asked
                    || tables.swimmers() != 0
                    || *self.has_matter.get_or_insert_with(|| has_matter(&state.words));
                let Self { fields, indexer, marks, ticks_run, .. } = self;
                let mut stage =
                    Stage { tables, tick, state, tiling, fields, indexer, marks, has_matter };
                for body in tables.deciding_bodies() {
                    let may_sort = !tables.program().touches(body.index());
                    with_body!(body, |B| {
                        if may_sort && ticks_run.is_multiple_of(B::SORT_INTERVAL) {
                            B::sort(creatures.of_mut(body), stage.indexer);
                        }
                        match tables.of(body).evolves {
                            true => {
                                decide::decide_by_genes::<B>(creatures.of_mut(body), &mut stage)
                            }
                            false => B::decide(creatures.of_mut(body), &mut stage),
                        }
                    });
                }
                *ticks_run = ticks_run.wrapping_add(1);
            }
            Pass::Resolve => self.resolver.run(
                tables,
                tiling,
                state,
                &mut creatures,
                tick,
                |change| match change {
                    resolve::Change::Cell { x, y } => self.edited.insert(tiling.tile_at(x, y)),
                    resolve::Change::Level { field, x, y } => {
                        self.fields[field].stirred.insert(tiling.tile_at(x, y))
                    }
                },
            ),
            Pass::Commit => {
                for body in tables.bodies().filter(|body| body.nests) {
                    with_body!(body, |B| resolve::commit::<B>(
                        &View::new(tables, state, tick),
                        creatures.of_mut(body)
                    ));
                }
            }
        }
        state.creatures = creatures;
    }
}

impl CpuStepper {
    fn spread_news(&mut self) {
        if self.edited.is_empty() {
            return;
        }
        self.has_matter = None;
        self.sand.stirred.extend(&self.edited);
        self.matter.stir(&self.edited);
        self.stale_skyline.extend(&self.edited);
        self.fields.iter_mut().for_each(|field| field.stirred.extend(&self.edited));
        self.edited.clear();
    }
}
