//! `teem nav map`: one map, as numbers or as a picture.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use teem_nav::{Cost, Level, Maps, Point, Recipe, Tile, UNREACHABLE};
use teem_sim::Result;

use super::output::Target;
use super::source::{self, Source};
use super::{bad, picture, points};
use crate::console;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// The map: dead-ends, exit:K for the distances to exit K, or to:X,Y for those to a tile
    #[arg(long, value_name = "MAP", value_parser = show, default_value = "dead-ends")]
    show: Show,
    /// Draw it
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Pixels to a tile [default: up to 16, to fit 1,024 pixels]
    #[arg(long, value_name = "N", requires = "png", value_parser = clap::value_parser!(u32).range(1..=64))]
    scale: Option<u32>,
}

#[derive(Clone, Copy)]
enum Show {
    DeadEnds,
    Exit(usize),
    To(Point),
}

fn show(text: &str) -> std::result::Result<Show, &'static str> {
    let text = text.trim().to_lowercase();
    let exit = text.strip_prefix("exit:").and_then(|exit| exit.trim().parse().ok()).map(Show::Exit);
    let dead_ends = (text == "dead-ends").then_some(Show::DeadEnds);
    let tile = text.strip_prefix("to:").and_then(|at| points::parse(at).ok()).map(Show::To);
    exit.or(dead_ends).or(tile).ok_or("the choices are dead-ends, exit:K and to:X,Y, as in exit:0")
}

/// A number for each tile, row by row.
pub struct Values {
    pub values: Vec<Option<f64>>,
    pub hubs: Vec<Point>,
    /// They are distances, and not shares of the deepest dead end.
    pub are_distances: bool,
}

pub fn main(options: &Options) -> Result<()> {
    let mut source = options.source.open()?;
    let mut png = None;
    if let Some(path) = &options.png {
        let scale = picture::scale(source.level(), options.scale)?;
        png = Some((Target::check("--png", path, Some(&options.source.file))?, scale));
    }
    let values = match options.show {
        Show::DeadEnds => dead_ends(&mut source)?,
        Show::Exit(exit) => distances(&source, exit)?,
        Show::To(goal) => flow(&mut source, goal)?,
    };
    let (level, is_drawn) = (source.level(), png.is_some());
    if let Some((target, scale)) = png {
        target.write(&picture::draw(level, &values, scale)?)?;
    }
    match (options.source.json, is_drawn) {
        (true, _) => console::print(to_json(level, &values)),
        (false, false) => console::print(to_text(level, &values)),
        (false, true) => Ok(()),
    }
}

fn dead_ends(source: &mut Source) -> Result<Values> {
    let maps = source.maps(Recipe::NOTHING.dead_ends(true))?;
    let dead_ends = maps.dead_ends().expect("the recipe has them");
    let values = in_units_of(dead_ends.deepest(), dead_ends.depths());
    Ok(Values { values, hubs: dead_ends.hubs().to_vec(), are_distances: false })
}

fn distances(source: &Source, exit: usize) -> Result<Values> {
    let read = |maps: &Maps, exit| Ok(in_units_of(Cost::TILE, maps.exit_map(exit)?.inward()));
    let values = match (source.baked_maps(), source.level().exits().get(exit)) {
        (_, None) => {
            let count = source.level().exits().len();
            let hint = "they are numbered from 0, and --exit X,Y adds one";
            return Err(bad(format!("there is no exit {exit}: the level has {count}; {hint}")));
        }
        (Some(maps), _) => read(maps, exit),
        (None, Some(&at)) => {
            let mut level = source.level().clone();
            // A jump can end at another exit in mid-air, and go on from there.
            level.retain_exits(|other| other == at || source.template.jump().is_some());
            let exit = level.exits().partition_point(|&[x, y]| [y, x] < [at[1], at[0]]);
            let maps = Maps::bake(&level, &source.template, Recipe::NOTHING.exit_maps(true));
            maps.and_then(|maps| read(&maps, exit))
        }
    };
    Ok(Values { values: values.map_err(bad)?, hubs: Vec::new(), are_distances: true })
}

fn flow(source: &mut Source, goal: Point) -> Result<Values> {
    let maps = source.maps(Recipe::NOTHING)?;
    let flow = maps.flow_to([goal]).map_err(bad)?;
    let values = in_units_of(Cost::TILE, flow.readings(maps).map_err(bad)?);
    Ok(Values { values, hubs: Vec::new(), are_distances: true })
}

fn in_units_of(unit: Cost, readings: &[u32]) -> Vec<Option<f64>> {
    let value = |&it: &u32| (it != UNREACHABLE).then(|| f64::from(it) / unit.units() as f64);
    readings.iter().map(value).collect()
}

/// Written a row at a time, since a tree of millions of numbers would take gigabytes.
fn to_json(level: &Level, map: &Values) -> String {
    let rows = map.values.chunks(level.size()[0] as usize).map(|row| json!(row).to_string());
    let rows = rows.collect::<Vec<_>>().join(",");
    format!(r#"{{"origin":{},"rows":[{rows}]}}"#, json!(level.origin()))
}

fn to_text(level: &Level, map: &Values) -> String {
    let places = if map.are_distances { 1 } else { 2 };
    let most = map.values.iter().flatten().copied().fold(0.0, f64::max);
    let width = format!("{most:.places$}").len();
    let cell = |(tile, value): (&Tile, &Option<f64>)| match value {
        Some(value) => format!("{value:width$.places$}"),
        None if *tile == Tile::Solid => "#".repeat(width),
        None => format!("{:>width$}", "-"),
    };
    let side = level.size()[0] as usize;
    let rows = level.tiles().chunks(side).zip(map.values.chunks(side));
    let rows = rows.map(|(tiles, values)| tiles.iter().zip(values).map(cell).collect::<Vec<_>>());
    rows.map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}
