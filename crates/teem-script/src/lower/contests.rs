//! Contested acts.
//!
//! Each contender has a random priority, and a random liking for each of its options. The outcome is as
//! if they chose in order of priority. It is reached in any order: each takes its best option that
//! nobody stronger holds, and then goes on in place of whoever it has displaced. A *board* is the plane
//! that says who holds what.

use teem_ir::{Atomic, Def, Op, Place, Reg, Space, Stmt, Type};

use super::calls::Bound;
use super::flow::Key;
use super::{Creature, Group, Location, Lower, Mode, Owned, Result, Stop, Value};
use crate::mistake::Span;
use crate::plan::Pool;
use crate::{Kind, Subjects};

/// What a board is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prize {
    /// To change a cell or a creature.
    Right,
    Room,
    Meal,
    /// Where eaters may be eaten, meals are settled in rounds. These two last from round to round.
    Eaten,
    Fed,
}

/// A tag is 1 + a row, with its body's position from this bit up.
const BODY_SHIFT: i64 = 28;

enum Options<'a> {
    /// With whether it is there.
    One(Reg, Value<'a>),
    Many(Group<'a>),
}

/// Whether the subject has won, and what.
type Outcome<'a> = (Reg, Value<'a>);

/// One contested act in the code.
#[derive(Clone, Copy)]
struct Act {
    name: &'static str,
    prize: Prize,
    me: Creature,
    span: Span,
}

