//! Turning passes into dispatches.

use bytemuck::{Pod, Zeroable};
use teem_rules::world::access::Grid;
use teem_sim::backend::Pass;
use teem_sim::tables::Tables;
use wgpu::{BindGroup, Buffer, BufferBinding, BufferSize};

use crate::buffers::Buffers;
use crate::card::Card;
use crate::kernels::{Kernel, Slot};

/// The most ticks in one submission, and the bytes from one tick's job to the next.
pub const MAX_JOBS: usize = 64;
pub const JOB_STRIDE: usize = 256;
/// Both are repeated in `shaders/bindings.wgsl`.
const GROUP_SIZE: u32 = 128;
const STRIP_ROWS: u32 = 8;
const MAX_GROUPS: u32 = 65_535;

/// What changes from one dispatch to the next. The region and its sampling serve only readings.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Job {
    pub key: u32,
    pub count: u32,
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    pub step: u32,
    pub columns: u32,
    pub grid: Grid,
}

pub fn kernels_of(pass: Pass) -> &'static [Kernel] {
    match pass {
        Pass::Sand => &[Kernel::Sand],
        Pass::Skyline => &[Kernel::SkylineReset, Kernel::Skyline],
        Pass::Fields => &[Kernel::Fields],
        Pass::Drives => &[Kernel::Drives],
        Pass::Deeds => &[Kernel::Deeds],
        Pass::Displacement => &[Kernel::Displacement],
    }
}

pub fn workgroups(kernel: Kernel, tables: &Tables, job: &Job) -> [u32; 3] {
    let (width, height) = (tables.width() as u32, tables.height() as u32);
    let strips = |layers| {
        [(tables.grid.stride / 4).div_ceil(GROUP_SIZE), height.div_ceil(STRIP_ROWS), layers]
    };
    match kernel {
        Kernel::Sand | Kernel::Skyline => strips(1),
        Kernel::Fields => strips(tables.field_count),
        Kernel::SkylineReset | Kernel::Nest => [width.div_ceil(GROUP_SIZE), 1, 1],
        Kernel::SampleGrids => [job.columns.div_ceil(GROUP_SIZE), job.height.div_ceil(job.step), 1],
        Kernel::Drives
        | Kernel::Deeds
        | Kernel::Displacement
        | Kernel::Census
        | Kernel::GatherCrawlers => {
            let groups = job.count.div_ceil(GROUP_SIZE);
            let rows = groups.div_ceil(MAX_GROUPS).max(1);
            [groups.div_ceil(rows), rows, 1]
        }
    }
}

/// Few enough that a slow card finishes them long before the system takes it for hung.
pub fn ticks_per_submission(tables: &Tables, creatures: usize) -> usize {
    let work = tables.sites() as u64 * u64::from(1 + tables.field_count) + 32 * creatures as u64;
    (((1 << 29) / work) as usize).clamp(1, MAX_JOBS)
}

pub fn write_jobs(card: &Card, buffers: &Buffers, jobs: impl Iterator<Item = Job>) {
    let mut bytes = Vec::new();
    for job in jobs {
        bytes.extend_from_slice(bytemuck::bytes_of(&job));
        bytes.resize(bytes.len().next_multiple_of(JOB_STRIDE), 0);
    }
    card.queue.write_buffer(&buffers.jobs, 0, &bytes);
}

/// The kernel's buffers as they are now, with `scratch` for a reading's own.
pub fn bind(card: &Card, kernel: Kernel, buffers: &Buffers, scratch: Option<&Buffer>) -> BindGroup {
    let entry = |&slot: &Slot| {
        let size = BufferSize::new(if slot == Slot::Job { size_of::<Job>() as u64 } else { 0 });
        let binding = BufferBinding { buffer: buffers.in_slot(slot).or(scratch)?, offset: 0, size };
        Some(wgpu::BindGroupEntry {
            binding: slot as u32,
            resource: wgpu::BindingResource::Buffer(binding),
        })
    };
    let entries: Vec<_> = kernel.slots().iter().filter_map(entry).collect();
    let layout = &card.compiled(kernel).layout;
    card.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

/// Records one kernel, reading job number `job`.
pub fn dispatch(
    card: &Card,
    pass: &mut wgpu::ComputePass<'_>,
    kernel: Kernel,
    group: &BindGroup,
    job: usize,
    [x, y, z]: [u32; 3],
) {
    pass.set_pipeline(&card.compiled(kernel).pipeline);
    pass.set_bind_group(0, group, &[(job * JOB_STRIDE) as u32]);
    pass.dispatch_workgroups(x, y, z);
}
