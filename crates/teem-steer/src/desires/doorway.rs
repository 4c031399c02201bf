//! Gaps between walls that a bug fits, and the way through one.
//!
//! To a bug that only glances off walls, the two posts of a door feel like a corner, and its far
//! side like any wall to slide along.

use super::wall::nearest_on_triangle;
use crate::steer::Pilot;
use crate::vector::{LARGEST, Wide};

/// The share of a gap's width by which its ends may miss the narrowest place.
const SETTLED: f64 = 1e-3;
/// The depth of the threshold before a door, in clearances. To head onto it is to head for the door.
const THRESHOLD: f64 = 2.0;
/// How many clearances it keeps from a post, where there is room.
const BERTH: f64 = 1.5;

/// The narrowest place between two walls, as seen from the bug.
pub(super) struct Doorway {
    middle: Wide,
    half_width: f64,
    /// From the post that is nearer to the bug toward the other.
    across: Wide,
    through: Wide,
}

impl Doorway {
    /// The nearest places of two walls, as close to `near` as a tie allows. Walls that meet have
    /// no door between them.
    fn between(walls: [[Wide; 3]; 2], near: Wide, heading: Wide) -> Option<Self> {
        if walls[0].iter().any(|corner| walls[1].contains(corner)) {
            return None;
        }
        let hop = |from: Wide| {
            let there = nearest_on_triangle(from, walls[1]);
            (nearest_on_triangle(there, walls[0]), there)
        };
        let (a, b) = [near].iter().chain(walls.as_flattened()).find_map(|&start| {
            let from = hop(start).0;
            let (back, there) = hop(from);
            ((back - from).length() <= (there - back).length() * SETTLED).then_some((back, there))
        })?;
        let across = if a.length() < b.length() { b - a } else { a - b };
        Some(Self {
            middle: (a + b) * 0.5,
            half_width: across.length() / 2.0,
            across: across.unit(),
            through: heading.across(across.unit()).unit(),
        })
    }

    /// Whether the bug's centre is on the threshold or on its way there.
    fn is_ahead(&self, heading: Wide, clearance: f64) -> bool {
        let (depth, closing) = (self.middle.dot(self.through), heading.dot(self.through));
        if closing <= 0.0 || depth < -clearance {
            return false;
        }
        let aside =
            |depth: f64| (heading * (depth.max(0.0) / closing) - self.middle).dot(self.across);
        let (first, last) = (aside(depth - THRESHOLD * clearance), aside(depth));
        first.min(last) < self.half_width && first.max(last) > -self.half_width
    }

    /// In 3D a door may have a lintel or a sill. Then it counts as the widest round hole in its
    /// frame that is nearest to the bug.
    fn framed(self, walls: impl Iterator<Item = [Wide; 3]> + Clone) -> Self {
        let offsets = walls.map(|wall| nearest_on_triangle(self.middle, wall) - self.middle);
        let nearest = |lies_so: &dyn Fn(Wide) -> bool| {
            let found = offsets.clone().filter(|offset| lies_so(offset.unit()));
            found.min_by(|a, b| a.length().total_cmp(&b.length()))
        };
        let upright = self.across.cross(self.through);
        let is_lintel =
            |way: Wide| way.dot(self.across).abs() < 0.5 && way.dot(upright).abs() > 0.25;
        let Some(lintel) = nearest(&is_lintel) else { return self };
        let (up, above) = (lintel.across(self.across).unit(), lintel.length());
        let below = nearest(&|way| way.dot(up) < -0.7).map_or(LARGEST, Wide::length);

        let half_width = self.half_width.min((above + below) / 2.0);
        let slide = |axis: Wide, behind: f64, ahead: f64| {
            axis * (-self.middle.dot(axis)).max(half_width - behind).min(ahead - half_width)
        };
        let middle = self.middle
            + slide(up, below, above)
            + slide(self.across, self.half_width, self.half_width);
        let through = self.through.across(up).unit();
        let aside = middle.across(through);
        let across = if aside.length() > half_width * SETTLED { aside.unit() } else { self.across };
        Self { middle, half_width, across, through }
    }
}

impl Pilot {
    /// The door beside the wall that it would touch at `place`, if it fits and is heading for it.
    pub(super) fn doorway(
        &self,
        walls: impl Iterator<Item = [Wide; 3]> + Clone,
        (touched, place): ([Wide; 3], Wide),
        heading: Wide,
        look_ahead: f64,
    ) -> Option<Doorway> {
        let clearance = self.clearance();
        // Of a wider gap it feels one side at a time.
        let widest = self.reach(self.speed, look_ahead) + 2.0 * BERTH * clearance;
        let distance = |from: Wide, wall| (nearest_on_triangle(from, wall) - from).length();
        let near = walls.filter(|&wall| distance(place, wall) < 2.0 * widest);
        let fits = |room: f64| room > self.body.radius.max(clearance / 2.0);
        let is_open = |door: &Doorway| {
            let room = door.half_width.min(clearance) * (1.0 - SETTLED);
            near.clone().all(|wall| distance(door.middle, wall) >= room)
        };
        near.clone()
            .filter_map(|wall| Doorway::between([touched, wall], place, heading))
            .filter(|door| fits(door.half_width) && 2.0 * door.half_width < widest)
            .filter(|door| door.is_ahead(heading, clearance))
            .map(|door| door.framed(near.clone()))
            .filter(|door| fits(door.half_width) && is_open(door))
            .min_by(|a, b| a.half_width.total_cmp(&b.half_width))
    }

    /// Round the nearer post, no faster than it can make the turn.
    pub(super) fn velocity_through(&self, door: &Doorway) -> Wide {
        let berth = door.half_width.min(BERTH * self.clearance());
        let post = door.middle - door.across * door.half_width;
        let (ahead, aside) = (post.dot(door.through).max(0.0), post.dot(door.across));
        let to_post = door.through * ahead + door.across * aside;
        let round = (door.across * ahead - door.through * aside).unit();
        let distance = to_post.length();
        let run = (distance * distance - berth * berth).max(0.0).sqrt();
        let squeeze = (berth - distance).max(0.0) * 2.0;
        let way = (round * berth + to_post.unit() * (run - squeeze)).unit();

        let room = run / 2.0 + berth.min(door.half_width - self.body.radius);
        let bend = (way - door.through).length() + (way - self.body.velocity.unit()).length();
        let turning = (self.body.max_force * room / bend.min(1.0)).sqrt();
        // In a longer step it would overshoot the middle, and swing from post to post.
        let stepping = (run + door.half_width) / (2.0 * self.dt);
        way * self.speed.min(turning).min(stepping)
    }
}
