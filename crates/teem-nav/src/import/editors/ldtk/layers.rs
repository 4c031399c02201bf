//! An LDtk level's layers, and the names of their values and tiles.

use std::collections::BTreeMap;

use super::entities;
use super::model::{Definitions, Layer, LayerDefinition};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::editors::Work;
use crate::import::editors::room::{self, Cells, Form, Grid, Thing, Visit};
use crate::import::editors::shape::Shape;
use crate::{Error, Result};

/// `level` is the iid of the level that it is in.
pub fn convert(
    mut layer: Layer,
    level: &str,
    defs: &Definitions,
    work: &mut Work,
) -> Result<room::Layer> {
    ensure!(layer.grid_size > 0, "it has a grid size of 0");
    let (step, none) = (f64::from(layer.grid_size), LayerDefinition::default());
    let definition = defs.layers.iter().find(|it| it.uid == layer.layer_def_uid).unwrap_or(&none);
    let (form, cells) = match layer.kind.as_str() {
        "Entities" => (Form::Objects, Cells::default()),
        "IntGrid" => (Form::IntGrid, values(&mut layer, definition, work)?),
        _ => (Form::Art, tiles(&mut layer, definition, defs)?),
    };
    let objects = layer.entity_instances.into_iter();
    Ok(room::Layer {
        name: layer.name,
        class: String::new(),
        within: String::new(),
        form,
        is_hidden: layer.visible == Some(false),
        grid: Grid {
            offset: [layer.offset_x, layer.offset_y],
            step,
            origin: [0; 2],
            size: [layer.width, layer.height],
        },
        cells,
        objects: objects.map(|entity| entities::convert(entity, step, level, defs)).collect(),
    })
}

fn values(layer: &mut Layer, definition: &LayerDefinition, work: &mut Work) -> Result<Cells> {
    let (frame, step) =
        (Frame::new([0, 0], [layer.width, layer.height])?, f64::from(layer.grid_size));
    let expected = frame.tiles();
    work.spend(expected as u64)?;
    let cells = match (layer.int_grid_csv.take(), &layer.int_grid) {
        (None, Some(old)) => {
            let mut cells = vec![0; expected];
            for cell in old {
                let outside = || Error::new(format!("its cell {} is off the map", cell.coord_id));
                *cells.get_mut(cell.coord_id).ok_or_else(outside)? =
                    u32::try_from(cell.v).map_or(0, |v| v + 1);
            }
            cells
        }
        (cells, _) => cells.unwrap_or_default(),
    };
    let found = cells.len();
    ensure!(found == expected, "its intGridCsv has {found} values, and should have {expected}");

    let groups = definition.int_grid_values_groups.iter();
    let groups: BTreeMap<_, _> = groups.map(|it| (Some(it.uid), &it.identifier)).collect();
    let names = definition.int_grid_values.iter().zip(1..).map(|(it, place)| {
        let group = groups.get(&it.group_uid).copied().into_iter().flatten();
        (it.value.unwrap_or(place), it.identifier.iter().chain(group).cloned().collect())
    });
    let walk = move |visit: Visit<'_>| {
        let mut cells = frame.points().zip(&cells).filter(|(_, value)| **value != 0);
        cells.try_for_each(|(at, &value)| visit(at.map(|at| f64::from(at) * step), value))
    };
    Cells::new(walk, describe(names.collect(), Shape::rectangle([0.0; 2], [step; 2])))
}

fn tiles(layer: &mut Layer, definition: &LayerDefinition, defs: &Definitions) -> Result<Cells> {
    let tileset = defs.tilesets.iter().find(|it| Some(it.uid) == layer.tileset);
    let mut names = BTreeMap::<_, Vec<_>>::new();
    for tag in tileset.iter().flat_map(|it| &it.enum_tags) {
        for &id in &tag.tile_ids {
            names.entry(id).or_default().push(tag.enum_value_id.clone());
        }
    }
    // A tile of another size than the grid's is held to its cell at the layer's pivot.
    let step = f64::from(layer.grid_size);
    let side = tileset.and_then(|it| it.tile_grid_size).unwrap_or(step);
    let corner = [definition.tile_pivot_x, definition.tile_pivot_y].map(|it| it * (step - side));
    let mut tiles = std::mem::take(&mut layer.grid_tiles);
    tiles.append(&mut layer.auto_layer_tiles);
    let walk = move |visit: Visit<'_>| tiles.iter().try_for_each(|tile| visit(tile.px, tile.id));
    Cells::new(walk, describe(names, Shape::rectangle(corner, [side; 2])))
}

fn describe(names: BTreeMap<u32, Vec<String>>, outline: Shape) -> impl Fn(u32) -> Result<Thing> {
    move |value| {
        Ok(Thing {
            number: Some(value),
            names: names.get(&value).cloned().unwrap_or_default(),
            outline: outline.clone(),
            ..Thing::default()
        })
    }
}
