//! Finding room for a unit, so that even a new one is in no wall and no other unit.

use std::collections::{BTreeMap, BTreeSet};

use teem_nav::Point;

use crate::ground::Ground;
use crate::member::{Member, Size};
use crate::vector::{Vector, floor, vector};

/// The share of the sum of their radii that a new unit must be from any other.
const TIGHTEST: f64 = 0.78;
/// The distance between the rows of a honeycomb, for a distance of 1 within them.
const ROW: f64 = 0.866_025_403_784_438_6;

/// Who stands where. It holds until somebody moves or goes, or a tile changes.
#[derive(Clone)]
pub(crate) struct Occupancy {
    /// A disc is listed under each tile that it may touch.
    discs: BTreeMap<Point, Vec<(Vector, f64)>>,
    /// The next unit from the same spawn point need not look again at the tiles that were full.
    last_search: Option<Search>,
}

#[derive(Clone)]
struct Search {
    start: (Point, Size),
    /// By the square of their distance from the start.
    frontier: BTreeSet<(i64, Point)>,
    seen: BTreeSet<Point>,
}

impl Occupancy {
    pub fn of<'a>(members: impl IntoIterator<Item = &'a Member>) -> Self {
        let mut occupancy = Self { discs: BTreeMap::new(), last_search: None };
        members.into_iter().for_each(|member| occupancy.insert(member.place, member.size));
        occupancy
    }

    pub fn insert(&mut self, place: Vector, Size { radius, .. }: Size) {
        for tile in place.tiles_within(radius) {
            self.discs.entry(tile).or_default().push((place, radius));
        }
    }

    /// Whether a body there is at least this share of the sum of their radii from all others.
    pub fn has_room(&self, ground: &Ground, place: Vector, size: Size, share: f64) -> bool {
        let is_clear = |&(other, radius): &(Vector, f64)| {
            (other - place).length() >= (radius + size.radius) * share
        };
        let near = place.tiles_within(size.radius).filter_map(|tile| self.discs.get(&tile));
        ground.fits(place, size) && near.flatten().all(is_clear)
    }

    /// The place itself, or else a free one as near as walking from there finds.
    pub fn room_near(&mut self, ground: &Ground, place: Vector, size: Size) -> Option<Vector> {
        if self.has_room(ground, place, size, TIGHTEST) {
            return Some(place);
        }
        let start = place.tile();
        let resumed = self.last_search.take().filter(|search| search.start == (start, size));
        let mut search = resumed.unwrap_or_else(|| Search {
            start: (start, size),
            frontier: [(0, start)].into(),
            seen: [start].into(),
        });
        while let Some(&(_, tile @ [x, y])) = search.frontier.first() {
            if let Some(found) = self.room_in(tile, ground, place, size) {
                self.last_search = Some(search);
                return Some(found);
            }
            search.frontier.pop_first();
            for next in [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]] {
                if !ground.is_blocked(next) && search.seen.insert(next) {
                    let [dx, dy] = [0, 1].map(|axis| i64::from(next[axis] - start[axis]));
                    search.frontier.insert((dx * dx + dy * dy, next));
                }
            }
        }
        None
    }

    fn room_in(&self, tile: Point, ground: &Ground, near: Vector, size: Size) -> Option<Vector> {
        // An even number, so that the middles of corridors of any width are tried.
        let parts = 2 * (floor(1.0 / size.radius) + 1).min(24);
        let part = |index: i32| f64::from(index) / f64::from(parts);
        let place =
            |index| Vector::middle(tile, 0) + vector(part(index % parts), part(index / parts));
        let mut places: Vec<_> = (0..parts * parts).map(place).collect();
        places.sort_by(|&a, &b| (a - near).squared().total_cmp(&(b - near).squared()));
        places.into_iter().find(|&place| self.has_room(ground, place, size, 1.0))
    }

    /// So many places in a rectangle, as far apart as may be. The error is the most that fit.
    pub fn spread(
        &self,
        ground: &Ground,
        [low, high]: [Vector; 2],
        count: usize,
        size: Size,
    ) -> Result<Vec<Vector>, usize> {
        let (middle, half) = ((low + high) * 0.5, (high - low) * 0.5);
        let is_inside = |place: Vector| {
            let fits = |offset: f64, half: f64| offset.abs() <= (half - size.radius).max(0.0);
            fits(place.x - middle.x, half.x) && fits(place.y - middle.y, half.y)
        };
        let ([left, top], [right, bottom]) = (low.tile(), high.tile());
        let tiles = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
        let open: Vec<_> = tiles.filter(|&tile| !ground.is_blocked(tile)).collect();

        let area = (open.len() as f64).min(4.0 * half.x * half.y);
        let tightest = 2.0 * size.radius * TIGHTEST;
        let (mut spacing, mut most) = ((area / count as f64 / ROW).sqrt().max(tightest), 0);
        loop {
            let places = open.iter().flat_map(|&tile| honeycomb(middle, spacing, tile));
            let is_free = |&at: &Vector| is_inside(at) && self.has_room(ground, at, size, TIGHTEST);
            let places: Vec<_> = places.filter(is_free).collect();
            if places.len() >= count {
                let (found, count) = (places.len() as u64, count as u64);
                let pick = |index| places[((2 * index + 1) * found / (2 * count)) as usize];
                return Ok((0..count).map(pick).collect());
            }
            most = most.max(places.len());
            if spacing == tightest {
                return Err(most);
            }
            spacing = (spacing * 0.95).max(tightest);
        }
    }
}

/// The points of a honeycomb round `middle` that lie in a tile.
fn honeycomb(middle: Vector, spacing: f64, tile: Point) -> impl Iterator<Item = Vector> {
    let corner = (Vector::middle(tile, 0) - middle) * (1.0 / spacing);
    let span = move |from: f64, length: f64| floor(from)..floor(from + length / spacing) + 2;
    let row = move |row: i32| {
        let shift = f64::from(row & 1) / 2.0;
        let at = move |column| vector(f64::from(column) + shift, f64::from(row) * ROW);
        span(corner.x - shift, 1.0).map(move |column| middle + at(column) * spacing)
    };
    span(corner.y / ROW, 1.0 / ROW).flat_map(row).filter(move |place| place.tile() == tile)
}
