//! What the crowd keeps of a unit from one step to the next.
//!
//! Timers count in radii that the unit could have walked, so they suit any size, speed and step.

use crate::vector::Vector;
use crate::{State, UnitId};

/// The share of the sum of two radii that nothing squeezes, with a little to spare over ¾.
pub(crate) const CORE: f64 = 0.77;
/// For how long a push goes on spreading among units at rest.
pub(crate) const STIR: f64 = 40.0;
/// Keeps a body clear of walls even after its place is rounded to `f32`, and lets one through that
/// is exactly as wide as a door.
const HAIR: f64 = 1e-4;

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub id: UnitId,
    pub place: Vector,
    pub velocity: Vector,
    pub size: Size,
    pub speed: f64,
    pub state: State,
    /// While it is above zero, it pushes those that it overlaps. So every push dies out.
    pub stir: f64,
    pub order: Option<Order>,
    pub detour: Option<Detour>,
}

/// For a while a unit walks ahead of one that it has jammed, toward that one's target. Bodies that
/// are only pushed wedge in a door or a bend, and a file that walks does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detour {
    pub ahead_of: UnitId,
    pub time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub radius: f64,
    /// How near its centre comes to a wall.
    pub clearance: f64,
    /// The side of the least square of tiles that holds it.
    pub tiles: u32,
}

impl Size {
    pub fn of(radius: f64) -> Self {
        let tiles = (2.0 * radius - HAIR).ceil();
        Self { radius, clearance: (radius + HAIR).min(tiles / 2.0 - HAIR), tiles: tiles as u32 }
    }
}

/// A target, and how the way to it has gone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub target: Vector,
    /// The lower has right of way. It is the number of the step in which the unit set off, or that
    /// step's negative if it was cornered then.
    pub ticket: i64,
    /// Once it has joined those at its target: how far from there it counts as one of them.
    pub leash: Option<f64>,
    /// It rests against units that cannot make way and are on its target.
    pub is_shut_out: bool,
    /// How long it has pressed on those at its target.
    pub pressing: Patience,
    /// How long it has had right of way, or has been closing up at its target.
    pub stalling: Patience,
    /// How much longer it stands still, having given way.
    pub pause: f64,
    /// How much longer it backs off to the right or, below zero, to the left, to break a jam.
    pub wriggle: f64,
}

impl Order {
    pub fn new(target: Vector, ticket: i64) -> Self {
        Self {
            target,
            ticket,
            leash: None,
            is_shut_out: false,
            pressing: Patience::FRESH,
            stalling: Patience::FRESH,
            pause: 0.0,
            wriggle: 0.0,
        }
    }
}

/// The time spent on something since it last brought the unit nearer to its target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    pub nearest: f64,
    pub spent: f64,
}

impl Patience {
    pub const FRESH: Self = Self { nearest: f64::MAX, spent: 0.0 };

    /// Coming nearer by `gain` starts it over.
    pub fn spend(&mut self, time: f64, distance: f64, gain: f64) {
        *self = match distance < self.nearest - gain {
            true => Self { nearest: distance, spent: 0.0 },
            false => Self { spent: self.spent + time, ..*self },
        };
    }
}
