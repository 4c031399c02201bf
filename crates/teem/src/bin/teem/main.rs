//! The `teem` program, which `docs/command-line.md` describes.

mod bench;
mod check;
mod completions;
mod console;
mod drives;
mod engines;
mod interrupt;
mod nav;
#[cfg(not(feature = "gpu"))]
mod no_gpu;
mod options;
mod play;
mod recording;
mod run;
mod scenes;
mod sweep;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A creature sandbox in falling sand: one seed gives the same world on any CPU or GPU.
#[derive(Parser)]
#[command(name = "teem", version, args_override_self = true)]
#[command(after_help = "With no command, teem opens the sandbox.\n\
    Exit status: 0 done, 1 a failure, an interruption or a difference found, 2 bad input.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the sandbox
    Play(play::Options),
    /// List the built-in scenes, or print one as TOML
    Scenes(scenes::Options),
    /// List the built-in drives that are written as rules, or print their code
    Drives(drives::Options),
    /// Load a scene and compile its rules, without running it
    Check(check::Options),
    /// Run a scene without a window
    Run(run::Options),
    /// Run a scene with every combination of some values, and write a table
    Sweep(sweep::Options),
    /// Run the plain, CPU and GPU backends side by side, and name the first difference
    Verify(verify::Options),
    /// Time the standard workloads
    Bench(bench::Options),
    /// Find paths, distances and dead ends in a level
    Nav(nav::Options),
    /// Run published experiments again, and compare the results
    Validate(validate::Options),
    /// Print the script that completes these commands in a shell
    Completions(completions::Options),
}

fn main() -> ExitCode {
    interrupt::outlive_file_size_limit();
    let outcome = match Cli::parse_from(nav::with_negative_points(std::env::args_os())).command {
        None => play::main(&play::Options::default()),
        Some(Command::Play(options)) => play::main(&options),
        Some(Command::Scenes(options)) => scenes::main(&options),
        Some(Command::Drives(options)) => drives::main(&options),
        Some(Command::Check(options)) => check::main(&options),
        Some(Command::Run(options)) => run::main(&options),
        Some(Command::Sweep(options)) => sweep::main(&options),
        Some(Command::Verify(options)) => verify::main(&options),
        Some(Command::Bench(options)) => bench::main(&options),
        Some(Command::Nav(options)) => nav::main(&options),
        Some(Command::Validate(options)) => validate::main(&options),
        Some(Command::Completions(options)) => completions::main(&options),
    };
    let failure =
        outcome.and_then(|()| interrupt::check()).inspect_err(|error| console::error(error)).err();
    let status = failure.map_or(0, |error| if error.is_bad_input() { 2 } else { 1 });
    if engines::WarmUp::is_any_running() {
        interrupt::exit_at_once(status);
    }
    ExitCode::from(status)
}
