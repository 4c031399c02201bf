//! Walls, and the desire to keep clear of them.

use std::marker::PhantomData;

use crate::desire::Wish;
use crate::kernel::avoiding::want_avoid_wall;
use crate::scale::{Scale, direction, direction_back};
use crate::steer::Pilot;
use crate::vector::{Wide, amount};
use crate::{Desire, Steer, Vector};

/// A sweep lands on a flat face in one round. Rounding an edge takes more.
const MOST_ROUNDS: usize = 32;
/// The share of its first distance from a wall at which a sweep has touched it.
const TOUCHING: f64 = 1e-11;
const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// The cosine of the angle between two walls' normals, above which a bug slides on round the bend.
const GENTLE_BEND: f64 = 0.25;

/// A line in 2D or a triangle in 3D, which is solid from both sides.
#[derive(Clone, Copy, Debug)]
pub struct Wall<V, const N: usize> {
    corners: [Wide; 3],
    vector: PhantomData<fn() -> V>,
}

impl<V: Vector<N>, const N: usize> Wall<V, N> {
    /// The line between two points. In 3D that is a wire.
    pub fn line(start: V, end: V) -> Self {
        Self { corners: [start, end, end].map(Wide::of), vector: PhantomData }
    }
}

impl<V: Vector<3>> Wall<V, 3> {
    /// A triangle, with its corners in any order.
    pub fn triangle(a: V, b: V, c: V) -> Self {
        Self { corners: [a, b, c].map(Wide::of), vector: PhantomData }
    }
}

impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To turn along the first wall that its body would touch within `look_ahead` seconds, and the
    /// more away from it the nearer that is. Its target is the place of the touch.
    ///
    /// Met head on, it turns right. In a sharp corner it turns back. Heading for a gap that its
    /// body fits, it slows down as much as the turn needs, and goes through.
    ///
    /// ```
    /// use teem_steer::{Bug2, Wall};
    ///
    /// let walls = [Wall::line([3.0, -9.0], [3.0, 9.0])];
    /// let steer = Bug2::new(1, [0.0, 0.0], [1.0, 0.0]).steer(0.1);
    /// assert!(!steer.avoid_walls(&walls, 2.0).is_active());
    /// assert_eq!(steer.avoid_walls(&walls, 4.0).target(), Some([3.0, 0.0]));
    /// ```
    pub fn avoid_walls(&self, walls: &[Wall<V, N>], look_ahead: f32) -> Desire<V, N> {
        let walls = walls.iter().map(|wall| wall.corners.map(|at| self.pilot.offset_of(at)));
        Desire::of(self.pilot.avoid_walls(walls, amount(look_ahead)))
    }
}

type FirstTouch<'a> = &'a dyn Fn(Feeler) -> Option<(usize, Touch)>;

impl Pilot {
    fn avoid_walls(
        &self,
        walls: impl Iterator<Item = [Wide; 3]> + Clone,
        look_ahead: f64,
    ) -> Option<Wish> {
        let first_touch: FirstTouch = &|feeler| {
            let touches = walls.clone().enumerate();
            let touches = touches.filter_map(|(index, wall)| Some((index, feeler.sweep(wall)?)));
            touches.min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))
        };
        let reach = self.reach(self.body.velocity.length(), look_ahead);
        let way = direction_back(self.body.heading);
        let feeler = Feeler { way, reach, radius: self.clearance() };
        let (index, touch) = first_touch(feeler)?;
        let reasons = |wish: Wish| wish.aimed_at(self.body.position + touch.place).about(index);

        let touched = (walls.clone().nth(index)?, touch.place);
        if let Some(door) = self.doorway(walls.clone(), touched, way, look_ahead) {
            let change = self.velocity_through(&door) - self.body.velocity;
            return Some(reasons(Wish { change, ..Wish::default() }));
        }

        let (mut bug, lengths) = (self.whole(), Scale::for_lengths(&[reach]));
        if let Some(way_out) = way_out_of_corner(first_touch, feeler, &touch) {
            bug.motion.heading = direction(way_out);
        }
        let (gap, normal) = (lengths.vector(way * touch.gap.max(0.0)), direction(touch.normal));
        bug.wish(want_avoid_wall(bug.motion, gap, normal, lengths.size(reach))).map(reasons)
    }
}

/// If sliding along the wall that it touches would take the bug into another, a way that does not.
/// Otherwise each side of a corner would turn it into the other, until it went through.
fn way_out_of_corner(first_touch: FirstTouch, feeler: Feeler, touch: &Touch) -> Option<Wide> {
    if touch.normal == Wide::ZERO {
        return None;
    }
    // Any wider, and a body that is pressed to a wall would catch on the joint with the next.
    let radius = (feeler.radius + touch.gap.min(0.0)) * 0.99;
    let way = feeler.way.across(touch.normal).unit();
    let next = first_touch(Feeler { way, radius, ..feeler })?.1.normal;
    if next.dot(touch.normal) > GENTLE_BEND {
        return Some(way.across(next));
    }
    let back = next.across(touch.normal).unit();
    Some(way - back * (2.0 * way.dot(back)))
}

/// The bug's body, moved along a unit vector.
#[derive(Clone, Copy)]
struct Feeler {
    way: Wide,
    reach: f64,
    radius: f64,
}

struct Touch {
    /// How far the body moves first. It is below zero if the body starts in the wall.
    gap: f64,
    place: Wide,
    normal: Wide,
}

impl Feeler {
    /// Newton's method. The distance to a triangle is convex along a line, so no step overshoots.
    fn sweep(&self, mut corners: [Wide; 3]) -> Option<Touch> {
        // Measuring from the nearest corner keeps a far one's rounding out of the result.
        corners.sort_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let mut place = nearest_on_triangle(Wide::ZERO, corners);
        let first = place.length();
        // A bug right on a wall is on neither side, whatever rounding says, and goes straight on.
        let is_on_it = first <= corners[2].length() * ROUNDING;
        let mut normal = if is_on_it { Wide::ZERO } else { place.unit() * -1.0 };
        if first < self.radius {
            return Some(Touch { gap: first - self.radius, place, normal });
        }
        let (mut gap, mut distance) = (0.0, first);
        for _ in 0..MOST_ROUNDS {
            let closing = -self.way.dot(normal);
            if distance - self.radius >= (self.reach - gap) * closing {
                return None;
            }
            gap += (distance - self.radius) / closing;
            place = nearest_on_triangle(self.way * gap, corners);
            let away = self.way * gap - place;
            distance = away.length();
            if distance > first * TOUCHING {
                normal = away.unit();
            }
            if distance - self.radius <= first * TOUCHING {
                break;
            }
        }
        Some(Touch { gap, place, normal })
    }
}

pub(super) fn nearest_on_triangle(point: Wide, [a, b, c]: [Wide; 3]) -> Wide {
    let (normal, edges) = ((b - a).cross(c - a).unit(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(start, end)| (end - start).cross(point - start).dot(normal) > 0.0) {
        return point - normal * (point - a).dot(normal);
    }
    let [first, second, third] =
        [(a, b), (b, c), (a, c)].map(|(start, end)| point.nearest_on_line(start, end));
    let nearer = |a: Wide, b: Wide| if (b - point).length() < (a - point).length() { b } else { a };
    nearer(nearer(first, second), third)
}
