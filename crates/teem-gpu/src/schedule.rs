//! Turning passes into dispatches.

use std::sync::Arc;

use bytemuck::Pod;
use teem_scene::tables::Tables;
use teem_sim::backend::Pass;
use wgpu::{
    BindGroup, Buffer, BufferBinding, BufferSize, CommandEncoder, ComputePass, ComputePipeline,
    SubmissionIndex,
};

use crate::buffers::Buffers;
use crate::compiling::build_of;
use crate::device::Device;
use crate::job::{BINS_A_BLOCK, CENSUS_SHARE, GROUP_SIZE, JOB_STRIDE, Job, MAX_JOBS, STRIP_ROWS};
use crate::kernels::Kernel::{self, *};
use crate::kernels::{Compiled, Slot, Task};

use crate::tuning::{Tier, is_listed, tuning};

const MAX_GROUPS: u32 = 65_535;

pub fn tasks_of(pass: Pass, tables: &Tables) -> Vec<Task> {
    let alone =
        |kernels: &[Kernel]| kernels.iter().map(|kernel| kernel.alone()).collect::<Vec<_>>();
    match pass {
        Pass::Start | Pass::Arrive(_) | Pass::Drives | Pass::Steps => Vec::new(),
        Pass::Sand => alone(&[if tables.grid.living != 0 { WetSand } else { Sand }]),
        Pass::Matter => {
            let flow = if tables.has_flow() { &[Flow, Pressure][..] } else { &[] };
            alone(&[flow, if tables.has_reactions() { &[React] } else { &[] }].concat())
        }
        Pass::Skyline => alone(&[SkylineReset, Skyline]),
        Pass::Fields => alone(&[Fields]),
        Pass::Index => {
            let each = |kernel: Kernel| tables.indexed_bodies().map(move |body| kernel.on(body));
            let centres = each(IndexCentres).filter(|task| tables.reads_centres(task.body()));
            let sums = alone(&[IndexTotals, IndexBlocks, IndexStarts]);
            each(IndexCount)
                .chain(sums)
                .chain(each(IndexPlace))
                .chain(each(IndexCrowds))
                .chain(centres)
                .collect()
        }
        Pass::Decide => {
            let each = tables.deciding_bodies().flat_map(|body| {
                let listing = [SortClear, SortCount, SortAllot, SortList]
                    .into_iter()
                    .filter(|_| is_listed(tables, body));
                let decide = [DecideTuned, Decide, DecideHerds, DecideGenes]
                    [Tier::needed(tables, body) as usize];
                listing.chain([decide]).map(|kernel| kernel.on(body))
            });
            each.collect()
        }
        Pass::Resolve => tables.resolving_bodies().map(|body| Resolve.on(body)).collect(),
        Pass::Commit => {
            tables.bodies().filter(|body| body.nests).map(|body| Commit.on(body)).collect()
        }
    }
}

/// A side is 0 if there is nothing to do. Skipping the kernel then also spares compiling it.
pub fn workgroups(kernel: Kernel, job: &Job) -> [u32; 3] {
    let (width, height) = (job.grid.width as u32, job.grid.height as u32);
    let strips =
        |layers| [(job.grid.stride / 4).div_ceil(GROUP_SIZE), height.div_ceil(STRIP_ROWS), layers];
    let is_sorted = job.sort_bins.min(1);
    match kernel {
        Sand | WetSand | Pressure | React | Skyline | CountMatter => strips(1),
        // Its strips may start a row early.
        Flow => [strips(1)[0], height / STRIP_ROWS + 1, 1],
        Fields => strips(job.field_count),
        SkylineReset | Nest => [width.div_ceil(GROUP_SIZE), 1, 1],
        SampleGrids | DrawGround => {
            [job.columns.div_ceil(GROUP_SIZE), job.height.div_ceil(job.step), 1]
        }
        IndexTotals | IndexStarts => list((job.index_bins / BINS_A_BLOCK + 1) * GROUP_SIZE),
        IndexBlocks | DrawDepths => [1; 3],
        // Its workgroups stride through the bins, since most worlds have many bins and no crowd.
        IndexCrowds => list((job.end_bin - job.first_bin).min(1 << 21)),
        IndexCentres => [job.species_count, 1, 1],
        SortClear => list(job.sort_bins + is_sorted),
        SortAllot => list(job.sort_bins),
        SortCount | SortList | SortRank => list(job.count * is_sorted),
        MoveRows | DrawPixels => list(job.argument),
        Census => list(job.count.div_ceil(CENSUS_SHARE)),
        RankByIndex | ShuffleOut | ShuffleIn | FindRows | Gather | ChainFliers | MeasureFlock
        | DrawSquares | DrawFliers | IndexCount | IndexPlace | DecideTuned | Decide
        | DecideHerds | DecideGenes | Resolve | Commit => list(job.count),
    }
}

/// A thread for each of `count` items.
fn list(count: u32) -> [u32; 3] {
    folded(count.div_ceil(GROUP_SIZE))
}

/// So many workgroups, in as many rows as it takes.
pub fn folded(groups: u32) -> [u32; 3] {
    let rows = groups.div_ceil(MAX_GROUPS).max(1);
    [groups.div_ceil(rows), rows, 1]
}

/// A world on the GPU, as kernels are run on it.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub device: &'a Device,
    pub tables: &'a Tables,
    pub buffers: &'a Buffers,
}

