//! All that decides a picture, apart from the world.

use teem_sim::Scene;

use crate::{Camera, MapLook, Scents};

/// Where the eye is in space. It always looks at the world's middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees round to the right.
    pub yaw: f64,
    /// Degrees above the middle.
    pub pitch: f64,
    /// At 1, and at the scene's own angles, the whole world just fits.
    pub zoom: f64,
}

impl Orbit {
    /// The one that the scene asks for.
    pub fn of(scene: &Scene) -> Self {
        let viewpoint = scene.viewpoint();
        Self { yaw: viewpoint.yaw, pitch: viewpoint.pitch, zoom: viewpoint.zoom }
    }
}

/// A way to look at a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// In space only its size counts.
    pub camera: Camera,
    /// It counts only in space.
    pub orbit: Orbit,
    /// How strongly the fields show.
    pub scents: Scents,
    /// The id of the creature that is inspected. If it is a steerer, its desires are drawn.
    pub selected: Option<u32>,
    /// What the map viewer shows, if it is open.
    pub maps: Option<MapLook>,
    /// The species whose creatures are marked by the drive that moves them.
    pub drives_of: Option<usize>,
}

impl Look {
    /// Through this camera, and otherwise as the scene asks.
    pub fn new(scene: &Scene, camera: Camera) -> Self {
        let selected = scene.viewpoint().selected;
        Self {
            camera,
            orbit: Orbit::of(scene),
            scents: Scents::default(),
            selected,
            maps: None,
            drives_of: None,
        }
    }
}
