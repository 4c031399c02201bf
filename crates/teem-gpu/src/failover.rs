//! A world on a GPU that goes on with the CPU if the GPU fails.
//!
//! The host keeps a checkpoint of the state, and a journal of every change since. Both backends
//! give the same bits, so replaying the journal leaves the CPU just where the GPU should be.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use teem_ir::Phase;
use teem_scene::memory::check_host;
use teem_scene::tables::{Headcount, MAX_MATERIALS, Tables, Tick};
use teem_sim::backend::{
    Backend, Census, Drawing, Drawn, Engine, Flock, Laps, Look, Nest, Pass, Ran,
};
use teem_sim::state::{Changes, Creatures, Region, Samples, State, Window};
use teem_sim::{Cpu, Error, Result};

use crate::Gpu;
use crate::backend::OnGpu;

/// The least time between checkpoints, also as a multiple of the time that the last one took.
const CHECKPOINT_GAP: Duration = Duration::from_secs(2);
const GAP_TO_COST: u32 = 100;
/// A journal that outgrows both this and the state brings the next checkpoint forward.
const JOURNAL_BYTES: u64 = 16 << 20;
/// The most states that the host holds: a checkpoint, its journal, and two while it saves.
const STATES_HELD: u64 = 4;

/// Where a GPU's worlds go, and whom to tell.
pub struct Fallback {
    cpu: Cpu,
    tell: Box<dyn Fn(&Error) + Send + Sync>,
    told: Once,
}

impl Fallback {
    pub fn new(cpu: Cpu, tell: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { cpu, tell: Box::new(tell), told: Once::new() }
    }

    fn start(&self, why: &Error, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        self.told.call_once(|| (self.tell)(why));
        self.cpu.start(tables, state)
    }
}

enum Change {
    /// With the next id.
    Run(Vec<Pass>, Vec<Tick>, u32),
    Cells(Region, Vec<u8>),
    Levels(usize, Region, Vec<u32>),
    Plan(u32, usize, Vec<u32>),
    Setting(u32, u32),
    Commit(Changes),
}

impl Change {
    fn apply(&self, to: &mut dyn Backend) -> Result<()> {
        match self {
            Self::Run(passes, ticks, born) => to.run(passes, ticks, *born).map(drop),
            Self::Cells(region, cells) => to.write_cells(*region, cells),
            Self::Levels(field, region, levels) => to.write_levels(*field, *region, levels),
            Self::Plan(plan, first, words) => to.write_plan(*plan, *first, words),
            Self::Setting(address, word) => to.write_setting(*address, *word),
            Self::Commit(changes) => to.commit(changes),
        }
    }

    fn bytes(&self, tables: &Tables) -> u64 {
        let held = match self {
            Self::Run(passes, ticks, _) => {
                (size_of_val(&passes[..]) + size_of_val(&ticks[..])) as u64
            }
            Self::Cells(_, cells) => cells.len() as u64,
            Self::Levels(.., words) | Self::Plan(.., words) => 4 * words.len() as u64,
            Self::Setting(..) => 0,
            Self::Commit(Changes { deaths, births }) => {
                births.headcount().bytes(tables)
                    + deaths.iter().map(|ids| 4 * ids.len() as u64).sum::<u64>()
            }
        };
        size_of::<Self>() as u64 + held
    }
}

struct Journal {
    /// With the settings as they were at the checkpoint.
    tables: Box<Tables>,
    checkpoint: State,
    changes: Vec<Change>,
    /// In bytes.
    room: u64,
    next_checkpoint: Instant,
}

impl Journal {
    /// The state has been on its way to or from the GPU since `began`.
    fn new(tables: &Tables, checkpoint: State, began: Instant) -> Self {
        Self {
            room: State::bytes(tables, checkpoint.creatures.headcount()).max(JOURNAL_BYTES),
            next_checkpoint: began + CHECKPOINT_GAP.max(began.elapsed() * GAP_TO_COST),
            tables: Box::new(tables.clone()),
            checkpoint,
            changes: Vec::new(),
        }
    }

    fn is_due(&self) -> bool {
        self.room == 0 || Instant::now() >= self.next_checkpoint
    }
}

pub struct Failover {
    gpu: Gpu,
    fallback: Arc<Fallback>,
    on_gpu: OnGpu,
    /// Until the CPU takes over, which even a reading can bring about.
    journal: RefCell<Option<Journal>>,
    on_cpu: OnceCell<Box<dyn Backend>>,
}

impl Failover {
    /// A world that the host has no room to stand in for runs on the GPU alone.
    pub fn start(
        gpu: &Gpu,
        fallback: &Arc<Fallback>,
        tables: &Tables,
        state: State,
    ) -> Result<Box<dyn Backend>> {
        let began = Instant::now();
        let on_gpu = match OnGpu::new(gpu.device.clone(), tables, &state) {
            Err(why) if gpu.gives_way() => {
                fallback.cpu.check(tables, state.creatures.headcount()).map_err(|_| why.clone())?;
                return fallback.start(&why, tables, state);
            }
            started => started?,
        };
        let bytes = State::bytes(tables, state.creatures.headcount());
        if check_host((STATES_HELD - 1) * bytes).is_err() {
            return Ok(Box::new(on_gpu));
        }
        Ok(Box::new(Self {
            gpu: gpu.clone(),
            fallback: fallback.clone(),

            on_gpu,
            journal: Some(Journal::new(tables, state, began)).into(),
            on_cpu: OnceCell::new(),
        }))
    }

    fn present(&self) -> &dyn Backend {
        self.on_cpu.get().map_or(&self.on_gpu, |on_cpu| &**on_cpu)
    }

