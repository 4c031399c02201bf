//! The parts of a Tiled map that matter here, as its JSON has them. Its XML is read into the same.

use serde::Deserialize;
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
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

pub const TILE_LAYER: &str = "tilelayer";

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

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    /// Tiled 1.9 wrote `class`, and those before and after it `type`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub gid: u32,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation: f64,
    pub polyline: Vec<Vertex>,
    pub polygon: Vec<Vertex>,
    pub properties: Vec<Property>,
    pub template: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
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
    pub objectalignment: String,
    pub tiles: Vec<TileInfo>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileInfo {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ObjectTemplate {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
