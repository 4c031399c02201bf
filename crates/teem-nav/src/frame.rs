//! Where a level lies, and how its tiles are numbered.

use crate::error::ensure;
use crate::{Error, ErrorKind, Result};

/// A tile's `[x, y]`, with x to the right and y down.
pub type Point = [i32; 2];

const MAX_SIDE: u64 = 32_768;
const MAX_TILES: u64 = 1 << 24;
/// Leaves room to add a side to any coordinate.
const MAX_OFFSET: u64 = 1 << 30;

/// A rectangle of tiles, numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub origin: Point,
    pub width: u32,
    pub height: u32,
}

impl Frame {
    /// Every size passes through here before anything is allocated for it.
    pub fn new(origin: [i64; 2], [width, height]: [u64; 2]) -> Result<Self> {
        ensure!(BadArgument: width > 0 && height > 0, "the level is empty: it is {width}×{height} tiles");
        ensure!(
            TooLarge: width.max(height) <= MAX_SIDE && width * height <= MAX_TILES,
            "the level is too large: it is {width}×{height}, and the limits are {MAX_SIDE} tiles \
             a side and {MAX_TILES} in all"
        );
        let [x, y] = origin;
        ensure!(
            TooLarge: x.unsigned_abs().max(y.unsigned_abs()) <= MAX_OFFSET,
            "the level starts at {x},{y}, and the limit is {MAX_OFFSET} tiles from 0,0"
        );
        Ok(Self { origin: [x as i32, y as i32], width: width as u32, height: height as u32 })
    }

    pub fn tiles(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn index(&self, [x, y]: Point) -> Option<u32> {
        let x = x.wrapping_sub(self.origin[0]) as u32;
        let y = y.wrapping_sub(self.origin[1]) as u32;
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// As `index`, with an error that names the point.
    #[inline]
    pub fn locate(&self, point: Point) -> Result<u32> {
        self.index(point).ok_or_else(|| self.off_the_map(point))
    }

    #[inline]
    pub fn point(&self, index: u32) -> Point {
        [self.origin[0] + (index % self.width) as i32, self.origin[1] + (index / self.width) as i32]
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        let [left, top] = self.origin;
        let row = move |y| (left..left + self.width as i32).map(move |x| [x, y]);
        (top..top + self.height as i32).flat_map(row)
    }

    /// The part of it that lies within so many columns and rows of one of its points.
    pub fn around(self, at: Point, margins: [u32; 2]) -> Self {
        let sides = [self.width, self.height];
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let middle = (at[axis] - self.origin[axis]) as u32;
            let start = middle.saturating_sub(margins[axis]);
            (self.origin[axis] + start as i32, sides[axis].min(middle + margins[axis] + 1) - start)
        });
        Self { origin: [left, top], width, height }
    }

    /// The numbers of the tiles in a part of it, in reading order.
    pub fn tiles_in(self, part: Self) -> impl Iterator<Item = u32> {
        let first = self.index(part.origin).expect("the part lies inside");
        let starts = (0..part.height).map(move |row| first + row * self.width);
        starts.flat_map(move |start| start..start + part.width)
    }

    #[cold]
    fn off_the_map(&self, [x, y]: Point) -> Error {
        let ([left, top], [right, bottom]) = (self.origin, self.point(self.tiles() as u32 - 1));
        Error::of(
            ErrorKind::OffTheMap,
            format!(
                "{x},{y} is off the map, which is {}×{} and runs from {left},{top} to {right},{bottom}",
                self.width, self.height
            ),
        )
    }
}

#[cold]
pub(crate) fn solid([x, y]: Point) -> Error {
    Error::of(ErrorKind::Solid, format!("{x},{y} is a solid tile"))
}
