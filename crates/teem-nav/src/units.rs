//! A game's own coordinates.

use crate::error::ensure;
use crate::{Cost, Level, Point, Result};

/// How a level lies in a game's world. By default a tile is 1 wide, and y runs down.
///
/// ```
/// use teem_nav::{Level, Units};
///
/// let mut level = Level::from_text("....\n....\n####")?;
/// level.set_units(Units::new(16.0)?.y_up());
/// assert_eq!(level.tile_at([40.0, 20.0])?, [2, 1]);
/// assert_eq!(level.middle_of([0, 2]), [8.0, 8.0]);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Units {
    tile_size: f32,
    y_up: bool,
    offset: [f32; 2],
}

/// No field is ever NaN.
impl Eq for Units {}

impl Units {
    /// Square tiles with sides of this length.
    pub fn new(tile_size: f32) -> Result<Self> {
        let is_sound = tile_size.is_normal() && tile_size > 0.0;
        ensure!(BadArgument: is_sound, "a tile's size must be above 0 and finite, and is {tile_size}");
        Ok(Self { tile_size, ..Self::default() })
    }

    /// With the world's y running up from the level's bottom edge. Tiles are still counted from
    /// the top.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// With the whole level moved by this much in the world.
    pub fn with_offset(self, offset @ [x, y]: [f32; 2]) -> Result<Self> {
        ensure!(BadArgument: x.is_finite() && y.is_finite(), "an offset must be finite, and is {x},{y}");
        Ok(Self { offset, ..self })
    }

    /// The length of a tile's side.
    pub fn tile_size(&self) -> f32 {
        self.tile_size
    }

    /// Whether the world's y runs up.
    pub fn is_y_up(&self) -> bool {
        self.y_up
    }

    /// How far the level is moved.
    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    /// The length of plain ground that costs this much.
    pub fn length(&self, cost: Cost) -> f32 {
        (cost.tiles() * f64::from(self.tile_size)) as f32
    }
}

impl Default for Units {
    fn default() -> Self {
        Self { tile_size: 1.0, y_up: false, offset: [0.0; 2] }
    }
}

impl Level {
    /// How it lies in a game's world.
    pub fn units(&self) -> Units {
        self.units
    }

    /// Sets how it lies in a game's world. A baked file keeps that, and no map depends on it.
    pub fn set_units(&mut self, units: Units) {
        self.units = units;
    }

    /// The tile that holds a place in the world. A place on an edge belongs to the tile on the
    /// side to which the world's coordinate rises, so feet on a floor with y up are above it.
    pub fn tile_at(&self, place @ [x, y]: [f32; 2]) -> Result<Point> {
        ensure!(BadArgument: x.is_finite() && y.is_finite(), "a place must be finite, and is {x},{y}");
        let [across, down] = self.in_tiles(place);
        let row = if self.units.y_up { down.ceil() - 1.0 } else { down.floor() };
        let tile = [across.floor() as i32, row as i32];
        self.frame.locate(tile).map_err(|why| why.within(format_args!("at {x},{y}")))?;
        Ok(tile)
    }

    /// The middle of a tile, in the world.
    pub fn middle_of(&self, tile: Point) -> [f32; 2] {
        self.in_world(tile.map(|at| f64::from(at) + 0.5))
    }

    /// A place in the world, measured in tiles: the middle of tile `[3, 1]` is `[3.5, 1.5]`.
    pub fn to_tiles(&self, place: [f32; 2]) -> [f32; 2] {
        self.in_tiles(place).map(|at| at as f32)
    }

    /// The reverse of [`to_tiles`](Self::to_tiles).
    pub fn to_world(&self, place: [f32; 2]) -> [f32; 2] {
        self.in_world(place.map(f64::from))
    }

    fn in_tiles(&self, place: [f32; 2]) -> [f64; 2] {
        let Units { tile_size, offset, .. } = self.units;
        let along = |axis: usize| f64::from(place[axis]) - f64::from(offset[axis]);
        self.flipped([0, 1].map(|axis| along(axis) / f64::from(tile_size)))
    }

    fn in_world(&self, place: [f64; 2]) -> [f32; 2] {
        let (Units { tile_size, offset, .. }, place) = (self.units, self.flipped(place));
        [0, 1].map(|axis| (place[axis] * f64::from(tile_size) + f64::from(offset[axis])) as f32)
    }

    fn flipped(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let bottom = f64::from(self.frame.origin[1]) + f64::from(self.frame.height);
        [x, if self.units.y_up { bottom - y } else { y }]
    }
}
