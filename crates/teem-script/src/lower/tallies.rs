//! Counts that last through a run.

use teem_ir::Op;

use super::calls::Bound;
use super::{Lower, Mode, Result};
use crate::module::Role;
use crate::plan::{MOST_TALLIES, RESERVED};

const LONGEST_NAME: usize = 64;

impl<'a> Lower<'a> {
    pub fn tally(&mut self, call: &Bound<'a>) -> Result<()> {
        let (span, name) = (call.span, self.fixed_text(call.get(0))?);
        self.may_change(span)?;
        if self.unit.role == Role::Drive {
            return self.refuse(span, "a drive only answers; write this in a `@step`");
        }
        let is_a_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
        let is_unfit = !is_a_name || name.len() > LONGEST_NAME || RESERVED.contains(&&*name);
        if is_unfit && !self.module.is_built_in(span.source) {
            return self
                .refuse(call.get(0).1, "a table of metrics cannot have a column of this name; write one such as `\"meals\"`");
        }
        let amount =
            if call.optional(1).is_some() { self.whole_at(call, 1)? } else { self.b.int(1) };
        let mut counts = Vec::new();
        match call.optional(2) {
            None => counts.push((name, self.b.int(1))),
            Some((species, at)) => {
                for kin in self.kin(species, at)? {
                    for (bit, own) in self
                        .model
                        .species
                        .iter()
                        .enumerate()
                        .filter(|(bit, _)| kin.set >> bit & 1 != 0)
                    {
                        counts.push((format!("{name}_{}", own.name), self.is_among(kin, 1 << bit)));
                    }
                }
            }
        }
        let (is_some, amount) = (self.b.is_not(amount, 0), self.b.unary(Op::Widen, amount));
        for (name, is_its) in counts {
            let ((place, entry), is_due) = (self.plan.tally(name), self.b.and(is_its, is_some));
            let entry = self.b.int(entry as i64);
            if self.run.mode == Mode::Final {
                self.b.when(is_due, |b| b.add_wide(place, entry, amount));
            }
        }
        match self.plan.tallies.len() {
            ..=MOST_TALLIES => Ok(()),
            _ => self.refuse(span, "this is beyond the limit of 256 tallies"),
        }
    }
}
