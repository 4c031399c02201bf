//! The sandbox window of teem.

use teem_sim::{Cpu, Error, Result, Scene};

/// What runs the window's worlds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EngineChoice {
    /// A hardware GPU for the scenes that it runs faster, and otherwise this CPU.
    Auto(Cpu),
    /// This CPU.
    Cpu(Cpu),
    /// A GPU, even a software one. The CPU takes over if there is none.
    Gpu,
    /// The rules alone, on one thread.
    Plain,
}

/// Opens the sandbox and returns when it is closed.
pub fn play(
    _scene: Option<Scene>,
    _engine: EngineChoice,
    _overridden_keys: &[String],
) -> Result<()> {
    Err(Error::failure("the window is not built yet; `teem run` runs a scene without one"))
}
