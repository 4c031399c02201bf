//! Plain versions of the desires to keep clear of things, with the bug at the origin.

use glam::DVec3;

use crate::case::{Case, Other};
use crate::compare::Answer;
use crate::plain::{across, nearest_on_line, unit};

impl Case {
    fn step(&self) -> f64 {
        self.speed.max(self.velocity.length()) * self.dt
    }

    fn clearance(&self) -> f64 {
        self.radius + self.step().min(self.step() / 4.0 + self.max_force * self.dt * self.dt)
    }

    fn reach(&self, velocity: DVec3) -> f64 {
        velocity.length() * self.look_ahead + self.step()
    }

    fn glance(&self, heading: DVec3, normal: DVec3, urgency: f64) -> DVec3 {
        let tangent = across(heading, normal);
        let along = if heading.dot(normal) > 0.0 {
            heading
        } else if tangent.abs().max_element() < 1.0 / 256.0 {
            self.right()
        } else {
            unit(tangent)
        };
        self.course(along + normal * urgency)
    }

    /// The first that it would hit and how urgently, given the way and velocity relative to each.
    fn threat(&self, course: impl Fn(&Other) -> (DVec3, DVec3)) -> Option<(Other, f64)> {
        let when = |other: Other| {
            let (radius, (way, velocity)) = (other.radius + self.clearance(), course(&other));
            let (gap, reach) = (other.offset.length() - radius, self.reach(velocity));
            let hits = other.offset.dot(way) > 0.0 && across(other.offset, way).length() < radius;
            let when = gap / if gap < 0.0 { radius } else { reach };
            ((gap < 0.0 || hits) && gap.max(0.0) < reach).then_some((other, when))
        };
        let (other, when) =
            self.others.into_iter().filter_map(when).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((other, 1.0 - when.max(0.0)))
    }
}

pub fn obstacles(c: &Case) -> Vec<Answer> {
    let threat = c.threat(|_| (c.heading(), c.velocity));
    vec![threat.map(|(rock, urgency)| {
        c.glance(c.heading(), (-rock.offset).normalize_or(c.heading()), urgency)
    })]
}

pub fn collisions(c: &Case) -> Vec<Answer> {
    let dodge = |(other, urgency): (Other, f64)| {
        let course = unit(c.velocity - other.velocity);
        let miss = across(other.offset, course);
        let dead_on = miss.length() <= other.offset.length() / 256.0;
        let sky = if c.is_flat { DVec3::Z } else { DVec3::Y }
            + DVec3::new(1409.0, 911.0, 577.0) / 16_384.0;
        let right = course.cross(c.up() * c.up().dot(sky).signum());
        let right = if right.abs().max_element() < 1.0 / 16.0 { course.cross(sky) } else { right };
        let aside = if dead_on { right.normalize_or(c.right()) } else { -unit(miss) };
        c.course(c.heading() + aside * (urgency + 0.25))
    };
    vec![c.threat(|it| (unit(c.velocity - it.velocity), c.velocity - it.velocity)).map(dodge)]
}

pub fn contain(c: &Case) -> Vec<Answer> {
    let [a, b, ..] = c.others.map(|other| other.offset);
    let margins = ((a - b).abs() / 2.0).map(|half| half.min(c.length).max(1e-100));
    let room = |gap: DVec3| (gap / margins).clamp(DVec3::ZERO, DVec3::ONE);
    let inward = room(a.max(b)) - room(-a.min(b));
    let urgency = inward.length().min(1.0);
    let is_needed = urgency > 0.0 && c.heading().dot(unit(inward)) <= urgency;
    vec![is_needed.then(|| c.glance(c.heading(), unit(inward), 2.0 * urgency))]
}

fn nearest_on_wall(point: DVec3, [a, b, c]: [DVec3; 3]) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let below = point - (point - a).project_onto(normal);
    let weights = [(a, b), (b, c), (c, a)].map(|(p, q)| (p - below).cross(q - below).dot(normal));
    let on_edges = [(a, b), (b, c), (a, c)].map(|(p, q)| nearest_on_line(point, p, q));
    let inside = weights.iter().all(|&weight| weight > 0.0).then_some(below);
    let nearer = |p: &DVec3, q: &DVec3| p.distance(point).total_cmp(&q.distance(point));
    on_edges.into_iter().chain(inside).min_by(nearer).unwrap()
}

/// How far the bug's body goes along `way` before it touches, and the normal there, by bisection.
fn touch(c: &Case, way: DVec3, radius: f64, mut wall: [DVec3; 3]) -> Option<(f64, DVec3)> {
    // From its far corner, a sliver of a triangle is lost even in `f64`.
    wall.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let away = |gone: f64| way * gone - nearest_on_wall(way * gone, wall);
    if away(0.0).length() < radius {
        let is_on_it = away(0.0).length() <= 1e-15 * wall[2].length();
        return Some((
            away(0.0).length() - radius,
            if is_on_it { DVec3::ZERO } else { unit(away(0.0)) },
        ));
    }
    let (mut before, mut after) = (0f64, c.reach(c.velocity));
    for _ in 0..50 {
        let middle = before.midpoint(after);
        let is_still_closing = away(middle).length() > radius && away(middle).dot(way) < 0.0;
        *(if is_still_closing { &mut before } else { &mut after }) = middle;
    }
    (away(after).length() <= radius * (1.0 + 1e-9)).then(|| (after, unit(away(before))))
}

pub fn walls(c: &Case) -> Vec<Answer> {
    let [p, q, r, s] = c.others.map(|other| other.offset);
    let walls = if c.is_flat { [[p, q, q], [q, r, r]] } else { [[p, q, r], [q, r, s]] };
    let first = |way, radius| {
        let touches = walls.into_iter().filter_map(|wall| touch(c, way, radius, wall));
        touches.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let turn = |(gap, normal): (f64, DVec3)| {
        let slide = unit(across(c.heading(), normal));
        let heading = match first(slide, (c.clearance() + gap.min(0.0)) * 0.99) {
            _ if normal == DVec3::ZERO => c.heading(),
            Some((_, next)) if next.dot(normal) > 0.25 => unit(across(slide, next)),
            Some((_, next)) => slide.reflect(unit(across(next, normal))),
            None => c.heading(),
        };
        c.glance(heading, normal, 1.0 - gap.max(0.0) / c.reach(c.velocity))
    };
    vec![first(c.heading(), c.clearance()).filter(|_| c.step() > 0.0).map(turn)]
}