impl<'a> Lower<'a> {
    pub fn contest(
        &mut self,
        me: Creature,
        name: &'static str,
        call: &Bound<'a>,
    ) -> Result<Value<'a>> {
        let (span, (target, at)) = (call.span, call.get(0));
        if self.is_repeating() || !self.run.unordered.is_empty() {
            return self
                .refuse(span, format!("in a loop this would contest many times; give it the whole group, as in `me.{name}(x for x in … if …)`"));
        }
        if std::mem::replace(&mut self.cx.env.has_contested, true) {
            return self.refuse(span, "this may follow another contested act, and a step has room for one; put it in a `@step` of its own");
        }
        let prize = match name {
            "occupy" => Prize::Room,
            "eat" => Prize::Meal,
            _ => Prize::Right,
        };
        let options = match target {
            Value::Maybe { present, value, .. } if value.index().is_some() => {
                Options::One(present, *value)
            }
            one if one.index().is_some() => Options::One(self.b.int(1), one),
            many => Options::Many(self.group(many, at)?),
        };
        self.unit.notes.has_contests = true;
        self.unit.notes.has_choices |= matches!(options, Options::Many(_));
        let (act, closed) = (Act { name, prize, me, span }, self.run.closed.take());
        let is_able = self.is_able(act)?;
        let ((won, thing), pool) = match &options {
            Options::Many(group) if let Some(outcome) = self.pooled(act, group, is_able)? => {
                outcome
            }
            _ => {
                if self.run.mode == Mode::Claim {
                    self.file(act, &options, is_able)?;
                }
                (self.outcome(act, &options, is_able)?, None)
            }
        };
        self.note_contest(name, &thing, pool)?;
        self.run.closed = closed;
        self.carry_out(act, won, thing, matches!(options, Options::One(..)))
    }

    /// A pool is dealt out after all other claims, which is fair only if none of those is for its options.
    fn note_contest(
        &mut self,
        name: &'static str,
        thing: &Value<'a>,
        pool: Option<Pool>,
    ) -> Result<()> {
        let (notes, set) =
            (&mut self.unit.notes, if let Value::Creature(one) = thing { one.set } else { 0 });
        let is_rival = |&(other, its_set, its_pool): &(&str, u32, Option<Pool>)| {
            let is_for_a_right = |name| matches!(name, "claim" | "take" | "drop");
            let share_a_prize = name == other
                || [name, other].contains(&"claim")
                    && is_for_a_right(name)
                    && is_for_a_right(other);
            share_a_prize && its_pool != pool && (set == its_set || set & its_set != 0)
        };
        if !notes.has_rival_pools && notes.contests.iter().any(is_rival) {
            notes.has_rival_pools = true;
            notes.pooled.clear();
            return Err(Stop::Retry);
        }
        notes.contests.insert((name, set, pool));
        Ok(())
    }

    /// Whether the subject can take part at all.
    fn is_able(&mut self, Act { name, me, span, .. }: Act) -> Result<Reg> {
        if !matches!(name, "take" | "drop") {
            return Ok(self.b.int(1));
        }
        if self.bodies_of(me.set)[0].0.column("load").is_none() {
            return self.refuse(span, "this body carries nothing; use an agent, a crawler or a microbe, or `claim` the cell and assign its `material`");
        }
        let load = self.read(&Value::Creature(me), "carrying", span)?;
        let carries = self.truth(&load, span)?;
        Ok(if name == "drop" { carries } else { self.b.not(carries) })
    }

    /// Whether an option can be won by anyone. It also refuses one of the wrong kind.
    fn is_on_offer(&mut self, Act { name, span, .. }: Act, option: &Value<'a>) -> Result<Reg> {
        match (name, option) {
            (_, _) if matches!(option.owned(), Some(Owned::Born(_) | Owned::SomeBorn)) => {
                self.refuse(span, "a newborn is its parent's already; assign to it directly")
            }
            ("eat", Value::Creature(prey)) => {
                if prey.set & self.unit.species != 0
                    && !std::mem::replace(&mut self.unit.notes.eats_eaters, true)
                {
                    self.unit.notes.pooled.clear();
                    self.unit.notes.contests.clear();
                    return Err(Stop::Retry);
                }
                Ok(self.b.int(1))
            }
            ("claim", Value::Cell(_) | Value::Creature(_)) => Ok(self.b.int(1)),
            ("occupy" | "take" | "drop", Value::Cell(cell))
                if self.model.depth == 0 && !cell.is_plot =>
            {
                let (_, location) = self.locations(option, "material")[0];
                let matter = self.bits_of(location, option);
                let is_open = self.b.is(matter, 0);
                if name != "occupy" {
                    return Ok(if name == "take" { self.b.not(is_open) } else { is_open });
                }
                let occupied = self.occupied();
                let is_held = self.b.load(occupied, cell.index);
                let is_free = self.b.not(is_held);
                Ok(self.b.and(is_open, is_free))
            }
            ("eat", Value::Cell(_)) => {
                self.refuse(span, "only a creature can be eaten; for a cell, write `me.claim(cell)` and assign to it, or `me.take(cell)`")
            }
            (_, Value::Creature(_)) => {
                self.refuse(span, format!("`{name}` needs a cell, and not a creature; write `.cell` after it"))
            }
            (_, Value::Cell(cell)) if !cell.is_plot => {
                self.refuse(span, "space has no cells to contest; write `me.move_to(…)`")
            }
            _ => self.refuse(
                span,
                format!("`{name}` needs cells or creatures, and not {}; give it the members themselves", option.in_words()),
            ),
        }
    }

    /// The same for the subject, which cannot eat itself, nor one whose lot an earlier round has settled.
    fn is_open_to(&mut self, act: Act, option: &Value<'a>) -> Result<Reg> {
        let is_on_offer = self.is_on_offer(act, option)?;
        if act.prize != Prize::Meal || !self.unit.notes.eats_eaters {
            return Ok(is_on_offer);
        }
        let (is_me, is_settled) = (
            self.equal(Value::Creature(act.me), option.clone(), act.span)?,
            self.is_settled(option),
        );
        let is_out = self.b.or(is_me, is_settled);
        Ok(self.b.not(is_out))
    }

    fn is_settled(&mut self, creature: &Value<'a>) -> Reg {
        let [eaten, fed] = [Prize::Eaten, Prize::Fed].map(|prize| self.holder_of(prize, creature));
        let either = self.b.op(Op::Or, eaten, fed);
        self.b.is_not(either, 0)
    }

    /// Each board that an option may be on, with whether it is.
    fn boards(&mut self, prize: Prize, option: &Value<'a>) -> Vec<(Place, Reg)> {
        let homes = match option {
            Value::Creature(creature) => self
                .bodies_of(creature.set)
                .into_iter()
                .map(|(body, set)| (Subjects::Rows(body.index()), set))
                .collect(),
            Value::Cell(cell) => vec![(cell.home(), 1)],
            _ => Vec::new(),
        };
        homes
            .into_iter()
            .map(|(home, set)| (self.board(prize, home), self.keeps(option, set)))
            .collect()
    }

    /// On a board that no thread is writing.
    pub fn holder_of(&mut self, prize: Prize, option: &Value<'a>) -> Reg {
        let (index, nobody) = (option.index().expect("it is a cell or a creature"), self.b.int(0));
        self.boards(prize, option).into_iter().fold(nobody, |other, (board, is_on_it)| {
            let holder = self.b.load(board, index);
            self.b.select(is_on_it, holder, other)
        })
    }

    fn update(&mut self, atomic: Atomic, prize: Prize, option: &Value<'a>, value: Reg) -> Reg {
        let (index, boards) =
            (option.index().expect("it is a cell or a creature"), self.boards(prize, option));
        if let [(board, _)] = boards[..] {
            return self.b.atomic(atomic, board, index, value);
        }
        let old = self.b.variable(Type::Narrow);
        for (board, is_on_it) in boards {
            self.b.when(is_on_it, |b| {
                let own = b.atomic(atomic, board, index, value);
                b.set(old, own);
            });
        }
        old
    }

    pub fn tag(&mut self, body: usize, row: Reg) -> Reg {
        self.b.with(Op::Add, row, 1 + ((body as i64) << BODY_SHIFT))
    }

    /// The position of its body, and its row.
    pub fn untagged(&mut self, tag: Reg) -> (Reg, Reg) {
        let both = self.b.with(Op::Sub, tag, 1);
        (self.b.with(Op::Shr, both, BODY_SHIFT), self.b.with(Op::And, both, (1 << BODY_SHIFT) - 1))
    }

    fn tag_of(&mut self, me: Creature) -> Reg {
        self.tag(self.bodies_of(me.set)[0].0.index(), me.row)
    }

    /// A shuffle of the ids that is new in each step of each tick.
    pub fn priority(&mut self, id: Reg) -> Reg {
        let (key, salt, mixed) = (
            self.b.node(Type::Narrow, Def::Key),
            self.b.int((!self.unit.salt).into()),
            self.b.unary(Op::Scramble, id),
        );
        let key = self.b.mix(key, salt);
        self.b.mix(mixed, key)
    }

    /// Of a subject.
    pub fn priority_by_tag(&mut self, tag: Reg) -> Reg {
        let (its_body, row) = self.untagged(tag);
        let id = self.bodies_of(self.unit.species).into_iter().fold(None, |other, (body, _)| {
            let (id, is_it) = (
                self.b.load(Location::named(body, "id").place, row),
                self.b.is(its_body, body.index() as i64),
            );
            Some(self.b.select(is_it, id, other.unwrap_or(id)))
        });
        self.priority(id.expect("only creatures contest"))
    }

    /// Where nobody has a choice, nobody needs to go on, and a board holds the highest priority.
    fn is_by_priority_alone(&self) -> bool {
        !self.unit.notes.has_choices && !self.unit.notes.eats_eaters
    }

    /// Files the subject's claim, and ends the run.
    fn file(&mut self, act: Act, options: &Options<'a>, mut is_able: Reg) -> Result<()> {
        let (Some((end, displaced)), id) = (self.run.ending, self.id(act.me)) else {
            return Ok(());
        };
        let (mine, tag, prize) = (self.priority(id), self.tag_of(act.me), act.prize);
        if prize == Prize::Meal && self.unit.notes.eats_eaters {
            let is_settled = self.is_settled(&Value::Creature(act.me));
            is_able = self.b.not(is_settled);
        }
        let if_weaker =
            |lower: &mut Self, option: &Value<'a>, then: &mut dyn FnMut(&mut Self, Reg)| {
                let is_open = lower.is_open_to(act, option)?;
                lower.only_if(is_open, |lower| {
                    if lower.is_by_priority_alone() {
                        lower.update(Atomic::Max, prize, option, mine);
                        return Ok(());
                    }
                    let holder = lower.update(Atomic::Read, prize, option, tag);
                    let (is_free, its) = (lower.b.is(holder, 0), lower.priority_by_tag(holder));
                    let is_weaker = lower.b.op(Op::Lt, its, mine);
                    let can_win = lower.b.or(is_free, is_weaker);
                    lower.only_if(can_win, |lower| {
                        then(lower, holder);
                        Ok(())
                    })
                })
            };
        // If another thread has got there first, it tries again itself.
        let displace = |lower: &mut Self, option: &Value<'a>, holder: Reg| {
            let old = lower.update(Atomic::Replace(holder), prize, option, tag);
            let has_won = lower.b.op(Op::Eq, old, holder);
            let next = lower.b.select(has_won, holder, tag);
            lower.b.set(displaced, next);
        };
        self.only_if(is_able, |lower| match options {
            Options::One(is_there, option) => lower.only_if(*is_there, |lower| {
                if_weaker(lower, option, &mut |lower, holder| displace(lower, option, holder))
            }),
            Options::Many(group) => {
                let (draw, zero, depth, mut all) =
                    (lower.draw(act.span, 0), lower.b.wide(0), lower.b.depth(), Vec::new());
                lower.each_option(group, act.span, &mut |lower, option| {
                    if_weaker(lower, &option, &mut |lower, holder| {
                        let lot = lower.lot(draw);
                        all.push(lower.keep_least(
                            [zero, lot],
                            Value::Tuple(vec![option.clone(), Value::Number(Kind::Int, holder)]),
                            depth,
                        ));
                    })
                })?;
                let (found, Value::Tuple(best)) = lower.best_of(all) else { return Ok(()) };
                let [option @ (Value::Cell(_) | Value::Creature(_)), Value::Number(_, holder)] =
                    &best[..]
                else {
                    return Ok(());
                };
                lower.only_if(found, |lower| {
                    displace(lower, option, *holder);
                    Ok(())
                })
            }
        })?;
        self.b.emit(Stmt::Exit(end));
        Ok(())
    }

    /// Members that are `None` are left out.
    fn each_option(
        &mut self,
        group: &Group<'a>,
        span: Span,
        visit: super::groups::Visit<'_, 'a>,
    ) -> Result<()> {
        self.members(group, span, &mut |lower, member| match member {
            Value::Maybe { present, value, .. } => {
                lower.only_if(present, |lower| visit(lower, *value))
            }
            member => visit(lower, member),
        })
    }

    fn outcome(&mut self, act: Act, options: &Options<'a>, is_able: Reg) -> Result<Outcome<'a>> {
        let prize = if act.prize == Prize::Meal && self.unit.notes.eats_eaters {
            Prize::Eaten
        } else {
            act.prize
        };
        let id = self.id(act.me);
        let mark =
            if self.is_by_priority_alone() { self.priority(id) } else { self.tag_of(act.me) };
        match options {
            Options::One(is_there, option) => {
                let (is_on_offer, holder) =
                    (self.is_on_offer(act, option)?, self.holder_of(prize, option));
                let is_mine = self.b.op(Op::Eq, holder, mark);
                // A priority may be 0, as an empty board is.
                Ok((
                    [is_on_offer, *is_there, is_able]
                        .into_iter()
                        .fold(is_mine, |all, one| self.b.and(all, one)),
                    option.clone(),
                ))
            }
            Options::Many(group) => {
                let (zero, depth, mut all) = (self.b.wide(0), self.b.depth(), Vec::new());
                self.each_option(group, act.span, &mut |lower, option| {
                    lower.is_on_offer(act, &option)?;
                    let holder = lower.holder_of(prize, &option);
                    let is_mine = lower.b.op(Op::Eq, holder, mark);
                    lower.only_if(is_mine, |lower| {
                        all.push(lower.keep_least([zero, zero], option, depth));
                        Ok(())
                    })
                })?;
                match self.best_of(all) {
                    (_, Value::Conflict(_) | Value::None) => {
                        self.refuse(act.span, "this group must hold cells alone, or creatures alone; contest each kind in a step of its own")
                    }
                    outcome => Ok(outcome),
                }
            }
        }
    }

    /// Where all contenders have the same options, these are dealt out by a shuffle, and nobody goes through them.
    fn pooled(
        &mut self,
        act: Act,
        group: &Group<'a>,
        is_able: Reg,
    ) -> Result<Option<(Outcome<'a>, Option<Pool>)>> {
        let (site, notes) = ((self.spot(act.span), act.me.set), &self.unit.notes);
        let is_alone = !notes.has_rival_pools && (act.prize != Prize::Meal || !notes.eats_eaters);
        let Some(whole) = group.whole().filter(|_| is_alone) else {
            return Ok(None);
        };
        let example = self.member_of(group, act.me.row);
        self.is_on_offer(act, &example)?;
        let home = Subjects::Rows(self.bodies_of(act.me.set)[0].0.index());
        let name = match (group, whole) {
            (Group::Generator(_), _) => (act.name, Some(site), 0),
            (_, Group::Species(kin)) => (act.name, None, kin.set),
            (_, Group::Grid(Subjects::Plots)) => (act.name, None, u32::MAX),
            _ => (act.name, None, 0),
        };
        let board = self.boards(act.prize, &example)[0].0;
        if self.run.mode == Mode::Claim {
            let Some((end, _)) = self.run.ending.filter(|_| self.unit.notes.pooled.contains(&site))
            else {
                return Ok(None);
            };
            let wishes = self.contenders(name, home).wishes;
            self.b.store(Place::word(Space::Plane(wishes), 0), act.me.row, is_able);
            self.b.emit(Stmt::Exit(end));
        } else if !self.plan.step.dealt.contains(&name) {
            let is_free = |lower: &mut Self, option: &Value<'a>| {
                let (is_on_offer, holder) =
                    (lower.is_on_offer(act, option)?, lower.holder_of(act.prize, option));
                let is_unheld = lower.b.is(holder, 0);
                Ok(lower.b.and(is_on_offer, is_unheld))
            };
            let Some(listing) = self.listing(group, act.span, Some(&is_free))? else {
                return Ok(None);
            };
            let key = self.purpose(act.span, 1);
            self.deal(name, listing, board, key);
        }
        self.unit.notes.pooled.insert(site);
        let prizes = self.contenders(name, home).prizes;
        let dealt = self.b.load(Place::word(Space::Plane(prizes), 0), act.me.row);
        let index = self.b.with(Op::Sub, dealt, 1);
        Ok(Some(((self.b.is_not(dealt, 0), self.member_of(group, index)), Some(name))))
    }

    fn carry_out(
        &mut self,
        Act { name, me, span, .. }: Act,
        won: Reg,
        thing: Value<'a>,
        is_named: bool,
    ) -> Result<Value<'a>> {
        let owned = if matches!(thing, Value::Cell(_)) {
            Owned::ClaimedCell
        } else {
            Owned::ClaimedCreature
        };
        let claimed = if thing.owned() == Some(Owned::Me) {
            thing.clone()
        } else {
            thing.clone().owned_as(Some(owned))
        };
        if matches!(name, "claim" | "take" | "drop") {
            let target = self.maybe(won, claimed.clone());
            self.bind(Key::Target(owned), target);
        }
        match (name, &thing) {
            ("claim", _) => {
                self.run.claims.extend(is_named.then(|| (won, claimed.clone())));
                return Ok(self.maybe(won, claimed));
            }
            (_, &Value::Creature(prey)) => {
                if self.run.mode == Mode::Final && !self.unit.notes.eats_eaters {
                    self.remove(prey, won);
                }
                return Ok(self.maybe(won, thing));
            }
            _ => {}
        }
        self.fork(won, |lower, has_won| {
            let me_too = Value::Creature(me);
            let (load, matter) = match name {
                _ if !has_won => return Ok(()),
                "occupy" => {
                    let middle = lower.stored_place(&thing);
                    lower.arrive(me, middle);
                    return Ok(());
                }
                "take" => (lower.read(&claimed, "material", span)?, lower.text("air")),
                _ => {
                    let load = lower.read(&me_too, "carrying", span)?;
                    (Value::None, lower.present(load, span)?)
                }
            };
            lower.write(&me_too, Owned::Me, "carrying", load)?;
            lower.write(&claimed, owned, "material", matter)
        })?;
        Ok(Value::Number(Kind::Bool, won))
    }
}
