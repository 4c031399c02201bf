//! One template's maps in a baked file.

use super::wire::{Reader, Writer, damaged};
use super::{fingerprint, level, slopes};
use crate::error::ensure;
use crate::graph::{Graph, Way};
use crate::hierarchy::{Hierarchy, Outline};
use crate::maps::bake::{beacon_bytes, check_memory};
use crate::memory::{WORKING_BYTES_A_TILE, check_room};
use crate::template::{Gait, MAX_COSTS, MAX_NAME_BYTES};
use crate::{
    Beacon, DeadEnds, Jump, Level, Maps, Recipe, Result, Template, Tile, parallel, siting,
};

/// In place of a cost: the tile blocks.
const BLOCKS: u32 = 0;
const BYTES_OF_AN_ARC: u64 = 20;
const BYTES_OF_A_CORNER: u64 = 128;

pub fn write(out: &mut Writer, maps: &Maps, fingerprint: u64) {
    let (graph, recipe) = (&maps.graph, maps.recipe);
    write_template(out, &maps.template);
    out.0.extend(fingerprint.to_le_bytes());
    let [exits, dead_ends] = [recipe.exit_maps, recipe.dead_ends].map(u8::from);
    out.0.extend([exits, recipe.beacons, dead_ends, recipe.hierarchy.into()]);

    out.count(maps.beacons.len());
    let encode = |beacon: &Beacon| {
        let mut out = Writer::default();
        out.word(beacon.tile);
        slopes::write(&mut out, graph, Way::Backward, &beacon.inward);
        beacon.outward.iter().for_each(|map| slopes::write(&mut out, graph, Way::Forward, map));
        out.0
    };
    parallel::map(&maps.beacons, encode).into_iter().for_each(|bytes| out.0.extend(bytes));

    if let Some(dead_ends) = &maps.dead_ends {
        out.words(dead_ends.depths().iter().copied());
        out.count(dead_ends.hubs().len());
        out.words(dead_ends.hubs().iter().filter_map(|&hub| graph.frame.index(hub)));
    }
    if let Some(outline) = maps.hierarchy.as_ref().map(|hierarchy| hierarchy.outline(graph)) {
        out.count(outline.tiles.len());
        out.words(outline.tiles);
        outline.arcs.iter().for_each(|arcs| out.count(arcs.len()));
        out.words(outline.arcs.into_iter().flatten().flatten());
    }
}

/// `spent` is the memory of the maps that were read before these.
pub fn read(from: &mut Reader<'_>, version: u32, level: &Level, spent: u64) -> Result<Maps> {
    let template = read_template(from, version)?;
    ensure!(
        OutOfDate: from.array().map(u64::from_le_bytes)? == fingerprint(level),
        "the maps for `{}` no longer match the level's tiles; bake it again",
        template.name()
    );
    match version {
        1 => read_first_version(from, level, &template, spent),
        _ => read_maps(from, level, &template, spent),
    }
}

/// Version 1 took a blocked tile for a wall, on which a runner stands and to which a climber
/// holds, and it put hubs where no exit leads. What rests on either is baked again.
fn read_first_version(
    from: &mut Reader<'_>,
    level: &Level,
    template: &Template,
    spent: u64,
) -> Result<Maps> {
    let is_blocked = |tile: &Tile| *tile != Tile::Solid && template.units(*tile).is_none();
    if matches!(template.gait, Gait::Climber | Gait::Runner) && level.tiles.iter().any(is_blocked) {
        let mut walled = level.clone();
        for (at, _) in level.frame.points().zip(&level.tiles).filter(|(_, it)| is_blocked(it)) {
            walled.set_tile(at, Tile::Solid)?;
        }
        let recipe = read_maps(from, &walled, template, spent)?.recipe;
        return Maps::bake(level, template, recipe);
    }
    let mut maps = read_maps(from, level, template, spent)?;
    maps.dead_ends = maps.dead_ends.map(|stored| {
        let hubs = siting::hubs(&maps.graph, stored.depths());
        DeadEnds::new(level.frame, stored.depths().into(), &hubs)
    });
    Ok(maps)
}

