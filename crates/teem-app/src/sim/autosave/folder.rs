//! The folder of autosaves, which all windows share.
//!
//! A file is named `edited-WORLD-STAMP.teem` or `watched-WORLD-STAMP.teem`, and never changes.
//! Worlds that have only been watched are counted apart, so that looking through the scenes pushes
//! out nobody's work.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use teem_scene::run_file::RULES;
use teem_scene::save_file::is_damaged_save;
use teem_sim::{Result, Scene, World};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::sim::Report;
use crate::{paths, platform};

/// Of each kind.
const WORLDS_KEPT: usize = 5;
const FILES_A_WORLD: usize = 10;
/// A new world's number is drawn from so many.
const WORLD_NUMBERS: u64 = 1_000_000_000_000;

/// A world that can be opened again.
#[derive(Clone)]
pub struct Kept {
    pub path: PathBuf,
    pub scene: String,
    pub tick: u64,
    pub is_edited: bool,
    /// False for a future that was left, or the same world as another window had it.
    pub is_latest: bool,
}

#[derive(Clone, Copy)]
pub struct Name {
    is_edited: bool,
    world: u64,
    /// Microseconds since 1970, or more if that would not make it the newest.
    stamp: u64,
}

impl Name {
    fn of(path: &Path) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.strip_suffix(".teem")?.split('-');
        let kind = parts.next().filter(|kind| ["edited", "watched"].contains(kind))?;
        let numbers: Vec<u64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let (world, stamp) = match numbers[..] {
            [world, stamp] => (world, stamp),
            // The first release had `edited-1.teem`, the newest, to `edited-5.teem`, and `watched.teem`.
            [place @ 1..=5] => (place, 6 - place),
            [] => (0, 0),
            _ => return None,
        };
        Some(Self { is_edited: kind == "edited", world, stamp })
    }

    fn file_name(self) -> String {
        let kind = if self.is_edited { "edited" } else { "watched" };
        format!("{kind}-{}-{}.teem", self.world, self.stamp)
    }
}

/// What a file has been found to hold.
enum Contents {
    World {
        scene: String,
        tick: u64,
    },
    /// It is neither offered nor counted, and never removed.
    Newer,
}

pub struct Folder {
    path: PathBuf,
    seen: BTreeMap<PathBuf, Contents>,
}

impl Folder {
    pub fn open(path: PathBuf) -> Self {
        platform::remove_leftovers(&path);
        Self { path, seen: BTreeMap::new() }
    }

    /// `None` unless it is one of this folder's worlds.
    pub fn name_of(&self, path: &Path) -> Option<Name> {
        let is_newer = matches!(self.seen.get(path), Some(Contents::Newer));
        Name::of(path).filter(|_| path.parent() == Some(&self.path) && !is_newer)
    }

    /// The latest file of the same world, if this one is gone.
    pub fn successor(&self, path: &Path) -> Option<PathBuf> {
        let gone = self.name_of(path).filter(|_| !platform::is_file(path))?;
        self.files().into_iter().find(|(_, name)| name.world == gone.world).map(|(path, _)| path)
    }

    /// Writes a new file of the world whose last one had this name, or else of a new world.
    pub fn add(
        &mut self,
        world: &World,
        last: Option<Name>,
        is_edited: bool,
    ) -> Result<(Name, PathBuf)> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let newest = self.files().first().map_or(0, |(_, name)| name.stamp);
        let name = Name {
            // A world whose edits are all undone keeps its place.
            is_edited: is_edited || last.is_some_and(|last| last.is_edited),
            world: last.map_or_else(|| platform::random() % WORLD_NUMBERS, |last| last.world),
            // The draw parts two windows that write one world at one time.
            stamp: newest.max(now as u64).saturating_add(1 + platform::random() % 1000),
        };
        let path = self.path.join(name.file_name());
        platform::write(&path, &world.to_save()?)?;
        let contents = Contents::World { scene: world.scene().name().into(), tick: world.tick() };
        self.seen.insert(path.clone(), contents);
        Ok((name, path))
    }

    /// Removes the oldest worlds, and the oldest files of a world that has too many.
    pub fn make_room(&mut self, reports: &mut Vec<Report>) {
        self.look_through(reports);
        let mut counts = [0; 2];
        for files in self.worlds() {
            let count = &mut counts[usize::from(files.iter().any(|kept| kept.is_edited))];
            *count += 1;
            let room = if *count <= WORLDS_KEPT { FILES_A_WORLD } else { 0 };
            files.iter().skip(room).for_each(|kept| platform::remove(&kept.path));
        }
    }

    /// The newest world first, each with its newest file first.
    pub fn list(&mut self, reports: &mut Vec<Report>) -> Vec<Kept> {
        self.look_through(reports);
        self.worlds().concat()
    }

    /// Reads the files that are new, and forgets those that are gone.
    fn look_through(&mut self, reports: &mut Vec<Report>) {
        let mut seen = std::mem::take(&mut self.seen);
        for (path, _) in self.files() {
            let contents = seen.remove(&path).or_else(|| self.look_into(&path, reports));
            self.seen.extend(contents.map(|contents| (path, contents)));
        }
    }

    /// The newest first.
    fn files(&self) -> Vec<(PathBuf, Name)> {
        let named = |path: PathBuf| Name::of(&path).map(|name| (path, name));
        let mut files: Vec<_> = platform::list(&self.path).into_iter().filter_map(named).collect();
        files.sort_by_key(|(_, name)| Reverse(name.stamp));
        files
    }

    /// The files that are known to open, by world.
    fn worlds(&self) -> Vec<Vec<Kept>> {
        let (mut worlds, mut places) = (Vec::new(), BTreeMap::new());
        for (path, Name { is_edited, world, .. }) in self.files() {
            let Some(Contents::World { scene, tick }) = self.seen.get(&path) else { continue };
            let place = *places.entry(world).or_insert(worlds.len());
            let is_latest = place == worlds.len();
            worlds.extend(is_latest.then(Vec::new));
            worlds[place].push(Kept {
                path,
                scene: scene.clone(),
                tick: *tick,
                is_edited,
                is_latest,
            });
        }
        worlds
    }

    /// Sets a damaged file aside. A whole one is a newer teem's if it does not open, or has later rules.
    fn look_into(&self, path: &Path, reports: &mut Vec<Report>) -> Option<Contents> {
        let bytes = platform::read(path, u64::MAX).ok()??;
        if is_damaged_save(&bytes) {
            let aside = paths::unused(&self.path, "damaged", "teem");
            platform::rename(path, &aside).ok()?;
            let aside = aside.display();
            reports.push(Report::Failed(format!("An autosave is damaged, and is now {aside}.")));
            return None;
        }
        let scene = Scene::from_save(bytes).ok();
        let Some(scene) = scene.filter(|scene| scene.saved_rules() <= Some(RULES)) else {
            let why =
                format!("An autosave is from a newer teem, and is left alone: {}", path.display());
            reports.push(Report::Failed(why));
            return Some(Contents::Newer);
        };
        Some(Contents::World { scene: scene.name().into(), tick: scene.first_tick() })
    }
}
