//! A map's layers, taken out of their groups.

use std::collections::BTreeMap;
use std::path::Path;

use super::data::without_flips;
use super::model::{Chunk, Data, Layer, Map, OBJECT_LAYER, TILE_LAYER};
use super::objects::Reader;
use super::projection::Projection;
use super::tilesets::Tilesets;
use crate::frame::Frame;
use crate::import::editors::Work;
use crate::import::editors::room::{self, Cells, Form, Grid, Room, Visit};
use crate::import::editors::shape::{Xy, add};
use crate::import::source::excerpt;
use crate::{Error, Result};

/// `number` and `corner` are the map's place in its world's list, and of its top left pixel there.
pub fn convert(
    map: Map,
    (number, corner): (usize, Xy),
    path: Option<&Path>,
    work: &mut Work,
) -> Result<Room> {
    let projection = Projection::new(&map.orientation, [map.tilewidth, map.tileheight])?;
    let mut flat = Vec::new();
    flatten(map.layers, "", &Layer::default(), &mut flat);
    let (origin, size) = match map.infinite {
        true => extent(flat.iter().flat_map(|(layer, _)| &layer.chunks)),
        false => ([0; 2], [map.width, map.height]),
    };
    let whole = (!map.infinite).then(|| Frame::new(origin, size)).transpose()?;
    let tilesets = Tilesets::load(map.tilesets, path)?;
    let mut reader =
        Reader { tilesets: &tilesets, projection, path, map: number, templates: BTreeMap::new() };
    let mut layers = Vec::new();
    for (mut layer, within) in flat {
        let place = format!("layer `{}`", layer.name);
        let (form, cells) = match layer.kind.as_str() {
            TILE_LAYER => (Form::Tiles, cells(&mut layer, whole, &reader, work)),
            _ => (Form::Objects, Ok(Cells::default())),
        };
        let objects = layer.objects.into_iter().filter_map(|object| {
            let place = format!("{place}: object {}", object.id);
            reader.convert(object, work).map_err(|why| why.within(place)).transpose()
        });
        let offset = projection.in_tiles([layer.offsetx, layer.offsety]);
        layers.push(room::Layer {
            objects: objects.collect::<Result<_>>()?,
            cells: cells.map_err(|why| why.within(place))?,
            name: layer.name,
            class: layer.class,
            within,
            form,
            is_hidden: layer.visible == Some(false),
            grid: Grid { offset, step: 1.0, origin, size },
        });
    }
    // An isometric map's first tile lies at the top of its diamond.
    let first = [-projection.bottom_left()[0] * map.height as f64, 0.0];
    let place = projection.in_tiles(add(corner, first));
    Ok(Room { layers, place, unit: projection.cell, is_infinite: map.infinite })
}

/// Each layer of tiles or objects, moved and hidden as its groups are, with their names.
fn flatten(layers: Vec<Layer>, within: &str, group: &Layer, flat: &mut Vec<(Layer, String)>) {
    for mut layer in layers {
        layer.offsetx += group.offsetx;
        layer.offsety += group.offsety;
        layer.visible = group.visible.filter(|shown| !shown).or(layer.visible);
        let inner = format!("{within}{}/", excerpt(&layer.name));
        flatten(std::mem::take(&mut layer.layers), &inner, &layer, flat);
        if [TILE_LAYER, OBJECT_LAYER].contains(&layer.kind.as_str()) {
            flat.push((layer, within.into()));
        }
    }
}

/// An infinite map takes in the chunks of all its layers, so that each has the same coordinates.
fn extent<'a>(chunks: impl Iterator<Item = &'a Chunk> + Clone) -> ([i64; 2], [u64; 2]) {
    let span = |start: fn(&Chunk) -> (i32, u32)| {
        let least = chunks.clone().map(start).map(|(at, _)| i64::from(at)).min().unwrap_or(0);
        let most =
            chunks.clone().map(start).map(|(at, side)| i64::from(at) + i64::from(side)).max();
        (least, most.unwrap_or(0).abs_diff(least))
    };
    let ((left, width), (top, height)) =
        (span(|it| (it.x, it.width)), span(|it| (it.y, it.height)));
    ([left, top], [width, height])
}

/// A layer is in chunks unless it fills a `whole` map.
fn cells(
    layer: &mut Layer,
    whole: Option<Frame>,
    reader: &Reader<'_>,
    work: &mut Work,
) -> Result<Cells> {
    let block = |Chunk { x, y, width, height, data }| {
        Ok((Frame::new([x, y].map(i64::from), [width, height].map(u64::from))?, data))
    };
    let blocks: Vec<(Frame, Data)> = match whole {
        Some(frame) => {
            vec![(frame, layer.data.take().ok_or_else(|| Error::new("it has no data"))?)]
        }
        None => layer.chunks.drain(..).map(block).collect::<Result<_>>()?,
    };
    work.spend(blocks.iter().map(|(frame, _)| frame.tiles() as u64).sum())?;
    let compression = std::mem::take(&mut layer.compression);
    let walk = move |visit: Visit<'_>| {
        blocks.iter().try_for_each(|(frame, data)| {
            let ids = data.ids(&compression, frame.tiles())?;
            let mut tiles =
                frame.points().zip(ids.iter()).filter(|&(_, &id)| without_flips(id) != 0);
            tiles.try_for_each(|(at, &id)| visit(at.map(f64::from), id))
        })
    };
    Cells::new(walk, |id| reader.tilesets.look(id, reader.projection).in_cell(work))
}
