//! A steerer's figure: a dart that stays within its `size`, so two that look apart are apart.

use glam::{Vec3, vec3};
use teem_sim::observe::patch::Flier;

use super::ball::LIGHT;
use super::shape::{Ink, Shape};
use super::sketch::{BEHIND, Sketch};
use super::stage::{HAZE, SHADOW};
use crate::colour::{Rgb, mix};

/// Forward, right and up, as shares of its size.
const NOSE: [f32; 3] = [1.0, 0.0, 0.0];
const RIDGE: [f32; 3] = [-0.4, 0.0, 0.3];
const KEEL: [f32; 3] = [-0.4, 0.0, -0.14];
const LEFT_TIP: [f32; 3] = [-0.78, -0.62, 0.0];
const RIGHT_TIP: [f32; 3] = [-0.78, 0.62, 0.0];
const WINGS: [[[f32; 3]; 3]; 2] = [[NOSE, LEFT_TIP, RIDGE], [NOSE, RIDGE, RIGHT_TIP]];
/// Like the wings, each goes round so that its normal points out.
const UNDERSIDE: [[[f32; 3]; 3]; 4] = [
    [NOSE, KEEL, LEFT_TIP],
    [NOSE, RIGHT_TIP, KEEL],
    [LEFT_TIP, KEEL, RIDGE],
    [RIGHT_TIP, RIDGE, KEEL],
];
/// In pixels: below the first it is a dot, which is never smaller than the second.
const SHAPED_RADIUS: f32 = 1.6;
const LEAST_RADIUS: f32 = 0.8;
/// How much of its colour a face loses that is turned to the light, and from it.
const GLEAM: f32 = 0.55;
const SHADE: f32 = 0.5;

/// A steerer's place and its forward, right and up.
#[derive(Clone, Copy)]
pub struct Frame {
    pub place: Vec3,
    pub axes: [Vec3; 3],
}

impl Frame {
    pub fn of(flier: &Flier) -> Self {
        let (heading, up) = (Vec3::from(flier.heading), Vec3::from(flier.up));
        Self { place: flier.position.into(), axes: [heading, heading.cross(up), up] }
    }

    fn corners(&self, face: &[[f32; 3]; 3], size: f32) -> [Vec3; 3] {
        let [forward, right, up] = self.axes;
        face.map(|[x, y, z]| self.place + (forward * x + right * y + up * z) * size)
    }
}

pub fn draw(sketch: &mut Sketch<'_>, flier: &Flier, size: f32, coat: Rgb) {
    let (lens, frame) = (sketch.lens, Frame::of(flier));
    let Some(spot) = lens.spot(frame.place) else { return };
    let (radius, fog) = (size * spot.scale, lens.fog(spot.distance));
    if radius < SHAPED_RADIUS {
        let (radius, ink) = ((radius * 0.7).max(LEAST_RADIUS), Ink::solid(mix(coat, HAZE, fog)));
        return sketch.add(spot.distance, Shape::Disc { centre: spot.at, radius, ink });
    }
    for face in WINGS.iter().chain(if lens.is_flat { &[] } else { &UNDERSIDE[..] }) {
        let corners = frame.corners(face, size);
        if lens.is_flat {
            triangle(sketch, spot.distance, corners, Ink::solid(coat));
            continue;
        }
        let [first, second, third] = corners.map(|corner| lens.relative(corner));
        let normal = (second - first).cross(third - first).normalize_or_zero();
        if normal.dot(first) < 0.0 {
            let colour = match normal.dot(LIGHT) {
                light @ 0.0.. => mix(coat, [u8::MAX; 3], GLEAM * light),
                light => mix(coat, HAZE, SHADE * -light),
            };
            let colour = mix(colour, HAZE, fog);
            triangle(sketch, spot.distance, corners, Ink::solid(colour));
        }
    }
}

/// On the floor straight below, and the fainter the higher it flies.
pub fn cast_shadow(sketch: &mut Sketch<'_>, flier: &Flier, size: f32) {
    let (frame, floor) = (Frame::of(flier), sketch.lens.sides.y);
    let corners = frame.corners(&[NOSE, LEFT_TIP, RIGHT_TIP], size);
    let ink = SHADOW.thinned(0.6 + 0.9 * frame.place.y / floor);
    triangle(sketch, BEHIND, corners.map(|corner| vec3(corner.x, floor, corner.z)), ink);
}

fn triangle(sketch: &mut Sketch<'_>, distance: f32, corners: [Vec3; 3], ink: Ink) {
    let spot = |corner: usize| sketch.lens.spot(corners[corner]);
    if let (Some(a), Some(b), Some(c)) = (spot(0), spot(1), spot(2)) {
        sketch.add(distance, Shape::Triangle([a.at, b.at, c.at], ink));
    }
}
