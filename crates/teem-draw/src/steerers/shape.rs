//! Smooth-edged shapes through which what lies below may show. However long or slanted one is, it
//! costs only the pixels near it.

use super::ball::Ball;
use crate::canvas::{ANYWHERE, Canvas};
use crate::colour::Rgb;
use glam::Vec2;

/// Polygons are this many pixels too large, so that no seam shows where two meet.
const BLEED: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Rgb,
    pub opacity: f32,
}

impl Ink {
    pub fn solid(colour: Rgb) -> Self {
        Self { colour, opacity: 1.0 }
    }

    pub fn thinned(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }
}

pub enum Shape {
    /// With square ends, so that the pieces of a curve do not overlap in beads.
    Line {
        ends: [Vec2; 2],
        width: f32,
        ink: Ink,
    },
    /// A line with round ends.
    Capsule {
        ends: [Vec2; 2],
        radius: f32,
        ink: Ink,
    },
    Disc {
        centre: Vec2,
        radius: f32,
        ink: Ink,
    },
    Triangle([Vec2; 3], Ink),
    /// It must be convex.
    Polygon(Vec<Vec2>, Ink),
    Ball(Box<Ball>),
}

impl Shape {
    /// The corners of a box around it.
    pub fn bounds(&self) -> [Vec2; 2] {
        match self {
            Self::Line { ends, width, .. } => around(ends, width / 2.0 + 1.0),
            Self::Capsule { ends, radius, .. } => around(ends, radius + 1.0),
            Self::Disc { centre, radius, .. } => around(&[*centre], radius + 1.0),
            Self::Triangle(corners, _) => around(corners, 0.5),
            Self::Polygon(corners, _) => around(corners, 0.5),
            Self::Ball(ball) => ball.bounds,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        match self {
            Self::Line { ends, width, ink } => line(canvas, self.bounds(), *ends, *width, *ink),
            &Self::Capsule { ends, radius, ink } => {
                canvas.capsule(ends, radius, ink.colour, ink.opacity)
            }
            Self::Disc { centre, radius, ink } => {
                canvas.disc(*centre, *radius, ink.colour, ink.opacity);
            }
            Self::Triangle(corners, ink) => {
                let mut edges = edges_of(corners);
                let edges = [(); 3].map(|()| edges.next().unwrap_or_default());
                fill(canvas, self.bounds(), &edges, *ink);
            }
            Self::Polygon(corners, ink) => {
                fill(canvas, self.bounds(), &edges_of(corners).collect::<Vec<_>>(), *ink);
            }
            Self::Ball(ball) => canvas.shade(ball.bounds, |_| ANYWHERE, |at| ball.shade(at)),
        }
    }
}

fn around(points: &[Vec2], margin: f32) -> [Vec2; 2] {
    let (low, high) =
        points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    [low - margin, high + margin]
}

/// The side of a straight edge that `inward` points to.
#[derive(Clone, Copy, Default)]
struct Edge {
    through: Vec2,
    inward: Vec2,
}

impl Edge {
    /// The share of a pixel that lies inside.
    #[inline]
    fn cover(&self, at: Vec2) -> f32 {
        ((at - self.through).dot(self.inward) + 0.5).clamp(0.0, 1.0)
    }
}

/// The stretch of a row outside which one of the edges covers nothing.
#[inline]
fn stretch_within(edges: &[Edge], y: f32) -> [f32; 2] {
    edges.iter().fold(ANYWHERE, |[left, right], Edge { through, inward }| {
        let x = through.x - ((y - through.y) * inward.y + 0.5) / inward.x;
        match inward.x {
            0.01.. => [left.max(x), right],
            ..-0.01 => [left, right.min(x)],
            _ => [left, right],
        }
    })
}

fn line(canvas: &mut Canvas<'_>, bounds: [Vec2; 2], [from, to]: [Vec2; 2], width: f32, ink: Ink) {
    let along = (to - from).normalize_or_zero();
    let across = along.perp();
    let sides = [1.0, -1.0]
        .map(|side| Edge { through: from - across * (side * width / 2.0), inward: across * side });
    let ends = [Edge { through: from, inward: along }, Edge { through: to, inward: along * -1.0 }];
    let between = |[one, other]: &[Edge; 2], at| one.cover(at) + other.cover(at) - 1.0;
    canvas.shade(
        bounds,
        |y| stretch_within(&sides, y),
        |at| (ink.colour, between(&sides, at) * between(&ends, at) * ink.opacity),
    );
}

/// Each side of a convex figure, whichever way round its corners go.
fn edges_of(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let area = sides.clone().map(|(&from, &to)| (from - corners[0]).perp().dot(to - from));
    let winding = area.sum::<f32>().signum();
    sides.filter(|(from, to)| from != to).map(move |(&from, &to)| {
        let inward = (to - from).normalize_or_zero().perp() * winding;
        Edge { through: from - inward * BLEED, inward }
    })
}

#[inline]
fn fill(canvas: &mut Canvas<'_>, bounds: [Vec2; 2], edges: &[Edge], ink: Ink) {
    let cover = |at| edges.iter().map(|edge| edge.cover(at)).fold(1.0, f32::min);
    canvas.shade(bounds, |y| stretch_within(edges, y), |at| (ink.colour, cover(at) * ink.opacity));
}
