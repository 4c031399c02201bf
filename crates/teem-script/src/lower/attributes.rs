//! Reading an attribute: one's own as it is now, and another's as it was when the step began.

use ruff_python_ast::{Expr, ExprAttribute};
use teem_ir::{Op, Reg};
use teem_rules::catalog::BodyInfo;
use teem_rules::intent::intents::ACT_MOVE;
use teem_rules::pather::record::pather_record::IN_SHORTCUT;

use super::flow::{Key, Part};
use super::{Cell, Creature, Location, Lower, Owned, Result, Value};
use crate::mistake::{Span, nearest};
use crate::vocabulary::{self, Owner};
use crate::{Kind, PLOT_SHIFT, Subjects, name_in_code};

const AXES: [&str; 3] = ["x", "y", "z"];

impl<'a> Lower<'a> {
    /// The cell or the creature before the dot, and the name after it, which for a drive's has a dot itself.
    pub fn holder(&mut self, attribute: &'a ExprAttribute) -> Result<(Value<'a>, String)> {
        let (mut holder, mut name) = (&*attribute.value, name_in_code(&attribute.attr));
        if let Expr::Attribute(drive) = holder {
            let owner = name_in_code(&drive.attr);
            if self.names_a_drive(&owner) {
                (holder, name) = (&drive.value, format!("{owner}.{name}"));
            }
        }
        let (span, value) = (self.span(holder), self.expression(holder)?);
        let why = match self.present(value, span)? {
            thing if thing.index().is_some() => return Ok((self.with_claim(thing), name)),
            species @ Value::Species { .. } if name.contains('.') => return Ok((species, name)),
            Value::Builtin(_) => {
                format!("this is a function, and no module; write `{name}(…)` alone")
            }
            other if let Some(cure) = vocabulary::habit(&name) => {
                format!("{} has no `{name}`; {cure}", other.in_words())
            }
            Value::Group(_) if name == "at" => {
                "`at` counts from a cell; write `me.cell.at(dx, dy)`".into()
            }
            Value::Group(_) | Value::Species { .. } => {
                format!(
                    "this is a whole group; write `me.{name}` for one's own, or `mean(o.{name} for o in …)` for all"
                )
            }
            other => {
                format!(
                    "{} has no `{name}`; put a creature or a cell before the dot",
                    other.in_words()
                )
            }
        };
        self.refuse(span, why)
    }

