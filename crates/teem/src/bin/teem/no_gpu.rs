//! What stands for the GPU in a build without one, so that no command needs two versions.

use teem_scene::tables::Tables;
use teem_sim::backend::Backend;
use teem_sim::state::State;
use teem_sim::{Cpu, Engine, Error, Result, Scene};

/// It has no values: none can be opened.
#[derive(Clone)]
pub struct Gpu(std::convert::Infallible);

impl Gpu {
    pub fn open() -> Result<Self> {
        Err(Error::failure("this teem has no GPU backend: it was built without the `gpu` feature"))
    }

    pub fn if_faster_over(_: &Scene, _: Option<u64>) -> Option<Self> {
        None
    }

    pub fn with_fallback(self, _: Cpu, _: impl Fn(&Error)) -> Self {
        match self.0 {}
    }

    pub fn name(&self) -> &str {
        match self.0 {}
    }

    pub fn is_hardware(&self) -> bool {
        match self.0 {}
    }

    pub fn time_copy(&self, _: u64) -> Result<std::time::Duration> {
        match self.0 {}
    }

    pub fn peak_bytes(&self) -> u64 {
        match self.0 {}
    }
}

impl Engine for Gpu {
    fn check(&self, _: &Tables, _: teem_scene::tables::Headcount) -> Result<()> {
        match self.0 {}
    }

    fn start(&self, _: &Tables, _: State) -> Result<Box<dyn Backend>> {
        match self.0 {}
    }
}

/// The CPU has no rival.
pub struct Race;

impl Race {
    pub fn new(_: Cpu, _: fn(Gpu, Cpu) -> Gpu) -> Self {
        Self
    }

    pub fn hear(&mut self, _: &mut teem_sim::World, _: (u64, std::time::Duration), _: u64) {}
}

pub struct WarmUp;

impl WarmUp {
    pub fn is_any_running() -> bool {
        false
    }
}
