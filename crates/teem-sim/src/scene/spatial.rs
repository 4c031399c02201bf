//! Settings that are vectors, places and paths, and the pool of words that holds them.

use teem_fixed::ONE;
use teem_rules::catalog::{Number, Value};
use teem_rules::drive::stacks::{POOL, POOL_WORDS};

use super::document::{Item, Node};
use super::schema::range_in_words;
use crate::tables::Tables;
use crate::{Error, Result};

const MAX_POINTS: usize = 256;

/// The words after the species' blocks.
pub struct Pool(Vec<u32>);

impl Pool {
    pub fn new(first: Vec<u32>) -> Self {
        Self(first)
    }

    /// The address of `words`. `cause` is blamed if they do not fit.
    pub fn add(&mut self, words: &[u32], cause: Option<&Node>) -> Result<u32> {
        // Sharing keeps the defaults of many drives from filling it.
        let found = self.0.windows(words.len()).position(|stored| stored == words);
        let start = found.unwrap_or_else(|| {
            self.0.extend(words);
            self.0.len() - words.len()
        });
        if self.0.len() > POOL_WORDS as usize {
            let why = format!(
                "the scene's paths, vectors and obstacles have over {POOL_WORDS} numbers in all"
            );
            return Err(cause.map_or(Error::bad_input(&why), |node| node.origin.error(&why)));
        }
        Ok(POOL + start as u32)
    }

    pub fn store(self, tables: &mut Tables) {
        tables.settings[POOL as usize..][..self.0.len()].copy_from_slice(&self.0);
    }
}

/// The words of a setting that lies in the pool. `sides` are the world's.
pub fn read(value: Value, given: Option<&Node>, sides: [u32; 3]) -> Result<Vec<u32>> {
    let fixed = |part: f64| (part * f64::from(ONE)).round() as i32 as u32;
    Ok(match (value, given) {
        (Value::Vector(form, _), Some(node)) => parts(node, |part| signed(part, form))?.into(),
        (Value::Vector(_, default), None) => default.map(fixed).into(),
        (Value::Sizes(form), Some(node)) if !matches!(node.item, Item::List(_)) => {
            vec![node.number(form)?; 3]
        }
        (Value::Sizes(form), Some(node)) => parts(node, |part| part.number(form))?.into(),
        (Value::Sizes(form), None) => vec![fixed(form.default); 3],
        (Value::Direction, Some(node)) => direction(node, sides)?.into(),
        (Value::Place, Some(node)) => place(node, sides)?.into(),
        (Value::Place, None) => sides.map(|side| side << 15).into(),
        (Value::Path, Some(node)) => path(node, sides)?,
        _ => vec![0; 3],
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

fn signed(node: &Node, form: Number) -> Result<u32> {
    let exact = node.real(form.min, form.max, &range_in_words(form))?;
    match (exact * f64::from(ONE)).round() as i32 {
        0 if exact != 0.0 => Err(node.origin.error(format!("{exact:?} would round to zero"))),
        fixed => Ok(fixed as u32),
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
    let places = points.iter().map(|point| place(point, sides)).collect::<Result<Vec<_>>>()?;
    Ok([points.len() as u32].into_iter().chain(places.into_iter().flatten()).collect())
}
