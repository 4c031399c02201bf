//! The files of level editors, which have layers, and things that are known by their names.
//!
//! Each editor's module turns its files into a [`room::Room`]. The rest is the same for both.

mod choice;
mod grid;
#[cfg(feature = "ldtk")]
mod ldtk;
mod names;
mod openings;
mod pairing;
mod room;
mod rules;
mod shape;
mod sketch;
#[cfg(feature = "tiled")]
mod tiled;
mod walls;
mod world;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Import, Report, source};
use crate::error::ensure;
use crate::memory::check_room;
use crate::{Error, Level, Result};

/// The tiles that all layers and objects may cover together: sixteen times the largest level.
const MAX_WORK: u64 = 1 << 28;

/// The keys that tell one editor's JSON from the other's.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    layers: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    levels: Option<IgnoredAny>,
    worlds: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
}

/// `path` is where the text came from, if that was a file.
pub fn read(
    text: &str,
    options: &Import,
    path: Option<&Path>,
    report: &mut Report,
) -> Result<Level> {
    check_room_to_parse(text)?;
    let keys: Keys = if is_xml(text) { Keys::default() } else { json(text)? };
    let is_map = is_xml(text) || keys.layers.is_some();
    let is_ldtk = !is_map && keys.levels.or(keys.worlds).or(keys.layer_instances).is_some();
    ensure!(
        is_map || is_ldtk || keys.maps.or(keys.patterns).is_some(),
        "it is JSON, but neither a Tiled map nor an LDtk project: it has no layers or levels"
    );
    match is_ldtk {
        #[cfg(feature = "tiled")]
        false if is_map => tiled::read_map(text, options, path, report),
        #[cfg(feature = "tiled")]
        false => tiled::read_world(text, options, path, report),
        #[cfg(not(feature = "tiled"))]
        false => Err(super::lacks("tiled")),
        #[cfg(feature = "ldtk")]
        true => ldtk::read(text, options, path, report),
        #[cfg(not(feature = "ldtk"))]
        true => Err(super::lacks("ldtk")),
    }
}

/// How many tiles have been unpacked or covered.
#[derive(Default)]
pub struct Work(u64);

impl Work {
    /// To be called before so many more are.
    fn spend(&mut self, tiles: u64) -> Result<()> {
        self.0 = self.0.saturating_add(tiles);
        ensure!(TooLarge: self.0 <= MAX_WORK, "it is too large: its layers have over {MAX_WORK} tiles");
        Ok(())
    }

    /// Counts a shape by its bytes, since a template or a tile can be copied any number of times.
    #[cfg(feature = "tiled")]
    fn keep(&mut self, shape: &shape::Shape) -> Result<()> {
        self.spend(size_of_val(&shape.points[..]) as u64)
    }
}

/// Two letters can stand for a whole record, so a tree can be a hundred times as large as its text.
fn check_room_to_parse(text: &str) -> Result<()> {
    let bytes = text.bytes().map(|letter| match letter {
        b'{' => 1024,
        b'<' => 256,
        b'=' | b'[' | b'"' => 128,
        b',' => 16,
        _ => 2,
    });
    check_room("reading it", bytes.sum())
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|why| match why.is_data() {
        true => Error::new(format!("its JSON is not as the editor writes it: {why}")),
        false => Error::new(format!("its JSON is not valid: {why}")),
    })
}

/// Where a file lies that the file at `path` names.
fn beside(path: Option<&Path>, name: &str) -> Result<PathBuf> {
    let lost = || Error::new(format!("it needs the file `{name}`, so it must be read from a file"));
    Ok(path.and_then(Path::parent).ok_or_else(lost)?.join(name.replace('\\', "/")))
}

/// Reads a file that a level names.
fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    // Opening a pipe or a device could wait for ever.
    ensure!(Io: path.is_file(), "it needs the file {}, which is missing", path.display());
    let text = source::decode(&source::read(path)?);
    text.and_then(|text| check_room_to_parse(&text).and_then(|()| parse(&text)))
        .map_err(|error| error.within(path.display()))
}
