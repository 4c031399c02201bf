//! What the sandbox remembers from one start to the next.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use teem_scene::schema::{COUNT, Number};
use teem_sim::{Error, Result};
use toml::{Table, Value};

use crate::{paths, platform};

const FORMAT: i64 = 1;
/// Anything longer is not a settings file.
const MAX_BYTES: u64 = 1 << 20;

const ANTS_KEY: &str = "ants_start_count";
const SEED_WORLD_KEY: &str = "seed_world";
const ELEMENT_KEY: &str = "brush_element";

/// The part of a species' `count` that the window offers.
pub const STARTING_ANTS: Number = Number { default: 4.0, max: 64.0, ..COUNT.form };

/// How the ant farm starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartSettings {
    pub ants: u32,
    pub seed_world: bool,
}

impl Default for StartSettings {
    fn default() -> Self {
        Self { ants: STARTING_ANTS.default as u32, seed_world: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub start: StartSettings,
    /// A label in the palette.
    pub element: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self { start: StartSettings::default(), element: "sand".into() }
    }
}

impl Settings {
    /// A value that this version cannot use is left at its default.
    fn from_table(table: &Table) -> Self {
        let Self { start, element } = Self::default();
        let ants = table.get(ANTS_KEY).and_then(Value::as_integer);
        let ants = ants.filter(|ants| (0..=STARTING_ANTS.max as i64).contains(ants));
        let seed_world = table.get(SEED_WORLD_KEY).and_then(Value::as_bool);
        Self {
            start: StartSettings {
                ants: ants.map_or(start.ants, |ants| ants as u32),
                seed_world: seed_world.unwrap_or(start.seed_world),
            },
            element: table.get(ELEMENT_KEY).and_then(Value::as_str).map_or(element, String::from),
        }
    }

    fn entries(&self) -> [(&'static str, Value); 3] {
        [
            (ANTS_KEY, self.start.ants.into()),
            (SEED_WORLD_KEY, self.start.seed_world.into()),
            (ELEMENT_KEY, self.element.as_str().into()),
        ]
    }
}

/// Settings, and the file that follows them.
pub struct SettingsFile {
    pub values: Settings,
    /// Why the file could not be read.
    pub complaint: Option<String>,
    stored: Settings,
    /// The values at the last attempt to store, so that a failure is reported once.
    tried: Settings,
    path: Option<PathBuf>,
}

impl SettingsFile {
    pub fn read(path: Option<PathBuf>) -> Self {
        let table = path.as_deref().map_or(Ok(Table::new()), read_table);
        let values = table.as_ref().map(Settings::from_table).unwrap_or_default();
        Self { complaint: table.err(), stored: values.clone(), tried: values.clone(), values, path }
    }

    /// Writes the values that changed, and leaves all else in the file: a newer teem, or another
    /// window, may have put it there.
    pub fn store(&mut self) -> Result<()> {
        let Some(path) = self.path.as_deref().filter(|_| self.values != self.tried) else {
            return Ok(());
        };
        self.tried = self.values.clone();
        let mut table = read_table(path).or_else(|_| set_aside(path))?;
        table.entry("format").or_insert(FORMAT.into());
        let before = self.stored.entries().into_iter().zip(Settings::default().entries());
        for ((key, value), ((_, stored), (_, default))) in
            self.values.entries().into_iter().zip(before)
        {
            if value != stored && value == default {
                table.remove(key);
            } else if value != stored {
                table.insert(key.into(), value);
            }
        }
        platform::write(path, table.to_string().as_bytes())?;
        self.stored = self.values.clone();
        Ok(())
    }
}

fn read_table(path: &Path) -> std::result::Result<Table, String> {
    let unusable = |why: &str| format!("Using the default settings: {} {why}.", path.display());
    let bytes = platform::read(path, MAX_BYTES).map_err(|e| match e.kind() {
        ErrorKind::InvalidInput => unusable("is not a settings file"),
        _ => unusable("cannot be read"),
    })?;
    let text = teem_scene::text::decode(&bytes.unwrap_or_default());
    let text = text.map_err(|_| unusable("cannot be read"))?;
    text.parse().map_err(|_| unusable("is damaged"))
}

/// Keeps a damaged file for its owner to mend, and starts afresh.
fn set_aside(path: &Path) -> Result<Table> {
    if let Some(folder) = path.parent().filter(|_| platform::is_file(path)) {
        let kept = paths::unused(folder, "settings-damaged", "toml");
        platform::rename(path, &kept).map_err(|e| cannot_write(path, e))?;
    }
    Ok(Table::new())
}

fn cannot_write(path: &Path, cause: std::io::Error) -> Error {
    Error::failure(format!("cannot write {}: {cause}", path.display()))
}
