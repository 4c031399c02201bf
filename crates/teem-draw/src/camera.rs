//! Which part of a world falls on which pixel.

use glam::{Vec2, vec2};
use teem_sim::World;
use teem_sim::state::Window;

use crate::ground::GALLERY_HEIGHT;

/// Cells sampled beyond the picture's edge, for the tunnels, creatures and glows that reach in.
const MARGIN: i64 = GALLERY_HEIGHT as i64 + 1;

/// A view of a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The place at the picture's top left corner, in cells.
    pub origin: [f64; 2],
    /// Pixels a cell.
    pub scale: f64,
    /// The picture's width and height.
    pub pixels: [u32; 2],
}

impl Camera {
    /// The place, in cells, that a point of the picture shows.
    pub fn place_at(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + pixel[axis] / self.scale)
    }

    /// The point of the picture that shows a place.
    pub fn pixel_at(&self, place: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (place[axis] - self.origin[axis]) * self.scale)
    }

    /// The same, for a canvas.
    pub(crate) fn point_at(&self, place: [impl Into<f64>; 2]) -> Vec2 {
        let [x, y] = self.pixel_at(place.map(Into::into));
        vec2(x as f32, y as f32)
    }

    /// What it sees, at about a sample a pixel or fewer.
    pub(crate) fn window(&self, world: &World) -> Option<Window> {
        let step = self.scale.recip().round().clamp(1.0, u16::MAX.into()) as i64;
        let largest = world.scene().species().iter().map(|species| species.size.ceil() as i64);
        let margin = largest.fold(MARGIN, i64::max);
        // Starting on a multiple of the step picks the same cells however the view is panned.
        let start = self.origin.map(|at| (at as i64).saturating_sub(margin).max(0) / step * step);
        let end = self.place_at(self.pixels.map(f64::from));
        world.window(start, end.map(|at| (at as i64).saturating_add(margin)), step as usize)
    }
}
