//! One LDtk level's layers, as tiles, exits and shortcuts.

use std::collections::BTreeMap;

use super::model::{Definitions, Entity, Layer};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::Import;
use crate::import::editors::choice::{Choice, choose};
use crate::import::editors::names::kind_of;
use crate::import::editors::pairing::Ties;
use crate::import::editors::sketch::Sketch;
use crate::import::options::Kind;
use crate::{Level, Result, Tile};

const INT_GRID: &str = "IntGrid";
const ENTITIES: &str = "Entities";

pub fn read(layers: &[Layer], definitions: &Definitions, options: &Import) -> Result<Level> {
    let (entities, tiled): (Vec<_>, Vec<_>) =
        layers.iter().partition(|layer| layer.kind == ENTITIES);
    let said = |layer: &Layer| kind_of(options, None, &[&layer.name]);
    let choice = |layer: &&Layer| Choice {
        name: layer.name.clone(),
        within: String::new(),
        likely: layer.kind == INT_GRID && said(layer).is_none(),
    };
    let choices: Vec<_> = tiled.iter().map(choice).collect();
    let chosen = choose("layer", &choices, options.layer.as_deref())?;
    let base = tiled[chosen];
    ensure!(base.grid_size > 0, "layer `{}` has a grid size of 0", base.name);

    let frame = Frame::new([0, 0], [base.width, base.height])?;
    let mut sketch = Sketch::new(frame);
    for place in [chosen].into_iter().chain((0..tiled.len()).filter(|&place| place != chosen)) {
        let (layer, is_base) = (tiled[place], place == chosen);
        // The layer of walls may be called `Walls_and_ladders`, and is still of walls.
        let said = said(layer).filter(|_| !is_base);
        let (names, mut kinds) = (value_names(layer, definitions), BTreeMap::new());
        let draw = |pixel, value| {
            // Each layer numbers its own values, so a number in the options is of the chosen one.
            let names = names.get(&value).map_or(&[][..], |names| names);
            let tell = || kind_of(options, is_base.then_some(value), names).or(said);
            let at = in_tiles(pixel, layer, base).map(|at| at.floor() as i32);
            match (*kinds.entry(value).or_insert_with(tell), is_base) {
                _ if frame.index(at).is_none() => Ok(()),
                (kind, true) => sketch.paint(at, kind.unwrap_or(Kind::Tile(Tile::Solid)), value),
                (kind, false) => kind.map_or(Ok(()), |kind| sketch.overlay(at, kind, value)),
            }
        };
        each_tile(layer, draw).map_err(|error| error.within(format!("layer `{}`", layer.name)))?;
    }
    for layer in entities {
        for entity in &layer.entity_instances {
            place(&mut sketch, entity, layer, base, options)?;
        }
    }
    sketch.finish()
}

/// Draws each tile that is not empty, by the pixel at its middle.
fn each_tile(layer: &Layer, mut draw: impl FnMut([f64; 2], u32) -> Result<()>) -> Result<()> {
    let side = f64::from(layer.grid_size);
    if layer.kind != INT_GRID {
        let mut tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles);
        return tiles.try_for_each(|tile| draw(tile.px.map(|at| at + side / 2.0), tile.id));
    }
    let frame = Frame::new([0, 0], [layer.width, layer.height])?;
    let (found, expected) = (layer.int_grid_csv.len(), frame.tiles());
    ensure!(found == expected, "its intGridCsv has {found} values, and should have {expected}");
    let mut cells = frame.points().zip(&layer.int_grid_csv).filter(|(_, value)| **value != 0);
    cells.try_for_each(|(at, &value)| draw(at.map(|at| (f64::from(at) + 0.5) * side), value))
}

/// The names of an IntGrid's values, or the tags of a tileset's tiles.
fn value_names<'a>(layer: &Layer, definitions: &'a Definitions) -> BTreeMap<u32, Vec<&'a str>> {
    let mut names = BTreeMap::<_, Vec<_>>::new();
    if layer.kind == INT_GRID {
        let definition = definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid);
        for value in definition.iter().flat_map(|it| &it.int_grid_values) {
            names.entry(value.value).or_default().extend(value.identifier.as_deref());
        }
    } else {
        let tileset = definitions.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
        for tag in tileset.iter().flat_map(|it| &it.enum_tags) {
            tag.tile_ids
                .iter()
                .for_each(|&id| names.entry(id).or_default().push(&tag.enum_value_id));
        }
    }
    names
}

fn place(
    sketch: &mut Sketch,
    entity: &Entity,
    layer: &Layer,
    base: &Layer,
    options: &Import,
) -> Result<()> {
    let names: Vec<_> = [&entity.name].into_iter().chain(&entity.tags).collect();
    let Some(kind) = kind_of(options, None, &names) else { return Ok(()) };
    let mut ties = Ties { id: entity.iid.clone(), label: entity.name.clone(), ..Ties::default() };
    for field in entity.field_instances.iter().filter(|_| kind == Kind::Shortcut) {
        match field.value["entityIid"].as_str() {
            Some(target) => ties.target = Some(target.into()),
            // Any other field, such as a colour or a channel, tells one pair from another.
            None if !ties.take(&field.name, &field.value)? => {
                ties.label += &format!(" {}", field.value)
            }
            None => {}
        }
    }
    let in_cell =
        |axis: usize| (entity.cell[axis] + entity.pivot[axis]) * f64::from(layer.grid_size);
    let (at, size) = (entity.px.unwrap_or([0, 1].map(in_cell)), [entity.width, entity.height]);
    let corner =
        |end: f64| [0, 1].map(|axis| at[axis] + (end - entity.pivot[axis]) * size[axis].abs());
    sketch.place([0.0, 1.0].map(|end| in_tiles(corner(end), layer, base)), kind, ties)
}

/// A pixel of one layer, in the tiles of the chosen one.
fn in_tiles([x, y]: [f64; 2], layer: &Layer, base: &Layer) -> [f64; 2] {
    let moved = [x + layer.offset_x - base.offset_x, y + layer.offset_y - base.offset_y];
    moved.map(|at| at / f64::from(base.grid_size))
}
