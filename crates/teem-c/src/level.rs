//! Levels, tiles and coordinates.

use std::ffi::c_char;

use teem_nav::{Import, Level, Point, Tile, Units};

use crate::TeemStatus;
use crate::boundary::{bad, exclusive, hand_over, items, output, shared, take_back, text};
use crate::status::{Failure, Result, guard};

/// A grid of tiles. All round it is solid.
pub struct TeemLevel(pub(crate) Level);

/// A tile's column and row, with x to the right and y down.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct TeemPoint {
    pub x: i32,
    pub y: i32,
}

/// A place or a velocity in the level's units. By default the middle of tile 3,4 is 3.5,4.5.
#[repr(C)]
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct TeemVector {
    pub x: f32,
    pub y: f32,
}

impl From<TeemPoint> for Point {
    fn from(TeemPoint { x, y }: TeemPoint) -> Self {
        [x, y]
    }
}

impl From<Point> for TeemPoint {
    fn from([x, y]: Point) -> Self {
        Self { x, y }
    }
}

impl From<TeemVector> for [f32; 2] {
    fn from(TeemVector { x, y }: TeemVector) -> Self {
        [x, y]
    }
}

impl From<[f32; 2]> for TeemVector {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

/// What fills one place of a level: one of the `TEEM_TILE_` constants.
pub type TeemTile = u16;
/// Air, or plain ground.
pub const TEEM_TILE_OPEN: TeemTile = 0;
/// A wall.
pub const TEEM_TILE_SOLID: TeemTile = 1;
/// A pole or a ladder.
pub const TEEM_TILE_POLE: TeemTile = 2;
/// A one-way floor.
pub const TEEM_TILE_PLATFORM: TeemTile = 3;
/// Deep water.
pub const TEEM_TILE_WATER: TeemTile = 4;
/// Add 0 to 255 to this for ground of a game's own kind.
pub const TEEM_TILE_TERRAIN: TeemTile = 256;

/// In the order of their constants.
const TILES: [Tile; 5] = [Tile::Open, Tile::Solid, Tile::Pole, Tile::Platform, Tile::Water];

pub(crate) fn tile_of(code: TeemTile) -> Result<Tile> {
    let terrain = code.checked_sub(TEEM_TILE_TERRAIN).and_then(|kind| u8::try_from(kind).ok());
    let tile = TILES.get(usize::from(code)).copied().or(terrain.map(Tile::Terrain));
    tile.ok_or_else(|| bad(format!("{code} is no kind of tile")))
}

fn code_of(tile: Tile) -> TeemTile {
    match tile {
        Tile::Terrain(kind) => TEEM_TILE_TERRAIN + TeemTile::from(kind),
        _ => TILES.iter().position(|&it| it == tile).expect("every kind is listed") as TeemTile,
    }
}

/// A level from rows of letters: `.` is open and `#` is solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_from_text(
    rows: *const c_char,
    level: *mut *mut TeemLevel,
) -> TeemStatus {
    guard(|| {
        let (rows, level) = unsafe { (text(rows, "rows")?, output(level, "level")?) };
        hand_over(level, TeemLevel(Level::from_text(rows)?));
        Ok(())
    })
}

/// A level from `width` times `height` tiles, row by row from the top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_from_tiles(
    width: u32,
    height: u32,
    tiles: *const TeemTile,
    level: *mut *mut TeemLevel,
) -> TeemStatus {
    guard(|| {
        // The size is checked before any tile is read.
        let mut made = Level::from_fn([width, height], |_| Tile::Open)?;
        let (tiles, level) =
            unsafe { (items(tiles, made.tiles().len(), "tiles")?, output(level, "level")?) };
        for (index, &code) in (0..).zip(tiles) {
            made.set_tile([index % width as i32, index / width as i32], tile_of(code)?)?;
        }
        hand_over(level, TeemLevel(made));
        Ok(())
    })
}

/// A level from a text, Moving AI, Tiled, LDtk, PNG or baked file. `layer` names the layer with the
/// walls, and `name` one level of an LDtk project; each may be null if the file leaves no doubt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_open(
    path: *const c_char,
    layer: *const c_char,
    name: *const c_char,
    level: *mut *mut TeemLevel,
) -> TeemStatus {
    guard(|| {
        let (path, level) = unsafe { (text(path, "path")?, output(level, "level")?) };
        let mut import = Import::default();
        if !layer.is_null() {
            import = import.layer(unsafe { text(layer, "layer") }?);
        }
        if !name.is_null() {
            import = import.level(unsafe { text(name, "name") }?);
        }
        hand_over(level, TeemLevel(Level::open_with(path, &import)?));
        Ok(())
    })
}

/// Frees a level, which may be null. Maps and crowds that were made from it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_free(level: *mut TeemLevel) {
    unsafe { take_back(level) }
}

/// Its top left tile, and its width and height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_bounds(
    level: *const TeemLevel,
    origin: *mut TeemPoint,
    size: *mut TeemPoint,
) -> TeemStatus {
    guard(|| {
        let level = &unsafe { shared(level, "level") }?.0;
        let (origin, size) = unsafe { (output(origin, "origin")?, output(size, "size")?) };
        origin.write(level.origin().into());
        size.write(level.size().map(u32::cast_signed).into());
        Ok(())
    })
}

/// What fills one place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_tile(
    level: *const TeemLevel,
    at: TeemPoint,
    tile: *mut TeemTile,
) -> TeemStatus {
    guard(|| {
        let (level, tile) = unsafe { (shared(level, "level")?, output(tile, "tile")?) };
        let off_the_map =
            || Failure(TeemStatus::OffTheMap, format!("{},{} is off the map", at.x, at.y));
        tile.write(code_of(level.0.tile(at.into()).ok_or_else(off_the_map)?));
        Ok(())
    })
}

/// Changes a tile. The level's maps then need `teem_maps_update`. A crowd has its own copy of the
/// level, which `teem_crowd_set_tile` changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_set_tile(
    level: *mut TeemLevel,
    at: TeemPoint,
    tile: TeemTile,
) -> TeemStatus {
    guard(|| Ok(unsafe { exclusive(level, "level") }?.0.set_tile(at.into(), tile_of(tile)?)?))
}

/// Sets how the level lies in a game's world: the side of a tile, whether y runs up from the
/// level's bottom edge, and how far the level is moved. Crowds that are made later speak in these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_set_units(
    level: *mut TeemLevel,
    tile_size: f32,
    y_up: bool,
    offset: TeemVector,
) -> TeemStatus {
    guard(|| {
        let level = unsafe { exclusive(level, "level") }?;
        let units = Units::new(tile_size)?.with_offset(offset.into())?;
        level.0.set_units(if y_up { units.y_up() } else { units });
        Ok(())
    })
}

/// The tile that holds a place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_tile_at(
    level: *const TeemLevel,
    place: TeemVector,
    at: *mut TeemPoint,
) -> TeemStatus {
    guard(|| {
        let (level, at) = unsafe { (shared(level, "level")?, output(at, "at")?) };
        at.write(level.0.tile_at(place.into())?.into());
        Ok(())
    })
}

/// The place in the middle of a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teem_level_middle_of(
    level: *const TeemLevel,
    at: TeemPoint,
    place: *mut TeemVector,
) -> TeemStatus {
    guard(|| {
        let (level, place) = unsafe { (shared(level, "level")?, output(place, "place")?) };
        place.write(level.0.middle_of(at.into()).into());
        Ok(())
    })
}
