//! The moves that one template has on one level.

mod build;
mod footing;
mod jumps;
mod line;
mod places;

pub(crate) use jumps::Arcs;
pub(crate) use line::{Line, LineTo};

use crate::cache::Cache;
use crate::cost::{DIAGONAL, STRAIGHT};
use crate::frame::{self, Frame};
use crate::template::Gait;
use crate::{Move, Point, Result};
use jumps::Reach;
use places::MARKED;

/// The straight directions, then the diagonal ones. The opposite of `d` is `d ^ 2`.
pub const DIRECTIONS: [Point; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
pub const EAST: usize = 0;
pub const SOUTH: usize = 1;
pub const WEST: usize = 2;
pub const NORTH: usize = 3;

pub const SOLID: u8 = 1;
/// The body fits here and, if it is a climber's, has a hold.
pub const USABLE: u8 = 2;
/// The creature cannot stay here: a runner falls, and a walker is out of its depth.
pub const AIRBORNE: u8 = 4;
/// The move down from here is a fall.
const FALLS: u8 = 8;
/// A pipe starts or ends here.
pub const PIPED: u8 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// A bit for each direction in which a move leaves.
    pub out: u8,
    /// A bit for each direction from which a move arrives.
    pub into: u8,
    /// Which of the graph's prices a move onto this tile pays.
    pub price: u8,
    pub flags: u8,
}

impl Cell {
    #[inline]
    fn directions(self, way: Way) -> u8 {
        if way == Way::Forward { self.out } else { self.into }
    }
}

/// The units of each kind of move onto one kind of tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Price {
    straight: u32,
    diagonal: u32,
    fall: u32,
}

impl Price {
    fn of(straight: u32) -> Self {
        let diagonal = u64::from(straight) * u64::from(DIAGONAL) / u64::from(STRAIGHT);
        Self { straight, diagonal: diagonal as u32, fall: straight / 2 }
    }
}

/// One direction of a shortcut, or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pipe {
    pub from: u32,
    pub to: u32,
    pub cost: u32,
}

/// Whether moves are followed as they are made, or back to where they came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub frame: Frame,
    pub gait: Gait,
    reach: Option<Reach>,
    pub cells: Vec<Cell>,
    /// What the body covers at each place.
    places: Vec<u8>,
    /// In order of `from`.
    pub pipes: Vec<Pipe>,
    /// The same pipes with their ends swapped, in order of `from`.
    reversed_pipes: Vec<Pipe>,
    /// Both as the pipes are.
    pub jumps: Vec<Pipe>,
    reversed_jumps: Vec<Pipe>,
    /// In rising order.
    prices: Vec<Price>,
    /// How many cells are entered at each price, and how many have a step that is one-way.
    paying_cells: Vec<i32>,
    one_way_cells: i32,
    /// Where the body stands to take each exit.
    pub exits: Vec<u32>,
    /// Likewise for both ends of each shortcut, even one that is walled in at the other end. So no
    /// edit changes a jump far away.
    shortcut_ends: Vec<u32>,
    regions: Cache<Vec<u32>>,
    pub line: Line,
    /// Every move can be made in reverse at the same cost.
    pub symmetric: bool,
    offsets: [i32; 8],
}

impl Graph {
    pub fn tiles(&self) -> std::ops::Range<u32> {
        0..self.cells.len() as u32
    }

    #[inline]
    pub fn is(&self, tile: u32, flag: u8) -> bool {
        self.cells[tile as usize].flags & flag != 0
    }

    #[inline]
    pub fn is_usable(&self, tile: u32) -> bool {
        self.is(tile, USABLE)
    }

    /// Whether the creature can stay on a tile.
    #[inline]
    pub fn rests(&self, tile: u32) -> bool {
        self.cells[tile as usize].flags & (USABLE | AIRBORNE) == USABLE
    }

    pub fn can_jump(&self) -> bool {
        self.reach.is_some()
    }

    #[inline]
    pub fn can_move(&self, tile: u32, direction: usize) -> bool {
        self.cells[tile as usize].out >> direction & 1 != 0
    }

    /// The tile so many steps away, which the caller knows to be on the map.
    #[inline]
    pub fn ahead(&self, tile: u32, direction: usize, steps: u32) -> u32 {
        tile.wrapping_add_signed(self.offsets[direction] * steps as i32)
    }

    /// The number of a tile that is on the map and not solid.
    #[inline]
    pub fn locate(&self, point: Point) -> Result<u32> {
        let tile = self.frame.locate(point)?;
        if self.is(tile, SOLID) { Err(frame::solid(point)) } else { Ok(tile) }
    }

    /// For each tile, the first tile that moves join it to, whichever way they lead.
    #[inline]
    pub fn regions(&self) -> &[u32] {
        self.regions.get_or(|| self.find_regions())
    }

    #[inline]
    pub fn same_region(&self, a: u32, b: u32) -> bool {
        let regions = self.regions();
        regions[a as usize] == regions[b as usize]
    }

