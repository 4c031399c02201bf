//! One step of the crowd.
//!
//! Units move one at a time, in order of right of way. Each keeps out of walls and of those that
//! have moved, and may press a little into those that have not. They move next, out of its way,
//! and press on others in turn. So the first in the order is never held up by a later one, no
//! pressure builds up behind a door, and of two streams in a corridor one backs out.

mod gathering;
mod jam;
mod limits;
mod neighbours;
mod plan;
mod stock;
mod turn;

use crate::ground::Ground;
use crate::member::{Member, STIR};
use crate::route::{Bearing, Routes};
use crate::vector::Vector;
use limits::Limits;
use neighbours::Neighbours;
use plan::{Disc, Plan, Role};

/// The longest step, in radii. In a longer one a unit would overshoot gaps.
pub(crate) const LONGEST_STRIDE: f64 = 0.5;
/// Two touch if they are within this share of the sum of their radii.
const TOUCHING: f64 = 1.1;

/// Room to work in, which carries nothing from one step to the next.
#[derive(Clone, Default)]
pub(crate) struct Step {
    /// In the order of the members.
    bearings: Vec<Option<Bearing>>,
    neighbours: Neighbours,
    /// These two are in the order of `neighbours`, in which those that stand close lie close.
    discs: Vec<Disc>,
    plans: Vec<Plan>,
    turns: Vec<u128>,
    /// A unit and all that it has pushed, each with the one that pushed it.
    chain: Vec<[u32; 2]>,
    limits: Limits,
}

impl Step {
    /// `now` counts the steps. A member's velocity is set to its own in this step.
    pub fn run(
        &mut self,
        ground: &Ground,
        routes: &mut Routes,
        members: &mut [Member],
        now: i64,
        dt: f64,
    ) {
        self.bearings.clear();
        self.bearings.extend(routes.bearings(ground, members));
        self.neighbours.find(members, |it| it.size.radius * TOUCHING + it.speed * dt);
        self.plan(members, dt);
        self.gather(members, now);
        self.take_turns(ground, members, now);
        self.take_stock(members, dt);
    }

    fn take_turns(&mut self, ground: &Ground, members: &mut [Member], now: i64) {
        let mut turns = std::mem::take(&mut self.turns);
        turns.clear();
        for (unit, (plan, disc)) in self.plans.iter_mut().zip(&self.discs).enumerate() {
            plan.suit(disc.role);
            turns.push(plan.rank(disc.role) << 32 | unit as u128);
        }
        turns.sort_unstable();
        for first in turns.iter().map(|&turn| turn as u32) {
            if std::mem::replace(&mut self.discs[first as usize].is_called, true) {
                continue;
            }
            let (disc, plan) = (&mut self.discs[first as usize], &mut self.plans[first as usize]);
            if disc.role.pushes() {
                plan.stir = STIR;
            } else if plan.pace == 0.0 && plan.stir == 0.0 {
                (disc.is_done, plan.moved) = (true, Vector::ZERO);
                continue;
            }
            self.chain.clear();
            self.chain.push([first, first]);
            let mut next = 0;
            while let Some(&[unit, pusher]) = self.chain.get(next) {
                self.take_turn(ground, unit as usize, pusher as usize);
                next += 1;
            }
            let plan = &self.plans[first as usize];
            match self.discs[first as usize].role {
                Role::Travelling if plan.is_jammed => self.break_jam(members, now),
                Role::Detouring => {
                    _ = self.send_ahead(members, members[plan.member as usize].detour)
                }
                _ => {}
            }
        }
        self.turns = turns;
    }
}
