//! From places to pixels: in perspective in space, and straight on in a flat world.

use teem_sim::Scene;

use super::vector::Vector;
use crate::canvas::Point;
use crate::{Look, Orbit};

/// As a multiple of the picture's shorter side. This one sees 26° along that side.
const FOCAL_LENGTH: f32 = 2.2;
/// The share of the picture that a world at zoom 1 may reach across.
const FILL: f32 = 0.97;
/// Nothing is drawn that is nearer than this share of the way to the world's middle.
const NEAR: f32 = 0.03;
/// The share of a colour that is lost at the far corner.
const FOG: f32 = 0.6;
/// Lines are as wide as they say in a picture this high, and grow with it.
const PLAIN_HEIGHT: f32 = 580.0;

/// A flat world lies at a distance of 1, so that one division serves both views.
#[derive(Clone, Copy)]
pub struct Lens {
    pub is_flat: bool,
    pub eye: Vector,
    /// The picture's right, down and forward.
    pub axes: [Vector; 3],
    /// The world's, in cells.
    pub sides: Vector,
    /// The picture's, in pixels.
    pub size: Point,
    /// Pixels a cell at a distance of 1.
    focal: f32,
    centre: Point,
    /// To the world's middle.
    distance: f32,
}

/// Where a place shows.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Point,
    /// Pixels a cell.
    pub scale: f32,
    /// From the eye, in cells.
    pub distance: f32,
}

impl Lens {
    pub fn new(scene: &Scene, look: &Look) -> Self {
        let ([width, height], camera) = (scene.size(), look.camera);
        let flat = Self {
            is_flat: true,
            eye: Vector(camera.origin[0] as f32, camera.origin[1] as f32, -1.0),
            axes: axes_of(Orbit { yaw: 0.0, pitch: 0.0, zoom: 1.0 }),
            sides: Vector(width as f32, height as f32, scene.depth().unwrap_or(0) as f32),
            size: Point(camera.pixels[0] as f32, camera.pixels[1] as f32),
            focal: camera.scale as f32,
            centre: Point::default(),
            distance: 1.0,
        };
        if scene.depth().is_none() {
            return flat;
        }
        let (size, axes) = (flat.size, axes_of(look.orbit));
        let focal = FOCAL_LENGTH * size.0.min(size.1);
        // Fitting at the scene's own angles keeps the world's size steady while the eye goes round.
        let fitting = fitting_distance(flat.sides, Orbit::of(scene), size * focal.recip());
        let distance = fitting / look.orbit.zoom as f32;
        let eye = flat.sides * 0.5 - axes[2] * distance;
        Self { is_flat: false, eye, axes, focal, centre: size * 0.5, distance, ..flat }
    }

    /// A place along the picture's axes, from the eye.
    #[inline]
    pub fn relative(&self, place: Vector) -> Vector {
        let way = place - self.eye;
        match self.is_flat {
            true => Vector(way.0, way.1, 1.0),
            false => self.axes.map(|axis| axis.dot(way)).into(),
        }
    }

    /// `None` behind the eye, or all but on it.
    #[inline]
    pub fn spot(&self, place: Vector) -> Option<Spot> {
        let relative = self.relative(place);
        (relative.2 >= self.near()).then(|| self.project(relative))
    }

    #[inline]
    pub fn project(&self, relative: Vector) -> Spot {
        let scale = self.focal / relative.2;
        let distance = if self.is_flat { 1.0 } else { relative.length() };
        Spot { at: self.centre + Point(relative.0, relative.1) * scale, scale, distance }
    }

    /// The ends of as much of a line as lies before the eye.
    pub fn span(&self, ends: [Vector; 2]) -> Option<[Spot; 2]> {
        let ([from, to], near) = (ends.map(|end| self.relative(end)), self.near());
        let cut = |end: Vector, other: Vector| match end.2 < near {
            true => {
                let cut = end + (other - end) * ((near - end.2) / (other.2 - end.2));
                Vector(cut.0, cut.1, near)
            }
            false => end,
        };
        (from.2.max(to.2) >= near).then(|| [cut(from, to), cut(to, from)].map(|v| self.project(v)))
    }

    /// The direction, along the picture's axes, in which a pixel looks.
    pub fn ray(&self, pixel: Point) -> Vector {
        let offset = pixel - self.centre;
        Vector(offset.0, offset.1, self.focal).unit()
    }

    /// Whether anything within `reach` pixels of a point is in the picture.
    #[inline]
    pub fn shows(&self, at: Point, reach: f32) -> bool {
        at.0 > -reach && at.1 > -reach && at.0 < self.size.0 + reach && at.1 < self.size.1 + reach
    }

    /// How much of a colour the air takes at this distance.
    #[inline]
    pub fn fog(&self, distance: f32) -> f32 {
        if self.is_flat {
            return 0.0;
        }
        let reach = self.sides.length() / 2.0;
        let clear = (self.distance - reach / 3.0).max(0.0);
        FOG * ((distance - clear) / (self.distance + reach - clear)).clamp(0.0, 1.0)
    }

    /// Pixels a cell at the world's middle.
    pub fn scale(&self) -> f32 {
        self.focal / self.distance
    }

    /// The width of a fine line, in pixels.
    pub fn pen(&self) -> f32 {
        (self.size.0.min(self.size.1) / PLAIN_HEIGHT).max(0.75)
    }

    pub fn near(&self) -> f32 {
        self.distance * NEAR
    }
}

fn axes_of(orbit: Orbit) -> [Vector; 3] {
    let [yaw, pitch] = [orbit.yaw, orbit.pitch].map(|angle| angle.to_radians() as f32);
    let right = Vector(yaw.cos(), 0.0, yaw.sin());
    let forward = Vector(-yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
    [right, forward.cross(right), forward]
}

/// From the middle to the nearest eye that sees every corner. `field` is what it sees at 1.
fn fitting_distance(sides: Vector, orbit: Orbit, field: Point) -> f32 {
    let (axes, half) = (axes_of(orbit), field * (FILL / 2.0));
    let needed = |corner: u8| {
        let sign = |bit: u8| if corner & bit == 0 { -0.5 } else { 0.5 };
        let corner = Vector(sides.0 * sign(1), sides.1 * sign(2), sides.2 * sign(4));
        let [x, y, z] = axes.map(|axis| axis.dot(corner));
        (x.abs() / half.0).max(y.abs() / half.1) - z
    };
    (0..8).map(needed).fold(0.0, f32::max)
}
