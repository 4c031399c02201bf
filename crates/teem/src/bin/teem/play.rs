//! `teem play`: the window.

use std::path::{Path, PathBuf};

use clap::Args;
use teem_scene::FIRST_SCENE;
use teem_sim::{Cpu, Result, Scene};

use crate::options::{Backend, Hardware, Overrides};

#[derive(Args, Default)]
pub struct Options {
    /// A built-in name, a .toml scene, a .teem save or a .teemrun run [default: anthill]
    scene: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    hardware: Hardware,
}

pub fn main(options: &Options) -> Result<()> {
    let cpu = options.hardware.cpu()?;
    let scene =
        options.overrides.open(options.scene.as_deref().unwrap_or(Path::new(FIRST_SCENE)))?;
    open_window(scene, options.hardware.backend, cpu, &options.overrides.assignments())
}

#[cfg(feature = "app")]
fn open_window(scene: Scene, backend: Backend, cpu: Cpu, overrides: &[String]) -> Result<()> {
    use teem_app::EngineChoice;

    let engine = match backend {
        Backend::Auto => EngineChoice::Auto(cpu),
        Backend::Cpu => EngineChoice::Cpu(cpu),
        Backend::Gpu => EngineChoice::Gpu,
        Backend::Plain => EngineChoice::Plain,
    };
    crate::interrupt::listen();
    teem_app::play(scene, engine, overrides, crate::interrupt::requested)
}

#[cfg(not(feature = "app"))]
fn open_window(_: Scene, _: Backend, _: Cpu, _: &[String]) -> Result<()> {
    Err(teem_sim::Error::failure(
        "this teem has no window: it was built without the `app` feature; \
         try `teem run ant-farm --png farm.png`",
    ))
}
