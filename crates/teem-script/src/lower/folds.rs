//! Making one value of a group: `len`, `sum`, `min`, `choice` and the like.

use ruff_python_ast::Operator;
use teem_ir::{Def, Gather, Op, Place, Reg, Space};

use super::calls::{Arguments, Bound};
use super::groups::Group;
use super::{Cell, Lower, Result, Value};
use crate::mistake::Span;
use crate::{FLOAT_ONE, Kind};

/// What one place in some loops adds up. It holds once those are closed.
pub struct Sum {
    kind: Kind,
    results: Vec<Reg>,
}

/// The value with the least keys that one place in some loops has met.
pub struct Best<'a> {
    keys: [Reg; 2],
    value: Value<'a>,
}

impl<'a> Lower<'a> {
    /// Through the loops that are open beyond `depth`.
    pub fn add_up(&mut self, kind: Kind, reg: Reg, depth: usize) -> Sum {
        // Places and velocities have only 32 bits, so 64 hold any sum of them.
        if let (Kind::Float, Def::Apply(Op::Shl, wide, count)) = (kind, self.b.def(reg))
            && let (Def::Apply(Op::Widen, ..), Some(16)) =
                (self.b.def(wide), self.b.constant(count))
        {
            let sum = self.b.fold(Gather::Sum, vec![wide], depth)[0];
            let top = self.b.with(Op::Shr, sum, 48);
            return Sum {
                kind,
                results: vec![self.b.with(Op::Shl, sum, 16), self.b.unary(Op::Low, top)],
            };
        }
        let value = if kind == Kind::Int { self.b.unary(Op::Widen, reg) } else { reg };
        Sum {
            kind,
            results: self.b.fold(
                if kind == Kind::Float { Gather::Total } else { Gather::Sum },
                vec![value],
                depth,
            ),
        }
    }

    /// Their exact sum, in whole numbers and in a fraction of 32 bits. Both are wide.
    fn exact(&mut self, sums: &[Sum]) -> [Reg; 2] {
        let zero = self.b.wide(0);
        let [whole, part] = sums.iter().fold([zero; 2], |[whole, part], Sum { kind, results }| {
            let (more, fraction) = match kind {
                Kind::Bool => (self.b.unary(Op::Widen, results[0]), zero),
                Kind::Int => (results[0], zero),
                Kind::Float => {
                    let (middle, top) = (self.b.high(results[0]), self.b.raised(results[1], 32));
                    let middle = self.b.unary(Op::Unsigned, middle);
                    (
                        self.b.op(Op::Or, top, middle),
                        self.b.with(Op::And, results[0], FLOAT_ONE - 1),
                    )
                }
            };
            [self.b.op(Op::Add, whole, more), self.b.op(Op::Add, part, fraction)]
        });
        if sums.len() == 1 {
            return [whole, part];
        }
        let carried = self.b.with(Op::Shr, part, 32);
        [self.b.op(Op::Add, whole, carried), self.b.with(Op::And, part, FLOAT_ONE - 1)]
    }

    pub fn sum_of(&mut self, sums: &[Sum], span: Span) -> (Kind, Reg) {
        if let [Sum { kind: Kind::Bool, results }] = sums {
            return (Kind::Int, results[0]);
        }
        let [whole, part] = self.exact(sums);
        let whole = self.checked(Op::Low, whole, whole, span);
        match sums {
            [Sum { kind: Kind::Float, results }] => (Kind::Float, results[0]),
            _ if sums.iter().all(|sum| sum.kind != Kind::Float) => (Kind::Int, whole),
            _ => {
                let whole = self.b.raised(whole, 32);
                (Kind::Float, self.b.op(Op::Or, whole, part))
            }
        }
    }

    /// A key by which the least, or with `is_most` the greatest, comes first.
    pub fn rank(&mut self, kind: Kind, reg: Reg, is_most: bool) -> Reg {
        let float = self.widened(kind, reg, Kind::Float);
        self.b.with(Op::Xor, float, -i64::from(is_most))
    }

