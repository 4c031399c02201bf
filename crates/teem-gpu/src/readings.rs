//! Metrics and samples, reduced on the GPU.

use teem_fixed::UNIT;
use teem_rules::steerer;
use teem_scene::tables::MAX_MATERIALS;
use teem_sim::Result;
use teem_sim::backend::{Census, Flock, Nest};
use teem_sim::state::{Creatures, Region, Samples, Window};
use wgpu::{Buffer, CommandEncoder};

use crate::buffers::Tally;
use crate::job::Job;
use crate::kernels::{Kernel, Task};
use crate::schedule::Runner;

/// Room for this many creatures in view is tried first.
const LIKELY_IN_VIEW: usize = 1 << 16;

impl Runner<'_> {
    /// Runs kernels that change no state, and returns what they counted.
    fn take(&self, steps: &[(Task, Job)], scratch: Option<&Buffer>) -> Result<Tally> {
        self.take_after(|_| (), steps, scratch)
    }

    /// Each submission adds to the wait, so what `clear` records shares the kernels' own.
    fn take_after(
        &self,
        clear: impl Fn(&mut CommandEncoder),
        steps: &[(Task, Job)],
        scratch: Option<&Buffer>,
    ) -> Result<Tally> {
        let cleared = std::mem::offset_of!(Tally, census.alive) as u64;
        let clear_all = |encoder: &mut CommandEncoder| {
            encoder.clear_buffer(&self.buffers.tally, cleared, None);
            clear(encoder);
        };
        self.run_after(&clear_all, steps, scratch);
        Ok(self.device.read(&self.buffers.tally, 0, 1)?[0])
    }

    fn census_steps(&self) -> Vec<(Task, Job)> {
        (0..).map(|page| Task(Kernel::Census, page)).zip(self.jobs()).collect()
    }

    pub fn census(&self) -> Result<Census> {
        Ok(self.take(&self.census_steps(), None)?.census)
    }

    pub fn nest(&self, horizon: &[i32]) -> Result<Nest> {
        let scratch = self.device.scratch(size_of_val(horizon) as u64)?;
        self.device.write(&scratch, 0, horizon)?;
        let tally = self.take(&[(Kernel::Nest.alone(), self.jobs()[0])], Some(&scratch))?;
        Ok(Nest { area: tally.nest_area, depth: tally.nest_depth })
    }

    pub fn count_matter(&self) -> Result<[u32; MAX_MATERIALS]> {
        Ok(self.take(&[(Kernel::CountMatter.alone(), self.jobs()[0])], None)?.materials)
    }

    /// The flock is `None` if they lie so unevenly that a grid is no way to find neighbours.
    pub fn census_and_flock(&self) -> Result<(Census, Option<Flock>)> {
        let job = self.buffers.job(self.tables, steerer::BODY.index());
        let sides = self.tables.sides().map(|side| u64::from(side.max(1)) << 16);
        let bins = |step: &u64| sides.iter().map(|side| side.div_ceil(*step)).product::<u64>();
        // About one to a bin. In a flat world a bin is at least as wide as the one layer is deep.
        let steps = std::iter::successors(Some(1 << 16), |step: &u64| Some(step + step / 8));
        let step = steps
            .into_iter()
            .find(|step| bins(step) <= u64::from(job.count.max(1)))
            .unwrap_or(1 << 31)
            .min(1 << 31);
        let heads = bins(&step).next_multiple_of(4);
        let Ok(scratch) =
            self.buffers.scratch(self.device, heads as usize + 4 * job.count as usize)
        else {
            return Ok((self.census()?, None));
        };
        let clear =
            |encoder: &mut CommandEncoder| encoder.clear_buffer(&scratch, 0, Some(4 * heads));
        let job = Job { step: step as u32, argument: heads as u32, ..job };
        let steps = [Kernel::ChainFliers, Kernel::MeasureFlock]
            .map(|kernel| (kernel.on(&steerer::BODY), job));
        let tally =
            self.take_after(clear, &[&self.census_steps()[..], &steps].concat(), Some(&scratch))?;
        let [x, y, z, gaps] = tally.flock.map(|[low, high]| u64::from(high) << 32 | u64::from(low));
        let headings = [x, y, z].map(|sum| sum as i64 - i64::from(UNIT) * i64::from(job.count));
        Ok((tally.census, (tally.gave_up == 0).then_some(Flock { headings, gaps })))
    }

    pub fn sample(&self, window: Window) -> Result<Samples> {
        let (count, fields) = (window.columns() * window.rows(), self.tables.field_count as usize);
        let layers = self.device.scratch((4 * count * (1 + fields)) as u64)?;
        self.run(
            &[(Kernel::SampleGrids.alone(), looking_at(window, self.jobs()[0]))],
            Some(&layers),
        );
        let layer = |index: usize| self.device.read::<u32>(&layers, index * count, count);
        let mut creatures = Creatures::new(self.tables);
        (0..self.buffers.bodies.len())
            .try_for_each(|page| self.gather(window, page, &mut creatures))?;
        Ok(Samples {
            cells: layer(0)?.into_iter().map(|cell| cell as u8).collect(),
            levels: (1..=fields).map(layer).collect::<Result<_>>()?,
            creatures,
        })
    }

    /// Those of the species that have a bit set.
    pub fn creatures(&self, species: u32) -> Result<Creatures> {
        let mut creatures = Creatures::new(self.tables);
        for (page, own) in self.buffers.bodies.iter().enumerate() {
            match self.tables.of(own.body).species & !species {
                0 => own.download(self.device, creatures.of_mut(own.body))?,
                _ => self.gather(
                    Window { region: Region::whole(self.tables), step: 1, species },
                    page,
                    &mut creatures,
                )?,
            }
        }
        Ok(creatures)
    }

    /// Adds those of one table that are in a window.
    fn gather(&self, window: Window, page: usize, creatures: &mut Creatures) -> Result<()> {
        let table = creatures.of_mut(self.buffers.bodies[page].body);
        let (body, words) = (table.body(), table.row_words());
        let job = looking_at(window, self.buffers.job(self.tables, page));
        let is_wanted = self.tables.of(body).species & window.species != 0;
        let mut room = if is_wanted { LIKELY_IN_VIEW.min(job.count as usize) } else { 0 };
        while room > 0 {
            let list = self.device.scratch((4 * room * words) as u64)?;
            let step = (Task(Kernel::Gather, page), Job { argument: room as u32, ..job });
            match self.take(&[step], Some(&list))?.gathered as usize {
                found if found <= room => {
                    return self
                        .device
                        .read(&list, 0, found * words)
                        .map(|rows| table.extend(&rows));
                }
                found => room = found,
            }
        }
        Ok(())
    }
}

pub fn looking_at(window: Window, job: Job) -> Job {
    let Region { left, top, width, height } = window.region;
    let [left, top, width, height, step, columns] =
        [left, top, width, height, window.step, window.columns()].map(|n| n as u32);
    Job { left, top, width, height, step, columns, species: window.species, ..job }
}
