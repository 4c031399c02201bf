//! Who is at its target: on it, or near enough and in touch with one who is.
//!
//! Touch alone would not do, since a whole queue would arrive at once. One that is too far out
//! presses on until the gathering has spread round the target.

use super::{Role, Step, TOUCHING};
use crate::member::Member;

impl Step {
    pub(super) fn gather(&mut self, members: &mut [Member], now: i64) {
        let is_there = |&unit: &usize| self.discs[unit].role == Role::Gathered;
        let mut found: Vec<_> = (0..self.discs.len()).filter(is_there).collect();
        while let Some(unit) = found.pop() {
            let plan = &self.plans[unit];
            if let Some(order) = &mut members[plan.member as usize].order {
                // If it is pushed away, it lets all pass who set off before that.
                order.ticket = now;
                if order.leash.is_none_or(|leash| plan.distance > leash) {
                    order.leash = Some(plan.distance + self.discs[unit].radius);
                }
            }
            for other in self.neighbours.of(unit) {
                let is_new = self.discs[other].role == Role::Travelling;
                if is_new && self.discs[other].may_join && self.touch(unit, other) {
                    self.discs[other].role = Role::Gathered;
                    found.push(other);
                }
            }
        }
    }

    #[inline]
    pub(super) fn touch(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.discs[a], &self.discs[b]);
        let near = (a.radius + b.radius) * TOUCHING;
        (a.place - b.place).squared() < near * near
    }

    /// Whether another is on its way through, to a target much farther off than the unit's own.
    pub(super) fn is_passed_by(&self, unit: usize, other: usize) -> bool {
        let (own, theirs) = (&self.discs[unit], &self.discs[other]);
        let far = 2.0 * self.plans[unit].distance + 4.0 * (own.radius + theirs.radius);
        theirs.role.pushes()
            && theirs.gathering != own.gathering
            && self.plans[other].distance > far
    }

    /// Whether it touches a gathering that covers its target: its own, or one for a place close by.
    pub(super) fn presses_on_its_gathering(&self, unit: usize) -> bool {
        let bearing = |unit: usize| self.bearings[self.plans[unit].member as usize].as_ref();
        let covers = |other: usize| {
            let (own, theirs) = (bearing(unit)?, bearing(other)?);
            let radii = self.discs[unit].radius + self.discs[other].radius;
            let covered = theirs.distance.max(own.gathering_radius) + radii;
            let is_near = own.distance <= covered + theirs.distance + radii;
            Some(is_near && (own.spot - theirs.spot).length() <= covered)
        };
        self.neighbours.of(unit).any(|other| {
            let is_gathered = self.discs[other].role == Role::Gathered;
            is_gathered && self.touch(unit, other) && covers(other) == Some(true)
        })
    }
}
