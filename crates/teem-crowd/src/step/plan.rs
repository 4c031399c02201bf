//! What each unit sets out to do in a step. Times are in radii that it could have walked.

use super::Step;
use crate::member::Member;
use crate::vector::Vector;

/// In radii: how near to its target the first to come must get.
const ON_THE_SPOT: f64 = 0.01;
/// With right of way and no headway for so long, it is in a jam.
const JAMMED: f64 = 12.0;
/// Having closed up for so long with no gain, one of a gathering stands until it is pushed. Between
/// two tiles whose routes differ it would shuffle to and fro for ever.
const SETTLED: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// It pushes its way toward its target.
    Travelling,
    /// So does this one, toward the target of one that it makes way for.
    Detouring,
    /// It is one of those at its target. It closes up, and pushes only when it is pushed.
    Gathered,
    /// It has nowhere to go.
    #[default]
    Standing,
}

impl Role {
    pub fn pushes(self) -> bool {
        matches!(self, Self::Travelling | Self::Detouring)
    }
}

/// What a unit's neighbours need to know of it. It is small, to stay in the cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub place: Vector,
    pub radius: f64,
    pub gathering: u32,
    pub role: Role,
    /// It is close enough to its target to join a gathering that it touches.
    pub may_join: bool,
    /// It has moved in this step.
    pub is_done: bool,
    /// Its turn has been brought forward, or has come.
    pub is_called: bool,
}

/// The rest of a unit's part in a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub member: u32,
    /// A unit vector, or zero.
    pub way: Vector,
    /// How far it wants to go that way.
    pub pace: f64,
    /// How far it can go.
    pub stride: f64,
    pub clearance: f64,
    pub distance: f64,
    pub stir: f64,
    ticket: i64,
    /// 1 to back off to the right, and -1 to the left.
    wriggle: i8,
    is_pausing: bool,
    is_settled: bool,
    pub is_jammed: bool,

    /// How it moved in the last step and, once it is done, in this one.
    pub moved: Vector,
    /// One with right of way stood before it.
    pub was_held_up: bool,
    pub was_pushed: bool,
    /// One with another target pushed it back.
    pub was_driven_back: bool,
    /// The push came from one on its way through.
    pub was_displaced: bool,
    pub was_near_a_gathering: bool,
}

impl Plan {
    /// For when it is known who has gathered.
    pub fn suit(&mut self, role: Role) {
        if role == Role::Travelling && self.is_pausing || role == Role::Gathered && self.is_settled
        {
            self.pace = 0.0;
        }
        if role == Role::Travelling && self.wriggle != 0 {
            self.way = self.way.right() * (0.8 * f64::from(self.wriggle)) - self.way * 0.6;
        }
    }

    /// The lowest moves first: the oldest ticket, and then the one nearest to its target.
    pub fn rank(&self, role: Role) -> u128 {
        let ticket = match role {
            Role::Travelling | Role::Detouring => self.ticket,
            Role::Gathered => i64::MAX - 1,
            Role::Standing => i64::MAX,
        };
        u128::from(ticket.abs_diff(i64::MIN)) << 32 | u128::from((self.distance as f32).to_bits())
    }
}

impl Step {
    /// Of those who have gathered, this finds the ones right on their targets.
    pub(super) fn plan(&mut self, members: &[Member], dt: f64) {
        self.discs.resize(members.len(), Disc::default());
        self.plans.resize(members.len(), Plan::default());
        for (index, (member, bearing)) in members.iter().zip(&self.bearings).enumerate() {
            let (radius, stride) = (member.size.radius, member.speed * dt);
            let unit = self.neighbours.unit_of(index);
            let (disc, plan) = (&mut self.discs[unit], &mut self.plans[unit]);
            *disc = Disc { place: member.place, radius, gathering: u32::MAX, ..Disc::default() };
            *plan = Plan {
                member: index as u32,
                stride,
                clearance: member.size.clearance,
                stir: member.stir,
                moved: member.velocity * dt,
                ..Plan::default()
            };
            let Some(bearing) = bearing else { continue };
            let owner = bearing.borrowed_from.map_or(member, |index| &members[index as usize]);
            let Some(order) = &owner.order else { continue };
            let length = bearing.ahead.length();
            if length > radius * 1e-9 {
                (plan.way, plan.pace) = (bearing.ahead * (1.0 / length), stride.min(length));
            }
            (disc.gathering, plan.distance, plan.ticket) =
                (bearing.gathering, bearing.distance, order.ticket);
            if bearing.borrowed_from.is_some() {
                disc.role = Role::Detouring;
                continue;
            }
            let near = if bearing.gathering_radius > 0.0 { radius } else { radius * ON_THE_SPOT };
            let is_there = order.is_shut_out || plan.distance <= near;
            disc.role = if is_there { Role::Gathered } else { Role::Travelling };
            disc.may_join =
                plan.distance <= bearing.gathering_radius.max(order.leash.unwrap_or(0.0));
            plan.wriggle = i8::from(order.wriggle > 0.0) - i8::from(order.wriggle < 0.0);
            plan.is_pausing = order.pause > 0.0;
            let is_calm = member.stir == 0.0 && plan.distance > radius;
            plan.is_settled = is_calm || order.stalling.spent >= SETTLED;
            plan.is_jammed = order.stalling.spent >= JAMMED;
        }
    }
}
