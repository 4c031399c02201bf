//! `teem completions`: a shell's script for completing commands and options.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use teem_sim::Result;

use crate::{Cli, console};

#[derive(Args)]
pub struct Options {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn main(options: &Options) -> Result<()> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Cli::command(), "teem", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