    /// The second key is never the greatest number.
    pub fn keep_least(&mut self, keys: [Reg; 2], value: Value<'a>, depth: usize) -> Best<'a> {
        let (mut values, value) = (keys.to_vec(), [Some(value.carried())]);
        self.merge(&value, &mut |_, regs| {
            values.extend(regs[0]);
            values[0]
        });
        let mut results = self.b.fold(Gather::Least, values, depth).into_iter();
        let mut next = || results.next().expect("each value has its result");
        Best { keys: [next(), next()], value: self.merge(&value, &mut |_, _| next()) }
    }

    /// Whether there was any, and the best of all.
    pub fn best_of(&mut self, all: Vec<Best<'a>>) -> (Reg, Value<'a>) {
        self.least_of(all).map_or((self.b.int(0), Value::None), |best| {
            (self.b.is_not(best.keys[1], i64::MAX), best.value)
        })
    }

    fn least_of(&mut self, all: Vec<Best<'a>>) -> Option<Best<'a>> {
        all.into_iter().reduce(|best, next| {
            let [first, second] =
                [0, 1].map(|nth| self.b.op(Op::Lt, next.keys[nth], best.keys[nth]));
            let ties = self.b.op(Op::Eq, next.keys[0], best.keys[0]);
            let wins = self.b.select(ties, second, first);
            Best {
                keys: [0, 1].map(|nth| self.b.select(wins, next.keys[nth], best.keys[nth])),
                value: self.either(wins, next.value, best.value),
            }
        })
    }

    /// A random key for the member that is being visited. No two members share one.
    pub fn lot(&mut self, draw: Reg) -> Reg {
        let bits = self.b.mix(draw, self.run.trail);
        let (high, low) = (self.b.raised(bits, 32), self.b.unary(Op::Unsigned, self.run.identity));
        let low = self.b.with(Op::Add, low, 1);
        self.b.op(Op::Or, high, low)
    }

    /// The member with the least lot after another's, and its lot.
    pub fn next_by_lot(
        &mut self,
        group: &Group<'a>,
        after: Reg,
        span: Span,
    ) -> Result<(Value<'a>, Reg)> {
        let (draw, zero, depth, mut all) =
            (self.draw(span, 0), self.b.wide(0), self.b.depth(), Vec::new());
        self.members(group, span, &mut |lower, member| {
            let lot = lower.lot(draw);
            let is_later = lower.b.op(Op::Lt, after, lot);
            lower.only_if(is_later, |lower| {
                all.push(lower.keep_least([zero, lot], member, depth));
                Ok(())
            })
        })?;
        Ok(self.least_of(all).map_or((Value::None, after), |best| (best.value, best.keys[1])))
    }

    /// How many members pass a test.
    fn count_where(
        &mut self,
        group: &Group<'a>,
        span: Span,
        test: &dyn Fn(&mut Self, Value<'a>) -> Result<Reg>,
    ) -> Result<Reg> {
        let (depth, mut sums) = (self.b.depth(), Vec::new());
        self.members(group, span, &mut |lower, member| {
            test(lower, member).map(|passes| sums.push(lower.add_up(Kind::Bool, passes, depth)))
        })?;
        Ok(self.sum_of(&sums, span).1)
    }

    pub fn count(&mut self, group: &Group<'a>, span: Span) -> Result<Reg> {
        let zero = self.b.int(0);
        Ok(match *group {
            Group::Grid(grid) => self.b.int(self.extent(grid).size(|_| 0) as i64),
            Group::Range { count, .. } => count,
            Group::Tuple(ref items) => self.b.int(items.len() as i64),
            Group::Species(kin) => (0..32).filter(|species| kin.set >> species & 1 != 0).fold(
                zero,
                |count, species| {
                    let (own, is_it) =
                        (self.roster(species).count, self.b.is(kin.id, species as i64));
                    self.b.select(is_it, own, count)
                },
            ),
            Group::Around { middle, radius } => {
                let [(_, across), (_, down)] = self.square(middle, radius);
                let all = self.b.op(Op::Mul, across, down);
                self.b.with(Op::Sub, all, 1)
            }
            Group::Within { cell, ref kin } => {
                self.by_body(kin).into_iter().fold(zero, |count, (kin, is_its)| {
                    let index = self.index(kin.set, None, false);
                    let (_, own) = self.bin_of_cell(&index, cell, kin, is_its);
                    self.b.op(Op::Add, count, own)
                })
            }
            _ => self.count_where(group, span, &|lower, _| Ok(lower.b.int(1)))?,
        })
    }

    pub fn contains(&mut self, whole: Value<'a>, part: Value<'a>, span: Span) -> Result<Reg> {
        match self.group(whole, span)? {
            Group::Tuple(items) => {
                let none = self.b.int(0);
                items.into_iter().try_fold(none, |any, item| {
                    self.equal(part.clone(), item, span).map(|is| self.b.or(any, is))
                })
            }
            group => self
                .count_where(&group, span, &|lower, member| lower.equal(part.clone(), member, span))
                .map(|count| self.b.is_not(count, 0)),
        }
    }

    /// For each axis: how many cells of a square come before its middle, and how many it has.
    fn square(&mut self, middle: Cell, radius: Reg) -> [(Reg, Reg); 2] {
        let shape = self.shape_of(middle.home());
        [(middle.x, shape.width), (middle.y, shape.height)].map(|(at, size)| {
            let last = i64::from(size) - 1;
            let room_before = if shape.wraps { self.b.int(last) } else { at };
            let before = self.b.op(Op::Min, radius, room_before);
            let room_after = self.b.from(last, if shape.wraps { before } else { at });
            let after = self.b.op(Op::Min, radius, room_after);
            let beside = self.b.op(Op::Add, before, after);
            (before, self.b.with(Op::Add, beside, 1))
        })
    }

    pub fn summary(&mut self, name: &str, call: &Bound<'a>) -> Result<Value<'a>> {
        if matches!(name, "min" | "max") {
            return self.extremum(name == "max", call);
        }
        let (span, (group, at)) = (call.span, call.get(0));
        let group = self.group(group, at)?;
        Ok(match name {
            "len" => Value::Number(Kind::Int, self.count(&group, span)?),
            "choice" => self.choice(&group, span)?,
            "nth" => self.listed_member(&group, call)?,
            "any" | "all" => {
                let settles = |lower: &mut Self, member| {
                    lower
                        .truth(&member, at)
                        .map(|truth| lower.b.with(Op::Xor, truth, (name == "all").into()))
                };
                let count = self.count_where(&group, span, &settles)?;
                Value::Number(
                    Kind::Bool,
                    if name == "all" { self.b.is(count, 0) } else { self.b.is_not(count, 0) },
                )
            }
            _ => {
                let (depth, one, mut sums, mut counts) =
                    (self.b.depth(), self.b.int(1), Vec::new(), Vec::new());
                self.members(&group, span, &mut |lower, member| {
                    let (kind, reg) = lower.number(member, at)?;
                    sums.push(lower.add_up(kind, reg, depth));
                    counts.extend((name == "mean").then(|| lower.add_up(Kind::Bool, one, depth)));
                    Ok(())
                })?;
                if name == "mean" {
                    let (_, count) = self.sum_of(&counts, span);
                    let (mean, found) = (self.mean(&sums, count), self.b.is_not(count, 0));
                    return Ok(self.or_default(found, Value::Number(Kind::Float, mean), call, 1));
                }
                let ((kind, sum), start) = (
                    self.sum_of(&sums, span),
                    call.optional(1).map_or(self.int(0), |(start, _)| start),
                );
                self.binary(Operator::Add, Value::Number(kind, sum), start, span)?
            }
        })
    }

    /// It divides before it narrows, so a mean never overflows.
    fn mean(&mut self, sums: &[Sum], count: Reg) -> Reg {
        let ([whole, part], count) = (self.exact(sums), self.b.unary(Op::Widen, count));
        let times = self.b.op(Op::Div, whole, count);
        let taken = self.b.op(Op::Mul, times, count);
        let (rest, one, half) = (
            self.b.op(Op::Sub, whole, taken),
            self.b.wide(FLOAT_ONE),
            self.b.with(Op::Shr, count, 1),
        );
        let rest = self.b.mul_add(rest, one, part);
        let rest = self.b.op(Op::Add, rest, half);
        let fraction = self.b.op(Op::Div, rest, count);
        self.b.mul_add(times, one, fraction)
    }

    fn or_default(
        &mut self,
        found: Reg,
        value: Value<'a>,
        call: &Bound<'a>,
        default: usize,
    ) -> Value<'a> {
        if let Some((default, _)) = call.optional(default) {
            return self.either(found, value, default);
        }
        let is_empty = self.b.not(found);
        self.fail(is_empty, call.span, "this group is empty; say what to give then, as in `default=0`, or test it with `if` first");
        value
    }

    fn extremum(&mut self, is_most: bool, call: &Bound<'a>) -> Result<Value<'a>> {
        let (span, key, op) =
            (call.span, call.optional(0), if is_most { Op::Max } else { Op::Min });
        let rank_of = |lower: &mut Self, member: &Value<'a>, at: Span| {
            let was_pure = std::mem::replace(&mut lower.cx.is_pure, true);
            let (key, at) = match key.clone() {
                Some((key, at)) => (
                    lower.apply(
                        key,
                        Arguments { listed: vec![(member.clone(), at)], named: Vec::new() },
                        at,
                    )?,
                    at,
                ),
                None if member.index().is_some() => {
                    return lower.refuse(
                        at,
                        format!(
                            "{} has no size of its own; say what to compare, as in `key=lambda o: o.x`",
                            member.in_words()
                        ),
                    );
                }
                None => (member.clone(), at),
            };
            lower.cx.is_pure = was_pure;
            lower.ranks(key, is_most, at)
        };
        if let [(first, _), rest @ ..] = &call.values[..]
            && !rest.is_empty()
            && key.is_none()
        {
            return rest.iter().try_fold(first.clone(), |best, (next, _)| {
                self.extreme(op, best, next.clone(), span)
            });
        }
        let (group, at) = match &call.values[..] {
            [(group, at)] => (self.group(group.clone(), *at)?, *at),
            values => (Group::Tuple(values.iter().map(|(value, _)| value.clone()).collect()), span),
        };
        // A loop that is the same for all subjects can be run once, but then they all break its ties alike.
        let draw = if group.is_of_the_world() { self.purpose(span, 0) } else { self.draw(span, 0) };
        let (entry, depth, mut leaders) = (self.cx.clone(), self.b.depth(), Vec::new());
        loop {
            let (mut all, mut parts) = (Vec::new(), 1);
            self.members(
                &group,
                Span { start: span.start + leaders.len() as u32, ..span },
                &mut |lower, member| {
                    lower.cx = entry.clone();
                    lower.cx.chain = lower.b.mix(entry.chain, lower.run.trail);
                    let ranks = rank_of(lower, &member, at)?;
                    parts = ranks.len();
                    let tie = match &group {
                        Group::Tuple(_) | Group::Range { .. } => {
                            lower.b.unary(Op::Unsigned, lower.run.identity)
                        }
                        _ if key.is_none() && parts == 1 => lower.b.wide(0),
                        _ => lower.lot(draw),
                    };
                    let always = lower.b.int(1);
                    let is_level =
                        leaders.iter().zip(&ranks).fold(always, |all, (&leader, &rank)| {
                            let same = lower.b.op(Op::Eq, leader, rank);
                            lower.b.and(all, same)
                        });
                    lower.only_if(is_level, |lower| {
                        all.push(lower.keep_least(
                            [ranks[leaders.len().min(parts - 1)], tie],
                            member,
                            depth,
                        ));
                        Ok(())
                    })
                },
            )?;
            self.cx = entry.clone();
            // A tuple is compared a part at a time, among those that were level so far.
            if leaders.len() + 1 >= parts {
                let (found, best) = self.best_of(all);
                return Ok(self.or_default(found, best, call, 1));
            }
            leaders.extend(self.least_of(all).map(|best| best.keys[0]));
        }
    }

    fn ranks(&mut self, key: Value<'a>, is_most: bool, span: Span) -> Result<Vec<Reg>> {
        let parts = match key {
            Value::Tuple(parts) if (1..=4).contains(&parts.len()) => parts,
            one => vec![one],
        };
        parts
            .into_iter()
            .map(|part| self.number(part, span).map(|(kind, reg)| self.rank(kind, reg, is_most)))
            .collect()
    }

    fn choice(&mut self, group: &Group<'a>, span: Span) -> Result<Value<'a>> {
        let draw = self.draw(span, 0);
        let listing =
            if matches!(group, Group::Grid(_)) { None } else { self.listing(group, span, None)? };
        let count = match (&listing, group) {
            (Some(listing), _) => listing.count,
            (
                None,
                Group::Grid(_) | Group::Range { .. } | Group::Tuple(_) | Group::Around { .. },
            ) => self.count(group, span)?,
            _ => {
                let (zero, depth, mut all) = (self.b.wide(0), self.b.depth(), Vec::new());
                self.members(group, span, &mut |lower, member| {
                    let lot = lower.lot(draw);
                    all.push(lower.keep_least([zero, lot], member, depth));
                    Ok(())
                })?;
                let (found, member) = self.best_of(all);
                return Ok(self.maybe(found, member));
            }
        };
        let (bound, found) = (self.b.unary(Op::Widen, count), self.b.is_above(count, 0));
        let nth = self.b.below(draw, bound);
        let member = match (listing, group) {
            (Some(listing), _) => {
                let index = self.b.load(Place::word(Space::Plane(listing.plane), 0), nth);
                self.member_of(group, index)
            }
            (None, &Group::Around { middle, radius }) => {
                Value::Cell(self.nth_around(middle, radius, nth))
            }
            _ => self.nth(group, nth, span)?,
        };
        Ok(self.maybe(found, member))
    }

    fn listed_member(&mut self, group: &Group<'a>, call: &Bound<'a>) -> Result<Value<'a>> {
        let (position, zero) = (self.whole_at(call, 1)?, self.b.int(0));
        let Some(listing) = self.listing(group, call.span, None)? else {
            return self.refuse(call.span, "only `cells`, `plots` and a species have an order; pick from one of those, with a test that is the same for all");
        };
        let (is_within, is_natural) =
            (self.b.op(Op::Lt, position, listing.count), self.b.is_above(position, -1));
        let found = self.b.and(is_within, is_natural);
        let position = self.b.select(found, position, zero);
        let index = self.b.load(Place::word(Space::Plane(listing.plane), 0), position);
        let member = self.member_of(group, index);
        Ok(self.maybe(found, member))
    }

    /// A cell or a creature of a group that is picked from a whole one, by its index or its row.
    pub fn member_of(&mut self, group: &Group<'a>, index: Reg) -> Value<'a> {
        match group.whole() {
            Some(Group::Species(kin)) => Value::Creature(self.creature(index, kin.set)),
            Some(&Group::Grid(grid)) => Value::Cell(self.cell_numbered(grid, index)),
            _ => unreachable!("it is picked from a whole group"),
        }
    }

    pub fn nth_around(&mut self, middle: Cell, radius: Reg, nth: Reg) -> Cell {
        let [(left, across), (above, _)] = self.square(middle, radius);
        let own = self.b.mul_add(above, across, left);
        let is_before = self.b.op(Op::Lt, nth, own);
        let is_after = self.b.not(is_before);
        let nth = self.b.op(Op::Add, nth, is_after);
        let row = match (self.b.constant(across), self.b.constant(radius)) {
            // For so few cells, a product divides exactly.
            (Some(across), Some(..=16)) => {
                let product = self.b.with(Op::Mul, nth, (1 << 16) / across + 1);
                self.b.with(Op::Shr, product, 16)
            }
            _ => self.b.op(Op::Div, nth, across),
        };
        let before = self.b.op(Op::Mul, row, across);
        let column = self.b.op(Op::Sub, nth, before);
        let offsets = [self.b.op(Op::Sub, column, left), self.b.op(Op::Sub, row, above)];
        self.cell_beside(middle, offsets).1
    }
}
