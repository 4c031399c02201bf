//! What the commands print and write.

use std::path::{Path, PathBuf};

use serde_json::Value;
use teem_nav::Cost;
use teem_scene::files::PendingFile;
use teem_sim::Result;

use super::bad;
use crate::{console, interrupt};

/// An answer for programs, and the same for people: a line for each label.
pub fn print(as_json: bool, json: Value, lines: &[(&str, String)]) -> Result<()> {
    let rows: Vec<_> =
        lines.iter().map(|(label, text)| [label.to_string(), text.clone()]).collect();
    console::print(if as_json { json.to_string() } else { console::columns(&rows) })
}

/// To three places, without zeros at the end.
pub fn number(value: f64) -> String {
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into()
}

pub fn cost_or(cost: Option<Cost>, otherwise: &str) -> String {
    cost.map_or(otherwise.into(), |cost| number(cost.tiles()))
}

pub fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    let list = items.collect::<Vec<_>>().join(separator);
    if list.is_empty() { "none".into() } else { list }
}

/// A file that was found to be writable before the work began.
pub enum Target {
    /// It is made only at the end, so that Ctrl-C leaves nothing behind.
    File(PathBuf),
    /// A pipe cannot be opened twice.
    Device(PendingFile),
}

impl Target {
    /// It may not be the file `protected`.
    pub fn check(option: &str, path: &Path, protected: Option<&Path>) -> Result<Self> {
        let file = PendingFile::create(path)?;
        console::make_way_for(path);
        let Some(destination) = file.destination() else { return Ok(Self::Device(file)) };
        if protected.and_then(|path| path.canonicalize().ok()).as_deref() == Some(destination) {
            return Err(bad(format!("the level and {option} both name {}", path.display())));
        }
        Ok(Self::File(path.into()))
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::File(path) => {
                interrupt::listen();
                PendingFile::create(&path)?.finish(bytes)
            }
            Self::Device(file) => file.finish(bytes),
        }
    }
}
