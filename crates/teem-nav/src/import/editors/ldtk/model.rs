//! The parts of an LDtk project that matter here.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

/// A project, or one level in a file of its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub levels: Vec<Room>,
    pub worlds: Vec<World>,
    pub world_layout: Option<String>,
    /// Only a level has these.
    pub layer_instances: Option<IgnoredAny>,
}

/// The version of LDtk that wrote a project, or a level's own file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Version {
    pub json_version: Value,
    #[serde(rename = "__header__")]
    pub header: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Room {
    pub identifier: String,
    pub iid: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i64,
    pub px_wid: f64,
    pub px_hei: f64,
    #[serde(rename = "__neighbours")]
    pub neighbours: Vec<Neighbour>,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Neighbour {
    pub dir: String,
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
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// What LDtk wrote before 0.8.
    pub int_grid: Option<Vec<OldCell>>,
    pub grid_tiles: Vec<PlacedTile>,
    pub auto_layer_tiles: Vec<PlacedTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: usize,
    /// One less than its value.
    pub v: i32,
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
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__grid")]
    pub cell: [f64; 2],
    pub iid: String,
    pub px: Option<[f64; 2]>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub entities: Vec<EntityDefinition>,
}

/// Before 0.8, an entity's size and pivot were only here.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridGroup>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GridValue {
    /// In old files it is its place in the list, counted from 1.
    pub value: Option<u32>,
    pub group_uid: Option<i64>,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub tile_grid_size: Option<f64>,
    pub enum_tags: Vec<Tag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}
