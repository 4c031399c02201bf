//! Tiled's XML files: maps, tilesets and object templates.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::IgnoredAny;

use super::model::*;
use crate::error::ensure;
use crate::import::source::excerpt;
use crate::{Error, Result};

const MAX_GROUP_DEPTH: usize = 64;

pub fn map(text: &str) -> Result<Map> {
    parse(text, "map", |map| {
        Ok(Map {
            orientation: word(map, "orientation").to_lowercase(),
            width: number(map, "width")?,
            height: number(map, "height")?,
            tilewidth: number(map, "tilewidth")?,
            tileheight: number(map, "tileheight")?,
            infinite: number::<u8>(map, "infinite")? != 0,
            layers: layers(map, 0)?,
            tilesets: each(map, "tileset", tileset)?,
        })
    })
}

pub fn tileset_file(text: &str) -> Result<Tileset> {
    parse(text, "tileset", tileset)
}

pub fn template_file(text: &str) -> Result<ObjectTemplate> {
    parse(text, "template", |template| {
        let object = each(template, "object", object)?.pop().unwrap_or_default();
        Ok(ObjectTemplate { object, tileset: each(template, "tileset", tileset)?.pop() })
    })
}

fn parse<T>(text: &str, root: &str, read: impl Fn(Node<'_, '_>) -> Result<T>) -> Result<T> {
    // Old maps name a DTD. Entities, with which a small file can grow huge, they never declare.
    ensure!(!text.contains("<!ENTITY"), "its XML declares entities, which Tiled never does");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    // Nothing may come before the declaration, so space there goes after it and keeps its lines.
    let start = text.trim_start();
    let space = &text[..text.len() - start.len()];
    let moved = start.strip_prefix("<?xml").filter(|_| !space.is_empty());
    let moved = moved.map(|rest| format!("<?xml {space}{rest}"));
    let document = Document::parse_with_options(moved.as_deref().unwrap_or(text), options)
        .map_err(|why| Error::new(format!("its XML is not valid: {why}")))?;
    let found = document.root_element().tag_name().name();
    ensure!(found == root, "it is not a Tiled {root}: its XML is a <{}>", excerpt(found));
    read(document.root_element())
}

fn layers(parent: Node<'_, '_>, depth: usize) -> Result<Vec<Layer>> {
    ensure!(depth <= MAX_GROUP_DEPTH, "its groups are nested over {MAX_GROUP_DEPTH} deep");
    let is_layer =
        |node: &Node| ["layer", "objectgroup", "group"].contains(&node.tag_name().name());
    parent.children().filter(is_layer).map(|node| layer(node, depth)).collect()
}

fn layer(node: Node<'_, '_>, depth: usize) -> Result<Layer> {
    let mut layer = Layer {
        kind: if node.has_tag_name("layer") { TILE_LAYER } else { node.tag_name().name() }.into(),
        name: word(node, "name"),
        class: word(node, "class"),
        visible: visible(node)?,
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        objects: each(node, "object", object)?,
        layers: layers(node, depth + 1)?,
        ..Layer::default()
    };
    if let Some(holder) = child(node, "data") {
        let encoding = word(holder, "encoding").to_lowercase();
        layer.compression = word(holder, "compression").to_lowercase();
        layer.chunks = each(holder, "chunk", |chunk| {
            let (x, y) = (number(chunk, "x")?, number(chunk, "y")?);
            let (width, height) = (number(chunk, "width")?, number(chunk, "height")?);
            Ok(Chunk { x, y, width, height, data: data(chunk, &encoding)? })
        })?;
        layer.data = layer.chunks.is_empty().then(|| data(holder, &encoding)).transpose()?;
    }
    Ok(layer)
}

fn data(node: Node<'_, '_>, encoding: &str) -> Result<Data> {
    let text: String =
        node.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    match encoding {
        "" => each(node, "tile", |tile| number(tile, "gid")).map(Data::Ids),
        "base64" => Ok(Data::Base64(text)),
        "csv" => {
            let ids = text.trim().split_terminator(',').map(|id| value(node, "a tile's id", id));
            ids.collect::<Result<_>>().map(Data::Ids)
        }
        other => {
            Err(at(node, format!("unknown encoding `{other}`; the choices are csv and base64")))
        }
    }
}

