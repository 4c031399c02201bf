//! A species' settings as code reads them: `me.body.speed`, `me.bolt.radius`, `having("bolt")`.

use teem_ir::Op;
use teem_rules::catalog::BODIES;

use super::calls::Bound;
use super::{Kin, Location, Lower, Result, Stop, Value};
use crate::mistake::{Span, nearest};
use crate::module::Role;
use crate::{Author, Drive, Kind, Number, Setting, Species, name_in_code};

/// In place of a drive's name.
const BODY: &str = "body";

fn is_called(drive: &Drive, name: &str) -> bool {
    name_in_code(&drive.name) == name || drive.kind == name
}

impl<'a> Lower<'a> {
    pub fn names_a_drive(&self, name: &str) -> bool {
        let is_listed = self
            .model
            .species
            .iter()
            .flat_map(|own| &own.drives)
            .any(|drive| is_called(drive, name));
        let is_built_in =
            BODIES.iter().flat_map(|body| body.drives).any(|drive| drive.name == name);
        let is_defined = self.module.drives().any(|(own, _)| own == name);
        (name == BODY || is_listed || is_built_in || is_defined)
            && !matches!(name, "cell" | "plot" | "species")
    }

    /// Whether a name that is also a column stands for a setting, which species without that column have too.
    pub fn is_a_setting(&self, drive: &str, key: &str) -> bool {
        let name = format!("{drive}.{key}");
        self.model
            .species
            .iter()
            .flat_map(|own| &own.genes)
            .any(|gene| name_in_code(&gene.var) == name)
    }

