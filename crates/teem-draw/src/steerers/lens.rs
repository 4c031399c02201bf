//! From places to pixels: in perspective in space, and straight on in a flat world.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_sim::Scene;

use crate::{Look, Orbit};

/// As a multiple of the picture's shorter side. This one sees 26° along that side.
const FOCAL_LENGTH: f32 = 2.2;
/// The share of the picture that a world at zoom 1 may reach across.
const FILL: f32 = 0.97;
/// Nothing is drawn that is nearer than this share of the way to the world's middle.
const NEAR: f32 = 0.03;
/// The share of a colour that is lost at the far corner.
pub const FOG: f32 = 0.6;
/// Lines are as wide as they say in a picture this high, and grow with it.
const PLAIN_HEIGHT: f32 = 580.0;

/// A flat world lies at a distance of 1, so that one division serves both views.
#[derive(Clone, Copy)]
pub struct Lens {
    pub is_flat: bool,
    pub eye: Vec3,
    /// The picture's right, down and forward.
    pub axes: [Vec3; 3],
    /// The world's, in cells.
    pub sides: Vec3,
    /// The picture's, in pixels.
    pub size: Vec2,
    /// Pixels a cell at a distance of 1.
    pub focal: f32,
    pub centre: Vec2,
    /// To the world's middle.
    distance: f32,
}

/// Where a place shows.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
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
            eye: vec3(camera.origin[0] as f32, camera.origin[1] as f32, -1.0),
            axes: axes_of(Orbit { yaw: 0.0, pitch: 0.0, zoom: 1.0 }),
            sides: vec3(width as f32, height as f32, scene.depth().unwrap_or(0) as f32),
            size: vec2(camera.pixels[0] as f32, camera.pixels[1] as f32),
            focal: camera.scale as f32,
            centre: Vec2::default(),
            distance: 1.0,
        };
        if scene.depth().is_none() {
            return flat;
        }
        let (size, axes) = (flat.size, axes_of(look.orbit));
        let focal = FOCAL_LENGTH * size.x.min(size.y);
        // Fitting at the scene's own angles keeps the world's size steady while the eye goes round.
        let fitting = fitting_distance(flat.sides, Orbit::of(scene), size * focal.recip());
        let distance = fitting / look.orbit.zoom as f32;
        let eye = flat.sides * 0.5 - axes[2] * distance;
        Self { is_flat: false, eye, axes, focal, centre: size * 0.5, distance, ..flat }
    }

    /// A place along the picture's axes, from the eye.
    #[inline]
    pub fn relative(&self, place: Vec3) -> Vec3 {
        let way = place - self.eye;
        match self.is_flat {
            true => vec3(way.x, way.y, 1.0),
            false => self.axes.map(|axis| axis.dot(way)).into(),
        }
    }

    /// `None` behind the eye, or all but on it.
    #[inline]
    pub fn spot(&self, place: Vec3) -> Option<Spot> {
        let relative = self.relative(place);
        (relative.z >= self.near()).then(|| self.project(relative))
    }

    #[inline]
    pub fn project(&self, relative: Vec3) -> Spot {
        let scale = self.focal / relative.z;
        let distance = if self.is_flat { 1.0 } else { relative.length() };
        Spot { at: self.centre + vec2(relative.x, relative.y) * scale, scale, distance }
    }

    /// The ends of as much of a line as lies before the eye.
    pub fn span(&self, ends: [Vec3; 2]) -> Option<[Spot; 2]> {
        let ([from, to], near) = (ends.map(|end| self.relative(end)), self.near());
        let cut = |end: Vec3, other: Vec3| match end.z < near {
            true => {
                let cut = end + (other - end) * ((near - end.z) / (other.z - end.z));
                vec3(cut.x, cut.y, near)
            }
            false => end,
        };
        (from.z.max(to.z) >= near).then(|| [cut(from, to), cut(to, from)].map(|v| self.project(v)))
    }

    /// The direction, along the picture's axes, in which a pixel looks.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let offset = pixel - self.centre;
        vec3(offset.x, offset.y, self.focal).normalize_or_zero()
    }

    /// Whether anything within `reach` pixels of a point is in the picture.
    #[inline]
    pub fn shows(&self, at: Vec2, reach: f32) -> bool {
        at.x > -reach && at.y > -reach && at.x < self.size.x + reach && at.y < self.size.y + reach
    }

    /// How much of a colour the air takes at this distance.
    #[inline]
    pub fn fog(&self, distance: f32) -> f32 {
        if self.is_flat {
            return 0.0;
        }
        let [clear, far] = self.fog_span();
        FOG * ((distance - clear) / (far - clear)).clamp(0.0, 1.0)
    }

    /// The distances between which the fog thickens.
    pub fn fog_span(&self) -> [f32; 2] {
        let reach = self.sides.length() / 2.0;
        [(self.distance - reach / 3.0).max(0.0), self.distance + reach]
    }

    /// Pixels a cell at the world's middle.
    pub fn scale(&self) -> f32 {
        self.focal / self.distance
    }

    /// The width of a fine line, in pixels.
    pub fn pen(&self) -> f32 {
        (self.size.x.min(self.size.y) / PLAIN_HEIGHT).max(0.75)
    }

    pub fn near(&self) -> f32 {
        self.distance * NEAR
    }
}

fn axes_of(orbit: Orbit) -> [Vec3; 3] {
    let [yaw, pitch] = [orbit.yaw, orbit.pitch].map(|angle| angle.to_radians() as f32);
    let right = vec3(yaw.cos(), 0.0, yaw.sin());
    let forward = vec3(-yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
    [right, forward.cross(right), forward]
}

/// From the middle to the nearest eye that sees every corner. `field` is what it sees at 1.
fn fitting_distance(sides: Vec3, orbit: Orbit, field: Vec2) -> f32 {
    let (axes, half) = (axes_of(orbit), field * (FILL / 2.0));
    let needed = |corner: u8| {
        let sign = |bit: u8| if corner & bit == 0 { -0.5 } else { 0.5 };
        let corner = vec3(sides.x * sign(1), sides.y * sign(2), sides.z * sign(4));
        let [x, y, z] = axes.map(|axis| axis.dot(corner));
        (x.abs() / half.x).max(y.abs() / half.y) - z
    };
    (0..8).map(needed).fold(0.0, f32::max)
}
