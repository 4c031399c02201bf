//! `teem check`: loading a scene and compiling its rules, without running it.

use std::path::PathBuf;

use clap::Args;
use teem_sim::Result;

use crate::console;
use crate::options::Overrides;

#[derive(Args)]
pub struct Options {
    /// A built-in name, a .toml scene, a .teem save or a .teemrun run
    scene: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// Print a .pyi file with every name that its rules can use, for an editor
    #[arg(long)]
    stubs: bool,
}

pub fn main(options: &Options) -> Result<()> {
    let scene = options.overrides.open(&options.scene)?;
    scene.notices().iter().for_each(console::warn);
    match options.stubs {
        true => console::print(scene.stubs().trim_end()),
        false => console::print(format!("{}: no mistakes found", options.scene.display())),
    }
}
