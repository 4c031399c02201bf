//! Starting a world on the backend that was asked for.

#[cfg(feature = "gpu")]
pub use teem_gpu::{Gpu, Race, WarmUp};
use teem_sim::{Cpu, Engine, Plain, Result, Scene, World};

use crate::console;
#[cfg(not(feature = "gpu"))]
pub use crate::no_gpu::{Gpu, Race, WarmUp};
use crate::options::Backend;

/// The engines of one command. A GPU takes long to open, so it is kept for the next world.
pub struct Engines {
    cpu: Cpu,
    gpu: Option<Gpu>,
}

impl Engines {
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, gpu: None }
    }

    pub fn gpu(&mut self) -> Result<&Gpu> {
        let gpu = self.gpu.take().map_or_else(Gpu::open, Ok)?;
        Ok(self.gpu.insert(gpu))
    }

    /// `ticks` is how long it will run.
    pub fn start(&mut self, scene: &Scene, backend: Backend, ticks: u64) -> Result<World> {
        let world = match backend {
            Backend::Auto => self.start_on_fastest(scene, ticks),
            Backend::Cpu => World::new(scene, &self.cpu),
            Backend::Gpu => {
                let cpu = self.cpu.clone();
                World::new(scene, &with_fallback(self.gpu()?.clone(), cpu))
            }
            Backend::Plain => World::new(scene, &Plain),
        }?;
        world.notices().iter().for_each(console::warn);
        Ok(world)
    }

    /// The same for a run that can change its backend on the way, as `auto` then does.
    pub fn start_race(
        &mut self,
        scene: &Scene,
        backend: Backend,
        ticks: u64,
    ) -> Result<(World, Option<Race>)> {
        match backend == Backend::Auto && self.cpu.check(scene.tables(), scene.headcount()).is_ok()
        {
            true => Ok((
                self.start(scene, Backend::Cpu, ticks)?,
                Some(Race::new(self.cpu.clone(), with_fallback)),
            )),
            false => Ok((self.start(scene, backend, ticks)?, None)),
        }
    }

    fn start_on_fastest(&mut self, scene: &Scene, ticks: u64) -> Result<World> {
        let Some(gpu) = Gpu::if_faster_over(scene, Some(ticks)) else {
            return World::new(scene, &self.cpu);
        };
        World::new(scene, &with_fallback(self.gpu.insert(gpu).clone(), self.cpu.clone()))
    }
}

pub fn with_fallback(gpu: Gpu, cpu: Cpu) -> Gpu {
    gpu.with_fallback(cpu, |why| console::warn(format!("running on the CPU, because {why}")))
}
