//! The parts of an LDtk project that matter here.

use serde::Deserialize;
use serde_json::Value;

/// A project, or one level in a file of its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Room>,
    pub worlds: Vec<World>,
    pub identifier: String,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Room {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: u64,
    #[serde(rename = "__cHei")]
    pub height: u64,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub int_grid_csv: Vec<u32>,
    pub grid_tiles: Vec<PlacedTile>,
    pub auto_layer_tiles: Vec<PlacedTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct PlacedTile {
    pub px: [f64; 2],
    #[serde(rename = "t")]
    pub id: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    #[serde(rename = "__grid")]
    pub cell: [f64; 2],
    pub iid: String,
    pub px: Option<[f64; 2]>,
    pub width: f64,
    pub height: f64,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GridValue {
    pub value: u32,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub enum_tags: Vec<Tag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}
