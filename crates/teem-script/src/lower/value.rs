//! What an expression stands for while it is compiled, and how several become one where paths meet.

use std::collections::BTreeSet;
use std::rc::Rc;

use teem_ir::Reg;

use super::calls::Closure;
use super::groups::Group;
use super::{Lower, Spot};
use crate::build::Builder;
use crate::vocabulary::Entry;
use crate::{Kind, Subjects};

#[derive(Clone, PartialEq)]
pub enum Value<'a> {
    None,
    Number(Kind, Reg),
    /// What `and` or `or` makes of things of two kinds.
    Truth(Reg),
    /// One of some texts, by their numbers. A material's number is that of its name.
    Text {
        id: Reg,
        options: BTreeSet<usize>,
    },
    Colour(Reg),
    /// The variables of `teem_rules::answer`.
    Answer([Reg; 5]),
    /// One of the species that have a bit set.
    Species {
        id: Reg,
        set: u32,
    },
    Cell(Cell),
    Creature(Creature),
    Tuple(Vec<Self>),
    Group(Shared<Group<'a>>),
    Function(Shared<Closure<'a>>),
    Builtin(Shared<&'static Entry>),
    /// Where it is not present it is `None`, or with `is_unset` it has no value at all.
    Maybe {
        present: Reg,
        value: Box<Self>,
        is_unset: bool,
    },
    Unset,
    /// Things of two kinds, in words. Only reading it is a mistake.
    Conflict(Rc<str>),
    /// What another pass of that loop may have left. To read it, the loop needs an order.
    Leftover(Spot),
}

/// Equal only to its own clones.
pub struct Shared<T>(pub Rc<T>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// What a function may assign to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owned {
    /// The creature or the cell whose turn it is.
    Me,
    ClaimedCell,
    ClaimedCreature,
    /// By the call that has hatched it, or one of several.
    Born(Spot),
    SomeBorn,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    /// A plot is a cell of a coarser grid.
    pub is_plot: bool,
    /// y × width + x.
    pub index: Reg,
    pub x: Reg,
    pub y: Reg,
    pub owned: Option<Owned>,
    /// Whether it is known not to be the one whose turn it is.
    pub is_other: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Creature {
    /// In the table of its species' body.
    pub row: Reg,
    pub species: Reg,
    /// A bit for each species that it may be of.
    pub set: u32,
    pub owned: Option<Owned>,
    pub is_other: bool,
    /// From the one whose turn it is, in 16.16, if a loop has that at hand.
    pub way: Option<[Reg; 2]>,
}

/// Makes one node of what each path has for it, where a path without one does not care.
pub type Pick<'p> = &'p mut dyn FnMut(&mut Builder, &[Option<Reg>]) -> Reg;

impl Cell {
    /// Its grid.
    pub fn home(self) -> Subjects {
        if self.is_plot { Subjects::Plots } else { Subjects::Cells }
    }
}

impl Creature {
    pub fn kin(self) -> super::Kin {
        super::Kin { id: self.species, set: self.set }
    }
}

impl<'a> Value<'a> {
    pub fn group(group: Group<'a>) -> Self {
        Self::Group(Shared(Rc::new(group)))
    }

    pub fn owned(&self) -> Option<Owned> {
        match self {
            Self::Cell(cell) => cell.owned,
            Self::Creature(creature) => creature.owned,
            _ => None,
        }
    }

    /// Whether it is known not to be the one whose turn it is.
    pub fn is_other(&self) -> bool {
        matches!(
            self,
            Self::Cell(Cell { is_other: true, .. })
                | Self::Creature(Creature { is_other: true, .. })
        )
    }

    pub fn owned_as(self, owned: Option<Owned>) -> Self {
        match self {
            Self::Cell(cell) => Self::Cell(Cell { owned, ..cell }),
            Self::Creature(creature) => Self::Creature(Creature { owned, ..creature }),
            other => other,
        }
    }

    /// A cell's index or a creature's row.
    pub fn index(&self) -> Option<Reg> {
        match self {
            Self::Cell(cell) => Some(cell.index),
            Self::Creature(creature) => Some(creature.row),
            _ => None,
        }
    }

    pub fn in_words(&self) -> String {
        let words = match self {
            Self::None => "None",
            Self::Number(Kind::Int, _) => "an int",
            Self::Number(Kind::Float, _) => "a float",
            Self::Number(Kind::Bool, _) => "a bool",
            Self::Truth(_) => "an `and` or `or` of things of two kinds",
            Self::Text { .. } => "text",
            Self::Colour(_) => "a colour",
            Self::Answer(_) => "a drive's answer",
            Self::Species { .. } => "a species",
            Self::Cell(Cell { is_plot: true, .. }) => "a plot",
            Self::Cell(_) => "a cell",
            Self::Creature(_) => "a creature",
            Self::Tuple(items) => return format!("a tuple of {}", items.len()),
            Self::Group(_) => "a group",
            Self::Function(_) | Self::Builtin(_) => "a function",
            Self::Maybe { value, .. } => return value.in_words() + " or None",
            Self::Conflict(words) => words,
            Self::Unset | Self::Leftover(_) => "nothing yet",
        };
        words.into()
    }

    /// As it can go from one pass of a loop to the next.
    pub fn carried(self) -> Self {
        match self {
            Self::Group(_) | Self::Function(_) | Self::Builtin(_) => {
                Self::Conflict("a group or a function from another pass of a loop".into())
            }
            Self::Tuple(items) => Self::Tuple(items.into_iter().map(Self::carried).collect()),
            Self::Maybe { present, value, is_unset } => match value.carried() {
                conflict @ Self::Conflict(_) => conflict,
                value => Self::Maybe { present, value: Box::new(value), is_unset },
            },
            born if matches!(born.owned(), Some(Owned::Born(_))) => {
                born.owned_as(Some(Owned::SomeBorn))
            }
            other => other,
        }
    }
}

impl<'a> Lower<'a> {
    pub fn maybe(&mut self, present: Reg, value: Value<'a>) -> Value<'a> {
        match (self.b.constant(present), value) {
            (Some(1), value) | (_, value @ Value::None) => value,
            (_, Value::Maybe { present: inner, value, is_unset: false }) => {
                Value::Maybe { present: self.b.and(present, inner), value, is_unset: false }
            }
            (_, value) => Value::Maybe { present, value: Box::new(value), is_unset: false },
        }
    }

    pub fn either(&mut self, test: Reg, a: Value<'a>, b: Value<'a>) -> Value<'a> {
        match self.b.constant(test) {
            Some(0) => b,
            Some(_) => a,
            None => self.merge(&[Some(a), Some(b)], &mut |b, regs| match *regs {
                [Some(one), Some(other)] => b.select(test, one, other),
                _ => regs[0].or(regs[1]).expect("one path has it"),
            }),
        }
    }

    /// One value that can stand for that of any path.
    pub fn merge(&mut self, values: &[Option<Value<'a>>], pick: Pick<'_>) -> Value<'a> {
        let all = || values.iter().flatten();
        if let Some(spoiled) = all()
            .find(|value| matches!(value, Value::Leftover(_)))
            .or(all().find(|value| matches!(value, Value::Conflict(_))))
        {
            return spoiled.clone();
        }
        for (missing, is_unset) in [(Value::Unset, true), (Value::None, false)] {
            let is_optional = |value: &Value<'_>| matches!(value, Value::Maybe { is_unset: own, .. } if *own == is_unset);
            if all().all(|value| *value == missing) {
                return missing;
            }
            if all().any(|value| *value == missing || is_optional(value)) {
                let parts = values.iter().map(|value| match value {
                    Some(whole @ Value::Maybe { present, value, .. }) if is_optional(whole) => {
                        (Some(*present), Some((**value).clone()))
                    }
                    Some(value) => (
                        Some(self.b.int((*value != missing).into())),
                        (*value != missing).then(|| value.clone()),
                    ),
                    None => (None, None),
                });
                let (present, inner): (Vec<_>, Vec<_>) = parts.unzip();
                return match self.merge(&inner, pick) {
                    conflict @ Value::Conflict(_) => conflict,
                    value => Value::Maybe {
                        present: pick(&mut self.b, &present),
                        value: Box::new(value),
                        is_unset,
                    },
                };
            }
        }
        self.merge_alike(values, pick).unwrap_or_else(|| {
            let words: BTreeSet<_> = all().map(Value::in_words).collect();
            let words: Vec<_> = words.into_iter().collect();
            Value::Conflict(
                if words.len() == 1 {
                    format!("{} that differs from path to path", words[0])
                } else {
                    words.join(" on one path, and ") + " on another"
                }
                .into(),
            )
        })
    }

    /// `None` if they are of two kinds.
    fn merge_alike(&mut self, values: &[Option<Value<'a>>], pick: Pick<'_>) -> Option<Value<'a>> {
        let all = || values.iter().flatten();
        let mut part = |lower: &mut Self, of: &dyn Fn(&mut Self, &Value<'a>) -> Option<Reg>| {
            let regs = values
                .iter()
                .map(|value| value.as_ref().map_or(Some(None), |value| of(lower, value).map(Some)));
            let regs: Vec<_> = regs.collect::<Option<_>>()?;
            Some(pick(&mut lower.b, &regs))
        };
        macro_rules! part {
            ($pattern:pat => $reg:expr) => {
                part(self, &|_, value| if let $pattern = value { Some($reg) } else { None })?
            };
        }
        let first = all().next()?;
        let owned = match first.owned() {
            same if all().all(|value| value.owned() == same) => same,
            _ => all()
                .all(|value| matches!(value.owned(), Some(Owned::Born(_) | Owned::SomeBorn)))
                .then_some(Owned::SomeBorn),
        };
        let is_other = all().all(Value::is_other);
        let set = all().fold(0, |all, value| match value {
            Value::Species { set, .. } | Value::Creature(Creature { set, .. }) => all | set,
            _ => all,
        });
        Some(match first {
            _ if all().any(|value| matches!(value, Value::Truth(_))) => {
                Value::Truth(part(self, &|lower, value| lower.plain_truth(value))?)
            }
            _ if all().any(|value| matches!(value, Value::Colour(_))) => {
                Value::Colour(part(self, &|lower, value| lower.colour(value))?)
            }
            Value::Number(..) => {
                let kind = all()
                    .filter_map(
                        |value| if let Value::Number(kind, _) = value { Some(*kind) } else { None },
                    )
                    .max()?;
                Value::Number(
                    kind,
                    part(self, &|lower, value| {
                        if let Value::Number(own, reg) = *value {
                            Some(lower.widened(own, reg, kind))
                        } else {
                            None
                        }
                    })?,
                )
            }
            Value::Text { .. } => {
                let options = all().filter_map(|value| {
                    if let Value::Text { options, .. } = value { Some(options) } else { None }
                });
                Value::Text {
                    id: part!(Value::Text { id, .. } => *id),
                    options: options.flatten().copied().collect(),
                }
            }
            Value::Answer(_) => Value::Answer([
                part!(Value::Answer(own) => own[0]),
                part!(Value::Answer(own) => own[1]),
                part!(Value::Answer(own) => own[2]),
                part!(Value::Answer(own) => own[3]),
                part!(Value::Answer(own) => own[4]),
            ]),
            Value::Species { .. } => {
                Value::Species { id: part!(Value::Species { id, .. } => *id), set }
            }
            Value::Cell(Cell { is_plot, .. })
                if all()
                    .all(|value| matches!(value, Value::Cell(own) if own.is_plot == *is_plot)) =>
            {
                Value::Cell(Cell {
                    is_plot: *is_plot,
                    index: part!(Value::Cell(own) => own.index),
                    x: part!(Value::Cell(own) => own.x),
                    y: part!(Value::Cell(own) => own.y),
                    owned,
                    is_other,
                })
            }
            Value::Creature(_) => {
                let row = part!(Value::Creature(own) => own.row);
                let species = if set.count_ones() == 1 {
                    self.b.int(set.ilog2().into())
                } else {
                    part!(Value::Creature(own) => own.species)
                };
                Value::Creature(Creature { row, species, set, owned, is_other, way: None })
            }
            Value::Tuple(items)
                if all().all(
                    |value| matches!(value, Value::Tuple(own) if own.len() == items.len()),
                ) =>
            {
                let nth = |nth: usize| {
                    values
                        .iter()
                        .map(|value| {
                            if let Some(Value::Tuple(own)) = value {
                                Some(own[nth].clone())
                            } else {
                                None
                            }
                        })
                        .collect::<Vec<_>>()
                };
                Value::Tuple(
                    (0..items.len()).map(|position| self.merge(&nth(position), pick)).collect(),
                )
            }
            _ if all().all(|value| value == first) => first.clone(),
            Value::Group(_) => {
                // A range has an order, which this would lose.
                let unordered = |value: &Value<'a>| match value {
                    Value::Group(own) if !matches!(*own.0, Group::Range { .. }) => {
                        Some((*own.0).clone())
                    }
                    _ => None,
                };
                let groups = all().map(unordered).collect::<Option<_>>()?;
                let position = part(self, &|lower, value| {
                    all().position(|own| own == value).map(|nth| lower.b.int(nth as i64))
                })?;
                Value::group(Group::OneOf(position, groups))
            }
            _ => return None,
        })
    }
}
