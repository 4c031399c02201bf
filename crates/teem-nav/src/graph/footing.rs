//! Where a body fits, and the moves that each gait has there.

use super::{AIRBORNE, Cell, DIRECTIONS, FALLS, NORTH, Pipe, SOLID, SOUTH, USABLE};
use crate::cost::STRAIGHT;
use crate::template::Gait;
use crate::{Level, Point, Template, Tile};

/// Dearer than any price, so that the dearest tile under a body decides whether it fits.
const BLOCKED: u8 = u8::MAX;

/// A level as one body finds it. A place is that of the body's top left tile.
pub struct Footing<'a> {
    level: &'a Level,
    template: &'a Template,
    /// The units of a straight step, in rising order.
    pub prices: Vec<u32>,
    /// Which of them each place costs.
    price: Vec<u8>,
    on_pole: Vec<u8>,
}

impl<'a> Footing<'a> {
    pub fn new(level: &'a Level, template: &'a Template) -> Self {
        let mut prices: Vec<_> = template.costs.values().flatten().copied().collect();
        prices.push(STRAIGHT);
        prices.sort_unstable();
        prices.dedup();
        let rank = |units| prices.partition_point(|&price| price < units) as u8;
        let price = most_under_body(level, template, BLOCKED, |tile| {
            template.units(tile).map_or(BLOCKED, rank)
        });
        let on_pole = most_under_body(level, template, 0, |tile| (tile == Tile::Pole).into());
        Self { level, template, prices, price, on_pole }
    }

    pub fn cells(&self) -> Vec<Cell> {
        let frame = self.level.frame;
        let mut cells: Vec<_> = frame.points().map(|at| self.cell(at)).collect();
        for tile in 0..cells.len() {
            if self.level.tiles[tile] == Tile::Solid {
                cells[tile].flags = SOLID;
            }
            for (direction, [x, y]) in DIRECTIONS.into_iter().enumerate() {
                if cells[tile].out >> direction & 1 != 0 {
                    let other = tile.wrapping_add_signed((y * frame.width as i32 + x) as isize);
                    cells[other].into |= 1 << (direction ^ 2);
                }
            }
        }
        // The way down is a fall where there is no way back up.
        for cell in cells.iter_mut().filter(|cell| (cell.out & !cell.into) >> SOUTH & 1 != 0) {
            cell.flags |= FALLS;
        }
        cells
    }

    /// The shortcuts that the body can take, in order.
    pub fn pipes(&self) -> Vec<Pipe> {
        let mut pipes = Vec::new();
        for shortcut in self.level.shortcuts() {
            let [from, to] = shortcut.ends.map(|end| self.berth(end));
            if from != to && [from, to].iter().all(|&end| self.usable(self.level.frame.point(end)))
            {
                pipes.push(Pipe { from, to, cost: shortcut.units });
                if !shortcut.one_way {
                    pipes.push(Pipe { from: to, to: from, cost: shortcut.units });
                }
            }
        }
        pipes.sort_unstable();
        pipes
    }

    /// The place at which the body best covers a tile of the level: the tile itself, if need be.
    pub fn berth(&self, [x, y]: Point) -> u32 {
        let [width, height] = self.template.body().map(|side| side as i32);
        let places = (0..height).flat_map(|up| (0..width).map(move |left| [x - left, y - up]));
        let best = places.filter(|&at| self.usable(at)).min_by_key(|&at| self.airborne(at));
        self.level.frame.index(best.unwrap_or([x, y])).expect("exits and shortcuts are on the map")
    }

    fn cell(&self, at: Point) -> Cell {
        let Some(tile) = self.level.frame.index(at).filter(|_| self.usable(at)) else {
            return Cell::default();
        };
        let out = (0..8).map(|direction| u8::from(self.can_move(at, direction)) << direction).sum();
        let flags = if self.airborne(at) { USABLE | AIRBORNE } else { USABLE };
        Cell { out, into: 0, price: self.price[tile as usize], flags }
    }

    #[inline]
    fn can_move(&self, from: Point, direction: usize) -> bool {
        let to = beside(from, direction);
        let (straight, across, upright) = (direction < 4, [to[0], from[1]], [from[0], to[1]]);
        self.usable(to)
            && match self.template.gait {
                Gait::Walker4 => straight,
                Gait::Walker | Gait::Climber => straight || self.fits(across) && self.fits(upright),
                Gait::Runner if direction == SOUTH => true,
                Gait::Runner if self.airborne(from) => false,
                Gait::Runner if direction == NORTH => self.pole(from) || self.pole(to),
                Gait::Runner if straight => true,
                // A hop needs a ledge under its upper end, and headroom over its lower end.
                Gait::Runner if to[1] < from[1] => !self.fits(across) && self.fits(upright),
                Gait::Runner => !self.fits(upright) && self.fits(across) && !self.airborne(to),
            }
    }

    #[inline]
    fn usable(&self, at: Point) -> bool {
        let has_hold = || self.pole(at) || (0..8).any(|side| !self.fits(beside(at, side)));
        self.fits(at) && (self.template.gait != Gait::Climber || has_hold())
    }

    /// The top of a pole bears a runner, as the top of a ladder does.
    fn airborne(&self, at: Point) -> bool {
        let below = beside(at, SOUTH);
        self.template.gait == Gait::Runner
            && self.fits(below)
            && !self.pole(at)
            && !self.pole(below)
    }

    #[inline]
    fn fits(&self, at: Point) -> bool {
        self.level.frame.index(at).is_some_and(|tile| self.price[tile as usize] != BLOCKED)
    }

    fn pole(&self, at: Point) -> bool {
        self.level.frame.index(at).is_some_and(|tile| self.on_pole[tile as usize] != 0)
    }
}

fn beside([x, y]: Point, direction: usize) -> Point {
    [x + DIRECTIONS[direction][0], y + DIRECTIONS[direction][1]]
}

/// For each place, the greatest value among the tiles that the body covers there.
fn most_under_body(
    level: &Level,
    template: &Template,
    off_the_map: u8,
    value: impl Fn(Tile) -> u8,
) -> Vec<u8> {
    let mut values: Vec<_> = level.tiles.iter().copied().map(value).collect();
    let ([body_width, body_height], width) = (template.body(), level.frame.width as usize);
    let widen = |values: &mut [u8], stride: usize| {
        for i in 0..values.len() {
            values[i] = values[i].max(values.get(i + stride).copied().unwrap_or(off_the_map));
        }
    };
    (1..body_width).for_each(|_| values.chunks_mut(width).for_each(|row| widen(row, 1)));
    (1..body_height).for_each(|_| widen(&mut values, width));
    values
}
