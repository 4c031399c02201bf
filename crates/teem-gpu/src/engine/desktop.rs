//! Finding a GPU among the system's drivers.

use std::sync::{Arc, OnceLock};

use teem_sim::{Error, ErrorKind, Result, Scene};
use wgpu::{Adapter, Backends, DeviceType, DownlevelFlags};

use super::Gpu;
use crate::device::Device;

/// The device of the process's window, if worlds run on that.
static SHARED: OnceLock<Arc<Device>> = OnceLock::new();

impl Gpu {
    /// What a window must ask of an adapter to share its device. `None` if worlds cannot run on that.
    pub fn wanted_of(adapter: &Adapter) -> Option<wgpu::DeviceDescriptor<'static>> {
        (computes(adapter) && Backends::PRIMARY.contains(adapter.get_info().backend.into()))
            .then(|| Device::wanted_of(adapter))
    }

    /// From now on every `Gpu` is this device of a window, unless one of `others` is better. Tells whether that is so.
    pub fn share(
        adapter: &Adapter,
        others: &[Adapter],
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> bool {
        let is_best = others
            .iter()
            .filter(|other| Self::wanted_of(other).is_some())
            .all(|other| rank(other) >= rank(adapter));
        is_best
            && Self::wanted_of(adapter).is_some()
            && Device::new(adapter.get_info(), device, queue)
                .is_ok_and(|own| SHARED.set(own.into()).is_ok())
    }

    /// Does `work` while no world submits anything to the shared device. wgpu needs that to resize a window.
    pub fn while_idle(work: impl FnOnce()) {
        let _turn = SHARED.get().map(|device| device.hold());
        work();
    }
}

pub fn best() -> Result<Arc<Device>> {
    if let Some(shared) = SHARED.get() {
        return Ok(shared.clone());
    }
    open(&best_adapter().ok_or_else(|| {
        Error::new(ErrorKind::Gpu, "no GPU found: teem needs a Vulkan, Metal or DirectX 12 driver (on Linux, Mesa's software one will do)")
    })?)
}

pub fn hardware() -> Option<Arc<Device>> {
    if let Some(shared) = SHARED.get() {
        return (!shared.is_software()).then(|| shared.clone());
    }
    open(&best_adapter().filter(|adapter| adapter.get_info().device_type != DeviceType::Cpu)?).ok()
}

/// A driver is taken at its word, since it reports its faults as they happen.
pub fn vouch(_: &Gpu, _: &Scene) -> Result<()> {
    Ok(())
}

fn open(adapter: &Adapter) -> Result<Arc<Device>> {
    pollster::block_on(Device::open(adapter)).map(Arc::new)
}

fn best_adapter() -> Option<Adapter> {
    let options = wgpu::InstanceDescriptor {
        backends: Backends::PRIMARY,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let adapters = pollster::block_on(
        wgpu::Instance::new(options.with_env()).enumerate_adapters(Backends::all()),
    );
    adapters.into_iter().filter(computes).min_by_key(rank)
}

fn computes(adapter: &Adapter) -> bool {
    adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS)
}

/// The best has the lowest.
fn rank(adapter: &Adapter) -> u8 {
    match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    }
}
