//! `for`. A loop whose passes only gather runs in any order. Any other goes up its range, or through
//! its group in a seeded order.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{Expr, Operator, StmtFor};
use teem_ir::{Op, Reg, Type, WORK_LIMIT};

use super::flow::{Binding, Jump, Key, Part};
use super::folds::{Best, Sum};
use super::groups::{Group, TOO_MUCH_WORK};
use super::{Lower, Owned, Result, Spot, Stop, Value};
use crate::Kind;
use crate::mistake::Span;
use crate::subset::{Survey, breaks};

/// A way to change a variable in which the order of the changes cannot show.
#[derive(Clone, Copy, PartialEq)]
pub enum Gathering {
    Add,
    Subtract,
    Least,
    Most,
    /// Assigning one constant.
    Flag,
}

impl Gathering {
    pub fn of(op: Operator) -> Option<Self> {
        match op {
            Operator::Add => Some(Self::Add),
            Operator::Sub => Some(Self::Subtract),
            _ => None,
        }
    }
}

enum Gathered<'a> {
    Sum(Operator, Sum),
    Extreme(Op, Best<'a>),
    /// The constant, and how many passes have assigned it.
    Flag(Value<'a>, Sum),
}

/// An unordered loop, and what its body has done so far to the names from before it.
pub struct Unordered<'a> {
    spot: Spot,
    /// The builder's, outside it.
    depth: usize,
    read: BTreeSet<Key<'a>>,
    gathered: Vec<(Key<'a>, Gathered<'a>, Span)>,
    /// The names that it assigns to, from before it or not.
    assigned: BTreeSet<Key<'a>>,
}

