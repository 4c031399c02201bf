//! Between a map's pixels, the screen and its tiles, which differ in an isometric map.

use super::model::Object;
use crate::Result;
use crate::error::ensure;
use crate::import::editors::shape::{Shape, Xy, add};
use crate::import::source::excerpt;

#[derive(Clone, Copy)]
pub struct Projection {
    /// A cell's width and height on the screen.
    pub cell: Xy,
    pub is_isometric: bool,
}

impl Projection {
    pub fn new(orientation: &str, cell: Xy) -> Result<Self> {
        ensure!(
            Unsupported: ["", "orthogonal", "isometric"].contains(&orientation),
            "it is {}, and only orthogonal and isometric maps are square grids",
            excerpt(orientation)
        );
        ensure!(
            cell.iter().all(|&side| side >= 1.0),
            "its tilewidth and tileheight must be at least 1"
        );
        Ok(Self { cell, is_isometric: orientation == "isometric" })
    }

    /// An object's place is given along the grid's axes, in pixels of a cell's height.
    pub fn on_screen(self, [x, y]: Xy) -> Xy {
        match self.is_isometric {
            true => [(x - y) * self.cell[0] / (2.0 * self.cell[1]), (x + y) / 2.0],
            false => [x, y],
        }
    }

    pub fn in_tiles(self, [x, y]: Xy) -> Xy {
        let (x, y) = (x / self.cell[0], y / self.cell[1]);
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// Where a tile's image is held, from its cell's corner.
    pub fn bottom_left(self) -> Xy {
        [if self.is_isometric { -self.cell[0] / 2.0 } else { 0.0 }, self.cell[1]]
    }

    /// Takes a point on the screen from an object's own place, and turns it with the object.
    pub fn placing(self, object: &Object) -> impl Fn(Xy) -> Xy + use<> {
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let place = self.on_screen([object.x, object.y]);
        move |[x, y]| add(place, [x * cos - y * sin, x * sin + y * cos])
    }

    /// An object that shows no tile, on the screen.
    pub fn outline(self, object: &Object) -> Shape {
        let size = [object.width, object.height].map(|side| side.unwrap_or(0.0));
        let points = |list: &[super::model::Vertex]| list.iter().map(|it| [it.x, it.y]).collect();
        let shape = match () {
            () if !object.polyline.is_empty() => {
                Shape { points: points(&object.polyline), is_line: true }
            }
            () if !object.polygon.is_empty() => Shape::polygon(points(&object.polygon)),
            () if object.point || size == [0.0; 2] => Shape::polygon(vec![[0.0; 2]]),
            () if object.ellipse => Shape::rounded(size, size.map(|side| side / 2.0)),
            () if object.capsule => Shape::rounded(size, [size[0].min(size[1]) / 2.0; 2]),
            () => Shape::rectangle([0.0; 2], size),
        };
        let place = self.placing(object);
        shape.map(|at| place(self.on_screen(at)))
    }

    /// The ground that an image stands on. In an isometric map that is the diamond at its foot, and
    /// the rest is height. `sunk` is how far the image was moved down to line up with the grid.
    pub fn footprint(self, image: &Shape, sunk: f64) -> Shape {
        if !self.is_isometric {
            return image.clone();
        }
        let [[left, top], [right, bottom]] = image.bounds();
        let height = ((right - left) * self.cell[1] / self.cell[0]).min(bottom - top);
        let bottom = bottom - sunk.min(bottom - top - height).max(0.0);
        let (x, y) = (left.midpoint(right), bottom - height / 2.0);
        Shape::polygon(vec![[x, bottom - height], [right, y], [x, bottom], [left, y]])
    }
}
