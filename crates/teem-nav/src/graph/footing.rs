//! Where each gait can be, and the steps that it has there.

use super::places::{BARRED, DECK, DEEP, POLE, WALL, WET};
use super::{AIRBORNE, DIRECTIONS, FALLS, Graph, NORTH, SOUTH, USABLE};
use crate::template::Gait;
use crate::{Move, Point};

/// The bits of the four straight directions.
const STRAIGHTS: u8 = 0b1111;

impl Graph {
    /// The flags `USABLE` and `AIRBORNE` of a place.
    pub(super) fn footing(&self, at: Point) -> u8 {
        if !self.fits(at) {
            return 0;
        }
        let (below, is_held) = (beside(at, SOUTH), self.covers(at, POLE | WET));
        match self.gait {
            Gait::Walker | Gait::Walker4 if self.covers(at, DEEP) => USABLE | AIRBORNE,
            Gait::Walker | Gait::Walker4 => USABLE,
            _ if is_held => USABLE,
            _ if self.covers(below, BARRED) => 0,
            // The top of a pole bears a runner, as the top of a ladder does.
            Gait::Runner if self.covers(below, WALL | DECK | POLE) => USABLE,
            Gait::Runner => USABLE | AIRBORNE,
            Gait::Climber => {
                let touches_wall = (0..8).any(|side| self.covers(beside(at, side), WALL));
                let has_hold = touches_wall || self.covers(at, DECK) || self.is_on_floor(at);
                if has_hold { USABLE } else { 0 }
            }
        }
    }

    /// A bit for each direction in which a step leads from a usable place.
    #[inline]
    pub(super) fn steps_from(&self, from: Point) -> u8 {
        let (mut usable, mut clear, is_deep) = (0, 0, self.covers(from, DEEP));
        for direction in 0..8 {
            let to = beside(from, direction);
            usable |= u8::from(self.is_at(to, USABLE)) << direction;
            clear |= u8::from(self.fits(to) && self.covers(to, DEEP) == is_deep) << direction;
        }
        // The diagonal `4 + d` lies between the straight directions `d` and `d + 1`.
        let straight = clear & STRAIGHTS;
        let free = straight | clear & (straight & (straight >> 1 | straight << 3)) << 4;
        let runs = |direction: usize| {
            u8::from(self.can_run(from, direction, free >> direction & 1 != 0)) << direction
        };
        usable
            & match self.gait {
                Gait::Walker4 => straight,
                Gait::Walker | Gait::Climber => free,
                Gait::Runner => (0..8).map(runs).sum(),
            }
    }

    /// `is_free` if the step would cut no corner.
    #[inline]
    fn can_run(&self, from: Point, direction: usize, is_free: bool) -> bool {
        let to = beside(from, direction);
        match direction {
            SOUTH => true,
            _ if self.is_at(from, AIRBORNE) => self.can_steer(from, to),
            _ if is_free && self.covers(from, WET) && self.rests_at(to) => true,
            NORTH => self.covers(from, POLE) || self.covers(to, POLE),
            _ => direction < 4 || self.can_hop(from, to),
        }
    }

    /// A hop needs a ledge under its upper end, and headroom over its lower end.
    fn can_hop(&self, from: Point, to: Point) -> bool {
        let (across, upright) = ([to[0], from[1]], [from[0], to[1]]);
        match to[1] < from[1] {
            true => self.is_on_floor(to) && self.fits(upright),
            false => {
                self.is_on_floor(from)
                    && self.fits(across)
                    && self.rests_at(to)
                    && !self.covers(to, DECK)
            }
        }
    }

    /// A jumper drifts a tile aside for each that it falls, or slips into an opening in a wall.
    fn can_steer(&self, from: Point, to: Point) -> bool {
        let (across, upright) = ([to[0], from[1]], [from[0], to[1]]);
        self.reach.is_some()
            && to[1] > from[1]
            && self.fits(upright)
            && !self.covers(to, DECK)
            && (self.fits(across) || self.rests_at(to))
    }

    /// How a step that exists is taken.
    pub(super) fn manner(&self, from: Point, direction: usize) -> Move {
        let to = beside(from, direction);
        let is_in_water = |at| self.covers(at, WET | DEEP);
        let (is_level, rises) = (to[1] == from[1], to[1] < from[1]);
        match self.gait {
            Gait::Runner if self.is_at(from, AIRBORNE) => Move::Fall,
            Gait::Runner if direction == SOUTH && self.is_at(from, FALLS) => {
                if self.covers(to, DECK) { Move::Drop } else { Move::Fall }
            }
            Gait::Runner if direction >= 4 && !is_in_water(to) && self.can_hop(from, to) => {
                if rises { Move::Jump } else { Move::Fall }
            }
            _ if is_in_water(from) || is_in_water(to) => Move::Swim,
            Gait::Walker | Gait::Walker4 => Move::Walk,
            Gait::Climber if is_level && self.is_on_floor(from) && self.is_on_floor(to) => {
                Move::Walk
            }
            Gait::Runner if is_level => {
                let hangs = |at| self.covers(at, POLE) && !self.is_on_floor(at);
                if hangs(from) && hangs(to) { Move::Climb } else { Move::Walk }
            }
            Gait::Climber | Gait::Runner => Move::Climb,
        }
    }

    /// The place at which the body best covers a tile of the level: the tile itself, if need be.
    pub(super) fn berth(&self, body: [u32; 2], [x, y]: Point) -> u32 {
        let [width, height] = body.map(|side| side as i32);
        let places = (0..height).flat_map(|up| (0..width).map(move |left| [x - left, y - up]));
        let best = places.filter(|&at| self.is_at(at, USABLE)).min_by_key(|&at| !self.rests_at(at));
        self.frame.index(best.unwrap_or([x, y])).expect("exits and shortcuts are on the map")
    }

    #[inline]
    pub fn rests_at(&self, at: Point) -> bool {
        self.frame.index(at).is_some_and(|tile| self.rests(tile))
    }

    #[inline]
    pub(super) fn is_at(&self, at: Point, flag: u8) -> bool {
        self.frame.index(at).is_some_and(|tile| self.is(tile, flag))
    }
}

#[inline]
pub(super) fn beside([x, y]: Point, direction: usize) -> Point {
    [x + DIRECTIONS[direction][0], y + DIRECTIONS[direction][1]]
}
