//! Desires to keep clear of round things, and inside a box.

use std::borrow::Borrow;
use std::ops::Div;

use crate::bug::Body;
use crate::desire::Wish;
use crate::kernel::avoiding::*;
use crate::kernel::quarries::Mover;
use crate::scale::{LEAST_SIZE, Scale};
use crate::sphere::Ball;
use crate::steer::Pilot;
use crate::vector::{Wide, amount};
use crate::{Bug, Desire, Sphere, Steer, Vector};

/// A reach of more than so many times a thing's distance would take the bits that it needs.
const FARTHEST_REACH: f64 = 1024.0;

/// # Keeping clear
///
/// `look_ahead` is in seconds. A bug needs about 1.5 × speed / max_force of them to turn in time.
/// It keeps up to one step's travel to spare, beyond its radius.
impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To swerve round the first obstacle that it would hit, which is the sphere that it reports,
    /// and to get out of one that it is in. Met head on, it turns right.
    pub fn avoid_obstacles(
        &self,
        obstacles: impl IntoIterator<Item = impl Borrow<Sphere<V, N>>>,
        look_ahead: f32,
    ) -> Desire<V, N> {
        let threats = obstacles.into_iter().map(|obstacle| obstacle.borrow().ball);
        Desire::of(soonest(threats.map(|ball| self.pilot.obstacle(ball, amount(look_ahead)))))
    }

    /// To sidestep the first of `others` that it would hit, which is the sphere that it reports.
    /// Met head on, both turn right.
    pub fn avoid_collisions(
        &self,
        others: impl IntoIterator<Item = impl Borrow<Bug<V, N>>>,
        look_ahead: f32,
    ) -> Desire<V, N> {
        let threat = |other: &Bug<V, N>| self.pilot.collision(&other.body, amount(look_ahead));
        Desire::of(soonest(others.into_iter().map(|other| threat(other.borrow()))))
    }

    /// To stay in the box between two opposite corners, and to come back to it from outside.
    ///
    /// It turns within `margin` of a side, which should be at least speed² / max_force. A margin
    /// ends at the middle of the box.
    pub fn contain(&self, corner: V, opposite: V, margin: f32) -> Desire<V, N> {
        Desire::of(self.pilot.contain(Wide::of(corner), Wide::of(opposite), amount(margin)))
    }
}

struct Threat {
    /// The share of its reach at which the bug meets it; below zero, the share of overlap.
    when: f64,
    wish: Wish,
}

fn soonest(threats: impl Iterator<Item = Option<Threat>>) -> Option<Wish> {
    let threats = threats.enumerate().filter_map(|(index, threat)| Some((index, threat?)));
    let (index, threat) = threats.min_by(|a, b| a.1.when.total_cmp(&b.1.when))?;
    Some(threat.wish.about(index))
}

/// A sphere that the bug's centre must stay out of.
struct Hazard {
    offset: Wide,
    radius: f64,
    reach: f64,
}

impl Hazard {
    /// None if it is out of reach, as most are, which spares the kernel's work.
    fn scale(&self) -> Option<Scale> {
        let distance = self.offset.length();
        (distance < self.radius + self.reach)
            .then(|| Scale::for_lengths(&[distance, self.reach.min(distance * FARTHEST_REACH)]))
    }

    fn threat(&self, wish: Wish, ball: Ball) -> Threat {
        let gap = self.offset.length() - self.radius;
        let when = gap / if gap < 0.0 { self.radius } else { self.reach };
        Threat { when, wish: wish.aimed_at(ball.centre).within(ball.centre, ball.radius) }
    }
}

impl Pilot {
    /// How far the bug goes in so many seconds at a speed, and in the step before it looks again.
    pub fn reach(&self, speed: f64, look_ahead: f64) -> f64 {
        speed * look_ahead + self.speed.max(self.body.velocity.length()) * self.dt
    }

    /// Its radius, and what it can swerve in one step. Without that to spare, a lower desire that
    /// pulls it toward a surface would inch it through.
    pub fn clearance(&self) -> f64 {
        let step = self.reach(0.0, 0.0);
        self.body.radius + step.min(step / 4.0 + self.body.max_force * self.dt * self.dt)
    }

    fn hazard(&self, ball: Ball, closing_speed: f64, look_ahead: f64) -> Hazard {
        Hazard {
            offset: self.offset_of(ball.centre),
            radius: ball.radius + self.clearance(),
            reach: self.reach(closing_speed, look_ahead),
        }
    }

    fn obstacle(&self, ball: Ball, look_ahead: f64) -> Option<Threat> {
        let hazard = self.hazard(ball, self.body.velocity.length(), look_ahead);
        let (lengths, bug) = (hazard.scale()?, self.whole());
        let (radius, reach) = (lengths.size(hazard.radius), lengths.size(hazard.reach));
        let want = want_avoid_obstacle(bug.motion, lengths.vector(hazard.offset), radius, reach);
        Some(hazard.threat(bug.wish(want)?, ball))
    }

    fn collision(&self, other: &Body, look_ahead: f64) -> Option<Threat> {
        let ball = Ball { centre: other.position, radius: other.radius };
        let closing = self.body.velocity - other.velocity;
        let hazard = self.hazard(ball, closing.length(), look_ahead);
        let lengths = hazard.scale().filter(|_| other.id != self.body.id)?;
        // As the other sees it, so that the difference of their velocities is taken unrounded.
        let mut bug = self.whole();
        bug.motion.velocity = Scale::for_speeds(&[closing.length()]).vector(closing);
        let still =
            Mover { offset: lengths.vector(hazard.offset), heading: other.heading, speed: 0 };
        let (radius, reach) = (lengths.size(hazard.radius), lengths.size(hazard.reach));
        let want =
            want_avoid_collision(bug.motion, still, radius, reach, self.body.sky * self.body.hand);
        Some(hazard.threat(bug.wish(want)?, ball))
    }

    fn contain(&self, corner: Wide, opposite: Wide, margin: f64) -> Option<Wish> {
        let (low, high) = (corner.zip(opposite, f64::min), corner.zip(opposite, f64::max));
        // Each axis is measured in its own margin, since two that overlapped would cancel.
        let margins = high.zip(low, |high, low| margin.min((high - low) / 2.0).max(LEAST_SIZE));
        let (bug, lengths) = (self.whole(), Scale::for_lengths(&[1.0]));
        let in_margins = |corner| lengths.vector(self.offset_of(corner).zip(margins, f64::div));
        bug.wish(want_contain(bug.motion, in_margins(low), in_margins(high), lengths.size(1.0)))
    }
}
