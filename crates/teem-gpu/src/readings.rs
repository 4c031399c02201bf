//! Metrics and pictures, reduced on the card.

use std::mem::offset_of;

use teem_rules::pather::record::pather_record::PackedPather;
use teem_sim::Result;
use teem_sim::backend::{Census, Nest};
use teem_sim::bodies::{Creatures, Record};
use teem_sim::patch::{Samples, Window};
use teem_sim::state::Region;
use teem_sim::tables::Tables;
use wgpu::Buffer;

use crate::buffers::{Buffers, Tally};
use crate::card::Card;
use crate::kernels::Kernel;
use crate::schedule::{Job, bind, workgroups, write_jobs};

/// Room for this many creatures in view is tried first.
const LIKELY_IN_VIEW: usize = 1 << 16;

pub struct Reader<'a> {
    pub card: &'a Card,
    pub tables: &'a Tables,
    pub buffers: &'a Buffers,
}

impl Reader<'_> {
    /// Runs a kernel that changes no state.
    fn run(&self, kernel: Kernel, job: Job, scratch: Option<&Buffer>) {
        let Self { card, tables, buffers } = self;
        write_jobs(card, buffers, [job].into_iter());
        let bound = bind(card, kernel, tables, buffers, scratch);
        let cleared = offset_of!(Tally, census.alive) as u64;
        card.compute(
            |encoder| encoder.clear_buffer(&buffers.tally, cleared, None),
            |compute| bound.dispatch(compute, 0, workgroups(kernel, tables, &job)),
        );
    }

    /// Also returns what it counted.
    fn take(&self, kernel: Kernel, job: Job, scratch: Option<&Buffer>) -> Result<Tally> {
        self.run(kernel, job, scratch);
        Ok(self.card.read(&self.buffers.tally, 0, 1)?[0])
    }

    fn job(&self) -> Job {
        Job::new(self.tables, self.buffers)
    }

    pub fn census(&self) -> Result<Census> {
        Ok(self.take(Kernel::Census, self.job(), None)?.census)
    }

    pub fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        let scratch = self.card.scratch(size_of_val(horizon) as u64)?;
        self.card.write(&scratch, 0, horizon)?;
        let tally = self.take(Kernel::Nest, self.job(), Some(&scratch))?;
        Ok(Nest { area: tally.nest_area, depth: tally.nest_depth })
    }

    pub fn sample(&self, window: Window) -> Result<Samples> {
        let Region { left, top, width, height } = window.region;
        let [left, top, width, height, step, columns] =
            [left, top, width, height, window.step, window.columns()].map(|n| n as u32);
        let job = Job { left, top, width, height, step, columns, ..self.job() };
        let (count, fields) = (window.columns() * window.rows(), self.tables.field_count as usize);

        let layers = self.card.scratch((4 * count * (1 + fields)) as u64)?;
        self.run(Kernel::SampleGrids, job, Some(&layers));
        let layer = |index: usize| self.card.read::<u32>(&layers, index * count, count);
        let microbes = if window.microbes { job.microbes } else { 0 };
        Ok(Samples {
            cells: layer(0)?.into_iter().map(|cell| cell as u8).collect(),
            levels: (1..=fields).map(layer).collect::<Result<_>>()?,
            creatures: Creatures {
                crawlers: self.gather(Kernel::GatherCrawlers, job, job.crawlers as usize)?,
                microbes: self.gather(Kernel::GatherMicrobes, job, microbes as usize)?,
                steerers: self.gather(Kernel::GatherSteerers, job, job.steerers as usize)?,
                pathers: self.gather(Kernel::GatherPathers, job, job.pathers as usize)?,
            },
        })
    }

    /// Those of the species that have a bit set.
    pub fn pathers(&self, species: u32) -> Result<Vec<PackedPather>> {
        let [width, height, _] = self.tables.sides();
        let job = Job { width, height, species, ..self.job() };
        self.gather(Kernel::GatherPathers, job, if species == 0 { 0 } else { job.pathers as usize })
    }

    /// Those of `alive` creatures that are in the job's region.
    fn gather<R: Record>(&self, kernel: Kernel, job: Job, alive: usize) -> Result<Vec<R>> {
        let mut room = alive.min(LIKELY_IN_VIEW);
        while room > 0 {
            let list = self.card.scratch((room * size_of::<R>()) as u64)?;
            match self.take(kernel, job, Some(&list))?.gathered as usize {
                found if found <= room => return self.card.read(&list, 0, found),
                found => room = found,
            }
        }
        Ok(Vec::new())
    }
}
