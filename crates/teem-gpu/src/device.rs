//! One open device: its pipelines, moving bytes to and from it, and its faults as errors.

mod counter;
#[cfg(test)]
pub mod faults;
#[cfg_attr(target_arch = "wasm32", path = "device/canvas.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "device/mapping.rs")]
mod waiting;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bytemuck::Pod;

use teem_scene::memory::in_words;
use teem_sim::{Error, ErrorKind, Result};
use wgpu::{Buffer, BufferUsages, CommandEncoder, ComputePass, Limits, SubmissionIndex};

use crate::kernels::{Compiled, Task};
use crate::link::{Fit, Tailoring, shader, wide_numbers};
use crate::rules::Shader;
use counter::{COUNT_BYTES, Counter};
use waiting::{TRANSFER_BYTES, Waiter};

/// Metal offers larger buffers, but a shader is told their length in 32 bits.
const MOST_BUFFER_BYTES: u64 = u32::MAX as u64 - 3;
const NVIDIA: u32 = 0x10de;
/// Beyond so many, as after long editing, shaders are compiled anew.
const MOST_KEPT: usize = 2048;
const DROPPED: &str = "it has dropped work that it was given";

/// Each is made when it is first needed, without holding up the others.
struct Kept<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<V>>>>);

impl<K: Ord + Clone, V: Clone> Kept<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= MOST_KEPT {
            all.clear();
        }
        let own = all.entry(key.clone()).or_default().clone();
        drop(all);
        own.get_or_init(make).clone()
    }
}

/// A kernel, and the shader that it is from.
pub type Build = (Task, Fit);

pub struct Device {
    pub info: wgpu::AdapterInfo,
    pub raw: wgpu::Device,
    pub queue: wgpu::Queue,
    pub limits: Limits,
    /// The most buffer memory that one world has held.
    pub peak_bytes: AtomicU64,
    pub uses_int64: bool,
    /// A body with so many creatures gets a tailored shader.
    pub tailors_from: u64,
    first_tailorings: Kept<String, Tailoring>,
    modules: Kept<Fit, wgpu::ShaderModule>,
    builds: Kept<Build, Compiled>,
    rules: Kept<Shader, Compiled>,
    /// The first thing that went wrong. Nothing on the GPU can be trusted after it.
    fault: Arc<OnceLock<String>>,
    has_refused_a_kernel: AtomicBool,
    counter: Counter,
    waiter: Waiter,
    #[cfg(test)]
    pub faults: faults::Faults,
}

