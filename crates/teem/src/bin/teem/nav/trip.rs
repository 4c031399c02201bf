//! `teem nav path` and `teem nav estimate`: from one tile to another.

use clap::Args;
use serde_json::json;
use teem_nav::{Cost, Maps, Move, Point, Recipe};
use teem_sim::Result;

use super::output::{self, cost_or, list};
use super::{bad, points, source};
use crate::console;

/// A level of up to this many tiles is baked whole in a moment. Of several shortest paths it then
/// gives the same one as its baked file does.
const SMALL_LEVEL: usize = 10_000;

/// All that an estimate reads.
pub fn beacons() -> Recipe {
    Recipe::default().dead_ends(false).hierarchy(false)
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// The start
    #[arg(value_name = "X,Y", value_parser = points::parse)]
    from: Point,
    /// The goal
    #[arg(value_name = "X,Y", value_parser = points::parse)]
    to: Point,
}

pub fn path(&Options { source: ref options, from, to }: &Options) -> Result<()> {
    let mut source = options.open()?;
    source.check([from, to])?;
    let is_small = source.level().tiles().len() <= SMALL_LEVEL;
    let maps = source.maps(if is_small { Recipe::default() } else { Recipe::NOTHING })?;
    let path = maps.path(from, to).map_err(bad)?;
    let (cost, tiles) = path.map_or((None, Vec::new()), |path| (Some(path.cost), path.tiles));
    if cost.is_none() {
        explain(maps, [from, to]);
    }
    let moves = maps.moves_along(&tiles).map_err(bad)?;
    let names: Vec<_> = moves.iter().map(Move::to_string).collect();
    let mut json = json!({"length": cost.map(Cost::tiles), "tiles": tiles, "moves": names});
    if moves.contains(&Move::Jump) {
        let arcs = tiles.windows(2).filter_map(|step| maps.arc(step[0], step[1]).transpose());
        json["arcs"] = json!(arcs.collect::<teem_nav::Result<Vec<_>>>().map_err(bad)?);
    }
    let mut lines = vec![
        ("length", cost_or(cost, "unreachable")),
        ("tiles", list(tiles.iter().copied().map(points::show), " ")),
    ];
    if moves.iter().any(|&how| how != Move::Walk) {
        lines.push(("moves", names.join(" ")));
    }
    output::print(options.json, json, &lines)
}

pub fn estimate(&Options { source: ref options, from, to }: &Options) -> Result<()> {
    let mut source = options.open()?;
    source.check([from, to])?;
    let maps = source.maps(beacons())?;
    let estimate = maps.estimate(from, to).map_err(bad)?;
    let (lower, upper) = (estimate.lower, estimate.upper);
    if lower.is_none() {
        explain(maps, [from, to]);
    }
    let lines = [("lower", cost_or(lower, "unreachable")), ("upper", cost_or(upper, "none"))];
    let json = json!({"lower": lower.map(Cost::tiles), "upper": upper.map(Cost::tiles)});
    output::print(options.json, json, &lines)
}

/// An end in mid-air is a likely slip, and looks just like a wall in the way.
fn explain(maps: &Maps, ends: [Point; 2]) {
    for end in ends.into_iter().filter(|&end| !maps.can_rest(end)) {
        let (name, at) = (maps.template().name(), points::show(end));
        console::warn(format!("`{name}` cannot stay at {at}: it has no hold or no room there"));
    }
}
