//! What a body covers at each place. A place is that of the body's top left tile.

use super::Graph;
use crate::frame::Frame;
use crate::template::Gait;
use crate::{Level, Point, Template, Tile};

/// A solid tile, or what lies off the map.
pub const WALL: u8 = 1;
/// A tile that the template may not touch. Unlike a wall, it bears nothing and gives no hold.
pub const BARRED: u8 = 2;
pub const POLE: u8 = 4;
/// Water, for a swimmer.
pub const WET: u8 = 8;
/// Water, for a walker that neither swims nor wades. It never crosses a shore.
pub const DEEP: u8 = 16;
/// Any tile but those.
const LAND: u8 = 32;
/// A platform in the body's bottom row, which bears the place above this one.
pub const DECK: u8 = 64;
/// An exit or a shortcut is taken from here, so a jump may end here even in mid-air.
pub const MARKED: u8 = 128;

impl Graph {
    #[inline]
    pub(super) fn covers(&self, at: Point, bits: u8) -> bool {
        self.covered(at) & bits != 0
    }

    #[inline]
    pub(super) fn fits(&self, at: Point) -> bool {
        let bits = self.covered(at);
        bits & (WALL | BARRED) == 0 && bits & (DEEP | LAND) != DEEP | LAND
    }

    /// Whether a wall or a platform lies right under the body.
    #[inline]
    pub(super) fn is_on_floor(&self, [x, y]: Point) -> bool {
        self.covers([x, y + 1], WALL | DECK)
    }

    #[inline]
    fn covered(&self, at: Point) -> u8 {
        self.frame.index(at).map_or(WALL, |tile| self.places[tile as usize])
    }

    /// Notes what the body covers at each place of an area, and the dearest price among that.
    pub(super) fn survey(&mut self, level: &Level, template: &Template, area: Frame) {
        let [wide, tall] = template.body();
        let under = Frame { width: area.width + wide - 1, height: area.height + tall - 1, ..area };
        let rank = |units| self.prices.partition_point(|price| price.straight < units) as u8;
        let read = |at| match level.tile(at) {
            None | Some(Tile::Solid) => (WALL, 0),
            Some(tile) => template
                .units(tile)
                .map_or((BARRED, 0), |units| (bits(level, template, at, tile), rank(units))),
        };
        let mut found: Vec<_> = under.points().map(read).collect();
        let widen = |found: &mut [(u8, u8)], stride: usize, kept: u8| {
            for i in 0..found.len() - stride {
                let [near, far] = [found[i], found[i + stride]];
                found[i] = (near.0 & kept | far.0, near.1.max(far.1));
            }
        };
        let width = under.width as usize;
        (1..wide).for_each(|_| found.chunks_mut(width).for_each(|row| widen(row, 1, !0)));
        (1..tall).for_each(|_| widen(&mut found, width, !DECK));
        let found = found.chunks(width).flat_map(|row| &row[..area.width as usize]);
        for (tile, &(bits, price)) in self.frame.tiles_in(area).zip(found) {
            self.places[tile as usize] = bits;
            self.cells[tile as usize].price = if bits & (WALL | BARRED) == 0 { price } else { 0 };
        }
    }
}

fn bits(level: &Level, template: &Template, [x, y]: Point, tile: Tile) -> u8 {
    let swims = template.swims();
    match tile {
        Tile::Pole => LAND | POLE,
        // Or a swimmer could not pass it on the way up.
        Tile::Platform if swims && level.tile([x, y + 1]) == Some(Tile::Water) => LAND | DECK | WET,
        Tile::Platform => LAND | DECK,
        Tile::Water if swims => LAND | WET,
        Tile::Water if template.costs.contains_key(&Tile::Water) => LAND,
        Tile::Water if matches!(template.gait, Gait::Walker | Gait::Walker4) => DEEP,
        Tile::Water => BARRED,
        _ => LAND,
    }
}