    /// Marks what this path knows that it has claimed.
    fn with_claim(&self, thing: Value<'a>) -> Value<'a> {
        let is_won = |(won, target): &&(Reg, Value<'a>)| {
            let is_it = match (target, &thing) {
                (Value::Creature(a), Value::Creature(b)) => {
                    (a.row, a.species) == (b.row, b.species)
                }
                (Value::Cell(a), Value::Cell(b)) => (a.index, a.is_plot) == (b.index, b.is_plot),
                _ => false,
            };
            is_it && self.cx.env.known.contains(&(*won, true))
        };
        let owned = thing.owned().or(self
            .run
            .claims
            .iter()
            .find(is_won)
            .and_then(|(_, target)| target.owned()));
        thing.owned_as(owned)
    }

    pub fn owners(thing: &Value<'a>) -> &'static [Owner] {
        if let Value::Cell(_) = thing { &[Owner::Cell] } else { &[Owner::Creature, Owner::Me] }
    }

    pub fn attribute(&mut self, thing: &Value<'a>, name: &str, span: Span) -> Result<Value<'a>> {
        if let Some(method) =
            vocabulary::find(Self::owners(thing), name).filter(|entry| entry.parameters().is_some())
        {
            return self.refuse(
                span,
                format!("`{name}` is a function; call it, as in `{}`", method.usage()),
            );
        }
        let is_stored = !self.locations(thing, name).is_empty();
        let creature = match (thing, name) {
            (Value::Creature(_) | Value::Species { .. }, _)
                if let Some((drive, key)) = name.split_once('.')
                    && (!is_stored || self.is_a_setting(drive, key)) =>
            {
                return self.setting(thing, drive, key, span);
            }
            (Value::Cell(Cell { is_plot: true, .. }), "x" | "y") => {
                let middle = self.stored_place(thing)[usize::from(name == "y")];
                return Ok(Value::Number(Kind::Float, self.b.raised(middle, 16)));
            }
            (Value::Cell(cell @ Cell { is_plot: false, .. }), "plot") if !is_stored => {
                let [x, y] = [cell.x, cell.y].map(|at| self.b.with(Op::Shr, at, PLOT_SHIFT.into()));
                return Ok(Value::Cell(self.cell_at(Subjects::Plots, x, y)));
            }
            (Value::Cell(cell @ Cell { is_plot: false, .. }), "loose") if !is_stored => {
                return Ok(Value::Number(Kind::Bool, self.is_loose(*cell)));
            }
            (Value::Cell(cell @ Cell { is_plot: false, .. }), "powder") if !is_stored => {
                return Ok(Value::Number(Kind::Bool, self.is_powder(*cell)));
            }
            (Value::Cell(cell), "x") => return Ok(Value::Number(Kind::Int, cell.x)),
            (Value::Cell(cell), "y") => return Ok(Value::Number(Kind::Int, cell.y)),
            (Value::Creature(creature), _) => *creature,
            _ => return self.read(thing, name, span),
        };
        Ok(match name {
            "species" => Value::Species { id: creature.species, set: creature.set },
            "id" if matches!(creature.owned, Some(Owned::Born(_) | Owned::SomeBorn)) => {
                return self.refuse(span, "a newborn gets its id when the step ends; give it its parent's instead, as in `kid.parent = me.id`");
            }
            "id" => Value::Number(Kind::Int, self.id(creature)),
            "cell" => {
                let [x, y, _] = self.place(thing, span)?.map(|at| self.b.with(Op::Shr, at, 16));
                Value::Cell(self.cell_at(Subjects::Cells, x, y))
            }
            "hidden" if !is_stored => Value::Number(Kind::Bool, self.is_hidden(creature)),
            "upkeep" if !is_stored => Value::Number(Kind::Float, self.upkeep(creature, span)?),
            "drive" => self.drive(creature, span)?,
            _ if let Some(axis) = AXES.iter().position(|&own| own == name) => {
                let at = self.place(thing, span)?[axis];
                Value::Number(Kind::Float, self.b.raised(at, 16))
            }
            "vx" | "vy" | "vz" | "heading" | "carrying" => {
                self.per_body(creature, &mut |lower, body, own| match body
                    .column(if name == "carrying" { "load" } else { name })
                {
                    Some(_) => lower.read(&own, name, span),
                    None => lower.derived(body, &own, name, span),
                })?
            }
            _ => self.read(thing, name, span)?,
        })
    }

    /// What `value` gives for the body that the creature turns out to have.
    pub fn per_body(
        &mut self,
        creature: Creature,
        value: &mut dyn FnMut(&mut Self, &'static BodyInfo, Value<'a>) -> Result<Value<'a>>,
    ) -> Result<Value<'a>> {
        let mut chosen = None;
        for (body, set) in self.bodies_of(creature.set) {
            let (own, is_it) = (
                value(self, body, Value::Creature(Creature { set, ..creature }))?,
                self.is_among(creature.kin(), set),
            );
            chosen = Some(chosen.map_or(own.clone(), |other| self.either(is_it, own, other)));
        }
        Ok(chosen.unwrap_or(Value::None))
    }

    /// One of the attributes that all have, for a body without that column.
    fn derived(
        &mut self,
        body: &BodyInfo,
        me: &Value<'a>,
        name: &str,
        span: Span,
    ) -> Result<Value<'a>> {
        let mut float =
            |name: &str| self.read(me, name, span).and_then(|value| self.float(value, span));
        let reg = match name {
            "carrying" => return Ok(Value::None),
            "vz" => self.b.wide(0),
            "heading" => {
                let (across, down) = (float("heading_x")?, float("heading_y")?);
                let angle = self.b.atan2(down, across);
                self.b.within_a_turn(angle)
            }
            _ if body.reads_maps => {
                let [from, to, pace, cost, doing] = ["tile", "next", "pace", "cost", "doing"]
                    .map(|name| self.bits_of(Location::named(body, name), me));
                let [from, to] = [from, to].map(|tile| {
                    if name == "vx" {
                        self.b.with(Op::And, tile, 0xffff)
                    } else {
                        self.b.with(Op::Shr, tile, 16)
                    }
                });
                let (tiles, glides) =
                    (self.b.op(Op::Sub, to, from), self.b.is_not(doing, IN_SHORTCUT.into()));
                let pace = self.b.op(Op::Mul, pace, glides);
                let way = self.b.op(Op::Mul, tiles, pace);
                let [way, cost] = [way, cost].map(|reg| self.b.unary(Op::Widen, reg));
                self.b.op(Op::Quotient, way, cost)
            }
            _ => {
                let (heading, Value::Creature(creature)) = (float("heading")?, me) else {
                    return Ok(Value::None);
                };
                let (part, act) = (
                    self.b.sine(heading, (name == "vx").into()),
                    self.bits_of(Location::named(body, "act"), me),
                );
                let (speed, moves, zero) = (
                    self.by_species(*creature, |species| species.speed.into()),
                    self.b.is(act, ACT_MOVE.into()),
                    self.b.int(0),
                );
                let speed = self.b.select(moves, speed, zero);
                let speed = self.b.raised(speed, 16);
                self.b.op(Op::Product, part, speed)
            }
        };
        Ok(Value::Number(Kind::Float, reg))
    }

    /// A narrow constant that depends on the species.
    pub fn by_species(
        &mut self,
        creature: Creature,
        value: impl Fn(&crate::Species) -> i64,
    ) -> Reg {
        let own = self.model.species_in(creature.set);
        let values: Vec<_> = own.map(|(bit, species)| (bit, self.b.int(value(species)))).collect();
        values.iter().fold(values[0].1, |other, &(bit, own)| {
            let is_it = self.b.is(creature.species, bit);
            self.b.select(is_it, own, other)
        })
    }

    fn drive(&mut self, creature: Creature, span: Span) -> Result<Value<'a>> {
        let position = self.read(&Value::Creature(creature), "drive", span)?;
        let (position, mut name, model) = (self.whole(position, span)?, Value::None, self.model);
        for (bit, species) in model.species_in(creature.set) {
            for (nth, drive) in (0..).zip(&species.drives) {
                let (is_its, is_there, own) = (
                    self.b.is(creature.species, bit),
                    self.b.is(position, nth),
                    self.text(&drive.name),
                );
                let is_it = self.b.and(is_its, is_there);
                name = self.either(is_it, own, name);
            }
        }
        Ok(name)
    }