    /// Visits the far tile and the cost of each move from a tile or, backward, onto it.
    #[inline(always)]
    pub fn moves(&self, way: Way, tile: u32, mut visit: impl FnMut(u32, u32)) {
        let here = self.cells[tile as usize];
        let mut directions = here.directions(way);
        while directions != 0 {
            let direction = directions.trailing_zeros() as usize;
            directions &= directions - 1;
            let (other, cost) = self.known_step(way, tile, direction);
            visit(other, cost);
        }
        if here.flags & PIPED != 0 {
            self.pipes_at(way, tile).for_each(|pipe| visit(pipe.to, pipe.cost));
        }
        if !self.jumps.is_empty() && (self.rests(tile) || self.places[tile as usize] & MARKED != 0)
        {
            self.jumps_at(way, tile).for_each(|jump| visit(jump.to, jump.cost));
        }
    }

    /// The one of those moves that lies in this direction.
    #[inline]
    pub fn step(&self, way: Way, tile: u32, direction: usize) -> Option<(u32, u32)> {
        let exists = self.cells[tile as usize].directions(way) >> direction & 1 != 0;
        exists.then(|| self.known_step(way, tile, direction))
    }

    /// As `moves`, both forward and backward.
    #[inline(always)]
    pub fn links(&self, tile: u32, mut visit: impl FnMut(u32, u32)) {
        self.moves(Way::Forward, tile, &mut visit);
        if !self.symmetric {
            self.moves(Way::Backward, tile, visit);
        }
    }

    pub fn pipes_at(&self, way: Way, tile: u32) -> impl Iterator<Item = &Pipe> {
        starting_at(if way == Way::Forward { &self.pipes } else { &self.reversed_pipes }, tile)
    }

    pub fn jumps_at(&self, way: Way, tile: u32) -> impl Iterator<Item = &Pipe> {
        starting_at(if way == Way::Forward { &self.jumps } else { &self.reversed_jumps }, tile)
    }

    /// How the cheapest move between two tiles is made.
    pub fn move_between(&self, from: u32, to: u32) -> Option<Move> {
        self.link_between(from, to).map(|link| match link {
            Link::Step(direction) => self.manner(self.frame.point(from), direction),
            Link::Jump => Move::Jump,
            Link::Pipe => Move::Shortcut,
        })
    }

    /// The places that the body passes, if that move is a jump.
    pub fn arc_between(&self, from: u32, to: u32) -> Option<Vec<Point>> {
        let [start, end] = [from, to].map(|tile| self.frame.point(tile));
        match self.link_between(from, to)? {
            Link::Step(direction) if self.manner(start, direction) == Move::Jump => {
                Some(vec![start, [start[0], end[1]], end])
            }
            Link::Jump => Some(Arcs::new(self)?.trace(start, end)),
            _ => None,
        }
    }

    fn link_between(&self, from: u32, to: u32) -> Option<Link> {
        let steps = (0..8).filter_map(|direction| {
            Some((self.step(Way::Forward, from, direction)?, Link::Step(direction)))
        });
        let jumps = self.jumps_at(Way::Forward, from).map(|it| ((it.to, it.cost), Link::Jump));
        let pipes = self.pipes_at(Way::Forward, from).map(|it| ((it.to, it.cost), Link::Pipe));
        let links = steps.chain(jumps).chain(pipes).filter(|&((end, _), _)| end == to);
        links.min_by_key(|&((_, cost), _)| cost).map(|(_, link)| link)
    }

    #[inline(always)]
    fn price_of(&self, tile: u32) -> &Price {
        &self.prices[self.cells[tile as usize].price as usize]
    }

    #[inline(always)]
    fn known_step(&self, way: Way, tile: u32, direction: usize) -> (u32, u32) {
        let other = self.ahead(tile, direction, 1);
        let (from, heading, to) = match way {
            Way::Forward => (tile, direction, other),
            Way::Backward => (other, direction ^ 2, tile),
        };
        let price = self.price_of(to);
        match heading {
            SOUTH if self.is(from, FALLS) => (other, price.fall),
            0..4 => (other, price.straight),
            _ => (other, price.diagonal),
        }
    }

    fn find_regions(&self) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let (mut regions, mut pending) = (vec![UNSEEN; self.cells.len()], Vec::new());
        for first in self.tiles() {
            if regions[first as usize] == UNSEEN {
                regions[first as usize] = first;
                pending.push(first);
            }
            while let Some(tile) = pending.pop() {
                self.links(tile, |other, _| {
                    if std::mem::replace(&mut regions[other as usize], first) == UNSEEN {
                        pending.push(other);
                    }
                });
            }
        }
        regions
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
            + self.places.len()
            + 2 * size_of_val(&self.jumps[..])
            + self.regions.get().map_or(0, |regions| size_of_val(&regions[..]))
    }
}

/// What a move is made of.
#[derive(Clone, Copy)]
enum Link {
    Step(usize),
    Jump,
    Pipe,
}

fn starting_at(pipes: &[Pipe], tile: u32) -> impl Iterator<Item = &Pipe> {
    let first = pipes.partition_point(|pipe| pipe.from < tile);
    pipes[first..].iter().take_while(move |pipe| pipe.from == tile)
}
