//! A stroke as a shared run holds it, with the keys of a scene's `[[edit]]`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Shape, Stroke, check_layers};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    element: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rect: Option<(i32, i32, u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<[u32; 2]>,
}

pub fn serialize<S: Serializer>(stroke: &Stroke, serializer: S) -> Result<S::Ok, S::Error> {
    let mut written =
        Written { element: stroke.element.clone(), layers: stroke.layers, ..Written::default() };
    // Every number came in as one of these types, so it fits again.
    match stroke.shape {
        Shape::Line { from, to, size } => {
            written.at = Some(from.map(|at| at as i32));
            written.to = (to != from).then(|| to.map(|at| at as i32));
            written.size = Some(size as u32);
        }
        Shape::Rect { start: [x, y], end } => {
            written.rect = Some((x as i32, y as i32, (end[0] - x) as u32, (end[1] - y) as u32));
        }
    }
    written.count = Some(stroke.count).filter(|&count| count != written.size.unwrap_or(1));
    written.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Stroke, D::Error> {
    let Written { element, at, to, size, rect, count, layers } =
        Written::deserialize(deserializer)?;
    let stroke = match (at, size, rect) {
        (Some(at), Some(size), None) => Stroke::line(&element, at, to.unwrap_or(at), size),
        (None, None, Some((x, y, width, height))) => {
            Stroke::rect(&element, [x, y], [width, height])
        }
        _ => return Err(D::Error::custom("a stroke needs either `at` and `size`, or `rect`")),
    };
    check_layers(layers).map_err(D::Error::custom)?;
    Ok(Stroke { count: count.unwrap_or(stroke.count), layers, ..stroke })
}
