//! What the test programs share. Each uses a part of it.
#![allow(dead_code)]

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};
use std::fmt::Debug;

use teem_nav::{Cost, Level, Maps, Path, Point, Recipe, Template, Tile};

pub fn level(text: &str) -> Level {
    Level::from_text(text).unwrap()
}

pub fn bake(text: &str, template: &Template) -> Maps {
    Maps::bake(&level(text), template, Recipe::default()).unwrap()
}

pub fn walker(text: &str) -> Maps {
    bake(text, &Template::walker())
}

/// In tiles, to three places.
pub fn rounded(cost: Cost) -> f64 {
    (cost.tiles() * 1000.0).round() / 1000.0
}

#[track_caller]
pub fn length(maps: &Maps, from: Point, to: Point) -> Option<f64> {
    let path = maps.path(from, to).unwrap()?;
    check_steps(maps, &path, from, to);
    Some(rounded(path.cost))
}

pub fn points(level: &Level) -> impl Iterator<Item = Point> + use<> {
    let ([left, top], [width, height]) = (level.origin(), level.size().map(|side| side as i32));
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| [x, y]))
}

pub fn open_tiles(level: &Level) -> Vec<Point> {
    points(level).filter(|&at| level.tile(at) != Some(Tile::Solid)).collect()
}

pub fn count(level: &Level, kind: Tile) -> usize {
    level.tiles().iter().filter(|&&tile| tile == kind).count()
}

#[track_caller]
pub fn step_cost(maps: &Maps, from: Point, to: Point) -> Cost {
    let moves = maps.moves(from).unwrap().into_iter().filter(|&(next, _)| next == to);
    moves.map(|(_, cost)| cost).min().unwrap_or_else(|| panic!("no move from {from:?} to {to:?}"))
}

/// The path has these ends, is made of real moves, and costs what they do.
#[track_caller]
pub fn check_steps(maps: &Maps, path: &Path, from: Point, to: Point) {
    assert_eq!([path.tiles[0], path.tiles[path.tiles.len() - 1]], [from, to]);
    let steps = path.tiles.windows(2).map(|pair| step_cost(maps, pair[0], pair[1]));
    assert_eq!(steps.fold(Cost::ZERO, |sum, step| sum + step), path.cost);
}

/// The length of a walker's path, from the tiles alone and with a true square root.
#[track_caller]
pub fn walked_length(level: &Level, tiles: &[Point]) -> f64 {
    let step = |pair: &[Point]| {
        let [[x0, y0], [x1, y1]] = [pair[0], pair[1]];
        assert_eq!((x1 - x0).abs().max((y1 - y0).abs()), 1, "{pair:?} is not a step");
        for tile in [[x0, y0], [x0, y1], [x1, y0], [x1, y1]] {
            assert_eq!(level.tile(tile), Some(Tile::Open), "{pair:?} touches a wall");
        }
        f64::from(x1 - x0).hypot(f64::from(y1 - y0))
    };
    tiles.windows(2).map(step).sum()
}

/// Dijkstra's method as textbooks have it.
pub fn plain_dijkstra(maps: &Maps, from: Point) -> BTreeMap<Point, Cost> {
    let (mut settled, mut open) =
        (BTreeMap::new(), BinaryHeap::from([Reverse((Cost::ZERO, from))]));
    while let Some(Reverse((cost, tile))) = open.pop() {
        if let Entry::Vacant(entry) = settled.entry(tile) {
            entry.insert(cost);
            let moves = maps.moves(tile).unwrap().into_iter();
            open.extend(moves.map(|(next, step)| Reverse((cost + step, next))));
        }
    }
    settled
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: teem_nav::Result<T>, parts: &[&str]) {
    let message = result.expect_err("it should be refused").to_string();
    parts.iter().for_each(|part| assert!(message.contains(part), "no `{part}` in: {message}"));
}

/// A level with this share of its tiles solid, the same for the same seed.
pub fn scattered(size: [u32; 2], percent: u64, seed: u64) -> Level {
    let tile = |[x, y]: Point| {
        let bytes = [x.to_le_bytes(), y.to_le_bytes()].concat();
        let is_solid = xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, seed) % 100 < percent;
        if is_solid { Tile::Solid } else { Tile::Open }
    };
    Level::from_fn(size, tile).unwrap()
}
