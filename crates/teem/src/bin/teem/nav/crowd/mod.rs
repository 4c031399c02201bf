//! `teem nav crowd`: groups of units sent across a level.

mod frames;
mod orders;
mod records;

use clap::Args;
use serde_json::json;
use teem_crowd::{Crowd, State};
use teem_nav::{Tile, Units};
use teem_sim::{Error, Result};

use super::{bad, output, source};
use crate::{console, interrupt};
use orders::{Door, Group};
use records::{Records, Wanted};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// Start N units in a rectangle of tiles, and send them to a tile; repeatable
    #[arg(long = "group", value_name = "N:X,Y,W,H:X,Y", required = true, value_parser = orders::group)]
    groups: Vec<Group>,
    /// Each unit's radius, in tiles
    #[arg(long, value_name = "TILES", default_value_t = 0.3, value_parser = number)]
    radius: f32,
    /// Each unit's speed, in tiles a tick
    #[arg(long, value_name = "TILES", default_value_t = 0.1, value_parser = number)]
    speed: f32,
    /// Ticks to run; 0 shows the start
    #[arg(long, value_name = "N", default_value_t = 1000)]
    ticks: u64,
    /// Make a tile solid at a tick; repeatable
    #[arg(long, value_name = "TICK:X,Y", value_parser = orders::door)]
    shut: Vec<Door>,
    /// Make a tile open at a tick; repeatable
    #[arg(long, value_name = "TICK:X,Y", value_parser = orders::door)]
    open: Vec<Door>,
    #[command(flatten)]
    outputs: Wanted,
}

/// A negative one comes with a space before it, as points do.
fn number(text: &str) -> std::result::Result<f32, std::num::ParseFloatError> {
    text.trim().parse()
}

pub fn main(options: &Options) -> Result<()> {
    let mut crowd = start(options)?;
    interrupt::listen();
    let mut records = Records::open(&options.outputs, &crowd, &options.source.file)?;
    let (mut tick, mut all_arrived_at) = (0, None);
    let bar = console::progress("crowd", options.ticks);
    let ending = loop {
        if let Err(failure) = work_doors(options, &mut crowd, tick) {
            break Err(failure);
        }
        let are_there = crowd.units().all(|unit| unit.state == State::Arrived);
        all_arrived_at = all_arrived_at.or(Some(tick)).filter(|_| are_there);
        if tick == options.ticks {
            break Ok(());
        } else if interrupt::requested() {
            break Err(Error::failure(format!("interrupted at tick {tick} of {}", options.ticks)));
        }
        records.add_if_due(&crowd, tick)?;
        crowd.update(1.0).map_err(|why| bad(format!("--speed: {why}")))?;
        tick += 1;
        bar.inc(1);
    };
    drop(bar);
    records.finish(&crowd, tick)?;
    report(options, &crowd, tick, all_arrived_at).and(ending)
}

fn start(options: &Options) -> Result<Crowd> {
    let source = options.source.open()?;
    let mut level = source.level().clone();
    // A baked level may have a game's units.
    level.set_units(Units::default());
    let mut crowd = Crowd::with_template(&level, &source.template).map_err(bad)?;
    for group in &options.groups {
        let wrong = |why: teem_crowd::Error| bad(format!("--group {}: {why}", group.text));
        let units = crowd.add_group(group.count, group.corners, options.radius, options.speed);
        let target = group.target.map(|at| at as f32 + 0.5);
        units
            .map_err(wrong)?
            .into_iter()
            .try_for_each(|it| crowd.set_target(it, target))
            .map_err(wrong)?;
    }
    for (option, doors) in [("--shut", &options.shut), ("--open", &options.open)] {
        for &Door { tick, at: at @ [x, y] } in doors {
            if level.tile(at).is_none() {
                return Err(bad(format!("{option} {tick}:{x},{y}: the tile is off the map")));
            } else if tick > options.ticks {
                console::warn(format!("{option} {tick}:{x},{y} comes after the last tick"));
            }
        }
    }
    Ok(crowd)
}

fn work_doors(options: &Options, crowd: &mut Crowd, tick: u64) -> Result<()> {
    for (doors, tile) in [(&options.shut, Tile::Solid), (&options.open, Tile::Open)] {
        for door in doors.iter().filter(|door| door.tick == tick) {
            crowd.set_tile(door.at, tile).map_err(|why| bad(format!("at tick {tick}, {why}")))?;
        }
    }
    Ok(())
}

fn report(options: &Options, crowd: &Crowd, ticks: u64, all_arrived_at: Option<u64>) -> Result<()> {
    let count = |state| crowd.units().filter(|unit| unit.state == state).count();
    let (units, arrived, no_way) =
        (crowd.units().len(), count(State::Arrived), count(State::NoWay));
    let json = json!({
        "arrived": arrived,
        "units": units,
        "ticks": ticks,
        "no_way": no_way,
        "all_arrived_at": all_arrived_at,
    });
    let since = all_arrived_at.map_or(String::new(), |tick| format!(", since tick {tick}"));
    let lines = [
        ("arrived", format!("{arrived} of {units}{since}")),
        ("no way", no_way.to_string()),
        ("ticks", ticks.to_string()),
    ];
    output::print(options.source.json, json, &lines)
}
