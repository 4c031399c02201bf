//! What a step has come to for each unit. Times are in radii that it could have walked.

use super::{Role, Step};
use crate::State;
use crate::member::{Member, Patience};
use crate::vector::Vector;

/// After pressing on a gathering in vain for so long, it stays where it is.
const CONTENT: f64 = 20.0;
/// How long it stands after it was driven back, so that it does not dart into every gap.
const PAUSE: f64 = 3.0;

impl Step {
    pub(super) fn take_stock(&self, members: &mut [Member], dt: f64) {
        for (index, member) in members.iter_mut().enumerate() {
            let unit = self.neighbours.unit_of(index);
            let (disc, plan) = (&self.discs[unit], &self.plans[unit]);
            let time = plan.stride / disc.radius;
            (member.place, member.velocity) = (disc.place, plan.moved * (1.0 / dt));
            member.stir = (plan.stir - time).max(0.0);
            if let Some(detour) = &mut member.detour {
                detour.time -= time;
            }
            // One that was sent ahead in this step was pushed, and has yet to take the role.
            let goes_on = disc.role == Role::Detouring || plan.was_pushed;
            member.detour = member.detour.filter(|detour| goes_on && detour.time > 0.0);
            let Some(order) = &mut member.order else {
                member.state = State::Idle;
                continue;
            };
            let is_advancing = plan.pace > 0.0 && plan.moved.dot(plan.way) > 0.1 * plan.pace;
            member.state = match disc.role {
                Role::Standing => State::NoWay,
                Role::Detouring => State::Waiting,
                _ if member.detour.is_some() => State::Waiting,
                Role::Gathered if plan.moved == Vector::ZERO => State::Arrived,
                _ if is_advancing => State::Moving,
                _ => State::Waiting,
            };

            let is_travelling = disc.role == Role::Travelling;
            let is_driven_back = is_travelling && plan.was_driven_back && order.ticket >= 0;
            order.pause = if is_driven_back { PAUSE } else { (order.pause - time).max(0.0) };
            order.wriggle -= order.wriggle.clamp(-time, time);
            if order.is_shut_out {
                let mut touched = self.neighbours.of(unit).filter(|&it| self.touch(unit, it));
                order.is_shut_out = touched.any(|it| self.discs[it].role == Role::Standing);
            }
            let gave_way = is_travelling && plan.was_held_up || disc.role == Role::Detouring;
            if plan.was_pushed || gave_way {
                order.stalling = Patience::FRESH;
            } else if is_travelling || plan.moved != Vector::ZERO {
                order.stalling.spend(time, plan.distance, disc.radius / 2.0);
            }
            // Traffic bends a gathering out of shape, and nobody settles for that.
            if plan.was_displaced {
                (order.leash, order.pressing) = (order.leash.map(|_| 0.0), Patience::FRESH);
            } else if is_travelling
                && plan.was_near_a_gathering
                && self.presses_on_its_gathering(unit)
                && !self.neighbours.of(unit).any(|other| self.is_passed_by(unit, other))
            {
                order.pressing.spend(time, plan.distance, disc.radius);
                if order.pressing.spent > CONTENT {
                    order.leash = Some(plan.distance + disc.radius);
                }
            }
        }
    }
}
