//! What a unit does that has right of way, and gets nowhere. Times are in radii that it could have
//! walked.
//!
//! Each remedy has a jam that it would repeat for ever, so dice pick one.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Role, Step};
use crate::member::{Detour, Member, Order, Patience};

/// How long it may back off to one side, to let a wedge of bodies fall apart.
const WRIGGLES: [f64; 8] = [1.0, -1.0, 1.5, -1.5, 2.0, -2.0, 4.0, -4.0];
/// How long others walk ahead of it: a time for each of them, up to a most.
const DETOUR_EACH: f64 = 4.0;
const LONGEST_DETOUR: f64 = 80.0;

impl Step {
    /// For the first unit of the chain.
    pub(super) fn break_jam(&self, members: &mut [Member], now: i64) {
        let first = self.chain[0][0] as usize;
        let (own, index) = (self.discs[first], self.plans[first].member as usize);
        let (id, Some(bearing)) = (members[index].id, &self.bearings[index]) else { return };
        let is_taken = self.strangers().any(|(unit, _)| {
            let other = &self.discs[unit];
            let is_on_it = (other.place - bearing.spot).length() < other.radius + own.radius;
            other.role == Role::Standing && is_on_it
        });
        // Far from its target there is always room for the others ahead of it.
        let file = 2.0 * own.radius * self.chain.len() as f64;
        let is_near = bearing.distance < file + bearing.gathering_radius;
        let was_let_out = members[index].order.is_some_and(|order| order.ticket < 0);
        let odds_of_yielding = if is_near && !was_let_out { 128 } else { 24 };

        let dice = xxh3_64_with_seed(&now.to_le_bytes(), id.0).to_le_bytes();
        let [yielding, gathered_too, sending, side, queueing, ..] = dice;
        let time = (DETOUR_EACH * self.chain.len() as f64).min(LONGEST_DETOUR);
        let has_helped = is_taken
            || yielding < odds_of_yielding && self.let_out(members, now, gathered_too < 64)
            || sending < 192 && self.send_ahead(members, Some(Detour { ahead_of: id, time }));
        let Some(order) = &mut members[index].order else { return };
        (order.stalling, order.is_shut_out) = (Patience::FRESH, is_taken);
        if !has_helped {
            order.wriggle = WRIGGLES[usize::from(side) % WRIGGLES.len()];
        }
        if !has_helped && queueing < 32 {
            order.ticket = now;
        }
    }

    /// Those in the chain who have another target than its first, each with its place among the
    /// members.
    fn strangers(&self) -> impl Iterator<Item = (usize, usize)> {
        let own = self.discs[self.chain[0][0] as usize].gathering;
        let units = self.chain.iter().map(|&[unit, _]| unit as usize);
        let strangers = units.filter(move |&unit| self.discs[unit].gathering != own);
        strangers.map(|unit| (unit, self.plans[unit].member as usize))
    }

    /// Tells whether there was anybody to send.
    pub(super) fn send_ahead(&self, members: &mut [Member], detour: Option<Detour>) -> bool {
        self.strangers().for_each(|(_, member)| members[member].detour = detour);
        self.strangers().next().is_some()
    }

    /// Those in a dead end or a full room cannot give way, so they get right of way, with all who
    /// share their target. One that was pushed out of its gathering would mostly use it to plug
    /// the way again.
    fn let_out(&self, members: &mut [Member], now: i64, gathered_too: bool) -> bool {
        let is_due = |order: &Order| order.leash.is_none() || gathered_too;
        let cornered = self.strangers().find(|&(unit, member)| {
            self.discs[unit].role == Role::Travelling
                && members[member].order.as_ref().is_some_and(is_due)
        });
        let Some(target) = cornered.and_then(|(_, member)| Some(members[member].order?.target))
        else {
            return false;
        };
        for member in members {
            if let Some(order) =
                member.order.as_mut().filter(|it| it.target == target && is_due(it))
            {
                (order.ticket, order.pause, member.detour) = (-now, 0.0, None);
            }
        }
        true
    }
}