impl Device {
    /// All that it can use of an adapter.
    pub fn wanted_of(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::SHADER_INT64),
            required_limits: adapter.limits(),
            ..Default::default()
        }
    }

    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        let mut info = adapter.get_info();
        // Browsers keep the GPU's name to themselves.
        if info.backend == wgpu::Backend::BrowserWebGpu {
            info.name = "WebGPU".into();
        }
        let (device, queue) =
            adapter.request_device(&Self::wanted_of(adapter)).await.map_err(|e| {
                Error::new(ErrorKind::Gpu, format!("cannot open the GPU {}: {e}", info.name))
            })?;
        Self::new(info, device, queue)
    }

    pub fn new(info: wgpu::AdapterInfo, device: wgpu::Device, queue: wgpu::Queue) -> Result<Self> {
        // Mesa 22 gets some long kernels wrong with them, so only a driver that has been checked uses them.
        let uses_int64 = device.features().contains(wgpu::Features::SHADER_INT64)
            && info.vendor == NVIDIA
            && !info.driver_info.contains("Mesa");
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |e: wgpu::Error| _ = on_error.set(e.to_string())));
        device
            .set_device_lost_callback(move |_, why| _ = on_loss.set(format!("it was lost: {why}")));
        let opened = Self {
            limits: device.limits(),
            uses_int64,
            counter: Counter::new(&device),
            waiter: Waiter::new(&device),
            info,
            raw: device,
            queue,
            peak_bytes: AtomicU64::new(0),
            tailors_from: 1 << 16,
            first_tailorings: Kept::new(),
            modules: Kept::new(),
            builds: Kept::new(),
            rules: Kept::new(),
            fault,
            has_refused_a_kernel: AtomicBool::new(false),
            #[cfg(test)]
            faults: Default::default(),
        };
        opened.unless_faulty(Ok(())).map(|()| opened)
    }

    pub fn compiled(&self, build @ (kernel, fit): &Build) -> Compiled {
        let text = || shader(fit) + wide_numbers(self.uses_int64);
        let module = || self.modules.get(fit, || self.build_module(&text()));
        self.builds.get(build, || self.compile(module, |module| kernel.compile(&self.raw, module)))
    }

    /// The first that is asked about keeps the place for its body in worlds of its shape. Once settings change
    /// they are likely to change again, as a slider does, and each change would need a compilation.
    pub fn admits(&self, tailoring: &Tailoring) -> bool {
        self.first_tailorings.get(&tailoring.world, || tailoring.clone()) == *tailoring
    }

    /// Notes whether the driver refuses the kernel, which is not the loss of the GPU.
    fn compile(
        &self,
        module: impl FnOnce() -> wgpu::ShaderModule,
        kernel: impl FnOnce(&wgpu::ShaderModule) -> Compiled,
    ) -> Compiled {
        let was_sound = self.fault.get().is_none();
        let module = module();
        #[cfg(test)]
        let module = match self.faults.strikes(faults::Fault::RefusedKernel) {
            true => self.raw.create_shader_module(wgpu::include_wgsl!("shaders/count.wgsl")),
            false => module,
        };
        let compiled = kernel(&module);
        let is_refused = was_sound && self.fault.get().is_some();
        self.has_refused_a_kernel.fetch_or(is_refused, Ordering::Relaxed);
        compiled
    }

    /// A param is no part of a shader, so changing one compiles nothing.
    pub fn compiled_rule(&self, shader: &Shader) -> Compiled {
        let module = || self.build_module(&shader.text);
        self.rules.get(shader, || self.compile(module, |module| shader.compile(&self.raw, module)))
    }

    /// Nothing is submitted until this is dropped.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn hold(&self) -> impl Sized {
        self.counter.hold()
    }

    /// Whether its driver computes on the CPU.
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Whether it has failed at work that it was able to begin.
    pub fn is_lost(&self) -> bool {
        self.fault.get().is_some() && !self.has_refused_a_kernel.load(Ordering::Relaxed)
    }

    #[allow(unsafe_code)]
    fn build_module(&self, text: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: false,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        // SAFETY: bounds stay checked. The one duty left is that every loop ends. Most count to a constant,
        // a side of the world, a setting whose range the scene reader enforces, or the limit of work of a
        // scene's rules. The others use up a remainder or a list, or try an atomic exchange again.
        unsafe {
            self.raw.create_shader_module_trusted(
                wgpu::ShaderModuleDescriptor { label: None, source },
                checks,
            )
        }
    }

    /// The largest buffer that a kernel can use.
    pub fn buffer_limit(&self) -> u64 {
        let Limits { max_storage_buffer_binding_size, max_buffer_size, .. } = self.limits;
        max_storage_buffer_binding_size.min(max_buffer_size).min(MOST_BUFFER_BYTES)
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

    /// A storage buffer for one reading.
    pub fn scratch(&self, bytes: u64) -> Result<Scratch> {
        self.storage(bytes).map(Scratch)
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> Result<Buffer> {
        let refusal = || {
            Error::new(
                ErrorKind::TooLarge,
                format!("{} has no room for another {}", self.info.name, in_words(size)),
            )
        };
        if size > self.buffer_limit() {
            return Err(refusal());
        }
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        waiting::allocate(&self.raw, &wanted).ok_or_else(refusal)
    }

    /// Submits copies, and then kernels. The count shares the kernels' pass, since Metal runs each
    /// pass, or drops it, by itself.
    pub fn compute(
        &self,
        copies: impl FnOnce(&mut CommandEncoder),
        kernels: impl FnOnce(&mut ComputePass<'_>),
    ) -> SubmissionIndex {
        let mut encoder = self.raw.create_command_encoder(&Default::default());
        copies(&mut encoder);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        kernels(&mut pass);
        self.counter.record(&mut pass);
        drop(pass);
        self.hand_over(encoder).0
    }

    pub fn submit(&self, record: impl FnOnce(&mut CommandEncoder)) -> SubmissionIndex {
        self.compute(record, |_| ())
    }

    /// For a reading, which takes along the count of submissions. Also gives what that must be.
    fn submit_with_count(
        &self,
        record: impl FnOnce(&mut CommandEncoder, &Buffer),
    ) -> (SubmissionIndex, [u8; COUNT_BYTES]) {
        let mut encoder = self.raw.create_command_encoder(&Default::default());
        self.counter.record(&mut encoder.begin_compute_pass(&Default::default()));
        record(&mut encoder, &self.counter.buffer);
        self.hand_over(encoder)
    }

    fn hand_over(&self, encoder: CommandEncoder) -> (SubmissionIndex, [u8; COUNT_BYTES]) {
        let commands = Some(encoder.finish());
        #[cfg(test)]
        let commands = commands.filter(|_| !self.faults.strikes(faults::Fault::DroppedSubmission));
        self.counter.in_turn(|| self.queue.submit(commands))
    }

    /// Copies as much as both hold.
    pub fn copy(&self, from: &Buffer, to: &Buffer) {
        self.submit(|encoder| {
            encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size().min(to.size()))
        });
    }

    pub fn wait(&self, submission: SubmissionIndex) -> Result<()> {
        self.unless_faulty(self.waiter.wait(self, submission))
    }

    fn unless_faulty(&self, outcome: Result<()>) -> Result<()> {
        self.fault.get().map_or(outcome, |fault| Err(self.failed(fault)))
    }

    /// Marks the GPU as faulty. The error gives its first fault, from which any others follow.
    pub fn failed(&self, why: impl std::fmt::Display) -> Error {
        let why = self.fault.get_or_init(|| why.to_string());
        Error::new(ErrorKind::Gpu, format!("the GPU {} failed: {why}", self.info.name))
    }

    /// Writes `items` over a buffer's items from number `first` on.
    pub fn write<T: Pod>(&self, buffer: &Buffer, first: usize, items: &[T]) -> Result<()> {
        let offsets = (first * size_of::<T>()..).step_by(TRANSFER_BYTES);
        for (offset, bytes) in offsets.zip(bytemuck::cast_slice(items).chunks(TRANSFER_BYTES)) {
            self.queue.write_buffer(buffer, offset as u64, bytes);
            self.unless_faulty(self.waiter.flush(self))?;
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
            self.unless_faulty(self.waiter.fetch(self, buffer, offset as u64, bytes))?;
        }
        Ok(items)
    }
}

/// A buffer that is freed as it is dropped. A browser would wait for its garbage collector, which
/// does not see the GPU fill up.
pub struct Scratch(Buffer);

impl std::ops::Deref for Scratch {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
