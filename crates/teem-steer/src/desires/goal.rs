//! Desires about a direction or a place that stands still.

use std::borrow::Borrow;

use crate::desire::Wish;
use crate::kernel::goals::*;
use crate::scale::{Scale, whole_way};
use crate::sphere::Ball;
use crate::steer::Pilot;
use crate::vector::{Wide, amount};
use crate::{Desire, Sphere, Steer, Vector};

/// # Directions and places
impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To travel along `direction`, whose length does not count, or straight on if that is zero.
    ///
    /// It is inactive at a desired speed of zero, so it never brakes to a stop.
    pub fn head(&self, direction: V) -> Desire<V, N> {
        let bug = self.pilot.whole();
        Desire::of(bug.wish(want_head(bug.motion, whole_way(Wide::of(direction)))))
    }

    /// To go with a flow field, which the game has sampled at the bug or a little ahead of it.
    ///
    /// Only the direction of `flow` counts. It is inactive where that is zero.
    pub fn follow_field(&self, flow: V) -> Desire<V, N> {
        let bug = self.pilot.whole();
        Desire::of(bug.wish(want_follow_field(bug.motion, whole_way(Wide::of(flow)))))
    }

    /// To go to `target` at full speed, and so through it. It is inactive exactly there.
    pub fn seek(&self, target: V) -> Desire<V, N> {
        Desire::of(self.pilot.seek(Wide::of(target)))
    }

    /// To run from `danger` while that is within `radius`, which is the sphere that it reports.
    pub fn flee(&self, danger: V, radius: f32) -> Desire<V, N> {
        Desire::of(self.pilot.flee(Wide::of(danger), amount(radius)))
    }

    /// To stop at `target`, and stay there, facing the way that it came.
    ///
    /// It brakes from speed² / max_force away, which is the sphere that it reports.
    ///
    /// ```
    /// use glam::Vec2;
    /// use teem_steer::Bug2;
    ///
    /// let (door, dt) = (Vec2::new(0.0, 5.0), 1.0 / 60.0);
    /// let mut bug = Bug2::new(1, Vec2::ZERO, Vec2::ZERO).with_speed(4.0).with_max_force(8.0);
    /// for _ in 0..180 {
    ///     let steer = bug.steer(dt);
    ///     bug.advance(steer.force(steer.arrive(door)), dt);
    /// }
    /// assert!(bug.position().distance(door) < 0.001);
    /// assert_eq!((bug.velocity(), bug.heading()), (Vec2::ZERO, Vec2::Y));
    /// ```
    pub fn arrive(&self, target: V) -> Desire<V, N> {
        Desire::of(self.pilot.arrive(Wide::of(target)))
    }

    /// To stop at the nearest place that has an obstacle between it and `hunter`, with `gap`
    /// between its body and that obstacle, which is the sphere that it reports.
    ///
    /// It goes straight there, so rank [`avoid_obstacles`](Self::avoid_obstacles) above it. With
    /// no obstacles it is inactive.
    pub fn hide(
        &self,
        hunter: V,
        obstacles: impl IntoIterator<Item = impl Borrow<Sphere<V, N>>>,
        gap: f32,
    ) -> Desire<V, N> {
        let mut balls = obstacles.into_iter().map(|obstacle| obstacle.borrow().ball);
        Desire::of(self.pilot.hide(Wide::of(hunter), &mut balls, amount(gap)))
    }
}

impl Pilot {
    pub fn seek(&self, target: Wide) -> Option<Wish> {
        let bug = self.whole();
        Some(bug.wish(want_seek(bug.motion, whole_way(self.offset_of(target))))?.aimed_at(target))
    }

    fn flee(&self, danger: Wide, radius: f64) -> Option<Wish> {
        let (bug, offset) = (self.whole(), self.offset_of(danger));
        let lengths = Scale::for_lengths(&[offset.length()]);
        let want = want_flee(bug.motion, lengths.vector(offset), lengths.size(radius));
        Some(bug.wish(want)?.aimed_at(danger).within(danger, radius))
    }

    fn arrive(&self, target: Wide) -> Option<Wish> {
        let wish = self.stop_after(self.offset_of(target))?;
        Some(wish.aimed_at(target).within(target, self.slowing()))
    }

    pub fn stop_after(&self, offset: Wide) -> Option<Wish> {
        let (bug, lengths) = (self.whole(), Scale::for_lengths(&[offset.length(), self.braking()]));
        bug.wish(want_arrive(bug.motion, lengths.vector(offset), self.brakes(lengths)))
    }

    fn hide(&self, hunter: Wide, balls: &mut dyn Iterator<Item = Ball>, gap: f64) -> Option<Wish> {
        let behind = |ball: Ball| {
            let clearance = ball.radius + self.body.radius + gap;
            self.offset_of(ball.centre) + (ball.centre - hunter).unit() * clearance
        };
        let places = balls.enumerate().map(|(index, ball)| (behind(ball), index, ball));
        let (offset, index, ball) = places.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let wish = self.stop_after(offset)?.aimed_at(self.body.position + offset);
        Some(wish.within(ball.centre, ball.radius).about(index))
    }
}
