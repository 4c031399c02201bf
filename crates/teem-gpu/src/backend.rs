//! A world whose state stays on the card.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem::offset_of;
use std::sync::Arc;

use teem_rules::crawler::record::crawler_record::PackedCrawler;
use teem_sim::Result;
use teem_sim::backend::{Backend, Census, Nest, Pass};
use teem_sim::patch::{Samples, Window};
use teem_sim::state::{Region, State};
use teem_sim::tables::Tables;
use wgpu::{BindGroup, Buffer, SubmissionIndex};

use crate::buffers::{Buffers, Sides, Tally};
use crate::card::Card;
use crate::kernels::Kernel;
use crate::schedule::{
    Job, bind, dispatch, kernels_of, ticks_per_submission, workgroups, write_jobs,
};

pub struct OnCard {
    card: Arc<Card>,
    tables: Box<Tables>,
    buffers: Buffers,
    groups: BTreeMap<(Kernel, Sides), BindGroup>,
}

impl OnCard {
    pub fn new(card: Arc<Card>, tables: &Tables, state: &State) -> Result<Self> {
        let buffers = Buffers::upload(&card, tables, state)?;
        Ok(Self { card, tables: Box::new(*tables), buffers, groups: BTreeMap::new() })
    }

    fn job(&self) -> Job {
        Job { grid: self.tables.grid, count: self.buffers.crawler_count as u32, ..Job::default() }
    }

    fn submit_ticks(&mut self, passes: &[Pass], keys: &[u32]) -> SubmissionIndex {
        let (card, job) = (&*self.card, self.job());
        write_jobs(card, &self.buffers, keys.iter().map(|&key| Job { key, ..job }));
        card.submit(|encoder| {
            let mut compute = encoder.begin_compute_pass(&Default::default());
            for tick in 0..keys.len() {
                for &kernel in passes.iter().flat_map(|&pass| kernels_of(pass)) {
                    let group = self.groups.entry((kernel, self.buffers.sides));
                    let group = group.or_insert_with(|| bind(card, kernel, &self.buffers, None));
                    dispatch(
                        card,
                        &mut compute,
                        kernel,
                        group,
                        tick,
                        workgroups(kernel, &self.tables, &job),
                    );
                    self.buffers.sides.cells ^= usize::from(kernel == Kernel::Sand);
                    self.buffers.sides.levels ^= usize::from(kernel == Kernel::Fields);
                }
            }
        })
    }

    /// Runs a kernel that changes no state, and returns what it counted.
    fn take_reading(&self, kernel: Kernel, job: Job, scratch: Option<&Buffer>) -> Result<Tally> {
        let (card, buffers) = (&*self.card, &self.buffers);
        write_jobs(card, buffers, [job].into_iter());
        card.submit(|encoder| {
            encoder.clear_buffer(&buffers.tally, offset_of!(Tally, census.alive) as u64, None);
            let group = bind(card, kernel, buffers, scratch);
            let mut compute = encoder.begin_compute_pass(&Default::default());
            dispatch(card, &mut compute, kernel, &group, 0, workgroups(kernel, &self.tables, &job));
        });
        Ok(card.read(&buffers.tally, 0, 1)?[0])
    }

    /// Whole rows, since a copy must start and end on a word.
    fn read_band(&self, region: Region) -> Result<Vec<u8>> {
        let stride = self.tables.stride();
        self.card.read(self.buffers.cells(), region.top * stride, region.height * stride)
    }
}

impl Backend for OnCard {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn adapter(&self) -> Option<&str> {
        Some(&self.card.info.name)
    }

    fn run(&mut self, passes: &[Pass], keys: &[u32]) -> Result<()> {
        let mut running = None;
        for keys in keys.chunks(ticks_per_submission(&self.tables, self.buffers.crawler_count)) {
            // The next submission is queued before the last is awaited, so the card never idles.
            let earlier = running.replace(self.submit_ticks(passes, keys));
            earlier.map_or(Ok(()), |submission| self.card.wait(submission))?;
        }
        running.map_or(Ok(()), |submission| self.card.wait(submission))
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        self.buffers.download(&self.card, &self.tables).map(Cow::Owned)
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        let band = self.read_band(region)?;
        Ok(band
            .chunks(self.tables.stride())
            .map(|row| &row[region.columns()])
            .collect::<Vec<_>>()
            .concat())
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        let (mut band, stride) = (self.read_band(region)?, self.tables.stride());
        for (row, new) in band.chunks_mut(stride).zip(cells.chunks(region.width)) {
            row[region.columns()].copy_from_slice(new);
        }
        self.card.write(self.buffers.cells(), region.top * stride, &band)
    }

    fn crawlers(&self) -> Result<Cow<'_, [PackedCrawler]>> {
        self.card.read(&self.buffers.crawlers, 0, self.buffers.crawler_count).map(Cow::Owned)
    }

    fn splice_crawlers(&mut self, keep: usize, more: &[PackedCrawler]) -> Result<()> {
        self.buffers.reserve_crawlers(&self.card, &self.tables, keep + more.len())?;
        self.groups.clear();
        self.buffers.crawler_count = keep + more.len();
        self.card.write(&self.buffers.crawlers, keep, more)
    }

    fn census(&self) -> Result<Census> {
        Ok(self.take_reading(Kernel::Census, self.job(), None)?.census)
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        let scratch = self.card.storage(size_of_val(horizon) as u64)?;
        self.card.write(&scratch, 0, horizon)?;
        let tally = self.take_reading(Kernel::Nest, self.job(), Some(&scratch))?;
        Ok(Nest { area: tally.nest_area, depth: tally.nest_depth })
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        let Region { left, top, width, height } = window.region;
        let [left, top, width, height, step, columns, rows] =
            [left, top, width, height, window.step, window.columns(), window.rows()]
                .map(|n| n as u32);
        let job = Job { left, top, width, height, step, columns, ..self.job() };
        let (card, count, fields) =
            (&*self.card, (columns * rows) as usize, self.tables.field_count as usize);

        let layers = card.storage((4 * count * (1 + fields)) as u64)?;
        self.take_reading(Kernel::SampleGrids, job, Some(&layers))?;
        let gathered = card.storage(self.buffers.crawlers.size())?;
        let seen = self.take_reading(Kernel::GatherCrawlers, job, Some(&gathered))?.gathered;
        Ok(Samples {
            cells: card
                .read::<u32>(&layers, 0, count)?
                .into_iter()
                .map(|cell| cell as u8)
                .collect(),
            levels: (1..=fields)
                .map(|layer| card.read(&layers, layer * count, count))
                .collect::<Result<_>>()?,
            crawlers: card.read(&gathered, 0, seen as usize)?,
        })
    }
}