impl Runner<'_> {
    /// Few enough that a slow GPU finishes them long before the system takes it for hung. Each has a
    /// job for each table.
    pub fn ticks_per_submission(&self) -> usize {
        let (tables, creatures) = (self.tables, self.buffers.headcount());
        let cells =
            tables.sites() as u64 * u64::from(1 + tables.field_count + 8 * tables.grid.living);
        let work =
            cells + creatures.sum(|body| tuning(body).gpu_work) + u64::from(tables.index_bins);
        (((1 << 29) / work) as usize).clamp(1, MAX_JOBS / self.buffers.bodies.len())
    }

    /// One for each table.
    pub fn jobs(&self) -> Vec<Job> {
        (0..self.buffers.bodies.len()).map(|page| self.buffers.job(self.tables, page)).collect()
    }

    pub fn write_jobs<J: Pod>(&self, buffer: &Buffer, jobs: impl IntoIterator<Item = J>) {
        let mut bytes = Vec::new();
        for job in jobs {
            bytes.extend_from_slice(bytemuck::bytes_of(&job));
            bytes.resize(bytes.len().next_multiple_of(JOB_STRIDE), 0);
        }
        self.device.queue.write_buffer(buffer, 0, &bytes);
    }

    /// The tasks of one tick, with their workgroups.
    pub fn sized_tasks(&self, passes: &[Pass]) -> Vec<(Task, [u32; 3])> {
        let (jobs, tasks) =
            (self.jobs(), passes.iter().flat_map(|&pass| tasks_of(pass, self.tables)));
        tasks
            .flat_map(|task| self.over_pages(task))
            .map(|task| (task, workgroups(task.0, &jobs[task.1])))
            .filter(|(_, size)| !size.contains(&0))
            .collect()
    }

    fn over_pages(&self, Task(kernel, body): Task) -> impl Iterator<Item = Task> {
        let pages = if kernel.is_for_a_table() { usize::MAX } else { 1 };
        self.buffers.pages(body).take(pages).map(move |page| Task(kernel, page))
    }

    /// With the buffers as they are now, and `scratch` for a reading's own.
    pub fn bind(&self, task: Task, scratch: Option<&Buffer>) -> Bound {
        let entry = |slot: Slot| {
            let size = BufferSize::new(if slot == Slot::Job { size_of::<Job>() as u64 } else { 0 });
            let binding = BufferBinding {
                buffer: self.buffers.in_slot(slot, task).or(scratch)?,
                offset: 0,
                size,
            };
            Some(wgpu::BindGroupEntry {
                binding: slot as u32,
                resource: wgpu::BindingResource::Buffer(binding),
            })
        };
        let entries: Vec<_> = task.slots().into_iter().filter_map(entry).collect();
        Bound::new(
            self.device,
            task.0.name().into(),
            self.device.compiled(&build_of(
                self.device,
                self.tables,
                self.buffers.headcount(),
                task,
            )),
            &entries,
        )
    }

    /// Runs tasks outside a tick, each with a job of its own.
    pub fn run(&self, steps: &[(Task, Job)], scratch: Option<&Buffer>) {
        self.run_after(&|_| (), steps, scratch);
    }

    /// The same, with some copies at the start of the first submission.
    pub fn run_after(
        &self,
        mut copies: &dyn Fn(&mut CommandEncoder),
        steps: &[(Task, Job)],
        scratch: Option<&Buffer>,
    ) {
        for steps in steps.chunks(MAX_JOBS) {
            self.write_jobs(&self.buffers.jobs, steps.iter().map(|&(_, job)| job));
            let sized = steps.iter().map(|(task, job)| (*task, workgroups(task.0, job)));
            let all = sized.enumerate().filter(|(_, (_, size))| !size.contains(&0));
            let dispatch =
                |(job, (task, size))| Dispatch { bound: self.bind(task, scratch), job, size };
            self.submit_after(copies, &all.map(dispatch).collect::<Vec<_>>());
            copies = &|_| ();
        }
    }

    /// In one pass, unless each is being timed.
    pub fn submit(&self, all: &[Dispatch]) -> SubmissionIndex {
        self.submit_after(|_| (), all)
    }

    fn submit_after(
        &self,
        copies: impl FnOnce(&mut CommandEncoder),
        all: &[Dispatch],
    ) -> SubmissionIndex {
        match &mut *self.buffers.stopwatch.borrow_mut() {
            Some(stopwatch) => self.device.submit(|encoder| {
                copies(encoder);
                all.iter().for_each(|one| one.record(&mut stopwatch.lap(encoder, &one.bound.name)))
            }),
            None => self.device.compute(copies, |pass| all.iter().for_each(|one| one.record(pass))),
        }
    }
}

/// A kernel with its buffers.
#[derive(Clone)]
pub struct Bound {
    name: Arc<str>,
    pipeline: ComputePipeline,
    group: BindGroup,
}

impl Bound {
    pub fn new(
        device: &Device,
        name: Arc<str>,
        Compiled { layout, pipeline }: Compiled,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> Self {
        let wanted = wgpu::BindGroupDescriptor { label: None, layout: &layout, entries };
        Self { name, pipeline, group: device.raw.create_bind_group(&wanted) }
    }
}

/// One run of a kernel, with the position of its job and its workgroups.
pub struct Dispatch {
    pub bound: Bound,
    pub job: usize,
    pub size: [u32; 3],
}

impl Dispatch {
    fn record(&self, pass: &mut ComputePass<'_>) {
        let [x, y, z] = self.size;
        pass.set_pipeline(&self.bound.pipeline);
        pass.set_bind_group(0, &self.bound.group, &[(self.job * JOB_STRIDE) as u32]);
        pass.dispatch_workgroups(x, y, z);
    }
}
