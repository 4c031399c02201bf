//! From the keys of a body or a drive to words of the species table.

use teem_rules::catalog::{Kin, Number, Setting, Unit, Value};
use teem_rules::stack::stacks::{MAX_WEIGHTED_FIELDS, OWN_FIELD, UNSET};

use super::document::{Item, Node};
use super::schema::{Choice, Key};
use super::section::{Section, steps_in};
use super::spatial;
use super::species::{Context, body_of};
use crate::Result;
use crate::tables::{FineSetting, Tables};

const FULL_WEIGHT: f64 = 65_536.0;

/// Whether the nearest whole number of steps misses a value by over 1%.
pub fn is_too_fine(steps: f64) -> bool {
    (steps.round() - steps).abs() > steps.abs() / 100.0
}

/// Stores a number of steps, as the word that `word` makes of a whole one.
fn store(tables: &mut Tables, address: u32, steps: f64, word: impl Fn(i64) -> u32) {
    tables.settings[address as usize] = word(steps.round() as i64);
    if is_too_fine(steps) {
        let (below, share) = (steps.floor() as i64, (steps - steps.floor()) * 2_f64.powi(32));
        tables.fine.push(FineSetting {
            address,
            words: [word(below), word(below + 1)],
            share: share as u32,
        });
    }
}

/// Fills the block at `block`. Longer values go after the table's end.
pub fn write(
    settings: &[Setting],
    table: Option<&Node>,
    context: &Context<'_>,
    tables: &mut Tables,
    block: u32,
) -> Result<()> {
    let materials = context.materials[1..].iter().map(|material| material.name.as_str());
    let fields = context.fields.iter().map(|field| field.name.as_str());
    let section = Section(table);
    for &Setting { word, name, value, about, .. } in settings {
        let (given, address) = (table.and_then(|table| table.get(name)), block + word);
        let field_or =
            |none| given.map_or(Ok(none), |_| index_of(given, "", "field", fields.clone()));
        let word = match value {
            Value::Derived(..) if given.is_none() => UNSET,
            Value::Number(form @ Number { unit, .. })
            | Value::Derived(form @ Number { unit, .. }, _) => {
                let steps = section.real(&Key { name, form, about })? * steps_in(unit);
                store(tables, address, steps, |whole| whole as u32);
                continue;
            }
            Value::Flag(form) => section.flag(&Key { name, form, about })?.into(),
            Value::Choice(options) => {
                let chosen = section.choice(&Key { name, form: Choice(options), about })?;
                options.iter().take_while(|&&option| option != chosen).count() as u32
            }
            Value::Material(default @ "air") => index_of(
                given,
                default,
                "material",
                [default].into_iter().chain(materials.clone()),
            )?,
            Value::Material(default) => {
                1 + index_of(given, default, "material", materials.clone())?
            }
            Value::Field(default) => index_of(given, default, "field", fields.clone())?,
            Value::OptionalField => field_or(UNSET)?,
            Value::FieldOrOwn => field_or(OWN_FIELD)?,
            Value::Pathers(_) => given.map_or(Ok(UNSET), |node| species_named(node, context))?,
            Value::Species(default) => kin(given, default, context)?,
            Value::Vector(..) | Value::Sizes(_) | Value::Direction | Value::Place | Value::Path => {
                let (start, parts) =
                    (tables.settings.len(), spatial::read(value, given, context.sides)?);
                tables.settings.resize(start + parts.len(), 0);
                for (address, steps) in (start as u32..).zip(parts) {
                    store(tables, address, steps, |whole| whole as u32);
                }
                start as u32
            }
            Value::Jump => {
                let [height, distance] = super::pathing::jump(given)?;
                tables.settings[address as usize + 1] = distance;
                height
            }
            Value::Scents if given.is_none() => 0,
            Value::FieldWeights | Value::Scents => {
                let weighted = field_weights(given, fields.clone())?;
                for (address, &(field, weight)) in (address + 1..).zip(&weighted) {
                    store(tables, address, weight * FULL_WEIGHT, |whole| {
                        (whole << 8) as u32 | field
                    });
                }
                weighted.len() as u32
            }
        };
        tables.settings[address as usize] = word;
    }
    Ok(())
}

