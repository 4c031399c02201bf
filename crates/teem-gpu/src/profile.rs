//! Timing on the GPU: each kernel by its own clock, and how fast it can copy memory.

use std::time::{Duration, Instant};

use teem_sim::backend::Laps;
use teem_sim::{Error, Result};
use wgpu::{BufferUsages, CommandEncoder, ComputePass, Features, QUERY_SIZE, QuerySet};

use crate::device::Device;
use crate::kernels::{lone_pipeline, whole_buffers};

/// As many as one set of queries can time.
const MOST_LAPS: u32 = 2048;
/// A longer copy is no faster for each byte.
const MOST_COPIED: u64 = 1 << 30;
const COPIES: u32 = 16;

const COPY: &str = "
@group(0) @binding(0) var<storage, read> source: array<vec4<u32>>;
@group(0) @binding(1) var<storage, read_write> copy: array<vec4<u32>>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = id.y * 4096u + id.x;
    if index < arrayLength(&source) {
        copy[index] = source[index];
    }
}";
/// What one row of that kernel's threads copies.
const ROW_BYTES: u64 = 4096 * 16;

/// Timestamp queries around compute passes.
pub struct Stopwatch {
    queries: QuerySet,
    names: Vec<String>,
    has_missed: bool,
}

impl Stopwatch {
    /// `None` if the GPU has no clock.
    pub fn new(device: &Device) -> Option<Self> {
        let wanted = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MOST_LAPS,
        };
        let has_clock = device.raw.features().contains(Features::TIMESTAMP_QUERY);
        has_clock.then(|| Self {
            queries: device.raw.create_query_set(&wanted),
            names: vec![],
            has_missed: false,
        })
    }

    pub fn lap<'a>(&mut self, encoder: &'a mut CommandEncoder, name: &str) -> ComputePass<'a> {
        if self.names.len() == MOST_LAPS as usize {
            self.has_missed = true;
            return encoder.begin_compute_pass(&Default::default());
        }
        let first = 2 * self.names.len() as u32;
        self.names.push(name.into());
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes })
    }

    /// The milliseconds of each lap, once those are submitted.
    pub fn read(self, device: &Device) -> Result<Laps> {
        if self.has_missed {
            return Err(Error::failure(format!("cannot time a tick of over {MOST_LAPS} kernels")));
        }
        let count = 2 * self.names.len() as u32;
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let times = device.buffer((2 * MOST_LAPS * QUERY_SIZE).into(), usage)?;
        device.submit(|encoder| encoder.resolve_query_set(&self.queries, 0..count, &times, 0));
        let times = device.read::<[u64; 2]>(&times, 0, self.names.len())?;
        let unit = f64::from(device.queue.get_timestamp_period()) / 1e6;
        let laps = times.into_iter().map(|[start, end]| end.saturating_sub(start) as f64 * unit);
        Ok(self.names.into_iter().zip(laps).collect())
    }
}

/// How long the GPU takes to copy so many bytes within its own memory, at best.
pub fn time_copy(device: &Device, bytes: u64) -> Result<Duration> {
    let rows = bytes.min(MOST_COPIED).min(device.buffer_limit() / 2).div_ceil(ROW_BYTES);
    let size = rows * ROW_BYTES;
    let buffers = [device.scratch(size)?, device.scratch(size)?];
    let pipeline = lone_pipeline(&device.raw, "copy", COPY);
    let group = whole_buffers(&device.raw, &pipeline, &[&buffers[0], &buffers[1]]);
    let mut best = Duration::MAX;
    for _ in 0..5 {
        let began = Instant::now();
        device.wait(device.compute(
            |_| (),
            |compute| {
                compute.set_pipeline(&pipeline);
                compute.set_bind_group(0, &group, &[]);
                (0..COPIES).for_each(|_| compute.dispatch_workgroups(16, rows as u32, 1));
            },
        ))?;
        best = best.min(began.elapsed() / COPIES);
    }
    // Only a reading shows that the copies were made.
    device.read::<u32>(&buffers[1], 0, 1)?;
    Ok(best.mul_f64(bytes as f64 / size as f64))
}
