//! LDtk's projects (`.ldtk`), and their levels in files of their own (`.ldtkl`).

mod layers;
mod model;

use std::path::Path;

use super::choice::{Choice, choose};
use super::{beside, json, load};
use crate::import::Import;
use crate::{Error, Level, Result};
use model::{Definitions, Layer, Project, Room, World};

pub fn read(text: &str, options: &Import, path: Option<&Path>) -> Result<Level> {
    let Project { mut defs, mut levels, worlds, identifier, layer_instances } = json(text)?;
    if layer_instances.is_some() {
        levels.push(Room { identifier, layer_instances, external_rel_path: None });
        defs = definitions_for(path)?;
    }
    let (mut rooms, mut choices) = (Vec::new(), Vec::new());
    for world in [World { identifier: String::new(), levels }].into_iter().chain(worlds) {
        let within = format!("{}/", crate::import::source::excerpt(&world.identifier));
        for room in world.levels {
            choices.push(Choice {
                name: room.identifier.clone(),
                within: within.clone(),
                likely: true,
            });
            rooms.push(room);
        }
    }
    let room = rooms.swap_remove(choose("level", &choices, options.level.as_deref())?);
    let place = format!("level `{}`", room.identifier);
    let level = layers_of(room, path).and_then(|layers| layers::read(&layers, &defs, options));
    level.map_err(|error| error.within(place))
}

fn layers_of(room: Room, path: Option<&Path>) -> Result<Vec<Layer>> {
    let layers = match (room.layer_instances, room.external_rel_path) {
        (None, Some(name)) => load(&beside(path, &name)?, json::<Room>)?.layer_instances,
        (layers, _) => layers,
    };
    layers.ok_or_else(|| Error::new("it has no layers"))
}

/// The names of a level's values are in its project, which is named as the level's folder is.
fn definitions_for(level: Option<&Path>) -> Result<Definitions> {
    let level = level.and_then(|level| level.canonicalize().ok());
    match level.and_then(|level| Some(level.parent()?.with_added_extension("ldtk"))) {
        Some(project) if project.is_file() => Ok(load(&project, json::<Project>)?.defs),
        _ => Ok(Definitions::default()),
    }
}