impl<'a> Lower<'a> {
    pub fn for_loop(&mut self, each: &'a StmtFor) -> Result<()> {
        let (span, members) = (self.span(&*each.iter), self.expression(&each.iter)?);
        let (group, spot) = (self.group(members, span)?, self.spot(self.span(each)));
        let pass = |lower: &mut Self, member: Value<'a>| {
            lower.assign(&each.target, member)?;
            lower.labelled(Jump::Continue, false, |lower| lower.statements(&each.body))
        };
        let (chain, work) = (self.cx.chain, self.run.work);
        match self.unit.hints.ordered.contains(&spot) || breaks(&each.body) {
            true => self.in_order(&group, spot, span, Survey::of(&each.body).leaves, &pass)?,
            false => self.in_any_order(&group, spot, span, &pass)?,
        }
        (self.cx.chain, self.run.work) = (chain, work);
        Ok(())
    }

    /// Compiles the unordered loops from this one on again, with an order.
    pub fn need_order_from(&mut self, first: usize) -> Result<()> {
        self.unit.hints.ordered.extend(self.run.unordered[first..].iter().map(|own| own.spot));
        if self.run.unordered.len() > first { Err(Stop::Retry) } else { Ok(()) }
    }

    /// The outermost open loop that a key's value is from before.
    fn loop_since(&self, key: &Key<'a>) -> Option<usize> {
        let depth = match (self.cx.env.bindings.get(key), key) {
            (Some(binding), Key::Local(..)) => binding.depth,
            (None, Key::Local(..)) => return None,
            _ => 0,
        };
        self.run.unordered.iter().position(|own| own.depth >= depth)
    }

    pub fn note_reading(&mut self, key: &Key<'a>) {
        if let Some(since) = self.loop_since(key) {
            self.run.unordered[since].read.insert(key.clone());
        }
    }

    pub fn note_assignment(&mut self, key: &Key<'a>) -> Result<()> {
        if let Some(since) = self.loop_since(key) {
            self.unit.hints.own_to_a_pass.insert((self.run.unordered[since].spot, key.clone()));
            return Err(Stop::Retry);
        }
        if let Key::Local(scope, _) = key
            && *scope == self.cx.scope.id
        {
            self.run.unordered.iter_mut().for_each(|own| _ = own.assigned.insert(key.clone()));
        }
        Ok(())
    }

    /// Tells whether `target` is a number from before an unordered loop, into which it has then gathered.
    pub fn gather_into(
        &mut self,
        target: &'a Expr,
        how: Gathering,
        more: &'a Expr,
    ) -> Result<bool> {
        let key = match target {
            _ if self.run.unordered.is_empty() => return Ok(false),
            Expr::Name(name) => Key::Local(self.cx.scope.id, name.id.as_str()),
            Expr::Attribute(attribute) if attribute.value.is_name_expr() && !self.cx.is_pure => {
                match self.holder(attribute)? {
                    (thing, name) if thing.owned() == Some(Owned::Me) => {
                        Key::Attribute(Owned::Me, name, Part::Value)
                    }
                    _ => return Ok(false),
                }
            }
            _ => return Ok(false),
        };
        let (Some(since), Value::Number(..)) = (self.loop_since(&key), self.current(&key)) else {
            return Ok(false);
        };
        let (span, more) = (self.span(target), self.expression(more)?);
        let number = self.number(more, span)?;
        self.gather(since, key, how, number, span);
        Ok(true)
    }

    /// Notes that the subject dies, which any pass of a loop may.
    pub fn set_dying(&mut self, span: Span) {
        let yes = self.b.int(1);
        match self.run.unordered.is_empty() {
            true => self.bind(Key::Dies, Value::Number(Kind::Bool, yes)),
            false => self.gather(0, Key::Dies, Gathering::Flag, (Kind::Bool, yes), span),
        }
    }

    fn gather(
        &mut self,
        since: usize,
        key: Key<'a>,
        how: Gathering,
        (kind, reg): (Kind, Reg),
        span: Span,
    ) {
        let (depth, zero, one) = (self.run.unordered[since].depth, self.b.wide(0), self.b.int(1));
        let gathered = match how {
            Gathering::Add => Gathered::Sum(Operator::Add, self.add_up(kind, reg, depth)),
            Gathering::Subtract => Gathered::Sum(Operator::Sub, self.add_up(kind, reg, depth)),
            Gathering::Flag => {
                Gathered::Flag(Value::Number(kind, reg), self.add_up(Kind::Bool, one, depth))
            }
            Gathering::Least | Gathering::Most => {
                let rank = self.rank(kind, reg, how == Gathering::Most);
                Gathered::Extreme(
                    if how == Gathering::Most { Op::Max } else { Op::Min },
                    self.keep_least([rank, zero], Value::Number(kind, reg), depth),
                )
            }
        };
        self.run.unordered[since].gathered.push((key, gathered, span));
    }

    fn in_any_order(
        &mut self,
        group: &Group<'a>,
        spot: Spot,
        span: Span,
        pass: &dyn Fn(&mut Self, Value<'a>) -> Result<()>,
    ) -> Result<()> {
        let (entry, depth) = (self.cx.clone(), self.b.depth());
        let (read, gathered, assigned) = Default::default();
        self.run.unordered.push(Unordered { spot, depth, read, gathered, assigned });
        self.members(group, span, &mut |lower, member| {
            lower.cx = entry.clone();
            lower.cx.chain = lower.b.mix(entry.chain, lower.run.trail);
            let own = lower
                .unit
                .hints
                .own_to_a_pass
                .iter()
                .filter(|(own, _)| *own == spot)
                .map(|(_, key)| key.clone());
            own.collect::<Vec<_>>()
                .into_iter()
                .for_each(|key| lower.bind(key, Value::Leftover(spot)));
            pass(lower, member)?;
            lower.run.is_dead = false;
            Ok(())
        })?;
        let Unordered { read, gathered, assigned, .. } =
            self.run.unordered.pop().expect("it is open");
        self.cx = entry;
        for (key, own, _) in &gathered {
            let goes_with = |other: &Gathered<'a>| match (own, other) {
                (Gathered::Sum(..), Gathered::Sum(..)) => true,
                (Gathered::Extreme(a, _), Gathered::Extreme(b, _)) => a == b,
                (Gathered::Flag(a, _), Gathered::Flag(b, _)) => a == b,
                _ => false,
            };
            if read.contains(key)
                || gathered.iter().any(|(other, its, _)| other == key && !goes_with(its))
            {
                // A name that each pass starts afresh, with `n = 0`, looks like a flag at first.
                match (own, key) {
                    (Gathered::Flag(..), Key::Local(..)) => {
                        self.unit.hints.own_to_a_pass.insert((spot, key.clone()))
                    }
                    _ => self.unit.hints.ordered.insert(spot),
                };
                return Err(Stop::Retry);
            }
        }
        let scope = self.cx.scope.id;
        assigned
            .into_iter()
            .filter(|key| matches!(key, Key::Local(own, _) if *own == scope))
            .for_each(|key| self.bind(key, Value::Leftover(spot)));
        gathered.into_iter().try_for_each(|(key, gathered, span)| self.take_in(key, gathered, span))
    }

    /// Applies what a loop has gathered. The loops that are still open began before the key got its value.
    fn take_in(&mut self, key: Key<'a>, gathered: Gathered<'a>, span: Span) -> Result<()> {
        let (old, me) = (self.current(&key), self.run.subject.clone());
        let new = match gathered {
            Gathered::Sum(op, sum) => {
                let more = self.sum_of(&[sum], span);
                if let Key::Attribute(_, name, _) = &key {
                    return self.add_to_attribute(&me, name, more, op, span);
                }
                self.binary(op, old, Value::Number(more.0, more.1), span)?
            }
            Gathered::Extreme(op, best) => {
                let (found, value) = self.best_of(vec![best]);
                let both = self.extreme(op, old.clone(), value, span)?;
                self.either(found, both, old)
            }
            Gathered::Flag(constant, passes) => {
                let (_, passes) = self.sum_of(&[passes], span);
                let any = self.b.is_not(passes, 0);
                self.either(any, constant, old)
            }
        };
        match &key {
            Key::Attribute(_, name, _) => self.set_attribute(&me, name, new, span),
            _ => {
                self.bind(key, new);
                Ok(())
            }
        }
    }

    /// One that never `leaves` early is held to the limit of work before it starts.
    fn in_order(
        &mut self,
        group: &Group<'a>,
        spot: Spot,
        span: Span,
        leaves: bool,
        pass: &dyn Fn(&mut Self, Value<'a>) -> Result<()>,
    ) -> Result<()> {
        let (count, outer_work, chain) = (self.count(group, span)?, self.run.work, self.cx.chain);
        let is_sequence = matches!(group, Group::Range { .. } | Group::Tuple(_));
        let work_of = |lower: &mut Self, passes: Reg| {
            let [passes, outer] =
                [passes, outer_work].map(|factor| lower.b.unary(Op::Widen, factor));
            let work = lower.b.op(Op::Mul, passes, outer);
            let is_over = lower.b.is_above(work, WORK_LIMIT);
            lower.fail(is_over, span, TOO_MUCH_WORK);
            lower.b.unary(Op::Low, work)
        };
        let whole_work = (!leaves || !is_sequence).then(|| work_of(self, count));
        let (turn, last) = (Key::Local(spot, "turn"), Key::Local(spot, "last"));
        let (first, least) = (self.int(0), Value::Number(Kind::Float, self.b.wide(i64::MIN)));
        for (key, start) in [(&turn, first), (&last, least)] {
            self.unit.hints.carried.insert((spot, key.clone()), start.clone());
            self.bind(key.clone(), start);
        }
        self.repeat(spot, |lower| {
            let ((_, nth), (_, after)) =
                (lower.number_at(&turn, span)?, lower.number_at(&last, span)?);
            let goes_on = lower.b.op(Op::Lt, nth, count);
            lower.fork(
                goes_on,
                |lower, is| if is { Ok(()) } else { lower.jump(Jump::Break, span) },
            )?;
            let next = lower.b.with(Op::Add, nth, 1);
            lower.bind(turn.clone(), Value::Number(Kind::Int, next));
            lower.run.work = whole_work.unwrap_or_else(|| work_of(lower, next));
            lower.cx.chain = chain;
            let member = match is_sequence {
                true => lower.nth(group, nth, span)?,
                false => {
                    let (member, lot) = lower.next_by_lot(group, after, span)?;
                    lower.bind(last.clone(), Value::Number(Kind::Float, lot));
                    member
                }
            };
            let hash = lower.b.unary(Op::Scramble, next);
            lower.cx.chain = lower.b.mix(chain, hash);
            pass(lower, member)
        })?;
        self.cx.env.bindings.retain(|key, _| *key != turn && *key != last);
        Ok(())
    }

    fn number_at(&mut self, key: &Key<'a>, span: Span) -> Result<(Kind, Reg)> {
        let value = self.current(key);
        self.number(value, span)
    }

    /// A block that repeats, with variables for all that the hints say it carries.
    fn repeat(&mut self, spot: Spot, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let hinted = self.unit.hints.carried.iter().filter(|((own, _), _)| *own == spot);
        let hinted: Vec<_> =
            hinted.map(|((_, key), widest)| (key.clone(), widest.clone())).collect();
        // Each part has one variable for this pass and one for the next, so that two can swap.
        let mut nexts = BTreeMap::new();
        for (key, widest) in hinted {
            let (entry, depth) = (self.on_entry(&key), self.b.depth());
            let value = self.merge(&[entry, Some(widest)], &mut |b, regs| {
                let kind: Type = b.kind(regs[0].or(regs[1]).expect("one of them has it"));
                let (now, next) = (b.variable(kind), b.variable(kind));
                regs[0].into_iter().for_each(|first| b.set(next, first));
                nexts.insert(now, next);
                now
            });
            self.cx.env.bindings.insert(key, Binding { value, depth });
        }
        let header = self.cx.env.clone();
        self.labelled(Jump::Break, true, |lower| {
            nexts.iter().for_each(|(&now, &next)| lower.b.set(now, next));
            body(lower)?;
            let (end, mut is_settled) =
                (std::mem::replace(&mut lower.cx.env, header.clone()), true);
            for (key, Binding { value, .. }) in
                end.bindings.into_iter().filter(|_| !lower.run.is_dead).collect::<Vec<_>>()
            {
                let before = lower.on_entry(&key);
                if before.as_ref() == Some(&value)
                    && !lower.unit.hints.carried.contains_key(&(spot, key.clone()))
                {
                    continue;
                }
                let mut fits = true;
                let widest =
                    lower.merge(&[before.clone(), Some(value.carried())], &mut |b, regs| {
                        match (regs[0].and_then(|now| nexts.get(&now)), regs[1]) {
                            (Some(&next), Some(value)) => b.set(next, value),
                            (found, _) => fits &= found.is_some(),
                        }
                        regs[0].or(regs[1]).expect("one of them has it")
                    });
                if !fits || before.as_ref() != Some(&widest) {
                    lower.unit.hints.carried.insert((spot, key), widest.carried());
                    is_settled = false;
                }
            }
            if is_settled { Ok(()) } else { Err(Stop::Retry) }
        })
    }

    /// A key's value, unless it belongs to a newborn that is not there yet.
    fn on_entry(&mut self, key: &Key<'a>) -> Option<Value<'a>> {
        Some(self.current(key))
            .filter(|value| *value != Value::Unset || matches!(key, Key::Local(..)))
    }
}
