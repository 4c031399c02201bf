//! `teem nav`: questions about a level, which `docs/navigation.md` describes.

mod bake;
mod crowd;
mod exits;
mod info;
mod map;
mod output;
mod picture;
mod points;
mod scen;
mod source;
mod template;
mod trip;

use clap::{Args, Subcommand};
use teem_sim::{Error, Result};

pub use points::with_negative_points;

#[derive(Args)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a level's size, exits, shortcuts and hubs
    Info(source::Options),
    /// Bake a level's maps, and save them with it
    Bake(bake::Options),
    /// Find a shortest path
    Path(trip::Options),
    /// Bound the length of a path without a search
    Estimate(trip::Options),
    /// Find a creature's nearest exit, those it reaches before its rivals, and the group's
    Exits(exits::Options),
    /// Answer the queries of a Moving AI scenario
    Scen(scen::Options),
    /// Print or draw the dead ends, or the distances to an exit or a tile
    Map(map::Options),
    /// Send groups of units across a level
    Crowd(crowd::Options),
}

pub fn main(options: &Options) -> Result<()> {
    match &options.command {
        Command::Info(options) => info::main(options),
        Command::Bake(options) => bake::main(options),
        Command::Path(options) => trip::path(options),
        Command::Estimate(options) => trip::estimate(options),
        Command::Exits(options) => exits::main(options),
        Command::Scen(options) => scen::main(options),
        Command::Map(options) => map::main(options),
        Command::Crowd(options) => crowd::main(options),
    }
}

/// The library writes no files and uses no device, so all its errors are the input's.
fn bad(error: impl ToString) -> Error {
    Error::bad_input(error.to_string())
}
