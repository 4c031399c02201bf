//! The parts of a Tiled map that matter here, as its JSON has them. Its XML is read into the same.

use std::collections::BTreeMap;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: String,
    pub width: u64,
    pub height: u64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

pub const TILE_LAYER: &str = "tilelayer";
pub const OBJECT_LAYER: &str = "objectgroup";

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

/// What is `None` or empty may come from its template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    /// Tiled 1.9 wrote `class`, and those before and after it `type`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub gid: u32,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub visible: Option<bool>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<IgnoredAny>,
    pub polyline: Vec<Vertex>,
    pub polygon: Vec<Vertex>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Property>,
    pub template: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Vertex,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: TilesetGrid,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<TileInfo>,
    /// Where the JSON of Tiled before 1.2 has its tiles' properties.
    #[serde(deserialize_with = "tile_properties")]
    pub tileproperties: Vec<(u32, Vec<Property>)>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TilesetGrid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileInfo {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    /// In a collection of images: the part of its image that it shows, and the size of the whole.
    pub width: f64,
    pub height: f64,
    pub imagewidth: f64,
    pub imageheight: f64,
    pub objectgroup: Shapes,
    pub properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub objects: Vec<Object>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ObjectTemplate {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

/// Before 1.2, Tiled wrote as a table what is now a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tiles or of properties")]
enum Listed<Item, Entry> {
    List(Vec<Item>),
    Table(BTreeMap<String, Entry>),
}

fn named(table: BTreeMap<String, Value>) -> Vec<Property> {
    table.into_iter().map(|(name, value)| Property { name, kind: String::new(), value }).collect()
}

fn properties<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Property>, D::Error> {
    Ok(match Listed::deserialize(from)? {
        Listed::List(list) => list,
        Listed::Table(table) => named(table),
    })
}

fn tiles<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<TileInfo>, D::Error> {
    let numbered = |(id, tile): (String, _)| {
        Ok(TileInfo { id: id.parse().map_err(D::Error::custom)?, ..tile })
    };
    match Listed::deserialize(from)? {
        Listed::List(list) => Ok(list),
        Listed::Table(table) => table.into_iter().map(numbered).collect(),
    }
}

fn tile_properties<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<(u32, Vec<Property>)>, D::Error> {
    Ok(BTreeMap::deserialize(from)?.into_iter().map(|(id, table)| (id, named(table))).collect())
}
