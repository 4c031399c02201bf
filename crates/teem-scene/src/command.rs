//! What can be done to a running world, and lists of such things.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::run_file::Ending;
use crate::stroke::written;
use crate::{Error, Kind, Number, Result, Stroke};

/// One change to a world, between two ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Paint(#[serde(with = "written")] Stroke),
    /// Removes the creatures with these ids.
    Remove(Vec<u32>),
    /// Overrides, each `dotted.key=value`: any that a save takes.
    Set(Vec<String>),
    /// Takes a dotted key out of the scene, so that its default holds.
    Unset(String),
    /// Brings or removes creatures of a species until so many are alive, within its budget.
    Resize(String, u32),
    /// Replaces every setting with those of this scene, which is in the form that a save holds.
    Rewrite(String),
    /// Gives creatures new values in columns of the dump.
    Assign(Vec<Assignment>),
    /// These three replace a whole grid, row by row: a cell variable in 2³²nds, a field in 65,536ths,
    /// and the cells by their materials' positions.
    Variable(String, Vec<i64>),
    Field(String, Vec<u32>),
    Cells(Vec<u8>),
}

/// For one column: the ids of some creatures, each with its new value in 2³²nds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    pub column: String,
    pub values: Vec<(u32, i64)>,
}

/// In 2³²nds. `name` is that of what it is for.
fn fixed(name: &str, value: f64) -> Result<i64> {
    Ok(Number::new(Kind::Float, value)
        .map_err(|why| Error::bad_input(format!("{name}: {why}")))?
        .bits)
}

impl Assignment {
    pub fn new(column: &str, values: impl IntoIterator<Item = (u32, f64)>) -> Result<Self> {
        let values = values.into_iter().map(|(id, value)| Ok((id, fixed(column, value)?)));
        Ok(Self { column: column.into(), values: values.collect::<Result<_>>()? })
    }
}

impl Command {
    pub fn variable(name: &str, values: &[f64]) -> Result<Self> {
        Ok(Self::Variable(
            name.into(),
            values.iter().map(|&value| fixed(name, value)).collect::<Result<_>>()?,
        ))
    }

    pub fn field(name: &str, levels: &[f64]) -> Result<Self> {
        let level = |&level: &f64| match (0.0..=4000.0).contains(&level) {
            true => Ok((level * 65_536.0).round() as u32),
            false => Err(Error::bad_input(format!("{name}: {level} is outside 0 to 4000"))),
        };
        Ok(Self::Field(name.into(), levels.iter().map(level).collect::<Result<_>>()?))
    }

    pub fn changes_settings(&self) -> bool {
        matches!(self, Self::Set(_) | Self::Unset(_) | Self::Rewrite(_))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let owned = match self {
            Self::Paint(stroke) => stroke.element.len(),
            Self::Remove(ids) => size_of_val(&ids[..]),
            Self::Set(overrides) => overrides.iter().map(|one| size_of_val(one) + one.len()).sum(),
            Self::Unset(text) | Self::Resize(text, _) | Self::Rewrite(text) => text.len(),
            Self::Assign(all) => all.iter().map(|one| size_of_val(&one.values[..])).sum(),
            Self::Variable(_, values) => size_of_val(&values[..]),
            Self::Field(_, levels) => size_of_val(&levels[..]),
            Self::Cells(cells) => cells.len(),
        };
        size_of::<Stamped>() + owned
    }
}

/// A command, and the tick on reaching which the world obeys it.
#[derive(Clone, Debug)]
pub struct Stamped {
    pub tick: u64,
    pub command: Command,
}

/// Commands as files hold them: each after the ticks since the one before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Spaced(Vec<(u64, Command)>);

impl Spaced {
    /// `commands` are in order, and none lies before `start`.
    pub fn new<'a>(mut start: u64, commands: impl IntoIterator<Item = &'a Stamped>) -> Self {
        let spaced = |one: &Stamped| {
            (one.tick - std::mem::replace(&mut start, one.tick), one.command.clone())
        };
        Self(commands.into_iter().map(spaced).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if the ticks overflow the clock.
    pub fn stamped(self, mut tick: u64) -> Option<Arc<[Stamped]>> {
        let stamp = |(wait, command)| {
            tick = tick.checked_add(wait)?;
            Some(Stamped { tick, command })
        };
        self.0.into_iter().map(stamp).collect()
    }
}

/// What a shared run, or a save made in the middle of one, adds to its scene.
#[derive(Clone, Default)]
pub struct Script {
    pub commands: Arc<[Stamped]>,
    /// Only a shared run has one.
    pub ending: Option<Ending>,
}
