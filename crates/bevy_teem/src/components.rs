//! What a game puts on its entities, and what it reads back.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use teem_crowd::{Error, State};

/// Makes an entity one of the crowd, at the place of its `Transform`, which must not be relative to
/// a parent that has moved. If the game changes that place, the unit is put there.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, CrowdMotion)]
pub struct CrowdUnit {
    /// The size of its body, in the level's units.
    pub radius: f32,
    /// How far it goes in a second.
    pub speed: f32,
}

/// Where a unit is going, in the crowd's [plane](crate::Plane). Without one it is idle.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct CrowdTarget(pub [f32; 2]);

impl CrowdTarget {
    /// From a `Vec2`, or an array.
    pub fn new(place: impl Into<[f32; 2]>) -> Self {
        Self(place.into())
    }
}

/// What a unit did in the last update. Bevy sees it as changed only when it has.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct CrowdMotion {
    /// In the crowd's plane.
    pub velocity: [f32; 2],
    /// Idle, moving, waiting, arrived, or with no way.
    pub state: State,
}

/// The crowd refused something, such as a radius of zero or a target in a wall. It is also logged
/// as a warning. The entity stands still until the component at fault changes.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct CrowdError {
    /// `None` if it was the update itself, and nobody has moved.
    pub entity: Option<Entity>,
    /// What was wrong.
    pub error: Error,
}