    pub fn id(&mut self, creature: Creature) -> Reg {
        self.column(creature, "id")
    }

    pub fn is_hidden(&mut self, creature: Creature) -> Reg {
        let doing = self.column(creature, "doing");
        self.b.is_above(doing, i64::from(IN_SHORTCUT) - 1)
    }

    /// The bits of a column, or 0 for a body without it.
    fn column(&mut self, creature: Creature, name: &str) -> Reg {
        let (thing, mut bits) = (Value::Creature(creature), None);
        for (body, set) in self.bodies_of(creature.set) {
            let own = body
                .column(name)
                .map(|_| self.bits_of(Location::named(body, name), &thing))
                .unwrap_or_else(|| self.b.int(0));
            let is_it = self.keeps(&thing, set);
            bits = Some(self.b.select(is_it, own, bits.unwrap_or(own)));
        }
        bits.expect("it has a species")
    }

    /// The same as `bits`, but it notes what is read of others, which then must not change in mid-step.
    pub fn bits_of(&mut self, location: Location, thing: &Value<'a>) -> Reg {
        if thing.owned() != Some(Owned::Me) {
            self.unit.notes.read.insert(location.place);
        }
        self.bits(location, thing)
    }

    /// In 16.16, of a cell's middle, or of a creature that is no newborn.
    pub fn stored_place(&mut self, thing: &Value<'a>) -> [Reg; 3] {
        let zero = self.b.int(0);
        match *thing {
            Value::Creature(creature) => AXES.map(|axis| {
                if axis == "z" && self.model.depth == 0 {
                    zero
                } else {
                    self.column(creature, axis)
                }
            }),
            Value::Cell(plot @ Cell { is_plot: true, .. }) => {
                let shape = self.model.shape;
                // One at the world's edge may be cut short.
                let [x, y] = [(plot.x, shape.width), (plot.y, shape.height)].map(|(at, side)| {
                    let start = self.b.with(Op::Shl, at, PLOT_SHIFT.into());
                    let end = self.b.with(Op::Add, start, 1 << PLOT_SHIFT);
                    let end = self.b.with(Op::Min, end, side.into());
                    let both = self.b.op(Op::Add, start, end);
                    self.b.with(Op::Shl, both, 15)
                });
                [x, y, zero]
            }
            Value::Cell(cell) => {
                let [x, y] = [cell.x, cell.y].map(|at| {
                    let corner = self.b.with(Op::Shl, at, 16);
                    self.b.with(Op::Or, corner, 0x8000)
                });
                [x, y, zero]
            }
            _ => [zero; 3],
        }
    }

    pub fn place(&mut self, thing: &Value<'a>, span: Span) -> Result<[Reg; 3]> {
        match thing.owned() {
            Some(born @ (Owned::Born(_) | Owned::SomeBorn)) => self
                .goal_at(&Key::Place(born))
                .map(|(place, _)| place)
                .map_or_else(|| self.unborn("its place", span), Ok),
            _ => Ok(self.stored_place(thing)),
        }
    }

    pub fn unborn<T>(&self, what: &str, span: Span) -> Result<T> {
        self.refuse(span, format!("{what} is not known here of a newborn; use the newborn right after `hatch`, or in a later step"))
    }

