//! Hatching. A run that counts births comes first, so each newborn's row and id are known when it is written.

use std::collections::BTreeMap;

use teem_ir::{Kernel, Op, Place, Reg, Space, Type};

use super::calls::Bound;
use super::flow::{Key, Part};
use super::{Creature, Location, Lower, Mode, Owned, Result, Value};
use crate::mistake::Span;
use crate::{Kind, name_in_code};

/// The columns that a newborn has from a parent of its own body.
const INHERITED: [&str; 11] = [
    "heading",
    "heading_x",
    "heading_y",
    "heading_z",
    "up_x",
    "up_y",
    "up_z",
    "vx",
    "vy",
    "vz",
    "home",
];

impl<'a> Lower<'a> {
    pub fn hatch(&mut self, parent: &Value<'a>, call: &Bound<'a>) -> Result<Value<'a>> {
        let span = call.span;
        self.need_order_from(0)?;
        let kin = match (call.optional(0), parent) {
            (None, Value::Creature(me)) => vec![me.kin()],
            _ => self.kin(call.get(0).0, call.get(0).1)?,
        };
        let (&[kin], &[(body, _)]) =
            (&kin[..], &self.bodies_of(kin.iter().fold(0, |set, kin| set | kin.set))[..])
        else {
            return self.refuse(span, "a newborn is of one species, whose body must be known; write a `hatch` for each, under `if`");
        };
        self.unit.notes.hatched |= kin.set;
        let earlier = self.current(&Key::Births(body.index()));
        let earlier = self.whole(earlier, span)?;
        let count = self.b.with(Op::Add, earlier, 1);
        self.bind(Key::Births(body.index()), Value::Number(Kind::Int, count));

