//! One unit's move, and whom it pushes.

use super::limits::Limit;
use super::{Role, Step};
use crate::ground::Ground;
use crate::member::CORE;
use crate::vector::{Vector, lesser};

/// Overlaps up to this share of the sum of two radii are let be, so that a gathering comes to rest.
const SNUG: f64 = 0.02;
/// A traveller gets out of an overlap up to this share in its own turn.
const NUDGE: f64 = 0.06;
/// Against others, a unit stands still unless it can make this share of its pace.
const TRAVELLING_FRICTION: f64 = 0.03;
const GATHERED_FRICTION: f64 = 0.1;
/// Against others, a move of less than this share of a stride is not made.
const TREMOR: f64 = 1e-3;
/// With right of way it wishes for so many strides, and so slides round a corner without slowing.
const EAGERNESS: f64 = 3.0;
/// How far it turns aside from one in its way, for each step forward.
const SWERVE: f64 = 0.8;

/// What a unit finds round it.
#[derive(Default)]
struct Surroundings {
    is_by_a_wall: bool,
    is_hindered: bool,
    is_behind_one_done: bool,
    is_pressed: bool,
    is_behind_a_stranger: bool,
    is_near_a_gathering: bool,
    /// One who has yet to move is so close that this one's move may press on it.
    may_press: bool,
}

impl Step {
    /// A unit that nobody has pushed is its own `pusher`.
    pub(super) fn take_turn(&mut self, ground: &Ground, unit: usize, pusher: usize) {
        let (disc, plan, is_pushed) = (self.discs[unit], self.plans[unit], pusher != unit);
        let is_pushing = disc.role.pushes() && !is_pushed;
        let around = self.survey(ground, unit, is_pushing);

        let mut wish = plan.way * plan.pace;
        if around.is_behind_a_stranger & is_pushing & !around.is_by_a_wall
            && let Some(side) = self.side_to_pass_on(unit)
        {
            wish = (plan.way + plan.way.right() * (side * SWERVE)).unit() * plan.pace;
        }
        let eagerness = if is_pushing && !around.is_behind_one_done { EAGERNESS } else { 1.0 };
        let step = self.limits.nearest(wish * eagerness, plan.pace, |limit| limit.walking);
        let mut step = step.unwrap_or_default();
        let is_held = if is_pushing { around.is_behind_one_done } else { around.is_hindered };
        let friction =
            if disc.role == Role::Gathered { GATHERED_FRICTION } else { TRAVELLING_FRICTION };
        if is_held && step.dot(plan.way) <= plan.pace * friction {
            step = Vector::ZERO;
        }
        if around.is_pressed && plan.stir > 0.0 {
            let aside = if is_pushed { self.sidestep(unit, pusher) } else { Vector::ZERO };
            step = self.escape(step + aside, plan.stride).unwrap_or(step);
        }
        let tremor = plan.stride * TREMOR;
        if (around.is_pressed | around.is_hindered) & (step.squared() < tremor * tremor) {
            step = Vector::ZERO;
        }

        self.plans[unit].moved = step;
        self.plans[unit].was_pushed = is_pushed;
        self.plans[unit].was_held_up = around.is_behind_one_done;
        self.plans[unit].was_near_a_gathering = around.is_near_a_gathering;
        self.discs[unit].place = disc.place + step;
        self.discs[unit].is_done = true;
        // Among units at rest only movement spreads, so once all are still they stay so.
        let is_driven = self.discs[self.chain[0][0] as usize].role.pushes();
        if around.may_press && (is_driven || step != Vector::ZERO && plan.stir > 0.0) {
            self.call_those_pressed(unit);
        }
    }

