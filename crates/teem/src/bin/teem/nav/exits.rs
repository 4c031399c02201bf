//! `teem nav exits`: who gets to which exit.

use clap::Args;
use serde_json::json;
use teem_nav::{Maps, Point, Recipe};
use teem_sim::Result;

use super::output::{self, cost_or, list};
use super::{bad, points, source, template};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: source::Options,
    /// The creature, and then its rivals. X,Y@NAME gives one a template of its own
    #[arg(value_name = "X,Y", required = true, value_parser = creature)]
    creatures: Vec<(Point, Option<String>)>,
}

fn creature(text: &str) -> std::result::Result<(Point, Option<String>), String> {
    let (at, name) =
        text.split_once('@').map_or((text, None), |(at, name)| (at, Some(name.into())));
    Ok((points::parse(at)?, name))
}

pub fn main(options: &Options) -> Result<()> {
    let mut source = options.source.open()?;
    source.check(options.creatures.iter().map(|&(at, _)| at))?;
    let mut creatures = Vec::new();
    for (at, name) in &options.creatures {
        let own = name.as_ref().map(|name| template::named(name, &source.baked)).transpose()?;
        let template = own.unwrap_or_else(|| source.template.clone());
        source.maps_for(&template, Recipe::NOTHING.exit_maps(true))?;
        creatures.push((template, *at));
    }
    let maps_of = |template| source.atlas().maps(template).expect("they were just baked");
    let creatures: Vec<_> =
        creatures.iter().map(|(template, at)| (maps_of(template), *at)).collect();

    let (maps, at) = creatures[0];
    let (nearest, cost) = maps.nearest_exit(at).map_err(bad)?.unzip();
    let first_to = maps.exits_first_to(at, &creatures[1..]).map_err(bad)?;
    let group = Maps::group_exit(&creatures).map_err(bad)?;

    let name =
        |&exit: &usize| format!("exit {exit} at {}", points::show(source.level().exits()[exit]));
    let lines = [
        ("nearest", list(nearest.iter().map(name), "")),
        ("distance", cost_or(cost, "unreachable")),
        ("first to", list(first_to.iter().map(name), "; ")),
        ("group", list(group.iter().map(name), "")),
    ];
    let distance = cost.map(|cost| cost.tiles());
    let json =
        json!({"nearest": nearest, "distance": distance, "first_to": first_to, "group": group});
    output::print(options.source.json, json, &lines)
}
