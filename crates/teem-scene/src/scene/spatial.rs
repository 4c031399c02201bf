//! Settings that are vectors, places and paths. Their numbers are in steps of 16.16, not yet rounded.

use teem_fixed::ONE;
use teem_rules::catalog::{Number, Value};

use super::document::{Item, Node};
use super::schema::range_in_words;
use crate::Result;

const MAX_POINTS: usize = 256;

/// The numbers of a setting that lies in the pool. `sides` are the world's.
pub fn read(value: Value, given: Option<&Node>, sides: [u32; 3]) -> Result<Vec<f64>> {
    let steps = |cells: [f64; 3]| cells.map(|part| part * f64::from(ONE)).into();
    let whole = |words: &[u32]| words.iter().map(|&word| f64::from(word as i32)).collect();
    Ok(match (value, given) {
        (Value::Vector(form, _), Some(node)) => steps(parts(node, |part| signed(part, form))?),
        (Value::Vector(_, default), None) => steps(default),
        (Value::Sizes(form), Some(node)) if !matches!(node.item, Item::List(_)) => {
            steps([node.exact(form)?; 3])
        }
        (Value::Sizes(form), Some(node)) => steps(parts(node, |part| part.exact(form))?),
        (Value::Sizes(form), None) => steps([form.default; 3]),
        (Value::Direction, Some(node)) => whole(&direction(node, sides)?),
        (Value::Place, Some(node)) => whole(&place(node, sides)?),
        (Value::Place, None) => whole(&sides.map(|side| side << 15)),
        (Value::Path, Some(node)) => whole(&path(node, sides)?),
        _ => vec![0.0; 3],
    })
}

/// Two or three numbers; a third that is left out is zero.
fn parts<T: Default>(node: &Node, read: impl Fn(&Node) -> Result<T>) -> Result<[T; 3]> {
    const FORM: &str = "a list of two or three numbers";
    match node.list(FORM)? {
        [x, y] => Ok([read(x)?, read(y)?, T::default()]),
        [x, y, z] => Ok([read(x)?, read(y)?, read(z)?]),
        _ => Err(node.expected(FORM)),
    }
}

fn signed(node: &Node, form: Number) -> Result<f64> {
    let exact = node.real(form.min, form.max, &range_in_words(form))?;
    match (exact * f64::from(ONE)).round() as i32 {
        0 if exact != 0.0 => Err(node.origin.error(format!("{exact:?} would round to zero"))),
        _ => Ok(exact),
    }
}

/// Scaled so that its longest part is always the same, which makes all multiples of it equal.
fn direction(node: &Node, [.., depth]: [u32; 3]) -> Result<[u32; 3]> {
    let mut way = parts(node, |part| part.real(f64::MIN, f64::MAX, "any finite size"))?;
    if depth == 0 && way[0] == 0.0 && way[1] == 0.0 && way[2] != 0.0 {
        return Err(node.origin.error("this view is flat, so a direction needs an x or a y"));
    }
    way[2] *= f64::from(depth.min(1));
    let longest = way.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
    Ok(way.map(
        |part| if part == 0.0 { 0 } else { (part / longest * 16_384.0).round() as i32 as u32 },
    ))
}

/// A point of the world or of its edge. A flat world ignores z, so that one scene suits both views.
pub fn place(node: &Node, sides: [u32; 3]) -> Result<[u32; 3]> {
    let nodes = parts(node, |part| Ok(Some(part.clone())))?;
    let mut place = [0; 3];
    for ((at, node), side) in place.iter_mut().zip(nodes).zip(sides).filter(|(_, side)| *side != 0)
    {
        let exact = node
            .map_or(Ok(0.0), |node| node.real(0.0, side.into(), &format!("0 to {side} (cells)")))?;
        *at = ((exact * f64::from(ONE)).round() as u32).min(side * ONE - 1);
    }
    Ok(place)
}

fn path(node: &Node, sides: [u32; 3]) -> Result<Vec<u32>> {
    let points = node.list("a list of points, such as [[10, 10], [90, 40]]")?;
    if points.len() > MAX_POINTS {
        return Err(node
            .origin
            .error(format!("{} points are more than the {MAX_POINTS} allowed", points.len())));
    }
    let mut places = points.iter().map(|point| place(point, sides)).collect::<Result<Vec<_>>>()?;
    // A leg of no length would hide the turn that it lies in.
    places.dedup();
    Ok([places.len() as u32].into_iter().chain(places.into_iter().flatten()).collect())
}
