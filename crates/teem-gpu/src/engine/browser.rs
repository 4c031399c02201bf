//! Finding a GPU through WebGPU, which answers only to code that can await it.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use teem_sim::backend::Pass;
use teem_sim::{Cpu, Engine, Error, ErrorKind, Result, Scene, World};

use super::Gpu;
use crate::device::Device;

/// Enough to fill several rows of a canvas, with every value in every channel.
const TRIAL_WORDS: u32 = 1 << 14;
const TRIAL_TICKS: u64 = 2;

static DEVICE: OnceLock<Result<Arc<Device>>> = OnceLock::new();

thread_local! {
    /// The names and passes of the scenes that the GPU has got right.
    static VOUCHED: RefCell<Vec<(String, Vec<Pass>)>> = const { RefCell::new(Vec::new()) };
}

impl Gpu {
    /// Whether the browser has WebGPU. [`open`](Self::open) finds nothing before this has ended.
    pub async fn ask_browser() -> bool {
        if !wgpu::util::is_browser_webgpu_supported().await {
            return false;
        }
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let Ok(adapter) = wgpu::Instance::default().request_adapter(&options).await else {
            return false;
        };
        let device = Device::open(&adapter).await.and_then(tried);
        DEVICE.get_or_init(|| device.map(Arc::new));
        true
    }
}

/// Some browsers blur what is read from a canvas, to keep pages from telling users apart.
fn tried(device: Device) -> Result<Device> {
    let words: Vec<_> = (0..TRIAL_WORDS).map(|word| word.wrapping_mul(0x9e37_79b9)).collect();
    let buffer = device.scratch(size_of_val(&words[..]) as u64)?;
    device.write(&buffer, 0, &words)?;
    match device.read::<u32>(&buffer, 0, words.len())? == words {
        true => Ok(device),
        false => Err(Error::new(ErrorKind::Gpu, "this browser alters what is read from WebGPU")),
    }
}

/// Each browser has a shader compiler of its own, and a kernel that it rejects does nothing until
/// the page next hears of errors. So a scene's first ticks are compared with the CPU's.
pub fn vouch(gpu: &Gpu, scene: &Scene) -> Result<()> {
    let kind = (scene.name().to_string(), Pass::all_for(scene.tables()));
    if VOUCHED.with_borrow(|vouched| vouched.contains(&kind)) {
        return Ok(());
    }
    let hash_on = |engine: &dyn Engine| {
        let mut world = World::new(scene, engine)?;
        world.run(TRIAL_TICKS)?;
        world.hash()
    };
    if hash_on(gpu)? != hash_on(&Cpu::default())? {
        return Err(Error::new(
            ErrorKind::Gpu,
            "WebGPU's results differ from the CPU's in this browser",
        ));
    }
    VOUCHED.with_borrow_mut(|vouched| vouched.push(kind));
    Ok(())
}

pub fn best() -> Result<Arc<Device>> {
    DEVICE
        .get()
        .cloned()
        .unwrap_or_else(|| Err(Error::new(ErrorKind::Gpu, "this browser has no WebGPU")))
}

pub fn hardware() -> Option<Arc<Device>> {
    best().ok().filter(|device| !device.is_software())
}
