//! What can be done to a running world, and lists of such things.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Stroke;
use crate::run_file::Ending;
use crate::stroke::written;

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
}

impl Command {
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