    /// Also sets its limits.
    fn survey(&mut self, ground: &Ground, unit: usize, is_pushing: bool) -> Surroundings {
        let (disc, plan, limits) = (&self.discs[unit], &self.plans[unit], &mut self.limits);
        limits.clear();
        ground.walls_near(disc.place, plan.clearance + plan.stride, |offset| {
            let distance = offset.length();
            let (normal, room) =
                (offset * (1.0 / distance), lesser(plan.clearance - distance, 0.0));
            limits.add_if(true, Limit { normal, walking: room, escaping: room });
        });
        let mut around = Surroundings { is_by_a_wall: !limits.is_empty(), ..Default::default() };

        for other in self.neighbours.of(unit).map(|index| &self.discs[index]) {
            let (offset, radii) = (disc.place - other.place, disc.radius + other.radius);
            let distance = offset.length();
            let (overlap, is_ahead) = (radii - distance, offset.dot(plan.way) < 0.0);
            let is_close = -overlap < plan.stride;
            let is_pressed = other.is_done & (overlap > SNUG * radii);

            let hard_share = [CORE, 1.0][usize::from(other.is_done)];
            let pushing = lesser(hard_share * radii - distance, 0.0);
            let walking = if is_pushing { pushing } else { lesser(overlap, 0.0) };
            let escaping = [pushing, lesser(overlap, 0.95 * plan.stride)][usize::from(is_pressed)];
            limits.add_if(is_close, Limit { normal: offset * (1.0 / distance), walking, escaping });

            around.is_hindered |= is_close & is_ahead;
            around.is_behind_one_done |= is_close & is_ahead & other.is_done;
            around.is_pressed |= is_pressed;
            around.is_behind_a_stranger |= is_ahead & (other.gathering != disc.gathering);
            around.is_near_a_gathering |= other.role == Role::Gathered;
            around.may_press |= is_close & !other.is_called;
        }
        around
    }

    /// 1 for the right and -1 for the left of the nearest stranger that it would walk into.
    fn side_to_pass_on(&self, unit: usize) -> Option<f64> {
        let (disc, plan) = (&self.discs[unit], &self.plans[unit]);
        let in_the_way = self.neighbours.of(unit).filter_map(|index| {
            let other = &self.discs[index];
            let (offset, radii) = (disc.place - other.place, disc.radius + other.radius);
            let aside = offset.dot(plan.way.right());
            // Close to its target there is nothing to pass.
            let is_met = (other.gathering != disc.gathering)
                & (offset.dot(plan.way) < 0.0)
                & (aside.abs() < radii)
                & (plan.distance > 2.0 * radii);
            (is_met && self.plans[index].moved.dot(plan.way) < plan.pace / 2.0)
                .then(|| (offset.length() - radii, if aside < -0.1 * radii { -1.0 } else { 1.0 }))
        });
        in_the_way.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
    }

    /// Out of the lane of the stranger that began the push, so as not to be swept along.
    fn sidestep(&mut self, unit: usize, pusher: usize) -> Vector {
        let first = self.chain[0][0] as usize;
        let (disc, by) = (&self.discs[unit], &self.discs[pusher]);
        if !self.discs[first].role.pushes() || self.discs[first].gathering == disc.gathering {
            return Vector::ZERO;
        }
        let (offset, radii) = (disc.place - by.place, disc.radius + by.radius);
        self.plans[unit].was_driven_back = offset.dot(self.plans[unit].way) < -0.3 * radii;
        self.plans[unit].was_displaced = self.is_passed_by(unit, first);
        let right = self.plans[first].way.right();
        let side = if offset.dot(right) > 0.1 * radii { right } else { -right };
        side * (radii - offset.length()).max(0.0)
    }

    /// Out of those that press on it, or as much of the way as there is room for.
    fn escape(&self, wish: Vector, stride: f64) -> Option<Vector> {
        let attempt = |share: f64| {
            let least = |it: &Limit| lesser(it.escaping, it.escaping * share);
            self.limits.nearest(wish, stride, least)
        };
        [1.0, 0.5, 0.2, 0.05].into_iter().find_map(attempt)
    }

    fn call_those_pressed(&mut self, unit: usize) {
        let (disc, stir) = (self.discs[unit], self.plans[unit].stir);
        for index in self.neighbours.of(unit) {
            let other = &mut self.discs[index];
            let tolerated = if other.role.pushes() { NUDGE } else { SNUG };
            let near = (disc.radius + other.radius) * (1.0 - tolerated);
            if !other.is_called & ((other.place - disc.place).squared() < near * near) {
                other.is_called = true;
                self.plans[index].stir = self.plans[index].stir.max(stir);
                self.chain.push([index as u32, unit as u32]);
            }
        }
    }
}
