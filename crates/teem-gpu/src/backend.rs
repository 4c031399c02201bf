//! A world whose state stays on the GPU.

mod rules;

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use teem_ir::Phase;
use teem_rules::catalog::BODIES;
use teem_scene::tables::{Headcount, MAX_MATERIALS, Tables, Tick};
use teem_sim::Result;
use teem_sim::backend::{
    Backend, Census, Drawing, Drawn, Engine, Flock, Laps, Look, Nest, Pass, Ran,
};
use teem_sim::state::{
    Changes, Creatures, Region, Samples, State, Table, Window, read_region, write_region,
};
use wgpu::{Buffer, SubmissionIndex};

use crate::buffers::{Buffers, Sides};
use crate::compiling::compile_passes;
use crate::device::Device;
use crate::job::Job;
use crate::kernels::{Kernel, Task};
use crate::profile::Stopwatch;
use crate::schedule::{Bound, Dispatch, Runner};
use crate::surroundings::Sighting;

pub struct OnGpu {
    device: Arc<Device>,
    pub tables: Box<Tables>,
    buffers: Buffers,
    groups: BTreeMap<(Task, Sides), Bound>,
    /// The passes that have been run.
    compiled: Vec<Pass>,
    /// The ticks so far that had rows to sort, which tell when a sort is due.
    sorting_ticks: usize,
    /// The sums of the rules' tallies, as last read.
    tallied: Vec<i64>,
    /// Of the creature that was last asked about.
    sighting: Cell<Sighting>,
}

impl OnGpu {
    pub fn new(device: Arc<Device>, tables: &Tables, state: &State) -> Result<Self> {
        let buffers = Buffers::upload(&device, tables, state)?;
        Ok(Self {
            device,
            tables: Box::new(tables.clone()),
            buffers,
            tallied: Vec::new(),
            groups: BTreeMap::new(),
            compiled: Vec::new(),
            sorting_ticks: 0,
            sighting: Cell::new(None),
        })
    }

    fn runner(&self) -> Runner<'_> {
        Runner { device: &self.device, tables: &self.tables, buffers: &self.buffers }
    }

    /// How many of `ticks` can go into the next submission, having sorted first if that is due.
    fn prepare(&mut self, passes: &[Pass], ticks: usize) -> usize {
        let (sortable, mut ticks) =
            (self.runner().sortable(passes), ticks.min(self.runner().ticks_per_submission()));
        for &(page, interval) in &sortable {
            if self.sorting_ticks.is_multiple_of(interval) {
                self.runner().sort(page);
            }
            ticks = ticks.min(interval - self.sorting_ticks % interval);
        }
        self.sorting_ticks += if sortable.is_empty() { 0 } else { ticks };
        ticks
    }

    /// Hands over the ticks' jobs, and returns the tasks of one tick with their workgroups.
    fn schedule(&self, passes: &[Pass], ticks: &[Tick]) -> Vec<(Task, [u32; 3])> {
        let jobs = self.runner().jobs();
        self.runner().write_jobs(
            &self.buffers.jobs,
            ticks.iter().flat_map(|tick| {
                jobs.iter().map(|&job| Job { key: tick.key, tick: tick.number, ..job })
            }),
        );
        self.runner().sized_tasks(passes)
    }

    /// For the `nth` tick of a submission.
    fn dispatch(&mut self, task: Task, nth: usize, size: [u32; 3]) -> Dispatch {
        let runner = Runner { device: &self.device, tables: &self.tables, buffers: &self.buffers };
        let bound = self
            .groups
            .entry((task, self.buffers.sides))
            .or_insert_with(|| runner.bind(task, None));
        self.buffers.sides.cells ^= usize::from(task.0.replaces_cells());
        self.buffers.sides.levels ^= usize::from(task.0 == Kernel::Fields);
        Dispatch { bound: bound.clone(), job: nth * self.buffers.bodies.len() + task.1, size }
    }

    fn submit_ticks(&mut self, passes: &[Pass], ticks: &[Tick]) -> SubmissionIndex {
        let tasks = self.schedule(passes, ticks);
        let all = (0..ticks.len()).flat_map(|nth| tasks.iter().map(move |&task| (nth, task)));
        let all: Vec<_> = all.map(|(nth, (task, size))| self.dispatch(task, nth, size)).collect();
        self.runner().submit(&all)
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
        let band = self.device.read(buffer, first, region.height * self.tables.stride())?;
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
        self.device.write(buffer, first, &band)
    }
}