    /// As it was when the step began. `None` if it has no such attribute.
    pub fn stored(&mut self, thing: &Value<'a>, name: &str) -> Option<Value<'a>> {
        self.locations(thing, name).into_iter().fold(None, |other, (set, location)| {
            let (bits, is_it) = (self.bits_of(location, thing), self.keeps(thing, set));
            let own = self.decoded(location, bits);
            Some(other.map_or(own.clone(), |other| self.either(is_it, own, other)))
        })
    }

    /// Its locations. It is a mistake if there are none, and a fault for a species without one.
    pub fn find(
        &mut self,
        thing: &Value<'a>,
        name: &str,
        span: Span,
    ) -> Result<Vec<(u32, Location)>> {
        let found = self.locations(thing, name);
        if found.is_empty() {
            return self.refuse(span, self.lacks(thing, name));
        }
        let has = self.keeps(thing, found.iter().map(|(set, _)| set).sum());
        let lacks = self.b.not(has);
        self.fail(lacks, span, &format!("its species has no `{name}`; declare it in the `vars` of each species that this reaches"));
        Ok(found)
    }

    fn lacks(&self, thing: &Value<'a>, name: &str) -> String {
        let model = self.model;
        let of_cells = || {
            model
                .cell_variables
                .iter()
                .map(|own| &own.name)
                .chain(model.fields.iter().map(|(own, _)| own))
                .map(|own| name_in_code(own))
        };
        let (who, declared, table): (String, Vec<_>, _) = match thing {
            Value::Creature(creature) => {
                let own = || model.species_in(creature.set).map(|(_, own)| own);
                let names = own().flat_map(|own| {
                    own.vars
                        .iter()
                        .map(|(var, _)| &var.name)
                        .chain(own.memories.iter().map(|(own, ..)| own))
                });
                (
                    own().map(|own| format!("`{}`", own.name)).collect::<Vec<_>>().join(" or "),
                    names.map(|own| name_in_code(own)).collect(),
                    "in the species' `vars`",
                )
            }
            Value::Cell(Cell { is_plot: true, .. }) => {
                return format!(
                    "a plot has no `{name}`; declare it outside any function, as in `plots.{name} = 0`"
                );
            }
            _ => ("a cell".into(), of_cells().collect(), "under `[cells]`"),
        };
        let near = nearest(
            name,
            declared.iter().map(String::as_str).chain(vocabulary::names(Self::owners(thing))),
        );
        let is_a_cells =
            of_cells().any(|own| own == name) || vocabulary::find(&[Owner::Cell], name).is_some();
        let cure = match vocabulary::habit(name) {
            _ if is_a_cells => format!("its cell has, so write `.cell.{name}`"),
            _ if model.params.iter().any(|own| name_in_code(&own.name) == name) => {
                format!("that is a param, so write `{name}` alone")
            }
            Some(cure) => cure.into(),
            None if near.ends_with('?') => near,
            None if vocabulary::find(&[Owner::Creature, Owner::Me], name).is_some() => {
                "only a creature has that, so write it in a step of a species".into()
            }
            None => format!("declare it {table}, as in `{name} = 0`"),
        };
        format!("{who} has no `{name}`; {cure}")
    }

    /// An attribute that is stored, with any assignments so far.
    pub fn read(&mut self, thing: &Value<'a>, name: &str, span: Span) -> Result<Value<'a>> {
        self.find(thing, name, span)?;
        let key_of = |owned| Key::Attribute(owned, name.into(), Part::Value);
        if let Some(owned) = thing.owned() {
            self.note_reading(&key_of(owned));
            return match self.current(&key_of(owned)) {
                Value::Unset => self.unborn(&format!("`{name}`"), span),
                value => Ok(value),
            };
        }
        // It may turn out to be one that this function has assigned to.
        let (mut value, is_cell) =
            (self.stored(thing, name).unwrap_or(Value::None), matches!(thing, Value::Cell(_)));
        for owned in [if is_cell { Owned::ClaimedCell } else { Owned::ClaimedCreature }, Owned::Me]
        {
            let (own, is_alike) = match owned {
                Owned::Me => (
                    self.run.subject.clone(),
                    !thing.is_other() && matches!(self.run.subject, Value::Cell(_)) == is_cell,
                ),
                _ => (self.current(&Key::Target(owned)), true),
            };
            let can_be = !matches!((&own, thing), (Value::Creature(a), Value::Creature(b)) if a.set & b.set == 0)
                && !matches!((&own, thing), (Value::Cell(a), Value::Cell(b)) if a.is_plot != b.is_plot);
            if is_alike && can_be && self.cx.env.bindings.contains_key(&key_of(owned)) {
                let (is_it, now) =
                    (self.equal(own, thing.clone(), span)?, self.current(&key_of(owned)));
                value = self.either(is_it, now, value);
            }
        }
        Ok(value)
    }
}
