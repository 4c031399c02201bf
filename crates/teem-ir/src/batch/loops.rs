//! Loops over groups, with a lane for each pair of a subject and a member.

use super::columns::{LANES, by_kind};
use super::folds::Parents;
use super::registers::Loop;
use super::selection::Selection;
use super::{Frame, Machine};

use crate::Source;
use crate::geometry::{Members, planes_of};

/// Members are listed until there are this many, and then run.
const ENOUGH: usize = 8 * LANES;

impl Machine<'_> {
    pub(super) fn each(&mut self, each: &Loop, frame: &mut Frame<'_>, live: &mut Selection) {
        if each.stencil.as_ref().is_some_and(|stencil| self.stencil(each, stencil, live))
            || each.neighbourhood.as_ref().is_some_and(|own| self.neighbourhood(each, own, live))
        {
            return;
        }
        for &(slot, start) in &each.starts {
            self.columns.fill_live(slot, live, start);
        }
        // Many ranges are empty, as those of the creatures in a cell are, and a vector finds those at once.
        let mut listing = *live;
        if matches!(each.head.source, Source::Range { .. }) {
            listing = listing.split_by(self.columns.of(each.operands[1]));
        }
        let (mut members, mut faults) = (self.members.pop().unwrap_or_default(), Vec::new());
        let (mut lanes, mut ends) = (listing.lanes().peekable(), Vec::with_capacity(live.len()));
        while lanes.peek().is_some() {
            members.count = 0;
            ends.clear();
            self.list(each, &mut lanes, &mut members, &mut ends, &mut faults);
            self.run_members(each, &members, &ends, &mut faults);
        }

        self.members.push(members);
        if faults.is_empty() && each.caught.is_none() {
            return;
        }
        let least = |lane: usize| {
            faults.iter().filter(|fault| usize::from(fault.0) == lane).map(|fault| fault.1).min()
        };
        match each.caught {
            Some(caught) => live
                .lanes()
                .for_each(|lane| self.columns.set(caught, lane, least(lane).unwrap_or(0).into())),
            None => frame.fail(live, least),
        }
    }

    /// Lists the members of some of the lanes, and where those of each end.
    #[inline(never)]
    fn list(
        &mut self,
        each: &Loop,
        lanes: &mut impl Iterator<Item = usize>,
        members: &mut Members,
        ends: &mut Vec<(u8, usize)>,
        faults: &mut Vec<(u8, u32)>,
    ) {
        let planes = planes_of(&each.head, &self.inputs);
        let (work, operands) = self.columns.split(each.work, each.operands);
        let (work, limit) = (work.lanes_mut::<i32>(), operands[3].lanes::<i64>());
        let [a, b, c, _, e, f, g, outer_work] = operands.map(|operand| operand.lanes::<i32>());
        while members.count < ENOUGH
            && let Some(lane) = lanes.next()
        {
            let of = |operand: &[i32; LANES]| i64::from(operand[lane]);
            let operands = [of(a), of(b), of(c), limit[lane], of(e), of(f), of(g)];
            let before = members.count;
            match members.add(&each.head, &operands, of(outer_work), self.inputs.shape, planes) {
                Some(own) => work[lane] = own as i32,
                None => faults.extend(each.head.site.map(|site| (lane as u8, site))),
            }
            if members.count != before {
                ends.push((lane as u8, members.count));
            }
        }
    }

    fn run_members(
        &mut self,
        each: &Loop,
        members: &Members,
        mut ends: &[(u8, usize)],
        faults: &mut Vec<(u8, u32)>,
    ) {
        let mut runs = Vec::with_capacity(ends.len().min(LANES));
        for first in (0..members.count).step_by(LANES) {
            let (lanes, mut of_lane, mut start) = (LANES.min(members.count - first), [0; LANES], 0);
            runs.clear();
            while start < lanes {
                let (parent, end) = (ends[0].0, ends[0].1 - first);
                ends = &ends[usize::from(end <= lanes)..];
                // Each marks where its run begins, which needs no loop of a length that is hard to foresee.
                of_lane[start] = parent.wrapping_sub(runs.last().map_or(0, |run: &(u8, _)| run.0));
                runs.push((parent, start..end.min(lanes)));
                start = end;
            }
            if !each.captures.is_empty() || each.needs_parents {
                (1..lanes)
                    .for_each(|lane| of_lane[lane] = of_lane[lane].wrapping_add(of_lane[lane - 1]));
            }
            for &(item, slot) in &each.items {
                self.columns.of_mut(slot)[..lanes]
                    .copy_from_slice(&members.items[item][first..][..lanes]);
            }
            for &(outer, inner) in &each.captures {
                let (to, [from]) = self.columns.split(inner, [outer]);
                by_kind!(inner.kind, T => for (to, &parent) in to.lanes_mut::<T>()[..lanes].iter_mut().zip(&of_lane) {
                    *to = from.lanes()[usize::from(parent)];
                });
            }
            let parents = Parents { of_lane, runs: &runs };
            let mut frame = Frame {
                lanes,
                first: None,
                exits: Vec::new(),
                faults: Vec::new(),
                parents: Some(&parents),
            };
            self.block(&each.body, &mut frame, &mut Selection::all(lanes));

            faults.extend(
                frame.faults.into_iter().map(|(lane, site)| (parents.parent_of(lane.into()), site)),
            );
            faults.sort_unstable();
            faults.dedup_by_key(|fault| fault.0);
        }
    }
}
