//! Doors that shut and open while creatures ask for paths.

use std::hint::black_box;
use std::time::Instant;

use teem_nav::{Level, Maps, Point, Query, Recipe, Template, Tile};

use crate::Result;
use crate::peers::AStar;

/// Every so-many-th query is asked, which keeps the scenario's spread of lengths.
const QUERY_STRIDE: usize = 10;

/// Shuts a door on each query's path and opens it again, and asks for the path after each edit.
/// This is done twice: with the doors open in the bake, and with them shut, so that each opening
/// is a way that the maps have never seen.
pub fn measure(level: &Level, queries: &[Query]) -> Result<()> {
    let maps = Maps::bake(level, &Template::walker(), Recipe::default())?;
    let mut trips = Vec::new();
    for query in queries.iter().step_by(QUERY_STRIDE) {
        let tiles = maps.path(query.from, query.to)?.ok_or("a query has no path")?.tiles;
        let is_an_end = |at: &Point| queries.iter().any(|it| [it.from, it.to].contains(at));
        let onward = tiles[tiles.len() / 2..].iter().copied();
        let door = onward.filter(|&at| is_door(level, at)).find(|at| !is_an_end(at));
        trips.extend(door.map(|door| (query, door)));
    }
    if trips.is_empty() {
        return Ok(());
    }
    let mut shut = level.clone();
    trips.iter().try_for_each(|&(_, door)| shut.set_tile(door, Tile::Solid))?;
    toggle("open", level.clone(), &trips, [Tile::Solid, Tile::Open])?;
    toggle("shut", shut, &trips, [Tile::Open, Tile::Solid])
}

/// A gap of one tile in a wall.
fn is_door(level: &Level, [x, y]: Point) -> bool {
    let is_wall = |at| level.tile(at) == Some(Tile::Solid);
    is_wall([x - 1, y]) && is_wall([x + 1, y]) || is_wall([x, y - 1]) && is_wall([x, y + 1])
}

fn toggle(name: &str, mut level: Level, trips: &[(&Query, Point)], tiles: [Tile; 2]) -> Result<()> {
    let mut maps = Maps::bake(&level, &Template::walker(), Recipe::default())?;
    let [mut edits, mut paths, mut searches] = [0.0; 3];
    for (&(query, door), tile) in trips.iter().flat_map(|trip| tiles.map(|tile| (trip, tile))) {
        let began = Instant::now();
        level.set_tile(door, tile)?;
        maps.update(&level)?;
        edits += began.elapsed().as_secs_f64();

        let began = Instant::now();
        let own = black_box(maps.path(query.from, query.to)?);
        paths += began.elapsed().as_secs_f64();

        // The peer's table of moves is made off the clock.
        let a_star = AStar::new(&level);
        let began = Instant::now();
        let theirs = black_box(a_star.path(query.from, query.to));
        searches += began.elapsed().as_secs_f64();
        assert_eq!(own.map(|path| path.cost), theirs.map(|(_, cost)| cost), "{query:?}");
    }
    let count = 2 * trips.len();
    let each = |seconds: f64| seconds * 1e3 / count as f64;
    println!(
        "  doors      baked {name}, {count} edits: edit {:.3} ms, path {:.3} ms; A* {:.3} ms; \
         both cost {:.2} searches",
        each(edits),
        each(paths),
        each(searches),
        (edits + paths) / searches
    );
    Ok(())
}
