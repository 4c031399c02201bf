//! The few smooth-edged shapes that creatures are made of.

use std::ops::{Add, Mul, Range, Sub};

use crate::colour::{Lanes, Rgb, Rgba, mix, opaque};

/// Rows that one thread draws at a time.
pub const BAND_ROWS: usize = 48;

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f32, pub f32);

impl Point {
    pub fn from_angle(radians: f32) -> Self {
        Self(radians.cos(), radians.sin())
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Of length 1, or still zero.
    pub fn unit(self) -> Self {
        self * self.length().max(f32::EPSILON).recip()
    }

    /// A quarter turn clockwise on screen.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// A band of a picture's rows, addressed in the whole picture's pixels.
pub struct Canvas<'a> {
    pub pixels: &'a mut [Rgba],
    pub width: usize,
    pub top: usize,
}

impl Canvas<'_> {
    /// A square of whole pixels.
    pub fn square(&mut self, centre: Point, side: usize, colour: Rgb) {
        let corner = |at: f32| (at - side as f32 / 2.0 + 0.5).floor();
        let low = Point(corner(centre.0), corner(centre.1));
        let [columns, rows] = self.clipped(low, low + Point(side as f32, side as f32));
        for row in rows {
            self.pixels[(row - self.top) * self.width..][columns.clone()].fill(opaque(colour));
        }
    }

    /// A circle through which what lies below may show.
    pub fn disc(&mut self, centre: Point, radius: f32, colour: Rgb, opacity: f32) {
        self.fill(centre, Point(radius, radius), colour, |offset| {
            0.5 - (0.5 + radius - offset.length()).min(1.0) * opacity
        });
    }

    /// A line with round ends.
    pub fn line(&mut self, [from, to]: [Point; 2], radius: f32, colour: Rgb) {
        let line = to - from;
        let per_length = line.dot(line).max(f32::EPSILON).recip();
        let reach = Point(line.0.abs(), line.1.abs()) * 0.5 + Point(radius, radius);
        self.fill(from + line * 0.5, reach, colour, |offset| {
            let along = (offset.dot(line) * per_length).clamp(-0.5, 0.5);
            (offset - line * along).length() - radius
        });
    }

    /// An ellipse whose first radius lies along the unit vector `axis`.
    pub fn oval(&mut self, centre: Point, axis: Point, [long, short]: [f32; 2], colour: Rgb) {
        let (along, across) = (axis * long.recip(), axis.turned() * short.recip());
        self.fill(centre, Point(1.0, 1.0) * long.max(short), colour, |offset| {
            (Point(offset.dot(along), offset.dot(across)).length() - 1.0) * long.min(short)
        });
    }

    /// Lays on each pixel within `bounds` the colour and opacity that `paint` gives for its middle.
    /// `stretch` tells between which x a row can have any.
    #[inline]
    pub fn shade(
        &mut self,
        [low, high]: [Point; 2],
        stretch: impl Fn(f32) -> [f32; 2],
        paint: impl Fn(Point) -> (Rgb, f32),
    ) {
        let half = Point(0.5, 0.5);
        let [columns, rows] = self.clipped(low + half, high + half);
        for y in rows {
            let [left, right] = stretch(y as f32 + 0.5).map(|x| (x + 0.5) as usize);
            let row = &mut self.pixels[(y - self.top) * self.width..][..self.width];
            let columns = left.max(columns.start)..right.min(columns.end);
            for (x, pixel) in columns.clone().zip(row.get_mut(columns).unwrap_or_default()) {
                let (colour, opacity) = paint(Point(x as f32, y as f32) + half);
                if opacity > 0.0 {
                    let below = Lanes::new(*pixel);
                    let weight = (opacity.min(1.0) * Lanes::WHOLE as f32 + 0.5) as u32;
                    *pixel = below.nearest_toward(Lanes::new(opaque(colour)), weight).channels();
                }
            }
        }
    }

    /// `distance` tells how far outside the shape a point is, given its offset from `centre`.
    fn fill(&mut self, centre: Point, reach: Point, colour: Rgb, distance: impl Fn(Point) -> f32) {
        let [columns, rows] = self.clipped(centre - reach, centre + reach + Point(1.0, 1.0));
        for y in rows {
            let row = &mut self.pixels[(y - self.top) * self.width..][columns.clone()];
            for (x, pixel) in columns.clone().zip(row) {
                let cover = 0.5 - distance(Point(x as f32 + 0.5, y as f32 + 0.5) - centre);
                if cover > 0.0 {
                    *pixel = opaque(mix([pixel[0], pixel[1], pixel[2]], colour, cover.min(1.0)));
                }
            }
        }
    }

    fn clipped(&self, low: Point, high: Point) -> [Range<usize>; 2] {
        let bottom = self.top + self.pixels.len() / self.width;
        let column = |x: f32| (x as usize).min(self.width);
        let row = |y: f32| (y as usize).clamp(self.top, bottom);
        [column(low.0)..column(high.0), row(low.1)..row(high.1)]
    }
}
