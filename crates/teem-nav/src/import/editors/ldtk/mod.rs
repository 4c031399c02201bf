//! LDtk's projects (`.ldtk`), and their levels in files of their own (`.ldtkl`).

mod entities;
mod layers;
mod model;

use std::path::Path;

use super::shape::add;
use super::world::{Plot, Rooms};
use super::{Work, beside, json, load, room};
use crate::error::ensure;
use crate::import::source::excerpt;
use crate::import::{Import, Report};
use crate::{Error, Level, Result};
use model::{Definitions, Project, Room, Version, World};

pub fn read(
    text: &str,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    read_any_version(text, options, path, report).map_err(|why| match unusual_version(text) {
        Some(version) => why.within(format!("written by LDtk {version}")),
        None => why,
    })
}

/// The version that wrote a file, unless it is one of 1.0 to 1.5, which share one format.
fn unusual_version(text: &str) -> Option<String> {
    let Version { json_version, header } = json(text).ok()?;
    let version = [&json_version, &header["appVersion"]].into_iter().find(|it| !it.is_null())?;
    let version = version.as_str().map_or_else(|| version.to_string(), Into::into);
    let minor = version.strip_prefix("1.").and_then(|rest| rest.split('.').next()?.parse().ok());
    minor.is_none_or(|minor: u32| minor > 5).then(|| excerpt(&version))
}

fn read_any_version(
    text: &str,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    let (mut project, mut path): (Project, _) = (json(text)?, path.map(Path::to_path_buf));
    let lone: Option<Room> = project.layer_instances.map(|_| json(text)).transpose()?;
    if lone.is_some() {
        // The names of its values are in its project, which is named as the level's folder is.
        let level = path.and_then(|level| level.canonicalize().ok());
        path = level.and_then(|level| Some(level.parent()?.with_added_extension("ldtk")));
        path = path.filter(|project| project.is_file());
        project = path.as_deref().map(|path| load(path, json)).transpose()?.unwrap_or_default();
    }
    let Project { defs, levels, worlds, world_layout, .. } = project;
    let (mut plots, mut rooms) = (Vec::new(), Vec::new());
    for world in
        [World { identifier: String::new(), world_layout, levels }].into_iter().chain(worlds)
    {
        lay_out(world, &mut plots, &mut rooms);
    }

    let (mut home, mut sides) = (None, String::new());
    if let Some(lone) = lone {
        let is_it = |room: &Room| (&room.iid, &room.identifier) == (&lone.iid, &lone.identifier);
        home = rooms.iter().position(is_it);
        if let Some(home) = home {
            rooms[home].layer_instances = lone.layer_instances;
        } else {
            ensure!(BadArgument: options.world.is_none(), "--world needs the project that this level is of");
            let beside = lone.neighbours.iter().filter(|it| it.dir.len() == 1);
            sides = beside.map(|it| it.dir.as_str()).collect();
            plots = vec![Plot { name: lone.identifier.clone(), ..Plot::default() }];
            (rooms, home) = (vec![lone], Some(0));
        }
    }
    let mut load = |i: usize, work: &mut Work| {
        convert(std::mem::take(&mut rooms[i]), &defs, path.as_deref(), work)
    };
    let mut rooms = Rooms::new(&plots, &mut load, options);
    let home = home.filter(|_| options.level.is_none());
    match options.world {
        Some(_) => rooms.all(home, report),
        None => rooms.one(home.map_or_else(|| rooms.chosen(), Ok)?, &sides, report),
    }
}

/// The levels of a linear world have no places of their own, and are set edge to edge.
fn lay_out(world: World, plots: &mut Vec<Plot>, rooms: &mut Vec<Room>) {
    let layouts = ["LinearHorizontal", "LinearVertical"];
    let axis = layouts.iter().position(|&it| world.world_layout.as_deref() == Some(it));
    let mut next = [0.0; 2];
    for mut room in world.levels {
        let size = [room.px_wid, room.px_hei];
        if let Some(axis) = axis {
            [room.world_x, room.world_y] = next;
            next[axis] += size[axis];
        }
        let corner = [room.world_x, room.world_y];
        plots.push(Plot {
            name: room.identifier.clone(),
            world: excerpt(&world.identifier),
            depth: room.world_depth,
            bounds: Some([corner, add(corner, size)]),
            is_in_a_row: axis.is_some(),
        });
        rooms.push(room);
    }
}

fn convert(
    room: Room,
    defs: &Definitions,
    path: Option<&Path>,
    work: &mut Work,
) -> Result<room::Room> {
    let layers = match (room.layer_instances, room.external_rel_path) {
        (None, Some(name)) => load(&beside(path, &name)?, json::<Room>)?.layer_instances,
        (layers, _) => layers,
    };
    let layers = layers.ok_or_else(|| Error::new("it has no layers"))?.into_iter().map(|layer| {
        let place = format!("layer `{}`", layer.name);
        layers::convert(layer, &room.iid, defs, work).map_err(|why| why.within(place))
    });
    Ok(room::Room {
        layers: layers.collect::<Result<_>>()?,
        place: [room.world_x, room.world_y],
        unit: [1.0; 2],
        is_infinite: false,
    })
}
