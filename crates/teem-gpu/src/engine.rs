//! Choosing and opening a GPU.

#[cfg_attr(target_arch = "wasm32", path = "engine/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "engine/desktop.rs")]
mod finding;
pub mod worth;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use teem_scene::memory::{check_host, in_words};
use teem_scene::tables::{Headcount, Tables};
use teem_sim::backend::Backend;
use teem_sim::state::State;
use teem_sim::{Cpu, Engine, Error, ErrorKind, Result, Scene};
use wgpu::DeviceType;

use crate::backend::OnGpu;
use crate::buffers::sizes;
use crate::device::Device;
use crate::failover::{Failover, Fallback};

/// Runs worlds on a graphics GPU, through Vulkan, Metal or DirectX 12.
///
/// Cloning one is cheap, and shares the GPU and its compiled shaders.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: Arc<Device>,
    pub(crate) fallback: Option<Arc<Fallback>>,
    /// Whether it was chosen for its speed alone, so that the CPU would do as well.
    pub(crate) is_optional: bool,
}

impl Gpu {
    pub(crate) fn on(device: Arc<Device>) -> Self {
        Self { device, fallback: None, is_optional: false }
    }

    /// The best GPU there is, even if that is a software one.
    pub fn open() -> Result<Self> {
        finding::best().map(Self::on)
    }

    /// Like [`open`](Self::open), but in a browser only if the GPU gets this scene's start right.
    pub fn open_for(scene: &Scene) -> Result<Self> {
        let gpu = Self::open()?;
        finding::vouch(&gpu, scene).map(|()| gpu)
    }

    /// A hardware GPU, if there is one that holds the scene and should beat the CPU on it.
    /// If it fails in any way, its worlds go on with the CPU.
    pub fn if_faster(scene: &Scene) -> Option<Self> {
        Some(Self::if_faster_over(scene, None)?.with_fallback(Cpu::default(), |_| ()))
    }

    /// The same for a run of so many ticks, if that is known, and with no fallback.
    pub fn if_faster_over(scene: &Scene, ticks: Option<u64>) -> Option<Self> {
        worth::is_worth_a_gpu(scene, ticks.unwrap_or(worth::SHORT_RUN))
            .then(|| Self::optional(scene))?
    }

    /// A hardware GPU that holds the scene, and that the CPU may stand in for.
    pub(crate) fn optional(scene: &Scene) -> Option<Self> {
        let gpu = Self { is_optional: true, ..Self::on(finding::hardware()?) };
        gpu.check(scene.tables(), scene.headcount()).is_ok().then_some(gpu)
    }

    /// If the GPU is lost, its worlds go on with `cpu` and give the same results, and `tell` is
    /// called once with the reason. Without this, every later call on them is an error.
    ///
    /// Each world keeps a checkpoint in the host's memory, if there is room for four copies of it.
    pub fn with_fallback(self, cpu: Cpu, tell: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { fallback: Some(Arc::new(Fallback::new(cpu, tell))), ..self }
    }

    /// Whether the fallback is for the error that the GPU has just given. Whoever asked for the
    /// GPU is told if it cannot run a world at all.
    pub(crate) fn gives_way(&self) -> bool {
        self.is_optional || self.device.is_lost()
    }

    /// The GPU's name.
    pub fn name(&self) -> &str {
        &self.device.info.name
    }

    /// False for a driver that computes on the CPU, which gives the same results but no speed.
    pub fn is_hardware(&self) -> bool {
        !self.device.is_software()
    }

    /// The most memory that one world has held on the GPU since this was last asked.
    pub fn peak_bytes(&self) -> u64 {
        self.device.peak_bytes.swap(0, Ordering::Relaxed)
    }

    /// How long the GPU takes to copy so many bytes within its own memory, at best.
    pub fn time_copy(&self, bytes: u64) -> Result<std::time::Duration> {
        crate::profile::time_copy(&self.device, bytes)
    }
}

impl Engine for Gpu {
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()> {
        let sizes = sizes(&self.device, tables, creatures);
        let (total, largest) = (sizes.iter().sum(), sizes.into_iter().fold(0, u64::max));
        if largest > self.device.buffer_limit() {
            let [total, largest, limit] =
                [total, largest, self.device.buffer_limit()].map(in_words);
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!(
                    "this run needs {total} of GPU memory, {largest} of it in one buffer, but {} allows {limit} in one",
                    self.name()
                ),
            ));
        }
        let shares_host_memory = self.device.info.device_type != DeviceType::DiscreteGpu;
        check_host(2 * State::bytes(tables, creatures) + if shares_host_memory { total } else { 0 })
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        match &self.fallback {
            Some(fallback) => Failover::start(self, fallback, tables, state),
            None => Ok(Box::new(OnGpu::new(self.device.clone(), tables, &state)?)),
        }
    }
}

impl std::fmt::Debug for Gpu {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Gpu({})", self.name())
    }
}

#[test]
fn a_buffer_of_over_4_gib_is_refused_even_where_the_driver_offers_it() {
    let mut device = Gpu::open().unwrap().device.twin();
    (device.limits.max_buffer_size, device.limits.max_storage_buffer_binding_size) =
        (1 << 36, 1 << 36);
    let scene = Scene::open_with("ant-farm", &["world.size=[32768, 32768]"]).unwrap();
    let error = device.storage(1 << 32).unwrap_err();
    assert!(error.is_bad_input() && error.to_string().ends_with("another 4.0 GiB"), "{error}");
    let error = Gpu::on(Arc::new(device)).check(scene.tables(), scene.headcount()).unwrap_err();
    let words = error.to_string();
    assert!(
        words.contains("8.0 GiB of it in one buffer") && words.contains("allows 4.0"),
        "{words}"
    );
}