fn read_maps(
    from: &mut Reader<'_>,
    level: &Level,
    template: &Template,
    spent: u64,
) -> Result<Maps> {
    let recipe = Recipe::NOTHING.exit_maps(from.flag()?).beacons(from.byte()?);
    let recipe = recipe.dead_ends(from.flag()?).hierarchy(from.flag()?);

    let working = WORKING_BYTES_A_TILE * level.tiles().len() as u64;
    check_room("reading it", working)?;
    let graph = Graph::new(level, template)?;
    let exits = if recipe.exit_maps { &graph.exits[..] } else { &[] };
    let count = from.count("beacons", exits.len() + usize::from(u8::MAX))?;
    let spent = spent + graph.bytes() as u64 + beacon_bytes(&graph, count);
    check_memory(spent)?;
    check_room("reading it", working + beacon_bytes(&graph, count))?;
    let beacons = (0..count).map(|_| read_beacon(from, &graph)).collect::<Result<Vec<_>>>()?;
    if !beacons.iter().map(|beacon| &beacon.tile).take(exits.len()).eq(exits) {
        return Err(damaged("an exit has no map"));
    }
    let dead_ends = recipe.dead_ends.then(|| read_dead_ends(from, &graph)).transpose()?;
    let has_hierarchy = recipe.hierarchy && Hierarchy::suits(&graph);
    let hierarchy =
        has_hierarchy.then(|| read_hierarchy(from, &graph, &beacons, spent)).transpose()?;
    Ok(Maps { recipe, beacons, dead_ends, hierarchy, ..Maps::bare(level, template, graph) })
}

fn write_template(out: &mut Writer, template: &Template) {
    out.count(template.name().len());
    out.0.extend(template.name().bytes());
    out.byte(template.gait as u8);
    out.words(template.body());
    out.count(template.costs.len());
    for (tile, units) in &template.costs {
        out.0.extend(tile.code().to_le_bytes());
        out.word(units.unwrap_or(BLOCKS));
    }
    out.words(template.jump().map_or([0; 2], |jump| [jump.height, jump.distance]));
    out.byte(template.swims());
}

fn read_template(from: &mut Reader<'_>, version: u32) -> Result<Template> {
    let length = from.count("bytes in a name", MAX_NAME_BYTES)?;
    let name = String::from_utf8(from.bytes(length)?).map_err(damaged)?;
    let gait = Gait::ALL.get(usize::from(from.byte()?));
    let template = Template::of(*gait.ok_or_else(|| damaged("a template has no known gait"))?);
    let body = [from.word()?, from.word()?];
    let mut template = template.named(&name).and_then(|t| t.with_body(body)).map_err(damaged)?;
    for _ in 0..from.count("costs", MAX_COSTS)? {
        let (tile, cost) = (level::tile(from.array()?)?, level::cost(from)?);
        let blocks = cost == f64::from(BLOCKS);
        let priced =
            if blocks { template.blocked_by(tile) } else { template.with_cost(tile, cost) };
        template = priced.map_err(damaged)?;
    }
    if version > 1 {
        let jump = Jump { height: from.word()?, distance: from.word()? };
        if jump.height > 0 {
            template = template.with_jump(jump).map_err(damaged)?;
        }
        template = template.swimming(from.flag()?);
    }
    Ok(template)
}

fn read_tile(from: &mut Reader<'_>, graph: &Graph) -> Result<u32> {
    let tile = Some(from.word()?).filter(|tile| graph.tiles().contains(tile));
    tile.ok_or_else(|| damaged("a beacon or a hub is off the map"))
}

fn read_beacon(from: &mut Reader<'_>, graph: &Graph) -> Result<Beacon> {
    let tile = read_tile(from, graph)?;
    let inward = slopes::read(from, graph, Way::Backward, tile)?;
    let outward = (!graph.symmetric).then(|| slopes::read(from, graph, Way::Forward, tile));
    Ok(Beacon { frame: graph.frame, tile, inward, outward: outward.transpose()? })
}

fn read_dead_ends(from: &mut Reader<'_>, graph: &Graph) -> Result<DeadEnds> {
    let depths = from.words(graph.cells.len())?;
    let hubs = (0..from.count("hubs", graph.cells.len())?).map(|_| read_tile(from, graph));
    Ok(DeadEnds::new(graph.frame, depths, &hubs.collect::<Result<Vec<_>>>()?))
}

fn read_hierarchy(
    from: &mut Reader<'_>,
    graph: &Graph,
    beacons: &[Beacon],
    spent: u64,
) -> Result<Hierarchy> {
    let nodes = from.count("corners", graph.cells.len())?;
    let tiles = from.words(nodes)?;
    let counts = (0..nodes).map(|_| from.count("arcs", nodes)).collect::<Result<Vec<_>>>()?;
    let bytes = BYTES_OF_AN_ARC * counts.iter().map(|&count| count as u64).sum::<u64>();
    check_memory(spent + bytes)?;
    check_room("reading it", 2 * bytes + BYTES_OF_A_CORNER * nodes as u64)?;
    let arcs_of = |count| (0..count).map(|_| Ok([from.word()?, from.word()?])).collect();
    let arcs = counts.into_iter().map(arcs_of).collect::<Result<_>>()?;
    Hierarchy::assemble(graph, beacons, &Outline { tiles, arcs })
        .ok_or_else(|| damaged("its hierarchy does not match its tiles"))
}
