//! `teem play`: the window.

use std::path::{Path, PathBuf};

use clap::Args;
use teem_sim::{Cpu, Result, Scene};

use crate::options::{Backend, Hardware, Overrides};

const DEFAULT_SCENE: &str = "anthill";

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
    let assignments = options.overrides.assignments();
    let implied = (!assignments.is_empty()).then_some(Path::new(DEFAULT_SCENE));
    let scene = options.scene.as_deref().or(implied).map(|name| options.overrides.open(name));
    let key = |assignment: &String| Some(assignment.split_once('=')?.0.trim().to_lowercase());
    let keys: Vec<_> = assignments.iter().filter_map(key).collect();
    open_window(scene.transpose()?, options.hardware.backend, cpu, &keys)
}

#[cfg(feature = "app")]
fn open_window(
    scene: Option<Scene>,
    backend: Backend,
    cpu: Cpu,
    overridden: &[String],
) -> Result<()> {
    use teem_app::EngineChoice;

    let engine = match backend {
        Backend::Auto => EngineChoice::Auto(cpu),
        Backend::Cpu => EngineChoice::Cpu(cpu),
        Backend::Gpu => EngineChoice::Gpu,
        Backend::Plain => EngineChoice::Plain,
    };
    crate::interrupt::listen();
    teem_app::play(scene, engine, overridden, crate::interrupt::requested)
}

#[cfg(not(feature = "app"))]
fn open_window(_: Option<Scene>, _: Backend, _: Cpu, _: &[String]) -> Result<()> {
    Err(teem_sim::Error::failure(
        "this teem has no window: it was built without the `app` feature; \
         try `teem run ant-farm --png farm.png`",
    ))
}
