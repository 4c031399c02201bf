//! Finding a GPU among the system's drivers.

use std::sync::Arc;

use teem_sim::{Error, ErrorKind, Result, Scene};
use wgpu::{Adapter, Backends, DeviceType, DownlevelFlags};

use super::Gpu;
use crate::device::Device;

pub fn best() -> Result<Arc<Device>> {
    open(&best_adapter().ok_or_else(|| {
        Error::new(ErrorKind::Gpu, "no GPU found: teem needs a Vulkan, Metal or DirectX 12 driver (on Linux, Mesa's software one will do)")
    })?)
}

pub fn hardware() -> Option<Arc<Device>> {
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
    let computes = |a: &Adapter| {
        a.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS)
    };
    adapters.into_iter().filter(computes).min_by_key(|adapter| {
        match adapter.get_info().device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        }
    })
}
