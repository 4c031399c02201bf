//! A scene as the start of a shared run.

use std::path::PathBuf;
use std::sync::Arc;

use super::packed::MapCopy;
use super::schema::{MAP_FILE, WORLD};
use super::source::Source;
use super::{Scene, resolve};
use crate::Result;
use crate::command::{Script, Spaced};
use crate::run_file::Ending;
use crate::run_file::{self, Header, RULES, damaged};

const MOST_GROUPS: usize = 64;
const MOST_OVERRIDES: usize = 4096;
const LONGEST_NAME: usize = 80;

/// What a scene was put together from. A run holds these and not the merged tree, since which of
/// two keys was given later can matter.
#[derive(Clone, Default)]
pub struct Parts {
    /// Its text, and that of each file that it extends, each before its file of rules.
    /// A built-in scene is only named.
    pub texts: Arc<[String]>,
    pub files: Vec<PathBuf>,
    /// A group for each layer, even an empty one.
    pub overrides: Vec<Vec<String>>,
    pub map: Option<Arc<MapCopy>>,
}

impl Source {
    pub fn from_run(label: &str, bytes: &[u8]) -> Result<Self> {
        let (header, save) = run_file::read(label, bytes)?;
        let overrides = header.overrides.iter().map(Vec::len).sum::<usize>();
        if header.overrides.len() > MOST_GROUPS || overrides > MOST_OVERRIDES {
            return Err(damaged(label, "it has too many overrides"));
        }
        let source = match (&header.scene[..], save) {
            ([], [_, ..]) => Self::from_save(label, save.into())?,
            ([_, ..], []) => Self::from_texts(label, &header.scene)?,
            _ => return Err(damaged(label, "it needs either a scene or a save")),
        };
        let source = source.with_groups(&header.overrides)?;
        // It comes from someone else, and must not make teem read this machine's files.
        if source.names_a_file() {
            return Err(damaged(label, "it names a `map_file`, and a run holds all that it needs"));
        }
        let start = source.first_tick();
        let ending = Some(header.ending());
        let commands = header.commands.stamped(start);
        let commands = commands.filter(|_| start.checked_add(header.ticks).is_some());
        let commands = commands.ok_or_else(|| damaged(label, "its ticks overflow the clock"))?;
        let name = header.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        Ok(Self { name, script: Script { commands, ending }, ..source })
    }

    pub(super) fn with_groups(self, overrides: &[Vec<String>]) -> Result<Self> {
        overrides.iter().try_fold(self, |source, group| {
            source.overridden(&group.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }

    pub(super) fn first_tick(&self) -> u64 {
        self.saved.as_ref().map_or(0, |saved| saved.header.tick)
    }

    fn names_a_file(&self) -> bool {
        let world = self.document.get(WORLD.name);
        self.saved.is_none() && world.is_some_and(|world| world.get(MAP_FILE.name).is_some())
    }
}

impl Scene {
    /// Reads the bytes of a shared run. A world of it obeys the run's commands as it runs.
    pub fn from_run(bytes: Vec<u8>) -> Result<Self> {
        resolve::resolve(Source::from_run("run", &bytes)?)
    }

    /// Where it was recorded up to, if it is a shared run.
    pub fn ending(&self) -> Option<Ending> {
        self.script().ending
    }

    /// The file that its `map_file` names.
    pub fn map_path(&self) -> Option<PathBuf> {
        self.0.source.map_path()?.canonicalize().ok()
    }

    /// The files of scenes and of rules that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.source.parts.files
    }

    /// The scene that its files now hold, with the same overrides.
    pub fn reopened(&self) -> Result<Self> {
        let Some(path) = self.files().first() else { return Ok(self.clone()) };
        let source = Source::open(path)?.with_groups(&self.0.source.parts.overrides)?;
        resolve::resolve(Source { name: self.name().into(), ..source })
    }

    /// The tick at which a world of it starts.
    pub fn first_tick(&self) -> u64 {
        self.0.source.first_tick()
    }

    pub fn script(&self) -> &Script {
        &self.0.source.script
    }

    /// A run that starts from this scene, and has this hash after so many ticks. `first_save`
    /// gives a save of its start, for a scene that a run cannot hold as text.
    pub fn to_run(
        &self,
        commands: Spaced,
        ticks: u64,
        hash: u64,
        first_save: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let source = &self.0.source;
        let mut header = Header {
            rules: RULES,
            name: source.name.clone(),
            scene: source.parts.texts.to_vec(),
            overrides: source.parts.overrides.iter().filter(|g| !g.is_empty()).cloned().collect(),
            ticks,
            hash: format!("{hash:016x}"),
            commands,
        };
        let overrides = header.overrides.iter().map(Vec::len).sum::<usize>();
        if source.names_a_file()
            || header.overrides.len() > MOST_GROUPS
            || overrides > MOST_OVERRIDES
        {
            (header.scene, header.overrides) = (Vec::new(), Vec::new());
            return run_file::write(&header, &first_save()?);
        }
        run_file::write(&header, source.saved.as_ref().map_or(&[], |saved| saved.bytes()))
    }
}
