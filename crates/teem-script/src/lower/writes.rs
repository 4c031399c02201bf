//! Writing attributes. What a function owns it keeps to itself until its end; what it adds to others is
//! summed apart, and applied when the step ends.

use ruff_python_ast::Operator;
use teem_ir::{Op, Place, Reg, Space};

use super::flow::{Key, Part};
use super::{Coding, Location, Lower, Mode, Owned, Result, Value};
use crate::mistake::{Span, nearest};
use crate::module::Role;
use crate::{FLOAT_ONE, Kind};

/// The columns of bodies that a rule may assign to. Any value in their range is a possible state.
const ASSIGNABLE: [&str; 15] = [
    "meal", "age", "heading", "vx", "vy", "vz", "trail", "covered", "idle", "hauled", "lost",
    "life", "faded", "nerves", "rest",
];

/// Bits to store when a function has ended.
pub struct Write {
    pub location: Location,
    pub index: Reg,
    pub bits: Reg,
    pub when: Reg,
    /// Whether it is to what has been claimed, which counts for more than that one's own assignment.
    pub is_claimed: bool,
}

impl<'a> Lower<'a> {
    /// Refuses an effect where there can be none.
    pub fn may_change(&self, span: Span) -> Result<()> {
        match self.unit.role {
            _ if self.cx.is_pure => self
                .refuse(span, "a generator or a key changes nothing; write this in a `for` loop"),
            Role::Metric | Role::Stop | Role::Colour => self.refuse(
                span,
                "this function only looks, and changes nothing; write this in a `@step`",
            ),
            _ => Ok(()),
        }
    }

    /// Its locations, if a rule may change it.
    fn assignable(
        &mut self,
        thing: &Value<'a>,
        name: &str,
        span: Span,
    ) -> Result<Vec<(u32, Location)>> {
        self.may_change(span)?;
        let cure = match (thing, name) {
            (Value::Creature(_), "x" | "y" | "z" | "cell") => {
                "write `me.move_to((x, y))` or `me.forward(distance)`"
            }
            (Value::Creature(_), "carrying") => "write `me.take(cell)` or `me.drop(cell)`",
            (Value::Creature(_), "species") => "write `me.hatch(species)` and `me.die()`",
            _ => "keep the value in a variable of your own",
        };
        let bodies = if let Value::Creature(creature) = thing {
            self.bodies_of(creature.set)
        } else {
            Vec::new()
        };
        let is_fixed = |body: &teem_rules::catalog::BodyInfo| match name {
            "vx" | "vy" | "vz" => {
                !(body.flies || body.is_inert) || name == "vz" && self.model.depth == 0
            }
            "heading" => body.reads_maps || body.flies,
            _ => !ASSIGNABLE.contains(&name) && body.column(name).is_some(),
        };
        let is_built_in = crate::vocabulary::find(Self::owners(thing), name).is_some()
            && name != "material"
            && !ASSIGNABLE.contains(&name)
            && (!crate::vocabulary::YIELDING.contains(&name)
                || self.locations(thing, name).is_empty());
        if is_built_in || bodies.iter().any(|(body, _)| is_fixed(body)) {
            return self.refuse(span, format!("`{name}` cannot be assigned to here; {cure}"));
        }
        self.find(thing, name, span)
    }

    /// Whether it is a steerer's heading, which is a vector.
    fn is_turning_a_flier(&self, thing: &Value<'a>, name: &str) -> bool {
        matches!(thing, Value::Creature(own) if name == "heading" && self.bodies_of(own.set).iter().all(|(body, _)| body.flies))
            && thing.owned().is_some()
    }

    pub fn set_attribute(
        &mut self,
        thing: &Value<'a>,
        name: &str,
        value: Value<'a>,
        span: Span,
    ) -> Result<()> {
        if self.is_turning_a_flier(thing, name) {
            return self
                .float(value, span)
                .and_then(|degrees| self.turn_flier(thing, degrees, span));
        }
        let locations = self.assignable(thing, name, span)?;
        let Some(owned) = thing.owned() else {
            let what = if matches!(thing, Value::Cell(_)) { "me.cell" } else { "other" };
            let why = "others may assign to this in the same step, and then their order would show";
            return match self.run.subject {
                Value::Cell(_) => self.refuse(
                    span,
                    format!("{why}; write `+=` or `-=`, or let each cell assign to itself"),
                ),
                _ => self.refuse(
                    span,
                    format!("{why}; write `+=` or `-=`, or put this under `if me.claim({what}):`"),
                ),
            };
        };
        let value = self.fitted(&locations, name, value, span)?;
        self.write(thing, owned, name, value)
    }

    /// Assigns a value that fits.
    pub fn write(
        &mut self,
        thing: &Value<'a>,
        owned: Owned,
        name: &str,
        value: Value<'a>,
    ) -> Result<()> {
        self.keep(thing, owned, name, value)?;
        if !matches!(owned, Owned::Born(_) | Owned::SomeBorn) {
            let (yes, nothing) = (self.bool(true), self.int(0));
            self.bind(Key::Attribute(owned, name.into(), Part::IsAssigned), yes);
            self.bind(Key::Attribute(owned, name.into(), Part::Added), nothing);
        }
        Ok(())
    }