    /// Hands the error back if the CPU is not to take over, or already has.
    fn take_over(&self, why: Error) -> Result<()> {
        let journal = self.journal.borrow_mut().take_if(|_| self.gpu.gives_way());
        let Some(Journal { tables, checkpoint, changes, .. }) = journal else { return Err(why) };
        let mut on_cpu = self.fallback.start(&why, &tables, checkpoint)?;
        changes.into_iter().try_for_each(|change| change.apply(&mut *on_cpu))?;
        self.on_cpu.get_or_init(|| on_cpu);
        Ok(())
    }

    fn read<'a, T>(&'a self, read: impl Fn(&'a dyn Backend) -> Result<T>) -> Result<T> {
        read(self.present()).or_else(|why| self.take_over(why).and_then(|()| read(self.present())))
    }

    /// Does `work` on the GPU, and if that fails or has failed, on the CPU.
    fn write<T>(&mut self, mut work: impl FnMut(&mut dyn Backend) -> Result<T>) -> Result<T> {
        loop {
            if let Some(on_cpu) = self.on_cpu.get_mut() {
                return work(&mut **on_cpu);
            }
            match work(&mut self.on_gpu) {
                Err(why) => self.take_over(why)?,
                done => return done,
            }
        }
    }

    fn note(&mut self, change: Change) {
        if let Some(journal) = self.journal.get_mut() {
            journal.room = journal.room.saturating_sub(change.bytes(&journal.tables));
            journal.changes.push(change);
        }
    }

    fn change(&mut self, change: Change) -> Result<()> {
        self.keep_checkpoint_if_due()?;
        self.write(|backend| change.apply(backend)).map(|()| self.note(change))
    }

    fn keep_checkpoint_if_due(&mut self) -> Result<()> {
        let Some(journal) = self.journal.get_mut().as_mut().filter(|journal| journal.is_due())
        else {
            return Ok(());
        };
        let began = Instant::now();
        match self.on_gpu.state() {
            Ok(state) => *journal = Journal::new(&self.on_gpu.tables, state.into_owned(), began),
            Err(why) => self.take_over(why)?,
        }
        Ok(())
    }
}

impl Backend for Failover {
    fn name(&self) -> &'static str {
        self.present().name()
    }

    fn adapter(&self) -> Option<&str> {
        self.present().adapter()
    }

    fn engine(&self) -> Box<dyn Engine> {
        self.on_cpu.get().map_or_else(|| Box::new(self.gpu.clone()) as _, |on_cpu| on_cpu.engine())
    }

    fn run(&mut self, passes: &[Pass], ticks: &[Tick], born: u32) -> Result<Ran> {
        // Between two passes of a tick there is more to a world than its state.
        if *passes == Pass::all_for(&self.on_gpu.tables) {
            self.keep_checkpoint_if_due()?;
        }
        let ran = self.write(|backend| backend.run(passes, ticks, born))?;
        self.note(Change::Run(passes.into(), ticks.into(), born));
        Ok(ran)
    }

    fn look(&self, phase: Phase, tick: Tick) -> Result<Look> {
        self.read(|backend| backend.look(phase, tick))
    }

    fn start_timing(&mut self) -> bool {
        self.on_cpu.get().is_none() && self.on_gpu.start_timing()
    }

    fn laps(&mut self) -> Result<Laps> {
        self.write(|backend| backend.laps())
    }

    fn rest(&mut self) {
        if let Some(on_cpu) = self.on_cpu.get_mut() {
            on_cpu.rest();
        }
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        self.change(Change::Cells(region, cells.into()))
    }

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()> {
        self.change(Change::Levels(field, region, levels.into()))
    }

    fn write_plan(&mut self, plan: u32, first: usize, words: &[u32]) -> Result<()> {
        self.change(Change::Plan(plan, first, words.into()))
    }

    fn write_setting(&mut self, address: u32, word: u32) -> Result<()> {
        self.change(Change::Setting(address, word))
    }

    fn commit(&mut self, changes: &Changes) -> Result<()> {
        self.change(Change::Commit(changes.clone()))
    }

    fn headcount(&self) -> Headcount {
        self.present().headcount()
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        self.read(Backend::state)
    }

    fn state_around(&self, id: u32, reach: usize) -> Result<Cow<'_, State>> {
        self.read(|backend| backend.state_around(id, reach))
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        self.read(|backend| backend.read_cells(region))
    }

    fn read_levels(&self, field: usize, region: Region) -> Result<Vec<u32>> {
        self.read(|backend| backend.read_levels(field, region))
    }

    fn read_variable(&self, variable: usize, words: std::ops::Range<usize>) -> Result<Vec<u32>> {
        self.read(|backend| backend.read_variable(variable, words.clone()))
    }

    fn creatures(&self, species: u32) -> Result<Cow<'_, Creatures>> {
        self.read(|backend| backend.creatures(species))
    }

    fn census(&self) -> Result<Census> {
        self.read(Backend::census)
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        self.read(|backend| backend.nest(horizon))
    }

    fn census_and_flock(&self) -> Result<(Census, Option<Flock>)> {
        self.read(Backend::census_and_flock)
    }

    fn count_matter(&self) -> Result<Option<[u32; MAX_MATERIALS]>> {
        self.read(Backend::count_matter)
    }

    fn draw(&self, drawing: &Drawing, tick: Tick) -> Result<Option<Drawn>> {
        self.read(|backend| backend.draw(drawing, tick))
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        self.read(|backend| backend.sample(window))
    }
}
