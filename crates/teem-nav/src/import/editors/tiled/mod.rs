//! Tiled's maps, in XML (`.tmx`) and JSON (`.tmj`).
//!
//! The `tiled` crate is not used: it reads no JSON, needs a C compiler for zstd, and unpacks a
//! layer without any limit.

mod data;
mod library;
mod model;
mod objects;
mod xml;

use std::collections::BTreeMap;
use std::path::Path;

use super::choice::{Choice, choose};
use super::names::kind_of;
use super::sketch::Sketch;
use super::{is_xml, json};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::Import;
use crate::import::options::Kind;
use crate::{Error, Level, Point, Result, Tile};
use library::Library;
use model::{Data, Layer, Map, TILE_LAYER};

/// A layer, with what it gets from the groups that it is in.
struct Placed<'a> {
    layer: &'a Layer,
    within: String,
    offset: [f64; 2],
    /// What its own name says that it holds.
    kind: Option<Kind>,
}

pub fn read(text: &str, options: &Import, path: Option<&Path>) -> Result<Level> {
    let mut map: Map = if is_xml(text) { xml::map(text)? } else { json(text)? };
    let pixels_per_tile = pixels_per_tile(&map)?;
    let mut layers = Vec::new();
    flatten(&map.layers, "", [0.0; 2], options, &mut layers);
    let (tiled, others): (Vec<_>, Vec<_>) =
        layers.iter().partition(|it| it.layer.kind == TILE_LAYER);
    let choice = |it: &&Placed| Choice {
        name: it.layer.name.clone(),
        within: it.within.clone(),
        likely: it.kind.is_none(),
    };
    let choices: Vec<_> = tiled.iter().map(choice).collect();
    let chosen = choose("layer", &choices, options.layer.as_deref())?;

    let frame = frame(&map, &tiled)?;
    let mut library = Library::load(std::mem::take(&mut map.tilesets), path)?;
    let mut sketch = Sketch::new(frame);
    for place in [chosen].into_iter().chain((0..tiled.len()).filter(|&place| place != chosen)) {
        let (Placed { layer, kind: said, .. }, mut kinds) = (tiled[place], BTreeMap::new());
        // The layer of walls may be called "Walls and doors", and is still of walls.
        let said = said.filter(|_| place != chosen);
        let draw = |sketch: &mut Sketch, at, id| {
            let tell = || kind_of(options, Some(id), library.tilesets.names(id)).or(said);
            match (*kinds.entry(id).or_insert_with(tell), place == chosen) {
                (kind, true) => sketch.paint(at, kind.unwrap_or(Kind::Tile(Tile::Solid)), id),
                (kind, false) => kind.map_or(Ok(()), |kind| sketch.overlay(at, kind, id)),
            }
        };
        let drawn = each_tile(&mut sketch, layer, (!map.infinite).then_some(frame), draw);
        drawn.map_err(|error| error.within(format!("layer `{}`", layer.name)))?;
    }
    for &Placed { layer, offset, kind, .. } in others {
        let setting = objects::Setting { offset, pixels_per_tile, kind };
        for object in &layer.objects {
            objects::place(&mut sketch, &mut library, options, &setting, object)?;
        }
    }
    sketch.finish()
}

fn pixels_per_tile(map: &Map) -> Result<[f64; 2]> {
    let size = match map.orientation.as_str() {
        "" | "orthogonal" => [map.tilewidth, map.tileheight],
        "isometric" => [map.tileheight; 2],
        other => {
            let why =
                format!("it is {other}, and only orthogonal and isometric maps are square grids");
            return Err(Error::new(why));
        }
    };
    ensure!(
        size.iter().all(|&side| side >= 1.0),
        "its tilewidth and tileheight must be at least 1"
    );
    Ok(size)
}

fn flatten<'a>(
    layers: &'a [Layer],
    within: &str,
    offset: [f64; 2],
    options: &Import,
    placed: &mut Vec<Placed<'a>>,
) {
    for layer in layers {
        let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
        let kind = kind_of(options, None, &[&layer.class, &layer.name]);
        placed.push(Placed { layer, within: within.into(), offset, kind });
        let group = crate::import::source::excerpt(&layer.name);
        flatten(&layer.layers, &format!("{within}{group}/"), offset, options, placed);
    }
}

/// An infinite map takes in the chunks of all its layers, so that each has the same coordinates.
fn frame(map: &Map, layers: &[&Placed<'_>]) -> Result<Frame> {
    if !map.infinite {
        return Frame::new([0, 0], [map.width, map.height]);
    }
    let chunks = || layers.iter().flat_map(|it| &it.layer.chunks);
    let span = |start: fn(&model::Chunk) -> (i32, u32)| {
        let least = chunks().map(start).map(|(at, _)| i64::from(at)).min().unwrap_or(0);
        let most = chunks().map(start).map(|(at, side)| i64::from(at) + i64::from(side)).max();
        (least, most.unwrap_or(0).abs_diff(least))
    };
    let ((left, width), (top, height)) =
        (span(|it| (it.x, it.width)), span(|it| (it.y, it.height)));
    Frame::new([left, top], [width, height])
}

/// Draws each tile that is not empty. A layer is in chunks unless it fills a `whole` map.
fn each_tile(
    sketch: &mut Sketch,
    layer: &Layer,
    whole: Option<Frame>,
    mut draw: impl FnMut(&mut Sketch, Point, u32) -> Result<()>,
) -> Result<()> {
    let mut block = |frame: Frame, data: &Data| {
        sketch.allow(frame.tiles() as u64)?;
        let ids = data.ids(&layer.compression, frame.tiles())?;
        let tiles = frame.points().zip(ids.iter().copied().map(data::without_flips));
        tiles.filter(|&(_, id)| id != 0).try_for_each(|(at, id)| draw(sketch, at, id))
    };
    match whole {
        Some(frame) => {
            block(frame, layer.data.as_ref().ok_or_else(|| Error::new("it has no data"))?)
        }
        None => layer.chunks.iter().try_for_each(|chunk| {
            let (at, size) = ([chunk.x, chunk.y], [chunk.width, chunk.height]);
            block(Frame::new(at.map(i64::from), size.map(u64::from))?, &chunk.data)
        }),
    }
}
