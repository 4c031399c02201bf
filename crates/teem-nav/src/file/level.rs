//! A level in a baked file.

use super::wire::{Reader, Writer, damaged};
use crate::frame::Frame;
use crate::level::{MAX_EXITS, MAX_SHORTCUTS};
use crate::{Cost, Level, Point, Result, Shortcut, Tile, Units};

pub fn write(out: &mut Writer, level: &Level) {
    write_with(out, level, &level.tiles);
}

pub fn write_with(out: &mut Writer, level: &Level, tiles: &[Tile]) {
    let point = |out: &mut Writer, point: Point| out.words(point.map(i32::cast_unsigned));
    point(out, level.origin());
    out.words(level.size());
    out.0.extend(tiles.iter().flat_map(|tile| tile.code().to_le_bytes()));
    out.count(level.exits().len());
    level.exits().iter().for_each(|&exit| point(out, exit));
    out.count(level.shortcuts().len());
    for shortcut in level.shortcuts() {
        shortcut.ends.iter().for_each(|&end| point(out, end));
        out.word(shortcut.units);
        out.byte(shortcut.one_way);
    }
}

pub fn read(from: &mut Reader<'_>) -> Result<Level> {
    let (origin, size) = (point(from)?, [from.word()?, from.word()?]);
    let frame = Frame::new(origin.map(i64::from), size.map(u64::from))?;
    let codes = from.bytes(2 * frame.tiles())?;
    // Tiles go in last, since an exit or a shortcut may have been walled in.
    let mut level = Level::blank(frame);
    for _ in 0..from.count("exits", MAX_EXITS)? {
        level.add_exit(point(from)?).map_err(damaged)?;
    }
    for _ in 0..from.count("shortcuts", MAX_SHORTCUTS)? {
        let shortcut = Shortcut::new(point(from)?, point(from)?);
        let shortcut = shortcut.with_cost(cost(from)?).map_err(damaged)?;
        level.add_shortcut(Shortcut { one_way: from.flag()?, ..shortcut }).map_err(damaged)?;
    }
    for (place, code) in level.tiles.iter_mut().zip(codes.as_chunks().0) {
        *place = tile(*code)?;
    }
    Ok(level)
}

pub fn write_units(out: &mut Writer, units: Units) {
    let [x, y] = units.offset();
    out.words([units.tile_size(), x, y].map(f32::to_bits));
    out.byte(units.is_y_up());
}

pub fn read_units(from: &mut Reader<'_>) -> Result<Units> {
    let [size, x, y] = [from.word()?, from.word()?, from.word()?].map(f32::from_bits);
    let units = Units::new(size).and_then(|units| units.with_offset([x, y])).map_err(damaged)?;
    Ok(if from.flag()? { units.y_up() } else { units })
}

pub fn tile(code: [u8; 2]) -> Result<Tile> {
    Tile::from_code(u16::from_le_bytes(code)).ok_or_else(|| damaged("a tile is of no known kind"))
}

/// In tiles, so that it passes through the same checks as a user's.
pub fn cost(from: &mut Reader<'_>) -> Result<f64> {
    Ok(Cost::from_units(from.word()?.into()).tiles())
}

fn point(from: &mut Reader<'_>) -> Result<Point> {
    Ok([from.word()?, from.word()?].map(u32::cast_signed))
}
