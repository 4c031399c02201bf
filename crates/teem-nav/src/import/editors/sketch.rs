//! A level that is put together from layers and objects.

use super::pairing::{self, End, Ties};
use crate::error::ensure;
use crate::frame::Frame;
use crate::import::options::Kind;
use crate::level::MAX_SHORTCUTS;
use crate::{Level, Point, Result, Tile};

/// The tiles that all layers and objects may cover together: eight times the largest level.
const MAX_WORK: u64 = 1 << 27;

/// A rectangle in tiles, which need not be whole: its least and its greatest corner.
pub type Area = [[f64; 2]; 2];

pub struct Sketch {
    level: Level,
    ends: Vec<End>,
    work: u64,
}

impl Sketch {
    pub fn new(frame: Frame) -> Self {
        Self { level: Level::blank(frame), ends: Vec::new(), work: 0 }
    }

    /// To be called before so many tiles are unpacked or covered.
    pub fn allow(&mut self, tiles: u64) -> Result<()> {
        self.work = self.work.saturating_add(tiles);
        ensure!(self.work <= MAX_WORK, "it is too large: its layers have over {MAX_WORK} tiles");
        Ok(())
    }

    /// Sets a tile of the chosen layer. Two ends of a shortcut have the same `value`.
    pub fn paint(&mut self, at: Point, kind: Kind, value: u32) -> Result<()> {
        self.mark(at, kind, || Ties { label: format!("tile {value}"), ..Ties::default() })
    }

    /// Sets a tile of another layer, which cannot open a wall.
    pub fn overlay(&mut self, at: Point, kind: Kind, value: u32) -> Result<()> {
        let is_free = self.level.tile(at).is_some_and(|tile| tile != Tile::Solid);
        let is_mark = kind != Kind::Tile(Tile::Open);
        if is_free && is_mark { self.paint(at, kind, value) } else { Ok(()) }
    }

    /// Adds an object. A pole or a wall fills its area. An exit or a shortcut's end takes one
    /// tile: the open one nearest to the middle of its foot.
    pub fn place(&mut self, area: Area, kind: Kind, ties: Ties) -> Result<()> {
        if kind == Kind::Tile(Tile::Open) {
            return Ok(());
        }
        let [[left, top], [right, bottom]] = self.covered(area, &ties.label)?;
        self.allow((right - left + 1) as u64 * (bottom - top + 1) as u64)?;
        let mut tiles = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
        if let Kind::Tile(tile) = kind {
            return tiles.try_for_each(|at| self.level.set_tile(at, tile));
        }
        let is_solid = |at| self.level.tile(at) == Some(Tile::Solid);
        let foot =
            tiles.min_by_key(|&[x, y]| (is_solid([x, y]), -y, ((x - left) - (right - x)).abs()));
        self.mark(foot.unwrap_or([left, bottom]), kind, || ties)
    }

    pub fn finish(mut self) -> Result<Level> {
        let shortcuts = pairing::pair(&self.ends)?;
        shortcuts.into_iter().try_for_each(|shortcut| self.level.add_shortcut(shortcut))?;
        Ok(self.level)
    }

    fn mark(&mut self, at: Point, kind: Kind, ties: impl FnOnce() -> Ties) -> Result<()> {
        // A door may be set into a wall, and may as well be on a pole.
        if self.level.tile(at) == Some(Tile::Solid) {
            self.level.set_tile(at, Tile::Open)?;
        }
        match kind {
            Kind::Tile(tile) => self.level.set_tile(at, tile)?,
            Kind::Exit => self.level.add_exit(at)?,
            Kind::Shortcut => self.ends.push((at, ties())),
        }
        let has_room = self.ends.len() <= 2 * MAX_SHORTCUTS;
        ensure!(has_room, "a level can have at most {MAX_SHORTCUTS} shortcuts");
        Ok(())
    }

    /// The first and the last of the tiles whose middles an area covers, or the tile under its own
    /// middle. One that lies just beyond the edge, as doors do, is drawn in.
    fn covered(&self, [least, most]: Area, name: &str) -> Result<[Point; 2]> {
        let mut corners = [[0; 2]; 2];
        for axis in 0..2 {
            let first = f64::from(self.level.origin()[axis]);
            let last = first + f64::from(self.level.size()[axis]) - 1.0;
            let [x, y] = least.map(f64::floor);
            let is_near = most[axis] >= first - 1.0 && least[axis] <= last + 2.0;
            ensure!(is_near, "the object `{name}` at {x},{y} is off the map");
            let (mut from, mut to) = ((least[axis] - 0.5).ceil(), (most[axis] - 0.5).ceil() - 1.0);
            if to < from {
                from = least[axis].midpoint(most[axis]).floor();
                to = from;
            }
            [corners[0][axis], corners[1][axis]] =
                [from, to].map(|at| at.clamp(first, last) as i32);
        }
        Ok(corners)
    }
}
