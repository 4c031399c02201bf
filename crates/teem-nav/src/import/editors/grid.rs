//! Where a level's tiles lie among a room's layers.

use super::room::{Form, Grid, Layer, Room};
use super::rules::Rules;
use super::shape::{Shape, Xy, add};
use crate::frame::Frame;
use crate::{Error, Result};

/// The level's tiles are the cells of the finest layer of walls, wherever that was moved to.
pub fn of_walls(layers: &[Layer], walls: &[usize]) -> Result<Grid> {
    let key = |&(i, layer): &(usize, &Layer)| {
        let Grid { step, offset: [x, y], .. } = layer.grid;
        (
            layer.form == Form::Objects,
            !walls.contains(&i),
            step as u64,
            (x.abs() + y.abs()).to_bits(),
        )
    };
    let base = layers.iter().enumerate().min_by_key(key);
    let (_, base) = base.ok_or_else(|| Error::new("it has no layer of tiles"))?;
    if base.form == Form::Objects {
        return Ok(Grid { offset: [0.0; 2], ..base.grid });
    }
    // A tileset's offset moves the grid too, if it moves every tile alike.
    let mut boxes = base.cells.things().map(|tile| tile.outline.map(snap).bounds());
    let shift = boxes.next().filter(|first @ [least, most]| {
        (0..2).all(|i| most[i] - least[i] == base.grid.step) && boxes.all(|it| it == *first)
    });
    Ok(Grid { offset: add(base.grid.offset, shift.unwrap_or_default()[0]), ..base.grid })
}

pub fn frame(room: &Room, grid: Grid, layers: &[(&Layer, Rules<'_>)]) -> Result<Frame> {
    if !room.is_infinite {
        return Frame::new(grid.origin, grid.size);
    }
    let corners =
        [0, 1].map(|end| [0, 1].map(|i| grid.origin[i] as f64 + (end * grid.size[i]) as f64));
    let mut reach = Shape::polygon(corners.into_iter().filter(|_| grid.size[0] > 0).collect());
    for (layer, rules) in layers {
        let read =
            layer.objects.iter().filter(|it| !it.is_hidden && rules.kind_of(&it.thing).is_some());
        for object in read {
            let [least, most] = object.thing.outline.map(|at| in_tiles(at, layer, grid)).bounds();
            let least = least.map(f64::floor);
            reach.points.extend([least, [0, 1].map(|i| most[i].ceil().max(least[i] + 1.0))]);
        }
    }
    let [least, most] = reach.bounds();
    Frame::new(least.map(|at| at as i64), [0, 1].map(|i| (most[i] - least[i]) as u64))
}

/// A place in a layer, in the level's tiles.
pub fn in_tiles(at: Xy, layer: &Layer, grid: Grid) -> Xy {
    snap([0, 1].map(|i| (at[i] + layer.grid.offset[i] - grid.offset[i]) / grid.step))
}

/// Sines differ in their last bit between machines, which must not choose a tile.
pub fn snap(at: Xy) -> Xy {
    at.map(|at| (at * 65_536.0).round() / 65_536.0)
}