    /// A newborn's row is its parent's alone, so that is written at once.
    fn keep(
        &mut self,
        thing: &Value<'a>,
        owned: Owned,
        name: &str,
        value: Value<'a>,
    ) -> Result<()> {
        self.need_order_from(0)?;
        for (set, location) in self.locations(thing, name) {
            match owned {
                Owned::ClaimedCell | Owned::ClaimedCreature => {
                    _ = self.unit.notes.claimed.insert(location.place)
                }
                Owned::Born(_) | Owned::SomeBorn if self.run.mode == Mode::Final => {
                    let (keeps, bits, row) = (
                        self.keeps(thing, set),
                        self.encoded(location, &value),
                        thing.index().expect("it has a row"),
                    );
                    self.b.when(keeps, |b| b.store(location.place, row, bits));
                }
                _ => {}
            }
        }
        if owned != Owned::SomeBorn {
            self.bind(Key::Attribute(owned, name.into(), Part::Value), value);
        }
        Ok(())
    }

    /// A value in the kind of an attribute. One outside its range is a fault.
    pub fn fitted(
        &mut self,
        locations: &[(u32, Location)],
        name: &str,
        value: Value<'a>,
        span: Span,
    ) -> Result<Value<'a>> {
        let Some(kind) = locations[0].1.kind() else {
            return match self.present(value, span)? {
                Value::Text { ref options, .. }
                    if let Some(&other) =
                        options.last().filter(|&&last| last >= self.model.materials.len()) =>
                {
                    let known = self.model.materials.iter().map(|(own, _)| own.as_str());
                    self.refuse(
                        span,
                        format!(
                            "there is no material `{}`; {}",
                            self.texts[other].escape_debug(),
                            nearest(&self.texts[other], known)
                        ),
                    )
                }
                text @ Value::Text { .. } => Ok(text),
                other => self.refuse(
                    span,
                    format!(
                        "a material is a name in quotes, and not {}; write `\"sand\"` or the like",
                        other.in_words()
                    ),
                ),
            };
        };
        if kind == Kind::Bool && !matches!(value, Value::Number(Kind::Bool, _)) {
            return self.refuse(
                span,
                format!("`{name}` holds a bool, and this is {}; write `bool(…)` around it, or declare `{name} = 0`", value.in_words()),
            );
        }
        let (given, reg) = self.number(value, span)?;
        if given > kind {
            return self
                .refuse(span, format!("`{name}` holds an int, and this is a float; declare it with a point, as in `{name} = 0.0`, or write `//` or `int(…)`"));
        }
        let mut reg = self.widened(given, reg, kind);
        for (_, location) in locations {
            match location.coding {
                Coding::Angle { .. } => reg = self.b.within_a_turn(reg),
                Coding::Steps { step, range } => {
                    let [least, most] = range.map(|end| end * step.max(1));
                    let shown = |end: i64| {
                        if step == 0 { end as f64 } else { end as f64 / FLOAT_ONE as f64 }
                    };
                    let is_outside = self.b.is_outside(reg, least, most);
                    self.fail(
                        is_outside,
                        span,
                        &format!("`{name}` lies between {} and {}", shown(least), shown(most)),
                    );
                }
                _ => {}
            }
        }
        Ok(Value::Number(kind, reg))
    }

    /// `+=` or `-=`.
    pub fn add_to_attribute(
        &mut self,
        thing: &Value<'a>,
        name: &str,
        (kind, more): (Kind, Reg),
        op: Operator,
        span: Span,
    ) -> Result<()> {
        let amount = Value::Number(kind, more);
        if self.is_turning_a_flier(thing, name) {
            let heading = self.attribute(thing, name, span)?;
            return self
                .binary(op, heading, amount, span)
                .and_then(|heading| self.set_attribute(thing, name, heading, span));
        }
        let locations = self.assignable(thing, name, span)?;
        let own = match locations[0].1.kind() {
            Some(own) if own >= kind => own,
            Some(Kind::Int) => return self.fitted(&locations, name, amount, span).map(drop),
            _ => {
                return self
                    .refuse(span, format!("`{name}` is no number, so nothing adds to it; assign to it with `=`, or declare `{name} = 0`"));
            }
        };
        let (more, zero) = (self.widened(kind, more, own), self.b.number(own.stored_as(), 0));
        let Some(owned) = thing.owned() else {
            let more =
                if op == Operator::Sub { self.checked(Op::Sub, zero, more, span) } else { more };
            for (set, location) in locations {
                let keeps = self.keeps(thing, set);
                self.add_later(location, thing, more, keeps, span);
            }
            return Ok(());
        };
        let (old, key) =
            (self.read(thing, name, span)?, Key::Attribute(owned, name.into(), Part::Added));
        let new = self.binary(op, old, amount, span)?;
        let new = self.fitted(&locations, name, new, span)?;
        self.keep(thing, owned, name, new)?;
        if !matches!(owned, Owned::Born(_) | Owned::SomeBorn) {
            let added = self.current(&key);
            let (its_kind, added) = self.number(added, span)?;
            let added = self.widened(its_kind, added, own);
            let added = self.b.op(if op == Operator::Sub { Op::Sub } else { Op::Add }, added, more);
            self.bind(key, Value::Number(own, added));
        }
        Ok(())
    }

    /// A float's two words are summed apart, so that no sum overflows on the way.
    fn add_later(
        &mut self,
        location: Location,
        thing: &Value<'a>,
        more: Reg,
        when: Reg,
        span: Span,
    ) {
        if self.run.mode != Mode::Final || self.b.constant(more) == Some(0) {
            return;
        }
        let (plane, index) = (
            Space::Plane(self.sums_for(location, span)),
            thing.index().expect("it is a cell or a creature"),
        );
        let parts = match location.kind() {
            Some(Kind::Float) => {
                vec![self.b.with(Op::Shr, more, 32), self.b.with(Op::And, more, FLOAT_ONE - 1)]
            }
            _ => vec![self.b.unary(Op::Widen, more)],
        };
        for (word, part) in (0..).step_by(2).zip(parts) {
            let is_some = self.b.is_not(part, 0);
            let is_due = self.b.and(when, is_some);
            self.b.when(is_due, |b| b.add_wide(Place::word(plane, word), index, part));
        }
    }

    /// What a function that has ended must store, of itself and of what it has claimed.
    pub fn writes(&mut self) -> Result<Vec<Write>> {
        let span = self.unit.span;
        let changed = self.cx.env.bindings.keys().filter_map(|key| match key {
            Key::Attribute(
                owned @ (Owned::Me | Owned::ClaimedCell | Owned::ClaimedCreature),
                name,
                Part::Value,
            ) => Some((*owned, name.clone())),
            _ => None,
        });
        let mut writes = Vec::new();
        for (owned, name) in changed.collect::<Vec<_>>() {
            let (is_there, thing) = match if owned == Owned::Me {
                self.run.subject.clone()
            } else {
                self.current(&Key::Target(owned))
            } {
                Value::Maybe { present, value, .. } => (present, *value),
                thing => (self.b.int(1), thing),
            };
            let [value, is_assigned, added] = [Part::Value, Part::IsAssigned, Part::Added]
                .map(|part| self.current(&Key::Attribute(owned, name.clone(), part)));
            let Some(index) = thing.index() else { continue };
            for (set, location) in self.locations(&thing, &name) {
                let keeps = self.keeps(&thing, set);
                let (mut when, mut value) = (self.b.and(is_there, keeps), value.clone());
                // A claimer's `=` may replace this one, and what was added must then still count.
                if self.unit.notes.claimed.contains(&location.place) {
                    if let (Value::Number(kind, now), Value::Number(its_kind, more)) =
                        (&value, &added)
                    {
                        let more = self.widened(*its_kind, *more, *kind);
                        self.add_later(location, &thing, more, when, span);
                        value = Value::Number(*kind, self.b.op(Op::Sub, *now, more));
                    }
                    let is_assigned = self.truth(&is_assigned, span)?;
                    when = self.b.and(when, is_assigned);
                }
                writes.push(Write {
                    location,
                    index,
                    bits: self.encoded(location, &value),
                    when,
                    is_claimed: owned != Owned::Me,
                });
            }
        }
        writes.extend(self.writes_of_move()?);
        Ok(writes)
    }

    /// Stores what the function has changed: at once where no other subject reads it, and else in a plane.
    pub fn finish(&mut self) -> Result<()> {
        let (writes, dies) = (self.writes()?, self.current(&Key::Dies));
        let dies = self.truth(&dies, self.unit.span)?;
        writes
            .iter()
            .flat_map(|write| [write.when, write.bits, write.index])
            .chain([dies])
            .for_each(|reg| self.b.settle(reg));
        let is_direct = |lower: &Self, write: &Write| {
            !write.is_claimed
                && write.location.coding != Coding::Matter
                && !lower.unit.notes.read.contains(&write.location.place)
        };
        for alike in writes.chunk_by(|a, b| (a.when, a.is_claimed) == (b.when, b.is_claimed)) {
            self.only_if(alike[0].when, |lower| {
                alike.iter().for_each(|write| {
                    if is_direct(lower, write) {
                        lower.commit(write.location, write.index, write.bits)
                    } else {
                        lower.stage(write)
                    }
                });
                Ok(())
            })?;
        }
        if let Value::Creature(me) = self.run.subject
            && self.b.constant(dies) != Some(0)
        {
            self.remove(me, dies);
        }
        Ok(())
    }

    /// Marks a creature as dead.
    pub fn remove(&mut self, creature: super::Creature, when: Reg) {
        for (body, set) in self.bodies_of(creature.set) {
            let (alive, is_it, dead) = (
                self.alive(body.index()),
                self.keeps(&Value::Creature(creature), set),
                self.b.int(0),
            );
            let when = self.b.and(when, is_it);
            self.plan.dying |= 1 << body.index();
            self.plan.step.dying |= set;
            self.b.when(when, |b| b.store(alive, creature.row, dead));
        }
    }
}