    /// The one whose answer is being compiled, or else the highest that is on, or else the highest.
    fn drive_in(&self, species: &'a Species, name: &str) -> Option<&'a Drive> {
        let rank = |drive: &&Drive| {
            (self.unit.role != Role::Drive || drive.prefix != self.unit.prefix, !drive.is_on)
        };
        species.drives.iter().filter(|drive| is_called(drive, name)).min_by_key(rank)
    }

    /// A piece of text that is known as the code is compiled.
    pub fn fixed_text(&self, (value, span): (Value<'a>, Span)) -> Result<String> {
        match value {
            Value::Text { options, .. }
                if let (Some(&only), 1) = (options.first(), options.len()) =>
            {
                Ok(self.texts[only].clone())
            }
            other => self.refuse(
                span,
                format!("this needs one name, and not {}; write it in quotes", other.in_words()),
            ),
        }
    }

    fn tuple_of(&mut self, set: u32) -> Value<'a> {
        let own = (0..32).filter(|species| set >> species & 1 != 0);
        Value::Tuple(
            own.map(|species| Value::Species { id: self.b.int(species), set: 1 << species })
                .collect(),
        )
    }

    pub fn having(&mut self, call: &Bound<'a>) -> Result<Value<'a>> {
        let name = name_in_code(&self.fixed_text(call.get(0))?);
        if !self.names_a_drive(&name) {
            let listed = self
                .model
                .species
                .iter()
                .flat_map(|own| &own.drives)
                .map(|drive| drive.name.as_str());
            return self.refuse(
                call.span,
                format!("there is no drive `{}`; {}", name.escape_debug(), nearest(&name, listed)),
            );
        }
        let having = (0..)
            .zip(&self.model.species)
            .map(|(bit, own)| u32::from(self.drive_in(own, &name).is_some()) << bit);
        Ok(self.tuple_of(having.sum()))
    }

    /// `hasattr`, or with a default `getattr`.
    pub fn optional_attribute(&mut self, call: &Bound<'a>) -> Result<Value<'a>> {
        let (thing, name) =
            (self.present(call.get(0).0, call.span)?, name_in_code(&self.fixed_text(call.get(1))?));
        if thing.index().is_none() {
            return self.refuse(
                call.span,
                format!("this needs a creature or a cell, and not {}", thing.in_words()),
            );
        }
        let is_given = crate::reference::is_taken(&name, matches!(thing, Value::Cell(_)));
        let has = match self.locations(&thing, &name).iter().map(|(set, _)| set).sum() {
            _ if is_given => self.b.int(1),
            0 => self.b.int(0),
            set => self.keeps(&thing, set),
        };
        let Some((default, _)) = call.optional(2) else {
            return Ok(Value::Number(Kind::Bool, has));
        };
        self.choose(has, call.span, |lower, has| {
            if has { lower.attribute(&thing, &name, call.span) } else { Ok(default.clone()) }
        })
    }

    /// Of a creature or a species. A species without that drive has 0, or nobody.
    pub fn setting(
        &mut self,
        thing: &Value<'a>,
        drive: &str,
        key: &str,
        span: Span,
    ) -> Result<Value<'a>> {
        let (kin, model) = match *thing {
            Value::Creature(one) => (one.kin(), self.model),
            Value::Species { id, set } => (Kin { id, set }, self.model),
            _ => unreachable!("only those have settings"),
        };
        let all = || model.species_in(kin.set);
        if key == "on" && drive != BODY {
            let on = all()
                .map(|(bit, own)| {
                    u32::from(self.drive_in(own, drive).is_some_and(|own| own.is_on)) << bit
                })
                .sum();
            return Ok(Value::Number(
                Kind::Bool,
                if on == 0 { self.b.int(0) } else { self.is_among(kin, on) },
            ));
        }
        if let ("fired", Value::Creature(_)) = (key, thing) {
            let (mut fired, position) = (self.b.int(0), self.read(thing, "drive", span)?);
            let position = self.whole(position, span)?;
            for (bit, own) in all() {
                for (nth, _) in (0..).zip(&own.drives).filter(|(_, own)| is_called(own, drive)) {
                    let (is_its, is_there) =
                        (self.is_among(kin, 1 << bit), self.b.is(position, nth));
                    let is_it = self.b.and(is_its, is_there);
                    fired = self.b.op(Op::Or, fired, is_it);
                }
            }
            return Ok(Value::Number(Kind::Bool, fired));
        }
        let values = all()
            .map(|(bit, _)| Ok((bit, self.setting_of(thing, bit as usize, drive, key, span)?)));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        let Some(first) = values.iter().find_map(|(_, value)| value.clone()) else {
            return self
                .refuse(span, format!("this species has no drive `{drive}`; list it in `drives`, or test `.{drive}.on` first"));
        };
        let none = match first {
            Value::Number(kind, _) => Value::Number(kind, self.b.number(kind.stored_as(), 0)),
            _ => first.clone(),
        };
        if matches!(first, Value::Tuple(_))
            && values.iter().any(|(_, value)| value.as_ref() != Some(&first))
        {
            if matches!(self.run.subject, Value::Creature(me) if me.species == kin.id) {
                self.unit.notes.parts_species = true;
                return Err(Stop::Retry);
            }
            return self.refuse(
                span,
                "this list differs from species to species; name one species, or read it of `me`",
            );
        }
        let mut values =
            values.into_iter().map(|(bit, value)| (bit, value.unwrap_or(none.clone())));
        let first = values.next().expect("it has a species").1;
        Ok(values.fold(first, |other, (bit, own)| {
            let is_it = self.b.is(kin.id, bit);
            self.either(is_it, own, other)
        }))
    }

    /// `None` if that species has no such drive.
    fn setting_of(
        &mut self,
        thing: &Value<'a>,
        index: usize,
        name: &str,
        key: &str,
        span: Span,
    ) -> Result<Option<Value<'a>>> {
        let species = &self.model.species[index];
        let (drive, settings, whole_key) = match self.drive_in(species, name) {
            _ if name == BODY => (None, &species.settings, key.to_owned()),
            Some(drive) => {
                (Some(drive), &drive.settings, format!("{}.{key}", name_in_code(&drive.name)))
            }
            None => return Ok(None),
        };
        let given = settings.iter().find(|(own, _)| own == key).map(|(_, setting)| setting);
        let usual =
            drive.and_then(|drive| self.module.default_of(drive, key)).map(|number| number.kind);
        let gene = species.genes.iter().find(|gene| name_in_code(&gene.key) == whole_key);
        if let (Some(gene), Value::Creature(one)) = (gene, thing) {
            let own = Value::Creature(super::Creature { set: 1 << index, ..*one });
            let (_, location): (_, Location) = self.locations(&own, &name_in_code(&gene.var))[0];
            let bits = self.bits_of(location, thing);
            let bits = self.b.clamp(bits, gene.range[0].bits, gene.range[1].bits);
            return Ok(Some(match given {
                Some(Setting::Number(Number { kind: Kind::Int, .. }))
                    if usual != Some(Kind::Float) =>
                {
                    self.rounded_to_int(bits)
                }
                None if usual == Some(Kind::Int) => self.rounded_to_int(bits),
                _ => Value::Number(Kind::Float, bits),
            }));
        }
        Ok(Some(match given {
            Some(&Setting::Number(number)) => {
                let number = number.to(number.kind.max(usual.unwrap_or(Kind::Bool)));
                let word =
                    self.plan.setting(index, drive.map_or("", |own| &own.prefix), key, number);
                Value::Number(number.kind, self.b.global(word, number.kind.stored_as()))
            }
            Some(&Setting::Species(set)) => self.tuple_of(set),
            Some(Setting::Name(name)) => {
                let text = self.text(name);
                self.species_named(text.clone(), span).unwrap_or(text)
            }
            None => {
                let function = drive
                    .filter(|own| own.author == Author::Scene)
                    .and_then(|own| self.module.function_of(own));
                let parameters =
                    || function.into_iter().flat_map(|function| function.parameters().skip(1));
                match (
                    function,
                    parameters()
                        .find(|own| name_in_code(own.name()) == key)
                        .and_then(|own| own.default.as_deref()),
                ) {
                    (Some(function), Some(default)) => {
                        self.constant(function.source, default, span)?
                    }
                    _ => {
                        let known = settings
                            .iter()
                            .map(|(own, _)| own.as_str())
                            .chain(parameters().map(|own| own.name().as_str()));
                        return self.refuse(
                            span,
                            format!("`{name}` has no `{key}`; {}", nearest(key, known)),
                        );
                    }
                }
            }
        }))
    }

    fn rounded_to_int(&mut self, float: teem_ir::Reg) -> Value<'a> {
        let whole = self.b.rounded(float, 32);
        Value::Number(Kind::Int, self.b.unary(Op::Low, whole))
    }
}
