//! `teem drives`: the built-in drives that are written as rules.

use clap::Args;
use teem_sim::Result;

use crate::console;

#[derive(Args)]
pub struct Options {
    /// Drives to print as one file of rules, which a scene can take in their place
    names: Vec<String>,
}

pub fn main(options: &Options) -> Result<()> {
    console::print(teem_scene::source_of_drive(&options.names)?.trim_end())
}