fn index_of<'n>(
    given: Option<&Node>,
    default: &str,
    what: &str,
    known: impl Iterator<Item = &'n str> + Clone,
) -> Result<u32> {
    let unwritten = Node { item: Item::Text(default.into()), origin: Default::default() };
    Ok(given.unwrap_or(&unwritten).one_of(what, known)? as u32)
}

/// A bit for each species meant. By default they have the body of the one that looks.
fn kin(given: Option<&Node>, default: Kin, context: &Context<'_>) -> Result<u32> {
    let body = body_of(&context.all[context.own].1)?;
    let is_alike = |i: &usize| body_of(&context.all[*i].1).is_ok_and(|own| own.kind == body.kind);
    let alike = (0..context.all.len()).filter(is_alike).fold(0, |bits, i| bits | 1 << i);
    match (given, default) {
        (None, Kin::Own) => Ok(1 << context.own),
        (None, Kin::Others) => Ok(alike & !(1 << context.own)),
        (None, Kin::All) => Ok(alike),
        (Some(node), _) => species_named(node, context),
    }
}

/// A bit for each, of one name or a list.
pub fn species_named(given: &Node, context: &Context<'_>) -> Result<u32> {
    let names = given.one_or_many();
    let known = context.all.iter().map(|(name, _)| name.as_str());
    names.iter().try_fold(0, |bits, node| Ok(bits | 1 << node.one_of("species", known.clone())?))
}

/// The setting of that name, if it is a number.
pub fn number_in(settings: &[(String, teem_script::Setting)], key: &str) -> Option<f64> {
    match settings.iter().find(|(own, _)| own == key)? {
        (_, teem_script::Setting::Number(number)) => Some(number.value()),
        _ => None,
    }
}

/// The settings in the block at `block` that rules can read.
pub fn read_back(
    settings: &[Setting],
    block: u32,
    tables: &Tables,
) -> Vec<(String, teem_script::Setting)> {
    use teem_script::{Kind, Number, Setting as Read};
    let read = |setting: &Setting| {
        let (address, word) = (block + setting.word, tables.word(block + setting.word));
        let number = |kind, value| Number::new(kind, value).ok().map(Read::Number);
        match setting.value {
            Value::Derived(..) if word == UNSET => None,
            Value::Number(form) | Value::Derived(form, _) => {
                let fine = tables.fine.iter().find(|fine| fine.address == address);
                let steps = fine.map_or(word.into(), |fine| {
                    f64::from(fine.words[0]) + f64::from(fine.share) / 2_f64.powi(32)
                });
                number(
                    if matches!(form.unit, Unit::Whole(_)) { Kind::Int } else { Kind::Float },
                    steps / steps_in(form.unit),
                )
            }
            Value::Flag(_) => number(Kind::Bool, word.into()),
            Value::Species(_) | Value::Pathers(_) => {
                Some(Read::Species(if word == UNSET { 0 } else { word }))
            }
            _ => None,
        }
    };
    settings.iter().filter_map(|setting| Some((setting.name.into(), read(setting)?))).collect()
}

fn field_weights<'n>(
    given: Option<&Node>,
    fields: impl Iterator<Item = &'n str> + Clone,
) -> Result<Vec<(u32, f64)>> {
    let Some(node) = given else { return Ok(vec![(OWN_FIELD, 1.0)]) };
    let entries = match &node.item {
        Item::Text(_) => return Ok(vec![(node.one_of("field", fields)? as u32, 1.0)]),
        Item::Table(entries) => entries,
        _ => {
            return Err(
                node.expected("a field's name, or a table such as { trail = 1, rival = -0.5 }")
            );
        }
    };
    let mut words = Vec::new();
    for (name, weight) in entries {
        let field = weight.position_of(name, "field", fields.clone())?;
        let exact = weight.real(-1.0, 1.0, "-1 to 1 (weight)")?;
        match (exact * FULL_WEIGHT).round() as i32 {
            0 if exact != 0.0 => {
                return Err(weight.origin.error(format!("{exact:?} would round to zero")));
            }
            // Tables merge, so a weight of 0 is how a scene drops a field that it inherits.
            0 => {}
            _ => words.push((field as u32, exact)),
        }
    }
    if words.len() > MAX_WEIGHTED_FIELDS as usize {
        return Err(node
            .origin
            .error(format!("one drive can weigh at most {MAX_WEIGHTED_FIELDS} fields")));
    }
    Ok(words)
}
