//! Desires about another bug.

use crate::bug::Body;
use crate::desire::Wish;
use crate::kernel::quarries::*;
use crate::scale::Scale;
use crate::steer::{Pilot, Whole};
use crate::vector::amount;
use crate::{Bug, Desire, Steer, Vector};

/// Another bug counts as at most so many times as fast, or the bug's own speed would round away.
const FASTEST: f64 = 4096.0;
/// Brakes of more than so many times a leader's distance would take the bits that it needs.
const LONGEST_BRAKING: f64 = 16_384.0;

/// # Other bugs
impl<V: Vector<N>, const N: usize> Steer<V, N> {
    /// To cut off `prey`, by seeking the place where the two would meet if both went straight.
    /// That target is at most one and a half times their distance ahead of the prey.
    pub fn pursue(&self, prey: &Bug<V, N>) -> Desire<V, N> {
        Desire::of(self.pilot.pursue(&prey.body))
    }

    /// To run from where `hunter` will be, while that is within `radius`, which is the sphere that
    /// it reports.
    pub fn evade(&self, hunter: &Bug<V, N>, radius: f32) -> Desire<V, N> {
        Desire::of(self.pilot.evade(&hunter.body, amount(radius)))
    }

    /// To keep pace `gap` behind `leader`, after first stepping out of its way.
    ///
    /// To catch up, the bug must be able to go faster than the leader. Blend in
    /// [`separate`](Self::separate) for several followers.
    pub fn follow_leader(&self, leader: &Bug<V, N>, gap: f32) -> Desire<V, N> {
        Desire::of(self.pilot.follow_leader(&leader.body, amount(gap)))
    }

    /// To stand midway between two bugs, where they will be by the time that it gets there.
    pub fn interpose(&self, first: &Bug<V, N>, second: &Bug<V, N>) -> Desire<V, N> {
        Desire::of(self.pilot.interpose(&first.body, &second.body))
    }
}

impl Pilot {
    fn distance_to(&self, other: &Body) -> f64 {
        self.offset_of(other.position).length()
    }

    fn beside<const K: usize>(&self, others: [&Body; K], lengths: Scale) -> (Whole, [Mover; K]) {
        let fastest = if self.max_speed > 0.0 { self.max_speed * FASTEST } else { f64::MAX };
        let pace = |other: &Body| other.velocity.length().min(fastest);
        let bug = self.whole_beside(others.map(pace).into_iter().fold(0.0, f64::max));
        let movers = others.map(|other| Mover {
            offset: lengths.vector(self.offset_of(other.position)),
            heading: other.heading,
            speed: bug.speeds.size(pace(other)) as i32,
        });
        (bug, movers)
    }

    fn pursue(&self, prey: &Body) -> Option<Wish> {
        let lengths = Scale::for_lengths(&[self.distance_to(prey)]);
        let (bug, [prey]) = self.beside([prey], lengths);
        bug.aimed_wish(want_pursue(bug.motion, prey), lengths)
    }

    fn evade(&self, hunter: &Body, radius: f64) -> Option<Wish> {
        let lengths = Scale::for_lengths(&[self.distance_to(hunter)]);
        let (bug, [mover]) = self.beside([hunter], lengths);
        let want = want_evade(bug.motion, mover, lengths.size(radius));
        Some(bug.aimed_wish(want, lengths)?.within(hunter.position, radius))
    }

    fn follow_leader(&self, leader: &Body, gap: f64) -> Option<Wish> {
        let size = self.distance_to(leader).max(gap);
        let lengths = Scale::for_lengths(&[size, self.braking().min(size * LONGEST_BRAKING)]);
        let ((bug, [leader]), gap) = (self.beside([leader], lengths), lengths.size(gap) as i32);
        bug.aimed_wish(want_follow_leader(bug.motion, leader, gap, self.brakes(lengths)), lengths)
    }

    fn interpose(&self, first: &Body, second: &Body) -> Option<Wish> {
        let lengths = [self.distance_to(first), self.distance_to(second), self.braking()];
        let lengths = Scale::for_lengths(&lengths);
        let (bug, [first, second]) = self.beside([first, second], lengths);
        bug.aimed_wish(want_interpose(bug.motion, first, second, self.brakes(lengths)), lengths)
    }
}
