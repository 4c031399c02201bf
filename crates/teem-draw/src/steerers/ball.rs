//! An obstacle in space. Each pixel's ray is followed, so it stays round from however close.

use glam::{Vec2, Vec3, vec2, vec3};
use teem_scene::Obstacle;

use super::lens::Lens;
use super::stage::HAZE;
use crate::colour::{Rgb, mix};

pub const SHADED: Rgb = [36, 44, 64];
pub const LIT: Rgb = [150, 164, 190];
/// Toward the light, along the picture's axes: over the viewer's left shoulder.
pub const LIGHT: Vec3 = vec3(-0.42, -0.76, -0.5);
/// How much the outline is lit from behind, which sets it off against the dark.
const RIM: f32 = 0.22;

pub struct Ball {
    lens: Lens,
    /// Along the picture's axes.
    centre: Vec3,
    radius: f32,
    /// From the eye to its outline. Whatever shows inside that is in front only if it is nearer.
    pub distance: f32,
    pub bounds: [Vec2; 2],
}

impl Ball {
    /// `None` if the eye is inside it, or has passed it.
    pub fn new(lens: &Lens, obstacle: Obstacle) -> Option<Self> {
        let (centre, radius) = (lens.relative(obstacle.centre.into()), obstacle.radius);
        if centre.length() <= radius || centre.z + radius <= lens.near() {
            return None;
        }
        let [front, back] = [(centre.z - radius).max(lens.near() / 100.0), centre.z + radius];
        let corner = |by: f32, outer: fn(f32, f32) -> f32| {
            let at = |z| lens.project(vec3(centre.x + by, centre.y + by, z)).at;
            vec2(outer(at(front).x, at(back).x), outer(at(front).y, at(back).y))
        };
        let bounds = [corner(-radius, f32::min), corner(radius, f32::max)];
        let distance = (centre.dot(centre) - radius * radius).max(0.0).sqrt();
        Some(Self { lens: *lens, centre, radius, distance, bounds })
    }

    /// Its colour at a pixel, and how much of the pixel it covers.
    pub fn shade(&self, pixel: Vec2) -> (Rgb, f32) {
        let ray = self.lens.ray(pixel);
        let closest = ray * ray.dot(self.centre);
        let miss = (closest - self.centre).length();
        let cover = (self.radius - miss) * self.lens.project(closest).scale + 0.5;
        if closest.z <= 0.0 || cover <= 0.0 {
            return (SHADED, 0.0);
        }
        let inside = (self.radius * self.radius - miss * miss).max(0.0).sqrt();
        let normal = (closest - ray * inside - self.centre).normalize_or_zero();
        let light = (normal.dot(LIGHT) * 0.5 + 0.5).powi(3) + RIM * (1.0 + normal.dot(ray)).powi(3);
        let colour = mix(SHADED, LIT, light.min(1.0));
        (mix(colour, HAZE, self.lens.fog(self.distance)), cover.min(1.0))
    }
}
