//! Shapes that are gathered first, and then drawn from far to near on all threads.

use std::f32::consts::TAU;

use glam::Vec3;
use rayon::prelude::*;

use super::lens::Lens;
use super::shape::{Ink, Shape};
use crate::canvas::draw_by_band;
use crate::colour::Rgba;

/// Distances for what lies behind or before all else. Among equals the later one is on top.
pub const BEHIND: f32 = f32::INFINITY;
pub const BEFORE: f32 = 0.0;
/// The pieces of a whole circle.
const PIECES: f32 = 72.0;

pub struct Sketch<'a> {
    pub lens: &'a Lens,
    shapes: Vec<(f32, Shape)>,
}

impl<'a> Sketch<'a> {
    pub fn new(lens: &'a Lens) -> Self {
        Self { lens, shapes: Vec::new() }
    }

    pub fn add(&mut self, distance: f32, shape: Shape) {
        let ([low, high], size) = (shape.bounds(), self.lens.size);
        if high.x > 0.0 && high.y > 0.0 && low.x < size.x && low.y < size.y {
            self.shapes.push((distance, shape));
        }
    }

    /// A line between two places, as wide as `pens` fine ones.
    pub fn line(&mut self, distance: f32, ends: [Vec3; 2], pens: f32, ink: Ink) {
        if let Some(spots) = self.lens.span(ends) {
            let (ends, width) = (spots.map(|spot| spot.at), pens * self.lens.pen());
            self.add(distance, Shape::Line { ends, width, ink });
        }
    }

    pub fn draw(mut self, pixels: &mut [Rgba]) {
        self.shapes.par_sort_by(|one, other| other.0.total_cmp(&one.0));
        draw_by_band(
            pixels,
            self.lens.size.x as usize,
            self.shapes.iter().map(|(_, shape)| shape),
            |shape| shape.bounds().map(|corner| corner.y),
            |shape, canvas| shape.draw(canvas),
        );
    }
}

/// The pieces of an arc of `angle` radians. `radii` lead to its middle, and square to that.
pub fn arc(centre: Vec3, radii: [Vec3; 2], angle: f32) -> impl Iterator<Item = [Vec3; 2]> {
    let pieces = (angle / TAU * PIECES).ceil().max(1.0);
    let place = move |piece: u32| {
        let (sine, cosine) = (angle * (piece as f32 / pieces - 0.5)).sin_cos();
        centre + radii[0] * cosine + radii[1] * sine
    };
    (0..pieces as u32).map(move |piece| [place(piece), place(piece + 1)])
}