fn object(node: Node<'_, '_>) -> Result<Object> {
    let has = |tag| child(node, tag).is_some();
    Ok(Object {
        id: number(node, "id")?,
        name: node.attribute("name").map(Into::into),
        kind: word(node, "type"),
        class: word(node, "class"),
        gid: number(node, "gid")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: given(node, "width")?,
        height: given(node, "height")?,
        rotation: given(node, "rotation")?,
        visible: visible(node)?,
        ellipse: has("ellipse"),
        capsule: has("capsule"),
        point: has("point"),
        text: has("text").then_some(IgnoredAny),
        polyline: each(node, "polyline", vertices)?.concat(),
        polygon: each(node, "polygon", vertices)?.concat(),
        properties: properties(node),
        template: node.attribute("template").map(Into::into),
    })
}

fn vertices(node: Node<'_, '_>) -> Result<Vec<Vertex>> {
    let vertex = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Vertex { x: value(node, "a point's x", x)?, y: value(node, "a point's y", y)? })
    };
    word(node, "points").split_whitespace().map(vertex).collect()
}

fn properties(node: Node<'_, '_>) -> Vec<Property> {
    let lists = node.children().filter(|child| child.has_tag_name("properties"));
    let property = |node: Node<'_, '_>| Property {
        name: word(node, "name"),
        kind: word(node, "type"),
        value: node.attribute("value").or(node.text()).unwrap_or_default().into(),
    };
    lists.flat_map(|list| list.children().filter(Node::is_element)).map(property).collect()
}

fn tileset(node: Node<'_, '_>) -> Result<Tileset> {
    let tile = |node: Node<'_, '_>| {
        let shapes = child(node, "objectgroup").map(|group| each(group, "object", object));
        Ok(TileInfo {
            id: number(node, "id")?,
            kind: word(node, "type"),
            class: word(node, "class"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            imagewidth: number_in(node, "image", "width")?,
            imageheight: number_in(node, "image", "height")?,
            objectgroup: Shapes { objects: shapes.transpose()?.unwrap_or_default() },
            properties: properties(node),
        })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(Into::into),
        tilewidth: number(node, "tilewidth")?,
        tileheight: number(node, "tileheight")?,
        tileoffset: Vertex {
            x: number_in(node, "tileoffset", "x")?,
            y: number_in(node, "tileoffset", "y")?,
        },
        objectalignment: word(node, "objectalignment"),
        tilerendersize: word(node, "tilerendersize"),
        fillmode: word(node, "fillmode"),
        grid: TilesetGrid {
            orientation: child(node, "grid")
                .map(|grid| word(grid, "orientation"))
                .unwrap_or_default(),
            width: number_in(node, "grid", "width")?,
            height: number_in(node, "grid", "height")?,
        },
        tiles: each(node, "tile", tile)?,
        tileproperties: Vec::new(),
    })
}

fn child<'a, 'b>(parent: Node<'a, 'b>, tag: &str) -> Option<Node<'a, 'b>> {
    parent.children().find(|child| child.has_tag_name(tag))
}

fn each<T>(
    parent: Node<'_, '_>,
    tag: &str,
    read: impl Fn(Node<'_, '_>) -> Result<T>,
) -> Result<Vec<T>> {
    parent.children().filter(|child| child.has_tag_name(tag)).map(read).collect()
}

fn word(node: Node<'_, '_>, attribute: &str) -> String {
    node.attribute(attribute).unwrap_or_default().into()
}

/// Zero if it is left out.
fn number<T: FromStr + Default>(node: Node<'_, '_>, attribute: &str) -> Result<T> {
    given(node, attribute).map(Option::unwrap_or_default)
}

fn number_in(parent: Node<'_, '_>, tag: &str, attribute: &str) -> Result<f64> {
    child(parent, tag).map_or(Ok(0.0), |node| number(node, attribute))
}

fn given<T: FromStr>(node: Node<'_, '_>, attribute: &str) -> Result<Option<T>> {
    node.attribute(attribute).map(|text| value(node, attribute, text)).transpose()
}

fn visible(node: Node<'_, '_>) -> Result<Option<bool>> {
    Ok(given::<u8>(node, "visible")?.map(|shown| shown != 0))
}

fn value<T: FromStr>(node: Node<'_, '_>, what: &str, text: &str) -> Result<T> {
    // Rust reads `NaN` and `inf` as numbers.
    let number = text.trim().parse().ok().filter(|_| !text.contains(['n', 'N']));
    number.ok_or_else(|| at(node, format!("{what} cannot be `{}`", excerpt(text.trim()))))
}

fn at(node: Node<'_, '_>, why: String) -> Error {
    let line = node.document().text_pos_at(node.range().start).row;
    Error::new(format!("line {line}: in <{}>, {why}", node.tag_name().name()))
}
