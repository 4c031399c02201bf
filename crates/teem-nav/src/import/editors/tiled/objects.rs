//! A map's objects, as exits, poles and shortcuts.

use super::data::without_flips;
use super::library::Library;
use super::model::{Object, Vertex};
use crate::Result;
use crate::import::Import;
use crate::import::editors::names::kind_of;
use crate::import::editors::pairing::Ties;
use crate::import::editors::sketch::{Area, Sketch};
use crate::import::options::Kind;

/// Where an object layer lies, and what its own name makes of objects that have none.
pub struct Setting {
    pub offset: [f64; 2],
    pub pixels_per_tile: [f64; 2],
    pub kind: Option<Kind>,
}

pub fn place(
    sketch: &mut Sketch,
    library: &mut Library<'_>,
    options: &Import,
    setting: &Setting,
    object: &Object,
) -> Result<()> {
    let (object, look) = library.complete(object)?;
    let names = [&object.class, &object.kind, &object.name].into_iter().chain(&look.names);
    let id = Some(without_flips(object.gid)).filter(|&id| id != 0);
    let Some(kind) = kind_of(options, id, &names.collect::<Vec<_>>()).or(setting.kind) else {
        return Ok(());
    };
    let mut ties =
        Ties { id: object.id.to_string(), label: object.name.clone(), ..Ties::default() };
    if kind == Kind::Shortcut {
        for property in &object.properties {
            if !ties.take(&property.name, &property.value)? && property.kind == "object" {
                // Object 0 is none.
                ties.target =
                    Some(property.value.to_string().replace('"', "")).filter(|id| id != "0");
            }
        }
    }
    let area = |vertices: &[Vertex]| setting.area(&object, vertices);
    match object.polyline[..] {
        // A line is a whole shortcut.
        [first, .., last] if kind == Kind::Shortcut => {
            // Old files give their objects no ids.
            let id = format!("end of {} from {},{}", object.id, object.x, object.y);
            let far = Ties { id, ..Ties::default() };
            sketch.place(area(&[first]), kind, Ties { target: Some(far.id.clone()), ..ties })?;
            sketch.place(area(&[last]), kind, far)
        }
        [_, ..] => sketch.place(area(&object.polyline), kind, ties),
        [] if !object.polygon.is_empty() => sketch.place(area(&object.polygon), kind, ties),
        [] => {
            let corner = |[x, y]: [f64; 2]| Vertex {
                x: (x - look.anchor[0]) * object.width,
                y: (y - look.anchor[1]) * object.height,
            };
            let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(corner);
            sketch.place(area(&corners), kind, ties)
        }
    }
}

impl Setting {
    /// The tiles around some points of an object, once it is turned and placed.
    fn area(&self, object: &Object, vertices: &[Vertex]) -> Area {
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let mut area = [[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]];
        for &Vertex { x, y } in vertices {
            let pixel = [object.x + x * cos - y * sin, object.y + x * sin + y * cos];
            for axis in 0..2 {
                // Sines differ in their last bit between machines, which must not choose a tile.
                let rounded = ((pixel[axis] + self.offset[axis]) * 1024.0).round() / 1024.0;
                let at = rounded / self.pixels_per_tile[axis];
                (area[0][axis], area[1][axis]) = (area[0][axis].min(at), area[1][axis].max(at));
            }
        }
        area
    }
}
