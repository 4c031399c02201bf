//! `teem nav info`: what a level holds.

use serde_json::json;
use teem_nav::{Reading, Recipe, Shortcut, Tile};
use teem_sim::Result;

use super::output::{self, list, number};
use super::{points, source};

pub fn main(options: &source::Options) -> Result<()> {
    let mut source = options.open()?;
    let dead_ends = source.maps(Recipe::NOTHING.dead_ends(true))?.dead_ends();
    let hubs = dead_ends.map(|dead_ends| dead_ends.hubs().to_vec()).unwrap_or_default();
    let level = source.level();
    let [width, height] = level.size();
    let count = |kind| level.tiles().iter().filter(|&&tile| tile == kind).count();
    let (solid, poles) = (count(Tile::Solid), count(Tile::Pole));
    let (platforms, water) = (count(Tile::Platform), count(Tile::Water));
    let baked: Vec<_> = source.baked.iter().map(|template| template.name()).collect();

    let as_json = |shortcut: &Shortcut| {
        let [from, to] = shortcut.ends();
        json!({"from": from, "to": to, "cost": shortcut.cost().tiles(), "one_way": shortcut.is_one_way()})
    };
    let reading = |Reading { layer, name, read_as, count, .. }| json!({"layer": layer, "name": name, "read_as": read_as, "count": count});
    let json = json!({
        "width": width,
        "height": height,
        "origin": level.origin(),
        "solid": solid,
        "poles": poles,
        "platforms": platforms,
        "water": water,
        "exits": level.exits(),
        "hubs": hubs,
        "shortcuts": level.shortcuts().iter().map(as_json).collect::<Vec<_>>(),
        "baked": baked,
        "names": source.report.readings().map(reading).collect::<Vec<_>>(),
    });
    let mut lines = vec![
        ("size", format!("{width}×{height}, from {}", points::show(level.origin()))),
        ("solid", solid.to_string()),
        ("poles", poles.to_string()),
        ("platforms", platforms.to_string()),
        ("water", water.to_string()),
        ("exits", list(level.exits().iter().copied().map(points::show), " ")),
        ("hubs", list(hubs.iter().copied().map(points::show), " ")),
        ("shortcuts", list(level.shortcuts().iter().map(describe), "; ")),
        ("baked", list(baked.iter().map(|&name| name.into()), ", ")),
    ];
    let labels = ["names"].into_iter().chain(std::iter::repeat(""));
    lines.extend(labels.zip(source.report.summary()));
    output::print(options.json, json, &lines)
}

fn describe(shortcut: &Shortcut) -> String {
    let [from, to] = shortcut.ends().map(points::show);
    let arrow = if shortcut.is_one_way() { "→" } else { "↔" };
    format!("{from} {arrow} {to} costs {}", number(shortcut.cost().tiles()))
}
