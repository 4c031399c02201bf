//! Tiled's maps, in XML (`.tmx`) and JSON (`.tmj`), and its worlds.
//!
//! The `tiled` crate is not used: it reads no JSON, needs a C compiler for zstd, and unpacks a
//! layer without any limit.

mod data;
mod layers;
mod model;
mod objects;
mod projection;
mod tilesets;
mod world;
mod xml;

use std::path::Path;

use serde::de::DeserializeOwned;

use super::world::{Plot, Rooms};
use super::{Work, beside, is_xml, json, load};
use crate::error::ensure;
use crate::import::{Import, Report};
use crate::{Level, Result};
use world::Entry;

pub fn read_map(
    text: &str,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    let Some((file, maps, home)) = path.and_then(world::around) else {
        ensure!(
            BadArgument: options.world.is_none(),
            "no .world file in its folder or the one above has this map; name that file in its place"
        );
        let mut load = |_, work: &mut Work| {
            layers::convert(
                if is_xml(text) { xml::map(text)? } else { json(text)? },
                (0, [0.0; 2]),
                path,
                work,
            )
        };
        return Rooms::new(&[Plot::default()], &mut load, options).one(0, "", report);
    };
    read_rooms(&maps, Some(home), options, Some(&file), report)
}

pub fn read_world(
    text: &str,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    read_rooms(&world::maps(text, path)?, None, options, path, report)
}

/// `home` is the map that was opened, unless that was the world's own file at `path`.
fn read_rooms(
    maps: &[Entry],
    home: Option<usize>,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    let plot = |&Entry { ref file_name, x, y, width, height }: &Entry| Plot {
        name: file_name.rsplit_once('.').map_or(&file_name[..], |(stem, _)| stem).into(),
        bounds: (width > 0.0 && height > 0.0).then_some([[x, y], [x + width, y + height]]),
        ..Plot::default()
    };
    let plots: Vec<_> = maps.iter().map(plot).collect();
    let mut load = |i: usize, work: &mut Work| {
        let file = beside(path, &maps[i].file_name)?;
        layers::convert(either(&file, xml::map)?, (i, [maps[i].x, maps[i].y]), Some(&file), work)
    };
    // A map may be asked for by its file's name, with or without the folder and the ending.
    let mut options = options.clone();
    if let Some(asked) = &mut options.level {
        let is_it = |&i: &usize| {
            [&maps[i].file_name, &plots[i].name].iter().any(|name| {
                name.eq_ignore_ascii_case(asked)
                    || name.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(asked))
            })
        };
        if let [only] = (0..maps.len()).filter(is_it).collect::<Vec<_>>()[..] {
            asked.clone_from(&plots[only].name);
        }
    }
    let mut rooms = Rooms::new(&plots, &mut load, &options);
    match (&options.world, home, &options.level) {
        (None, Some(home), _) => rooms.one(home, "", report),
        (None, None, Some(_)) => rooms.one(rooms.chosen()?, "", report),
        _ => rooms.all(home, report),
    }
}

/// Reads a file that may be XML or JSON.
fn either<T: DeserializeOwned>(path: &Path, xml: fn(&str) -> Result<T>) -> Result<T> {
    load(path, |text| if is_xml(text) { xml(text) } else { json(text) })
}
