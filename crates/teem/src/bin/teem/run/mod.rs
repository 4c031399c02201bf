//! `teem run`: a scene without a window.

mod dump;
mod mp4;
mod outputs;
mod summary;
mod table;
mod tracks;
mod video;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use teem_sim::{Error, Result, World};
use teem_sweep::{Pace, end_of};

use crate::engines::{Engines, Race};
use crate::options::{Hardware, Overrides, ticks_to_run};
use crate::recording::Recording;
use crate::{console, interrupt};
pub use outputs::Claims;
use outputs::{Outputs, Wanted};
pub use video::Video;

#[derive(Args)]
pub struct Options {
    /// A built-in name, a .toml scene, a .teem save or a .teemrun run
    scene: PathBuf,
    /// Ticks to run from the scene's or the save's present state; 0 shows the start [default:
    /// 1000, or all of a shared run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ticks: Option<u64>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    hardware: Hardware,
    #[command(flatten)]
    outputs: Wanted,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn main(options: &Options) -> Result<()> {
    let mut engines = Engines::new(options.hardware.cpu()?);
    let scene = options.overrides.open(&options.scene)?;
    // Listening first means that a signal never leaves a temporary file behind.
    interrupt::listen();
    let mut outputs = Outputs::open(&options.outputs, &scene, &options.scene)?;
    let ticks = ticks_to_run(options.ticks, &scene);
    let (mut world, race) = engines.start_race(&scene, options.hardware.backend, ticks)?;
    let end = end_of(world.tick(), ticks)?;
    outputs.start(&world, end)?;

    let mut recording = Recording::of(&scene);
    let spent = match advance(&mut world, end, race, &mut outputs, &mut recording) {
        Ok(spent) => outputs.finish(&world).map(|()| spent)?,
        Err(error) => return Err(outputs.salvage(error)),
    };
    let printed = match options.json {
        true => console::print(summary::to_json(&world, spent)?),
        false => console::print(summary::to_text(&world, spent)?),
    };
    if world.tick() < end && !world.has_stopped() {
        return Err(Error::failure(format!("interrupted at tick {} of {end}", world.tick())));
    }
    printed.and(recording.verdict())
}

/// Runs until `end`, the scene's `@stop`, a signal or a failed output. Gives the time spent in ticks.
fn advance(
    world: &mut World,
    end: u64,
    mut race: Option<Race>,
    outputs: &mut Outputs,
    recording: &mut Recording,
) -> Result<Duration> {
    let bar = console::progress(world.scene().name(), end - world.tick());
    let (mut pace, mut spent) = (Pace::default(), Duration::ZERO);
    recording.check(world)?;
    while world.tick() < end
        && !world.has_stopped()
        && !interrupt::requested()
        && !outputs.has_failed()
    {
        let pause = end.min(outputs.next_record()).min(recording.next_check(world.tick()));
        let (ticks, took) = pace.advance(world, pause)?;
        spent += took;
        bar.inc(ticks);
        recording.check(world)?;
        if world.tick() == outputs.next_record() {
            outputs.record(world);
        }
        if let Some(race) = &mut race {
            race.hear(world, (ticks, took), end - world.tick());
        }
    }
    Ok(spent)
}
