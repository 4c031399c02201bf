//! The crowd as a resource.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use teem_crowd::nav::Point;
use teem_crowd::{Crowd, Tile, UnitId};

/// Which two axes of a `Transform` the crowd moves along. It leaves the third alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For 2D. Give the level [units](teem_crowd::Units) with y up, or it is upside down.
    #[default]
    Xy,
    /// The ground in 3D, where the level's y is z.
    Xz,
}

impl Plane {
    pub(crate) fn place_of(self, Transform { translation: at, .. }: &Transform) -> [f32; 2] {
        [at.x, if self == Self::Xy { at.y } else { at.z }]
    }

    pub(crate) fn put(self, Transform { translation: at, .. }: &mut Transform, [x, y]: [f32; 2]) {
        at.x = x;
        *(if self == Self::Xy { &mut at.y } else { &mut at.z }) = y;
    }
}

/// The crowd that the entities are in. Replace it to change the level: they all join the new one.
#[derive(Resource, Clone, Debug)]
pub struct CrowdWorld {
    /// The seconds in one run of the plugin's schedule. It starts at 1/64, as Bevy's fixed step
    /// does. Zero is a pause.
    pub dt: f32,
    pub(crate) plane: Plane,
    pub(crate) crowd: Crowd,
    pub(crate) entities: BTreeMap<Entity, Link>,
}

/// An entity as the plugin last saw it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// `None` if the crowd refused it.
    pub unit: Option<UnitId>,
    /// As bits, so that NaN equals itself.
    pub place: [u32; 2],
    pub radius: u32,
}

impl CrowdWorld {
    /// In the plane of x and y.
    pub fn new(crowd: Crowd) -> Self {
        Self { dt: 1.0 / 64.0, plane: Plane::Xy, crowd, entities: BTreeMap::new() }
    }

    /// In this plane.
    #[must_use]
    pub fn in_plane(self, plane: Plane) -> Self {
        Self { plane, ..self }
    }

    /// The crowd, and through it the level.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// An entity's name in the crowd, once it has joined.
    pub fn unit_of(&self, entity: Entity) -> Option<UnitId> {
        self.entities.get(&entity)?.unit
    }

    /// Opens or shuts a door, as [`Crowd::set_tile`] does.
    pub fn set_tile(&mut self, at: Point, tile: Tile) -> teem_crowd::Result<()> {
        self.crowd.set_tile(at, tile)
    }
}
