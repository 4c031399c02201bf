//! A world whose state stays on the card.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::Pod;
use teem_rules::pather::record::pather_record::PackedPather;
use teem_rules::steerer::record::steerer_record::PackedSteerer;
use teem_sim::Result;
use teem_sim::backend::{Backend, Census, Engine, Laps, Nest, Pass};
use teem_sim::bodies::{Creatures, Headcount};
use teem_sim::patch::{Samples, Window};
use teem_sim::state::{Region, State, read_region, write_region};
use teem_sim::tables::{Tables, Tick};
use wgpu::{Buffer, ComputePass, SubmissionIndex};

use crate::buffers::{Buffers, Sides};
use crate::card::Card;
use crate::kernels::Kernel;
use crate::profile::Stopwatch;
use crate::readings::Reader;
use crate::schedule::{Bound, Job, bind, kernels_of, ticks_per_submission, workgroups, write_jobs};
use crate::sort::{sort_microbes, sort_steerers};
use crate::surroundings::Sighting;

/// Ticks between sorts.
const SORT_INTERVAL: usize = 32;

pub struct OnCard {
    card: Arc<Card>,
    tables: Box<Tables>,
    buffers: Buffers,
    groups: BTreeMap<(Kernel, Sides), Bound>,
    ticks_until_sort: usize,
    /// Of the creature that was last asked about.
    sighting: Cell<Sighting>,
}

impl OnCard {
    pub fn new(card: Arc<Card>, tables: &Tables, state: &State) -> Result<Self> {
        let buffers = Buffers::upload(&card, tables, state)?;
        Ok(Self {
            card,
            tables: Box::new(*tables),
            buffers,
            groups: BTreeMap::new(),
            ticks_until_sort: 0,
            sighting: Cell::new(None),
        })
    }

    fn reader(&self) -> Reader<'_> {
        Reader { card: &self.card, tables: &self.tables, buffers: &self.buffers }
    }

    /// How many of `ticks` can go into the next submission, having sorted first if that is due.
    fn prepare(&mut self, passes: &[Pass], ticks: usize) -> usize {
        let ticks = ticks.min(ticks_per_submission(&self.tables, self.buffers.headcount()));
        let microbes = self.buffers.microbes.count != 0 && passes.contains(&Pass::Microbes);
        let steerers =
            self.buffers.steerers.records.count != 0 && passes.contains(&Pass::Neighbours);
        if !microbes && !steerers {
            return ticks;
        }
        if self.ticks_until_sort == 0 {
            if microbes {
                sort_microbes(&self.card, &self.tables, &mut self.buffers);
                self.groups.clear();
            }
            if steerers {
                sort_steerers(&self.card, &self.tables, &self.buffers);
            }
            self.ticks_until_sort = SORT_INTERVAL;
        }
        let ticks = ticks.min(self.ticks_until_sort);
        self.ticks_until_sort -= ticks;
        ticks
    }

    /// Hands over the ticks' jobs, and returns the kernels of one tick with their workgroups.
    fn plan(&self, passes: &[Pass], ticks: &[Tick]) -> Vec<(Kernel, [u32; 3])> {
        let job = Job::new(&self.tables, &self.buffers);
        let jobs = ticks.iter().map(|tick| Job { key: tick.key, tick: tick.number, ..job });
        write_jobs(&self.card, &self.buffers, jobs);
        let kernels = passes.iter().flat_map(|&pass| kernels_of(pass, &self.tables));
        let sized = kernels.map(|&kernel| (kernel, workgroups(kernel, &self.tables, &job)));
        // Skipping one also spares compiling it.
        sized.filter(|(_, size)| !size.contains(&0)).collect()
    }

    fn record(
        &mut self,
        compute: &mut ComputePass<'_>,
        kernel: Kernel,
        job: usize,
        size: [u32; 3],
    ) {
        let group = self.groups.entry((kernel, self.buffers.sides));
        let bind = || bind(&self.card, kernel, &self.tables, &self.buffers, None);
        group.or_insert_with(bind).dispatch(compute, job, size);
        self.buffers.sides.cells ^= usize::from(kernel == Kernel::Sand);
        self.buffers.sides.levels ^= usize::from(kernel == Kernel::Fields);
    }

    fn submit_ticks(&mut self, passes: &[Pass], ticks: &[Tick]) -> SubmissionIndex {
        let kernels = self.plan(passes, ticks);
        self.card.clone().compute(
            |_| (),
            |compute| {
                for job in 0..ticks.len() {
                    for &(kernel, size) in &kernels {
                        self.record(compute, kernel, job, size);
                    }
                }
            },
        )
    }

    /// A region's whole rows, since a copy must start and end on a word: where they start in
    /// layer `layer` of `buffer`, their values, and the region within them.
    fn band<T: Pod>(
        &self,
        buffer: &Buffer,
        layer: usize,
        region: Region,
    ) -> Result<(usize, Vec<T>, Region)> {
        let first = layer * self.tables.sites() + region.top * self.tables.stride();
        let band = self.card.read(buffer, first, region.height * self.tables.stride())?;
        Ok((first, band, Region { top: 0, ..region }))
    }

    fn read_grid<T: Pod>(&self, buffer: &Buffer, layer: usize, region: Region) -> Result<Vec<T>> {
        let (_, band, region) = self.band(buffer, layer, region)?;
        Ok(read_region(&self.tables, &band, region))
    }

    fn write_grid<T: Pod>(
        &self,
        buffer: &Buffer,
        layer: usize,
        region: Region,
        values: &[T],
    ) -> Result<()> {
        let (first, mut band, region) = self.band(buffer, layer, region)?;
        write_region(&self.tables, &mut band, region, values);
        self.card.write(buffer, first, &band)
    }
}

