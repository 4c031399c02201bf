//! What steerers move through: in space a dark hall with a ruled floor, and in any view obstacles.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use rayon::prelude::*;
use teem_sim::Scene;

use super::ball::{Ball, LIT, SHADED};
use super::lens::Lens;
use super::shape::{Ink, Shape};
use super::sketch::{BEFORE, BEHIND, Sketch};
use crate::colour::{Rgb, Rgba, mix, opaque};

const ZENITH: Rgb = [9, 12, 22];
/// What far things fade to.
pub const HAZE: Rgb = [22, 29, 47];
const FLOOR: Ink = Ink { colour: [44, 56, 84], opacity: 0.6 };
const RULE: Ink = Ink { colour: [130, 155, 205], opacity: 0.3 };
pub const SHADOW: Ink = Ink { colour: [6, 8, 16], opacity: 0.5 };
/// Along the floor's longer side.
const SQUARES: f32 = 12.0;
const SHADOW_CORNERS: u16 = 32;

pub fn fill_hall(pixels: &mut [Rgba], lens: &Lens) {
    pixels.par_chunks_mut(lens.size.x as usize).enumerate().for_each(|(y, row)| {
        row.fill(opaque(mix(ZENITH, HAZE, y as f32 / lens.size.y)));
    });
}

pub fn floor(sketch: &mut Sketch<'_>) {
    let Vec3 { x: width, y, z: depth } = sketch.lens.sides;
    let corners = [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)];
    ground(sketch, &corners.map(|(x, z)| vec3(x, y, z)), FLOOR);
    let rules = |side: f32| {
        let squares = (SQUARES * side / width.max(depth)).round();
        (1..squares as u32).map(move |rule| side * rule as f32 / squares)
    };
    let along = rules(width).map(|x| [vec3(x, y, 0.0), vec3(x, y, depth)]);
    let across = rules(depth).map(|z| [vec3(0.0, y, z), vec3(width, y, z)]);
    along.chain(across).for_each(|ends| sketch.line(BEHIND, ends, 1.0, RULE.thinned(0.4)));
}

/// The twelve edges. One between two walls that face the eye lies across the view, and is faint.
pub fn edges(sketch: &mut Sketch<'_>) {
    let (sides, eye) = (sketch.lens.sides.to_array(), sketch.lens.eye.to_array());
    for (axis, corner) in (0..3).flat_map(|axis| (0..4).map(move |corner| (axis, corner))) {
        let (mut from, mut is_in_front) = ([0.0; 3], true);
        for (other, is_high) in [((axis + 1) % 3, corner & 1 != 0), ((axis + 2) % 3, corner > 1)] {
            from[other] = if is_high { sides[other] } else { 0.0 };
            is_in_front &= if is_high { eye[other] > sides[other] } else { eye[other] < 0.0 };
        }
        let mut to = from;
        to[axis] = sides[axis];
        let (distance, ink) =
            if is_in_front { (BEFORE, RULE.thinned(0.3)) } else { (BEHIND, RULE) };
        sketch.line(distance, [from.into(), to.into()], 1.0, ink);
    }
}

/// Of a round thing, on the floor straight below it.
fn shadow(sketch: &mut Sketch<'_>, centre: Vec3, radius: f32, ink: Ink) {
    let sides = sketch.lens.sides;
    let corner = |corner: u16| {
        let (sine, cosine) = (TAU * f32::from(corner) / f32::from(SHADOW_CORNERS)).sin_cos();
        let (x, z) = (centre.x + radius * cosine, centre.z + radius * sine);
        vec3(x.clamp(0.0, sides.x), sides.y, z.clamp(0.0, sides.z))
    };
    ground(sketch, &(0..SHADOW_CORNERS).map(corner).collect::<Vec<_>>(), ink);
}

/// As much of a convex figure on the floor as lies before the eye.
fn ground(sketch: &mut Sketch<'_>, corners: &[Vec3], ink: Ink) {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let spans = sides.filter_map(|(&from, &to)| sketch.lens.span([from, to]));
    let mut points: Vec<_> = spans.flatten().map(|spot| spot.at).collect();
    points.dedup();
    sketch.add(BEHIND, Shape::Polygon(points, ink));
}

pub fn balls(sketch: &mut Sketch<'_>, scene: &Scene) {
    for obstacle in scene.obstacles() {
        shadow(sketch, obstacle.centre.into(), obstacle.radius, SHADOW.thinned(0.7));
        if let Some(ball) = Ball::new(sketch.lens, obstacle) {
            sketch.add(ball.distance, Shape::Ball(Box::new(ball)));
        }
    }
}

/// One that reaches over a wrapping edge comes in again at the other.
pub fn discs(sketch: &mut Sketch<'_>, scene: &Scene) {
    let (lens, turns) = (sketch.lens, scene.tables().grid.wraps as i32);
    let shifts = (-turns..=turns).flat_map(|x| (-turns..=turns).map(move |y| (x as f32, y as f32)));
    for (x, y) in shifts {
        for obstacle in scene.obstacles() {
            let place = Vec3::from(obstacle.centre) + vec3(x * lens.sides.x, y * lens.sides.y, 0.0);
            let spot = lens.project(lens.relative(place));
            let radius = obstacle.radius * spot.scale;
            for (inset, light) in [(0.0, 0.7), (1.5 * lens.pen(), 0.25)] {
                let (radius, ink) =
                    ((radius - inset).max(0.0), Ink::solid(mix(SHADED, LIT, light)));
                sketch.add(BEHIND, Shape::Disc { centre: spot.at, radius, ink });
            }
        }
    }
}
