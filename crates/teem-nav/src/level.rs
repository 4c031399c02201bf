//! A grid of tiles, with exits and shortcuts.

use crate::cache::Cache;
use crate::error::ensure;
use crate::frame::{self, Frame};
use crate::journal::Journal;
use crate::{Point, Result, Shortcut, Tile, Units, file};

pub(crate) const MAX_EXITS: usize = 4096;
pub(crate) const MAX_SHORTCUTS: usize = 1024;

/// A grid of tiles, with exits and shortcuts. All round it is solid.
///
/// It has at most 32,768 tiles a side and 2²⁴ in all, 4,096 exits and 1,024 shortcuts.
///
/// ```
/// use teem_nav::{Level, Shortcut, Tile};
///
/// let wall = |[x, _]: [i32; 2]| if x == 4 { Tile::Solid } else { Tile::Open };
/// let mut level = Level::from_fn([9, 3], wall)?;
/// level.add_exit([8, 1])?;
/// level.add_shortcut(Shortcut::new([3, 0], [5, 2]))?;
/// assert_eq!(level, Level::from_text("...1#....\n....#...E\n....#1...")?);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) frame: Frame,
    /// Once maps may exist, only `set_tile` changes them.
    pub(crate) tiles: Vec<Tile>,
    exits: Vec<Point>,
    shortcuts: Vec<Shortcut>,
    pub(crate) units: Units,
    journal: Cache<Journal>,
}

impl Level {
    /// A game's own grid, of this width and height, with its top left tile at `[0, 0]`.
    pub fn from_fn(size: [u32; 2], tile: impl FnMut(Point) -> Tile) -> Result<Self> {
        Self::from_fn_at([0, 0], size, tile)
    }

    /// As [`from_fn`](Self::from_fn), with the top left tile at `origin`.
    pub fn from_fn_at(
        origin: Point,
        size: [u32; 2],
        tile: impl FnMut(Point) -> Tile,
    ) -> Result<Self> {
        let frame = Frame::new(origin.map(i64::from), size.map(u64::from))?;
        Ok(Self { tiles: frame.points().map(tile).collect(), ..Self::blank(frame) })
    }

    pub(crate) fn blank(frame: Frame) -> Self {
        let tiles = vec![Tile::Open; frame.tiles()];
        Self {
            frame,
            tiles,
            exits: Vec::new(),
            shortcuts: Vec::new(),
            units: Units::default(),
            journal: Cache::default(),
        }
    }

    pub(crate) fn journal(&self) -> &Journal {
        self.journal.get_or(|| Journal::new(&self.tiles, file::fingerprint_without_tiles(self)))
    }

    /// Tells its maps that exits or shortcuts may have changed.
    fn note_fixtures(&mut self) {
        let rest = self.journal.get().map(|_| file::fingerprint_without_tiles(self));
        if let (Some(journal), Some(rest)) = (self.journal.get_mut(), rest) {
            journal.note_rest(rest);
        }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.frame.width, self.frame.height]
    }

    /// Its top left tile.
    pub fn origin(&self) -> Point {
        self.frame.origin
    }

    /// Every tile, row by row. Maps hold their readings in the same order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tile at a point, or `None` off the map.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        self.frame.index(at).map(|index| self.tiles[index as usize])
    }

    /// Fails, naming the point, if it is off the map or solid.
    pub fn check_open(&self, at: Point) -> Result<()> {
        match self.tiles[self.frame.locate(at)? as usize] {
            Tile::Solid => Err(frame::solid(at)),
            _ => Ok(()),
        }
    }

    /// Changes a tile. An exit or a shortcut that is walled in stays, unusable, so that the others
    /// keep their numbers. The level's maps then refuse questions until they are
    /// [updated](crate::Maps::update).
    pub fn set_tile(&mut self, at: Point, tile: Tile) -> Result<()> {
        let index = self.frame.locate(at)?;
        let old = std::mem::replace(&mut self.tiles[index as usize], tile);
        if let Some(journal) = self.journal.get_mut().filter(|_| old != tile) {
            journal.note_tile(index, old, tile);
        }
        Ok(())
    }

    /// The exits in reading order. An exit's number is its place in this list.
    pub fn exits(&self) -> &[Point] {
        &self.exits
    }

    /// Makes an open tile an exit. Those after it in reading order move up by one.
    pub fn add_exit(&mut self, at: Point) -> Result<()> {
        self.check_open(at)?;
        if let Err(place) = self.exits.binary_search_by_key(&[at[1], at[0]], |&[x, y]| [y, x]) {
            ensure!(TooLarge: self.exits.len() < MAX_EXITS, "a level can have at most {MAX_EXITS} exits");
            self.exits.insert(place, at);
            self.note_fixtures();
        }
        Ok(())
    }

    /// Keeps only the exits for which `keep` is true.
    pub fn retain_exits(&mut self, mut keep: impl FnMut(Point) -> bool) {
        self.exits.retain(|&exit| keep(exit));
        self.note_fixtures();
    }

    /// The shortcuts, in the order in which they were added.
    pub fn shortcuts(&self) -> &[Shortcut] {
        &self.shortcuts
    }

    /// Joins two open tiles.
    pub fn add_shortcut(&mut self, shortcut: Shortcut) -> Result<()> {
        let [from @ [x, y], to] = shortcut.ends;
        self.check_open(from).and(self.check_open(to))?;
        ensure!(BadArgument: from != to, "both ends of a shortcut are at {x},{y}");
        ensure!(
            TooLarge: self.shortcuts.len() < MAX_SHORTCUTS,
            "a level can have at most {MAX_SHORTCUTS} shortcuts"
        );
        self.shortcuts.push(shortcut);
        self.note_fixtures();
        Ok(())
    }

    /// Keeps only the shortcuts for which `keep` is true.
    pub fn retain_shortcuts(&mut self, keep: impl FnMut(&Shortcut) -> bool) {
        self.shortcuts.retain(keep);
        self.note_fixtures();
    }
}
