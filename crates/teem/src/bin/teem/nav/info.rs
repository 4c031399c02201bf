//! `teem nav info`: what a level holds.

use serde_json::json;
use teem::Result;
use teem_nav::{Recipe, Shortcut, Tile};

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
    let baked: Vec<_> = source.baked.iter().map(|template| template.name()).collect();

    let as_json = |shortcut: &Shortcut| {
        let [from, to] = shortcut.ends();
        json!({"from": from, "to": to, "cost": shortcut.cost().tiles(), "one_way": shortcut.is_one_way()})
    };
    let json = json!({
        "width": width,
        "height": height,
        "origin": level.origin(),
        "solid": solid,
        "poles": poles,
        "exits": level.exits(),
        "hubs": hubs,
        "shortcuts": level.shortcuts().iter().map(as_json).collect::<Vec<_>>(),
        "baked": baked,
    });
    let lines = [
        ("size", format!("{width}×{height}, from {}", points::show(level.origin()))),
        ("solid", solid.to_string()),
        ("poles", poles.to_string()),
        ("exits", list(level.exits().iter().copied().map(points::show), " ")),
        ("hubs", list(hubs.iter().copied().map(points::show), " ")),
        ("shortcuts", list(level.shortcuts().iter().map(describe), "; ")),
        ("baked", list(baked.iter().map(|&name| name.into()), ", ")),
    ];
    output::print(options.json, json, &lines)
}

fn describe(shortcut: &Shortcut) -> String {
    let [from, to] = shortcut.ends().map(points::show);
    let arrow = if shortcut.is_one_way() { "→" } else { "↔" };
    format!("{from} {arrow} {to} costs {}", number(shortcut.cost().tiles()))
}
