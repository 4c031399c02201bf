//! Proof that every submission has run: Metal can drop a long one and report nothing.
//!
//! Each submission adds one to a number on the GPU, and each reading brings that number back.

use std::sync::{Mutex, MutexGuard, PoisonError};

use wgpu::{BindGroup, Buffer, BufferUsages, ComputePass, ComputePipeline};

use crate::kernels::{lone_pipeline, whole_buffers};

pub const COUNT_BYTES: usize = 4;

pub struct Counter {
    pub buffer: Buffer,
    pipeline: ComputePipeline,
    group: BindGroup,
    submitted: Mutex<u32>,
}

impl Counter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self::with(device, lone_pipeline(device, "count", include_str!("../shaders/count.wgsl")))
    }

    #[cfg(test)]
    pub fn twin(&self, device: &wgpu::Device) -> Self {
        Self::with(device, self.pipeline.clone())
    }

    fn with(device: &wgpu::Device, pipeline: ComputePipeline) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: COUNT_BYTES as u64,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let group = whole_buffers(device, &pipeline, &[&buffer]);
        Self { buffer, pipeline, group, submitted: Mutex::new(0) }
    }

    pub fn record(&self, pass: &mut ComputePass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
    }

    /// Nobody submits until this is dropped.
    pub fn hold(&self) -> MutexGuard<'_, u32> {
        self.submitted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets one thread at a time submit. Also gives the count that its submission should leave.
    pub fn in_turn<T>(&self, submit: impl FnOnce() -> T) -> (T, [u8; COUNT_BYTES]) {
        let mut submitted = self.hold();
        *submitted = submitted.wrapping_add(1);
        (submit(), submitted.to_le_bytes())
    }
}
