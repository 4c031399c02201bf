//! One open device: its pipelines, moving bytes to and from it, and its faults as errors.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, mpsc};

use bytemuck::Pod;
use teem_sim::backend::in_words;
use teem_sim::{Error, Result};
use wgpu::{Buffer, BufferUsages, CommandEncoder, ErrorFilter, SubmissionIndex};

use crate::kernels::{Compiled, Kernel};

/// The most bytes in one copy, which bounds the memory that a transfer needs.
const TRANSFER_BYTES: usize = 64 << 20;

pub struct Card {
    pub info: wgpu::AdapterInfo,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The most buffer memory that one world has held.
    pub peak_bytes: AtomicU64,
    module: OnceLock<wgpu::ShaderModule>,
    kernels: Vec<OnceLock<Compiled>>,
    /// The first thing that went wrong. Nothing on the card can be trusted after it.
    fault: Arc<OnceLock<String>>,
}

impl Card {
    pub fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let info = adapter.get_info();
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|e| Error::failure(format!("cannot open the GPU {}: {e}", info.name)))?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |e: wgpu::Error| _ = on_error.set(e.to_string())));
        device
            .set_device_lost_callback(move |_, why| _ = on_loss.set(format!("it was lost: {why}")));
        let kernels = Kernel::ALL.iter().map(|_| OnceLock::new()).collect();
        Ok(Self {
            info,
            device,
            queue,
            peak_bytes: AtomicU64::new(0),
            module: OnceLock::new(),
            kernels,
            fault,
        })
    }

    pub fn compiled(&self, kernel: Kernel) -> &Compiled {
        let module = self.module.get_or_init(|| self.build_module());
        self.kernels[kernel as usize].get_or_init(|| kernel.compile(&self.device, module))
    }

    #[allow(unsafe_code)]
    fn build_module(&self) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(crate::link::shader().into());
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: false,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        // SAFETY: bounds stay checked. The one duty left is that every loop ends, and each counts
        // to a constant, a side of the world or a setting whose range the scene reader enforces.
        unsafe {
            self.device.create_shader_module_trusted(
                wgpu::ShaderModuleDescriptor { label: None, source },
                checks,
            )
        }
    }

    /// The largest buffer that a kernel can use.
    pub fn buffer_limit(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    pub fn note_bytes(&self, held: u64) {
        self.peak_bytes.fetch_max(held, Ordering::Relaxed);
    }

    /// A storage buffer of zeros. It is never empty, so that it can always be bound.
    pub fn storage(&self, bytes: u64) -> Result<Buffer> {
        self.buffer(
            bytes.max(64),
            BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        )
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> Result<Buffer> {
        let refusal = || {
            Error::bad_input(format!(
                "{} has no room for another {}",
                self.info.name,
                in_words(size)
            ))
        };
        if size > self.buffer_limit() {
            return Err(refusal());
        }
        let scope = self.device.push_error_scope(ErrorFilter::OutOfMemory);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        pollster::block_on(scope.pop()).map_or(Ok(buffer), |_| Err(refusal()))
    }

    pub fn submit(&self, record: impl FnOnce(&mut CommandEncoder)) -> SubmissionIndex {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()])
    }

    /// Copies as much as both hold.
    pub fn copy(&self, from: &Buffer, to: &Buffer) {
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size().min(to.size()))
        });
    }

    pub fn wait(&self, submission: SubmissionIndex) -> Result<()> {
        let waited = self
            .device
            .poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: None });
        self.fault.get().map_or(Ok(()), |fault| Err(self.failed(fault)))?;
        waited.map(drop).map_err(|e| self.failed(e))
    }

    fn failed(&self, why: impl std::fmt::Display) -> Error {
        Error::failure(format!("the GPU {} failed: {why}", self.info.name))
    }

    /// Writes `items` over a buffer's items from number `first` on.
    pub fn write<T: Pod>(&self, buffer: &Buffer, first: usize, items: &[T]) -> Result<()> {
        let offsets = (first * size_of::<T>()..).step_by(TRANSFER_BYTES);
        for (offset, bytes) in offsets.zip(bytemuck::cast_slice(items).chunks(TRANSFER_BYTES)) {
            self.queue.write_buffer(buffer, offset as u64, bytes);
            self.wait(self.queue.submit([]))?;
        }
        Ok(())
    }

    /// Reads `count` of a buffer's items from number `first` on.
    pub fn read<T: Pod>(&self, buffer: &Buffer, first: usize, count: usize) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); count];
        let offsets = (first * size_of::<T>()..).step_by(TRANSFER_BYTES);
        for (offset, bytes) in
            offsets.zip(bytemuck::cast_slice_mut::<T, u8>(&mut items).chunks_mut(TRANSFER_BYTES))
        {
            let size = bytes.len() as u64;
            let staging = self.buffer(size, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
            let copy = self.submit(|encoder| {
                encoder.copy_buffer_to_buffer(buffer, offset as u64, &staging, 0, size)
            });
            let (sender, mapped) = mpsc::channel();
            staging.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
            self.wait(copy)?;
            mapped.recv().map_err(|e| self.failed(e))?.map_err(|e| self.failed(e))?;
            bytes.copy_from_slice(&staging.get_mapped_range(..).map_err(|e| self.failed(e))?);
        }
        Ok(items)
    }
}
