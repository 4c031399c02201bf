//! The trail behind a steerer, which narrows and fades with age.

use glam::{Vec3, vec3};
use teem_sim::World;
use teem_sim::observe::patch::Flier;

use super::shape::{Ink, Shape};
use super::sketch::{BEHIND, Sketch};
use super::stage::SHADOW;
use crate::colour::Rgb;

/// All trails together have at most this many points. With more steerers, each is shorter.
const MOST_POINTS: usize = 40_000;
/// A piece is at least this many pixels long, as shorter ones would add cost and no shape.
const LEAST_PIECE: f32 = 4.0;
/// At its head: as a share of the steerer's size, and the least and most in fine lines.
const WIDTH: f32 = 0.3;
const PENS: [f32; 2] = [1.0, 6.0];
/// At its head, among few and among many.
const BRIGHT: f32 = 0.8;
const DIM: f32 = 0.33;
/// With more than this, trails are dim and cast no shadow.
const FEW: usize = 100;

/// `company` is how many steerers share the picture.
pub fn draw(sketch: &mut Sketch<'_>, world: &World, flier: &Flier, coat: Rgb, company: usize) {
    let (lens, scene) = (sketch.lens, world.scene());
    let (size, wraps) = (scene.species()[flier.species].size, scene.tables().grid.wraps != 0);
    let ink = Ink { colour: coat, opacity: if company <= FEW { BRIGHT } else { DIM } };
    let mut points = points(world, flier, MOST_POINTS / company).peekable();
    let (mut from, mut from_age) = (Vec3::from(flier.position), 0.0);
    while let Some((to, age)) = points.next() {
        let is_near = (to - from).length() * lens.scale() < LEAST_PIECE;
        let goes_on = |next: &(Vec3, f32)| !(wraps && leaps(lens.sides, to, next.0));
        if is_near && points.peek().is_some_and(goes_on) {
            continue;
        }
        if !(wraps && leaps(lens.sides, from, to)) {
            let left = 1.0 - (from_age + age) / 2.0;
            piece(sketch, [from, to], size, left, ink);
            if !lens.is_flat && company <= FEW {
                let below = [from, to].map(|end| vec3(end.x, lens.sides.y, end.z));
                sketch.line(BEHIND, below, 1.5, SHADOW.thinned(0.6 * left));
            }
        }
        (from, from_age) = (to, age);
    }
}

/// Its newest places, each with its age as a share of the length that is drawn.
fn points(world: &World, flier: &Flier, most: usize) -> impl Iterator<Item = (Vec3, f32)> {
    let kept: Vec<_> =
        world.trails().behind(flier.id, flier.species, world.tick()).take(most + 1).collect();
    let length = kept.get(most).map_or(1.0, |&(_, age)| age);
    kept.into_iter().take(most).map(move |(place, age)| (place.into(), age / length))
}

/// Whether the short way between two places leads over a wrapping edge.
fn leaps(sides: Vec3, from: Vec3, to: Vec3) -> bool {
    (to - from)
        .to_array()
        .into_iter()
        .zip(sides.to_array())
        .any(|(way, side)| way.abs() > side / 2.0)
}

/// `left` falls from 1 at the steerer to 0 at the trail's end.
fn piece(sketch: &mut Sketch<'_>, ends: [Vec3; 2], size: f32, left: f32, ink: Ink) {
    let lens = sketch.lens;
    let Some([from, to]) = lens.span(ends) else { return };
    let [least, most] = PENS.map(|pens| pens * lens.pen());
    let width = (WIDTH * size * from.scale * (0.4 + 0.6 * left)).clamp(least, most);
    // The piece that ends in a steerer must not come before its figure.
    let distance = from.distance.max(to.distance) + size;
    let ink = ink.thinned(left * (2.0 - left) * (1.0 - lens.fog(distance)));
    sketch.add(distance, Shape::Line { ends: [from.at, to.at], width, ink });
}