impl Backend for OnGpu {
    fn name(&self) -> &'static str {
        "gpu"
    }

    fn adapter(&self) -> Option<&str> {
        Some(&self.device.info.name)
    }

    fn engine(&self) -> Box<dyn Engine> {
        Box::new(crate::Gpu::on(self.device.clone()))
    }

    fn run(&mut self, passes: &[Pass], mut ticks: &[Tick], born: u32) -> Result<Ran> {
        let new: Vec<_> = passes
            .iter()
            .copied()
            .filter(|pass| !self.compiled.contains(pass) && !matches!(pass, Pass::Arrive(_)))
            .collect();
        if !new.is_empty() {
            compile_passes(&self.device, &self.tables, self.buffers.headcount(), &new, &|| true);
            self.compiled.extend(new);
        }
        if passes.iter().any(|pass| pass.phase().is_some()) {
            return self.run_with_rules(passes, ticks, born);
        }
        let (ran, mut running) = (Ran { ticks: ticks.len(), born, ..Ran::default() }, None);
        while !ticks.is_empty() {
            let now;
            (now, ticks) = ticks.split_at(self.prepare(passes, ticks.len()));
            // The next submission is queued before the last is awaited, so the GPU never idles.
            let earlier = running.replace(self.submit_ticks(passes, now));
            earlier.map_or(Ok(()), |submission| self.device.wait(submission))?;
        }
        running.map_or(Ok(()), |submission| self.device.wait(submission)).map(|()| ran)
    }

    fn look(&self, phase: Phase, tick: Tick) -> Result<Look> {
        self.look_by_rules(phase, tick)
    }

    fn start_timing(&mut self) -> bool {
        *self.buffers.stopwatch.get_mut() = Stopwatch::new(&self.device);
        self.buffers.stopwatch.get_mut().is_some()
    }

    fn laps(&mut self) -> Result<Laps> {
        self.buffers.stopwatch.take().map_or(Ok(Laps::new()), |own| own.read(&self.device))
    }

    fn state(&self) -> Result<Cow<'_, State>> {
        let creatures = self.runner().creatures(u32::MAX)?;
        self.buffers.download(&self.device, &self.tables, creatures).map(Cow::Owned)
    }

    fn state_around(&self, id: u32, reach: usize) -> Result<Cow<'_, State>> {
        let (state, sighting) = self.runner().surroundings(id, reach, self.sighting.get())?;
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

    fn read_variable(&self, variable: usize, words: Range<usize>) -> Result<Vec<u32>> {
        self.buffers.rules.read_words(&self.device, variable, words)
    }

    fn write_levels(&mut self, field: usize, region: Region, levels: &[u32]) -> Result<()> {
        self.write_grid(self.buffers.levels(), field, region, levels)
    }

    fn write_plan(&mut self, plan: u32, first: usize, words: &[u32]) -> Result<()> {
        if self.buffers.tables.write_plan(
            &self.device,
            &self.tables,
            plan as usize,
            first,
            words,
        )? {
            self.groups.clear();
        }
        Ok(())
    }

    fn headcount(&self) -> Headcount {
        self.buffers.headcount()
    }

    fn write_setting(&mut self, address: u32, word: u32) -> Result<()> {
        match std::mem::replace(&mut self.tables.settings[address as usize], word) == word {
            true => Ok(()),
            false => self.buffers.tables.write_setting(&self.device, address, word),
        }
    }

    fn creatures(&self, species: u32) -> Result<Cow<'_, Creatures>> {
        self.runner().creatures(species).map(Cow::Owned)
    }

    fn commit(&mut self, changes: &Changes) -> Result<()> {
        let mut births = Cow::Borrowed(&changes.births);
        for (body, ids) in BODIES.iter().zip(&changes.deaths) {
            let own = body.index();
            if ids.is_empty() || !self.tables.program().touches(own) {
                for page in self.buffers.pages(own) {
                    // Each id takes two words of one buffer.
                    for ids in ids.chunks((self.device.buffer_limit() / 8) as usize) {
                        self.buffers.bodies[page].count = self.runner().remove(page, ids)?;
                    }
                }
                continue;
            }
            // Rules need their rows in order of id, so these go through the host.
            let table = births.to_mut().of_mut(body);
            let mut all = Table::new(&self.tables, body);
            self.buffers.bodies[own].download(&self.device, &mut all)?;
            all.remove(ids);
            table.append(&all);
            table.sort_by_id();
            self.buffers.bodies[own].count = 0;
        }
        // Even a failure may have replaced some buffers.
        let have_grown = self.buffers.add_creatures(&self.device, &self.tables, &births);
        if have_grown != Ok(false) {
            self.groups.clear();
        }
        have_grown.map(drop)
    }

    fn census(&self) -> Result<Census> {
        self.runner().census()
    }

    fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        self.runner().nest(horizon)
    }

    fn sample(&self, window: Window) -> Result<Samples> {
        self.runner().sample(window)
    }

    fn census_and_flock(&self) -> Result<(Census, Option<Flock>)> {
        self.runner().census_and_flock()
    }

    fn count_matter(&self) -> Result<Option<[u32; MAX_MATERIALS]>> {
        self.runner().count_matter().map(Some)
    }

    /// A fault in a `@colour` is left for the host to report.
    fn draw(&self, drawing: &Drawing, tick: Tick) -> Result<Option<Drawn>> {
        let has_colours = !self.tables.program().stages(Phase::Colours).is_empty();
        if has_colours && self.look_in_place(Phase::Colours, tick)?.halt.is_some() {
            return Ok(None);
        }
        self.runner().draw(drawing)
    }
}
