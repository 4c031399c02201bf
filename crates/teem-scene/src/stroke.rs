//! The one brush: which cells a stroke covers.

pub mod written;

use crate::tables::Region;
use crate::tables::Tables;
use crate::{Error, Result};

pub const MAX_BRUSH: u32 = 32_768;
/// Far enough outside the largest world, and near enough that no product overflows.
const MAX_COORDINATE: i32 = 1 << 20;

/// One edit to a world.
///
/// Its element is a material, a species, a field, `erase` (which removes matter) or `remove` (which
/// removes creatures). Whatever lies outside the world is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub element: String,
    shape: Shape,
    /// How many creatures a species brings.
    pub count: u32,
    /// In space, the nearest and farthest layer of cells that they come in; `None` is all.
    pub layers: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Line { from: [i64; 2], to: [i64; 2], size: i64 },
    Rect { start: [i64; 2], end: [i64; 2] },
}

impl Stroke {
    /// The cells closer than `size` to `at`. A species brings `size` creatures.
    pub fn dab(element: &str, at: [i32; 2], size: u32) -> Self {
        Self::line(element, at, at, size)
    }

    /// The cells closer than `size` to a line. A species brings `size` creatures.
    pub fn line(element: &str, from: [i32; 2], to: [i32; 2], size: u32) -> Self {
        let point = |at: [i32; 2]| at.map(|v| i64::from(v.clamp(-MAX_COORDINATE, MAX_COORDINATE)));
        let shape = Shape::Line { from: point(from), to: point(to), size: size.into() };
        Self { element: element.to_lowercase(), shape, count: size, layers: None }
    }

    /// A rectangle from its top left cell. A species brings one creature.
    pub fn rect(element: &str, at: [i32; 2], size: [u32; 2]) -> Self {
        let start = at.map(i64::from);
        let end = [0, 1].map(|axis| start[axis] + i64::from(size[axis]));
        let shape = Shape::Rect { start, end };
        Self { element: element.to_lowercase(), shape, count: 1, layers: None }
    }

    /// The same stroke, bringing `count` creatures if its element is a species.
    pub fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The same stroke, bringing its creatures closer than `reach` to the depth `z`.
    pub fn at_depth(self, z: u32, reach: u32) -> Self {
        let beyond = reach.saturating_sub(1);
        Self { layers: Some([z.saturating_sub(beyond), z.saturating_add(beyond)]), ..self }
    }

    /// The box around it within the world, or `None` if it misses.
    pub fn bounds(&self, tables: &Tables) -> Result<Option<Region>> {
        check_layers(self.layers).map_err(Error::bad_input)?;
        Ok(match self.shape {
            Shape::Rect { start, end } => Region::clipped(tables, start, end),
            Shape::Line { size, .. } if !(1..=MAX_BRUSH.into()).contains(&size) => {
                return Err(Error::bad_input(format!(
                    "brush size: {size} is outside 1 to {MAX_BRUSH}"
                )));
            }
            Shape::Line { from, to, size } => Region::clipped(
                tables,
                [0, 1].map(|axis| from[axis].min(to[axis]) - size + 1),
                [0, 1].map(|axis| from[axis].max(to[axis]) + size),
            ),
        })
    }

    pub fn covers(&self, x: usize, y: usize) -> bool {
        let at = [x as i64, y as i64];
        match self.shape {
            Shape::Rect { start, end } => {
                (0..2).all(|axis| (start[axis]..end[axis]).contains(&at[axis]))
            }
            Shape::Line { from, to, size } => is_near_line(at, from, to, size),
        }
    }
}

fn check_layers(layers: Option<[u32; 2]>) -> std::result::Result<(), &'static str> {
    match layers {
        Some([near, far]) if near > far => Err("a stroke's nearest layer lies beyond its farthest"),
        _ => Ok(()),
    }
}

fn is_near_line(at: [i64; 2], from: [i64; 2], to: [i64; 2], size: i64) -> bool {
    let minus = |a: [i64; 2], b: [i64; 2]| [a[0] - b[0], a[1] - b[1]];
    let dot = |a: [i64; 2], b: [i64; 2]| a[0] * b[0] + a[1] * b[1];
    let (line, offset) = (minus(to, from), minus(at, from));
    let (along, length) = (dot(offset, line), dot(line, line));
    if along <= 0 || along >= length {
        let from_end = if along <= 0 { offset } else { minus(at, to) };
        return dot(from_end, from_end) < size * size;
    }
    let aside = i128::from(offset[0] * line[1] - offset[1] * line[0]);
    aside * aside < i128::from(size * size) * i128::from(length)
}