impl Backend for OnCard {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn adapter(&self) -> Option<&str> {
        Some(&self.card.info.name)
    }

    fn engine(&self) -> Box<dyn Engine> {
        Box::new(crate::Gpu::on(self.card.clone()))
    }

    fn run(&mut self, passes: &[Pass], mut ticks: &[Tick]) -> Result<()> {
        let mut running = None;
        while !ticks.is_empty() {
            let now;
            (now, ticks) = ticks.split_at(self.prepare(passes, ticks.len()));
            // The next submission is queued before the last is awaited, so the card never idles.
            let earlier = running.replace(self.submit_ticks(passes, now));
            earlier.map_or(Ok(()), |submission| self.card.wait(submission))?;
        }
        running.map_or(Ok(()), |submission| self.card.wait(submission))
    }

    fn run_timed(&mut self, passes: &[Pass], tick: Tick) -> Result<Option<Laps>> {
        let Some(mut stopwatch) = Stopwatch::new(&self.card) else { return Ok(None) };
        self.prepare(passes, 1);
        let kernels = self.plan(passes, &[tick]);
        self.card.clone().submit(|encoder| {
            for (kernel, size) in kernels {
                self.record(&mut stopwatch.lap(encoder, kernel.entry_point()), kernel, 0, size);
            }
        });
        stopwatch.read(&self.card).map(Some)
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        self.buffers.download(&self.card, &self.tables).map(Cow::Owned)
    }

    fn state_around(&self, id: u32, reach: usize) -> Result<Cow<'_, State>> {
        let (state, sighting) = self.reader().surroundings(id, reach, self.sighting.get())?;
        self.sighting.set(sighting);
        Ok(Cow::Owned(state))
    }

    fn read_cells(&self, region: Region) -> Result<Vec<u8>> {
        self.read_grid(self.buffers.cells(), 0, region)
    }

    fn write_cells(&mut self, region: Region, cells: &[u8]) -> Result<()> {
        self.write_grid(self.buffers.cells(), 0, region, cells)
    }

    fn read_levels(&self, field: usize, region: Region) -> Result<Vec<u32>> {
        self.read_grid(self.buffers.levels(), field, region)
    }

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()> {
        self.write_grid(self.buffers.levels(), field, region, levels)
    }

    fn write_chart(&mut self, chart: u32, first: usize, words: &[u32]) -> Result<()> {
        if self.buffers.tables.write(&self.card, &self.tables, chart as usize, first, words)? {
            self.groups.clear();
        }
        Ok(())
    }

    fn headcount(&self) -> Headcount {
        self.buffers.headcount()
    }

    fn creatures(&self) -> Result<Cow<'_, Creatures>> {
        self.buffers.creatures(&self.card).map(Cow::Owned)
    }

    fn steerers(&self) -> Result<Cow<'_, [PackedSteerer]>> {
        self.buffers.steerers.records.download(&self.card).map(Cow::Owned)
    }

    fn pathers(&self, species: u32) -> Result<Vec<PackedPather>> {
        self.reader().pathers(species)
    }

    fn add_creatures(&mut self, more: &Creatures) -> Result<()> {
        self.groups.clear();
        self.buffers.add_creatures(&self.card, &self.tables, more)
    }

    fn revise_creatures(&mut self, revise: &mut dyn FnMut(&mut Creatures)) -> Result<()> {
        let mut creatures = self.buffers.creatures(&self.card)?;
        revise(&mut creatures);
        let buffers = &mut self.buffers;
        (buffers.crawlers.records.count, buffers.microbes.count, buffers.steerers.records.count) =
            (0, 0, 0);
        buffers.pathers.count = 0;
        self.add_creatures(&creatures)
    }

    fn census(&self) -> Result<Census> {
        self.reader().census()
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        self.reader().nest(horizon)
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        self.reader().sample(window)
    }
}
