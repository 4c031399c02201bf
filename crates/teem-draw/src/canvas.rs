//! The few smooth-edged shapes that creatures are made of.

use std::ops::Range;

use glam::{Vec2, vec2};
use rayon::prelude::*;

use crate::colour::{Lanes, Rgb, Rgba, opaque};

/// Rows that one thread draws at a time.
pub const BAND_ROWS: usize = 48;
/// The stretch of a row for a shape that may cover any of it.
pub const ANYWHERE: [f32; 2] = [f32::MIN, f32::MAX];

/// A band of a picture's rows, addressed in the whole picture's pixels.
pub struct Canvas<'a> {
    pub pixels: &'a mut [Rgba],
    pub width: usize,
    pub top: usize,
}

/// Draws the items in their order, a band to a thread. `rows` gives the top and the bottom of one.
pub fn draw_by_band<T: Copy + Send>(
    pixels: &mut [Rgba],
    width: usize,
    items: impl Iterator<Item = T>,
    rows: impl Fn(&T) -> [f32; 2],
    draw: impl Fn(&T, &mut Canvas<'_>) + Sync,
) {
    let mut bands = vec![Vec::new(); pixels.len().div_ceil(width * BAND_ROWS)];
    for item in items {
        let [first, last] = rows(&item).map(|y| y as usize / BAND_ROWS);
        bands.iter_mut().take(last + 1).skip(first).for_each(|band| band.push(item));
    }
    pixels.par_chunks_mut(width * BAND_ROWS).zip(bands).enumerate().for_each(
        |(band, (pixels, items))| {
            let mut canvas = Canvas { pixels, width, top: band * BAND_ROWS };
            items.iter().for_each(|item| draw(item, &mut canvas));
        },
    );
}

impl Canvas<'_> {
    /// A square of whole pixels.
    pub fn square(&mut self, centre: Vec2, side: usize, colour: Rgb) {
        let corner = |at: f32| (at - side as f32 / 2.0 + 0.5).floor();
        let low = vec2(corner(centre.x), corner(centre.y));
        let [columns, rows] = self.clipped(low, low + vec2(side as f32, side as f32));
        for row in rows {
            self.pixels[(row - self.top) * self.width..][columns.clone()].fill(opaque(colour));
        }
    }

    /// A circle through which what lies below may show.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Rgb, opacity: f32) {
        self.fill(centre, vec2(radius, radius), colour, |offset| {
            0.5 - (0.5 + radius - offset.length()).min(1.0) * opacity
        });
    }

    /// A line with round ends.
    pub fn line(&mut self, ends: [Vec2; 2], radius: f32, colour: Rgb) {
        self.capsule(ends, radius, colour, 1.0);
    }

    /// The same, through which what lies below may show.
    pub fn capsule(&mut self, [from, to]: [Vec2; 2], radius: f32, colour: Rgb, opacity: f32) {
        let line = to - from;
        let per_length = line.dot(line).max(f32::EPSILON).recip();
        let reach = line.abs() * 0.5 + radius;
        self.fill(from + line * 0.5, reach, colour, |offset| {
            let along = (offset.dot(line) * per_length).clamp(-0.5, 0.5);
            0.5 - (0.5 + radius - (offset - line * along).length()).min(1.0) * opacity
        });
    }

    /// An ellipse whose first radius lies along the unit vector `axis`.
    pub fn oval(&mut self, centre: Vec2, axis: Vec2, [long, short]: [f32; 2], colour: Rgb) {
        let (along, across) = (axis * long.recip(), axis.perp() * short.recip());
        self.fill(centre, vec2(1.0, 1.0) * long.max(short), colour, |offset| {
            (vec2(offset.dot(along), offset.dot(across)).length() - 1.0) * long.min(short)
        });
    }

    /// Lays on each pixel within `bounds` the colour and opacity that `paint` gives for its middle.
    /// `stretch` tells between which x a row can have any.
    #[inline]
    pub fn shade(
        &mut self,
        [low, high]: [Vec2; 2],
        stretch: impl Fn(f32) -> [f32; 2],
        paint: impl Fn(Vec2) -> (Rgb, f32),
    ) {
        let half = vec2(0.5, 0.5);
        let [columns, rows] = self.clipped(low + half, high + half);
        for y in rows {
            let [left, right] = stretch(y as f32 + 0.5).map(|x| (x + 0.5) as usize);
            let row = &mut self.pixels[(y - self.top) * self.width..][..self.width];
            let columns = left.max(columns.start)..right.min(columns.end);
            for (x, pixel) in columns.clone().zip(row.get_mut(columns).unwrap_or_default()) {
                let (colour, opacity) = paint(vec2(x as f32, y as f32) + half);
                if opacity > 0.0 {
                    let below = Lanes::new(*pixel);
                    let weight = (opacity.min(1.0) * Lanes::WHOLE as f32 + 0.5) as u32;
                    *pixel = below.nearest_toward(Lanes::new(opaque(colour)), weight).channels();
                }
            }
        }
    }

    /// `distance` tells how far outside the shape a point is, given its offset from `centre`.
    fn fill(&mut self, centre: Vec2, reach: Vec2, colour: Rgb, distance: impl Fn(Vec2) -> f32) {
        let bounds = [centre - reach - 0.5, centre + reach + 0.5];
        self.shade(bounds, |_| ANYWHERE, |at| (colour, 0.5 - distance(at - centre)));
    }

    fn clipped(&self, low: Vec2, high: Vec2) -> [Range<usize>; 2] {
        let bottom = self.top + self.pixels.len() / self.width;
        let column = |x: f32| (x as usize).min(self.width);
        let row = |y: f32| (y as usize).clamp(self.top, bottom);
        [column(low.x)..column(high.x), row(low.y)..row(high.y)]
    }
}