        let (nursery, owned) = (self.nursery(body.index(), span), Owned::Born(self.spot(span)));
        let before = self.b.load(Place::word(Space::Plane(nursery.starts), 0), Kernel::SUBJECT);
        let nth = self.b.op(Op::Add, before, earlier);
        let [row, id] = [nursery.first_row, nursery.first_id].map(|first| {
            let first = self.b.global(first, Type::Narrow);
            self.b.op(Op::Add, first, nth)
        });
        let newborn = Creature {
            row,
            species: kin.id,
            set: kin.set,
            owned: Some(owned),
            is_other: true,
            way: None,
        };
        let place = self.place(parent, span)?;
        let goal = self.goal(place, false);
        self.bind(Key::Place(owned), goal.clone());
        self.bind(Key::Goal(owned), goal);
        let mut columns = self.inherit(parent, newborn, owned, span)?;
        columns.extend(self.columns_of_place(newborn, place));
        columns.extend([
            (Location::named(body, "id"), id),
            (Location::named(body, "species"), kin.id),
        ]);
        if self.run.mode == Mode::Final {
            self.write_row(
                newborn,
                columns.into_iter().map(|(location, bits)| (location.place, bits)).collect(),
            );
        }
        Ok(Value::Creature(newborn))
    }

    /// Gives a newborn its attributes, and returns their bits. A later one replaces an earlier.
    fn inherit(
        &mut self,
        parent: &Value<'a>,
        newborn: Creature,
        owned: Owned,
        span: Span,
    ) -> Result<Vec<(Location, Reg)>> {
        let (body, thing, model) =
            (self.bodies_of(newborn.set)[0].0, Value::Creature(newborn), self.model);
        let is_alike =
            matches!(parent, Value::Creature(me) if self.bodies_of(me.set)[0].0.kind == body.kind);
        let mut values = Vec::new();
        for column in body.columns() {
            let (location, name) = (
                Location::of_column(body, column, None),
                if column.name == "load" { "carrying" } else { column.name },
            );
            let fresh = |species: &crate::Species| {
                species
                    .fresh
                    .iter()
                    .find(|(own, _)| *own == name)
                    .map_or(column.default, |(_, bits)| *bits)
            };
            let value = match name {
                "heading" if matches!(parent, Value::Creature(_)) => {
                    self.attribute(parent, name, span)?
                }
                _ if is_alike && INHERITED.contains(&name) => self.read(parent, name, span)?,
                _ => {
                    let bits = self.by_species(newborn, |species| fresh(species).into());
                    self.decoded(location, bits)
                }
            };
            values.push((name.to_owned(), value));
        }
        let own = model.species_in(newborn.set);
        let mut vars: BTreeMap<_, Value<'a>> = BTreeMap::new();
        for (bit, var) in
            own.flat_map(|(bit, species)| species.vars.iter().map(move |(var, _)| (bit, var)))
        {
            let (kind, name, is_its) =
                (var.value.kind, name_in_code(&var.name), self.b.is(newborn.species, bit));
            let start = Value::Number(kind, self.b.number(kind.stored_as(), var.value.bits));
            let start =
                vars.remove(&name).map_or(start.clone(), |other| self.either(is_its, start, other));
            vars.insert(name, start);
        }
        for (nth, (name, start)) in (0..).zip(vars) {
            let is_shared = |(bit, own): (u32, &crate::Species)| {
                u32::from(!own.unshared.contains(&name)) << bit
            };
            let sharing: u32 = (0..).zip(&model.species).map(is_shared).sum();
            let having =
                sharing & self.locations(parent, &name).iter().map(|(set, _)| set).sum::<u32>();
            let value = match parent {
                Value::Creature(me) if having != 0 => {
                    let has = if me.species == newborn.species && me.set & !sharing == 0 {
                        self.b.int(1)
                    } else {
                        self.keeps(parent, having)
                    };
                    let own = self.current(&Key::Attribute(Owned::Me, name.clone(), Part::Value));
                    self.either(has, own, start)
                }
                _ => start,
            };
            let value = self.mutated(newborn, &name, nth, value, span)?;
            values.push((name, value));
        }
        let mut columns = Vec::new();
        for (name, value) in values {
            columns.extend(
                self.locations(&thing, &name)
                    .first()
                    .map(|&(_, location)| (location, self.encoded(location, &value))),
            );
            self.bind(Key::Attribute(owned, name, Part::Value), value);
        }
        Ok(columns)
    }

    /// Every word of it, since the row may hold what an earlier creature has left.
    fn write_row(&mut self, newborn: Creature, columns: BTreeMap<Place, Reg>) {
        let (body, mut word) = (self.bodies_of(newborn.set)[0].0.index(), 0);
        while word < self.model.species[newborn.set.ilog2() as usize].row_words as u32 {
            let (mut own, zero) =
                (columns.iter().filter(|(place, _)| place.word == word), self.b.int(0));
            let bits = match own.clone().next() {
                Some((place, &bits)) if place.bits >= 32 => bits,
                _ => own.by_ref().fold(zero, |all, (place, &bits)| {
                    let bits = self.b.with(Op::And, bits, (1 << place.bits) - 1);
                    let shifted = self.b.with(Op::Shl, bits, place.shift.into());
                    self.b.op(Op::Or, all, shifted)
                }),
            };
            let place = Place::of(Space::Rows(body), word, self.b.kind(bits));
            self.b.store(place, newborn.row, bits);
            word += place.bits / 32;
        }
        let (alive, mark) = (self.alive(body), self.b.with(Op::Add, newborn.species, 1));
        self.b.store(alive, newborn.row, mark);
    }

    /// At the end of a run that counts births.
    pub fn store_births(&mut self) -> Result<()> {
        let bodies = self
            .cx
            .env
            .bindings
            .keys()
            .filter_map(|key| if let Key::Births(body) = key { Some(*body) } else { None });
        for body in bodies.collect::<Vec<_>>() {
            let (nursery, count) =
                (self.nursery(body, self.unit.span), self.current(&Key::Births(body)));
            let count = self.whole(count, self.unit.span)?;
            self.b.store(Place::word(Space::Plane(nursery.counts), 0), Kernel::SUBJECT, count);
        }
        Ok(())
    }
}
