//! What programs see of a GPU.

use teem_scene::tables::{Headcount, Tables};
use teem_sim::backend::Backend;
use teem_sim::state::State;

use crate::{Cpu, Engine, Error, Result, Scene};

/// Runs worlds on a GPU, through Vulkan, Metal or DirectX 12.
///
/// Cloning one is cheap, and shares the GPU and its compiled shaders.
#[derive(Clone, Debug)]
pub struct Gpu(teem_gpu::Gpu);

impl Gpu {
    /// The best GPU there is, even if that is a software one.
    pub fn open() -> Result<Self> {
        teem_gpu::Gpu::open().map(Self)
    }

    /// A hardware GPU, if there is one that holds the scene and should beat the CPU on it.
    /// If it fails in any way, its worlds go on with the CPU.
    pub fn if_faster(scene: &Scene) -> Option<Self> {
        teem_gpu::Gpu::if_faster(&scene.0).map(Self)
    }

    /// If the GPU is lost, its worlds go on with `cpu` and give the same results, and `tell` is
    /// called once with the reason. Without this, every later call on them is an error.
    ///
    /// Each world keeps a checkpoint in the host's memory, if there is room for four copies of it.
    pub fn with_fallback(self, cpu: Cpu, tell: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self(self.0.with_fallback(cpu, tell))
    }

    /// The GPU's name.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// False for a driver that computes on the CPU, which gives the same results but no speed.
    pub fn is_hardware(&self) -> bool {
        self.0.is_hardware()
    }
}

impl Engine for Gpu {
    fn check(&self, tables: &Tables, creatures: Headcount) -> Result<()> {
        self.0.check(tables, creatures)
    }

    fn start(&self, tables: &Tables, state: State) -> Result<Box<dyn Backend>> {
        self.0.start(tables, state)
    }
}
