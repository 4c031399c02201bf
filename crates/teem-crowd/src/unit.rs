//! A unit as a game sees it.

use std::fmt;

/// Names a unit. They count up from 0 in the order of adding, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u64);

impl fmt::Display for UnitId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a unit did in the last update.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum State {
    /// It has no target. It makes way for others.
    #[default]
    Idle,
    /// It got nearer to its target, or has just been given one.
    Moving,
    /// Others are in its way, or it is giving way to them.
    Waiting,
    /// It rests at its target, or against others that have arrived. If it is pushed aside, it
    /// comes back.
    Arrived,
    /// No route that it fits leads to its target. It sets off as soon as one does.
    NoWay,
}

/// A unit at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// Its name in the crowd.
    pub id: UnitId,
    /// Where its centre is.
    pub position: [f32; 2],
    /// How far it went in the last update, divided by that update's time.
    pub velocity: [f32; 2],
    /// The size of its body.
    pub radius: f32,
    /// The fastest that it goes, also when it is pushed.
    pub speed: f32,
    /// Where it was sent.
    pub target: Option<[f32; 2]>,
    /// What it is doing.
    pub state: State,
}
