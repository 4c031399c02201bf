//! A scene as bytes that need no file, which is what Python's pickles of scenes hold.
//!
//! A save would not do, since it has forgotten how its world starts: another seed or `count`
//! must do to the unpacked scene what it does to the original.

use std::io::{self, BufReader, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::document::{Layer, Node};
use super::schema::{EXITS, MAP, MAP_FILE, WORLD};
use super::source::Source;
use super::{Drawing, Fixtures, MaterialInfo, Scene, Start, resolve};
use crate::command::{Script, Spaced};
use crate::run_file::Ending;
use crate::{Error, Result};

const FORMAT: u32 = 1;

/// It is stored as JSON in gzip, after the format as a little-endian `u32`.
#[derive(Serialize, Deserialize)]
struct Packed {
    name: String,
    base: Base,
    /// In groups, of which the later wins.
    overrides: Vec<Vec<String>>,
    commands: Spaced,
    ending: Option<Ending>,
    map: Option<MapCopy>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Base {
    BuiltIn,
    /// The scene's text, and then that of each file that it extends.
    Texts(Vec<String>),
    Save(Bytes),
}

/// What a `map_file` was read as.
#[derive(Serialize, Deserialize)]
pub struct MapCopy {
    /// The [`reading`] that gave it. Under another, the file must be read again.
    reading: String,
    /// What the file's name is relative to.
    folder: PathBuf,
    /// The file itself, for the scene's digest.
    file: Bytes,
    size: [u32; 2],
    materials: Bytes,
    ants: Vec<[usize; 2]>,
    fixtures: Fixtures,
}

/// In Base64.
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        out.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        STANDARD.decode(String::deserialize(input)?).map(Self).map_err(serde::de::Error::custom)
    }
}

/// All the keys and materials that decide what a map's file is read as.
fn reading(source: &Source, materials: &[MaterialInfo]) -> String {
    let world = source.document.get(WORLD.name).map_or(&[][..], Node::entries);
    let keys = world.iter().filter(|(key, _)| key.starts_with(MAP.name) || key == EXITS.name);
    let keys = keys.map(|(key, node)| format!("{} {key}={}\n", node.origin.rank(), node.to_toml()));
    keys.chain(materials.iter().map(|own| format!("{} {:?}\n", own.letter, own.colour))).collect()
}

impl Source {
    fn map_file(&self) -> Option<&Node> {
        self.document.get(WORLD.name)?.get(MAP_FILE.name)
    }

    fn valid_copy(&self, materials: &[MaterialInfo]) -> Option<&MapCopy> {
        self.parts.map.as_deref().filter(|copy| copy.reading == reading(self, materials))
    }

    /// The map that an unpacked scene brought with it, unless overrides have outdated it.
    pub(super) fn copied_map(&self, materials: &[MaterialInfo]) -> Option<Drawing> {
        let copy = self.valid_copy(materials)?;
        Some(Drawing {
            size: copy.size,
            materials: copy.materials.0.clone(),
            ants: copy.ants.clone(),
            fixtures: copy.fixtures.clone(),
            ..Drawing::blank(&self.map_file()?.origin)
        })
    }

    pub(super) fn map_path(&self) -> Option<std::path::PathBuf> {
        let node = self.map_file()?;
        Some(node.origin.layer.folder.join(node.text().ok()?))
    }

    /// The bytes of its `map_file`. There are none if it names none, or that cannot be read.
    pub(super) fn map_file_bytes(&self, materials: &[MaterialInfo]) -> Vec<u8> {
        let read =
            || crate::text::read_limited(&self.map_path()?, Some(teem_nav::text::BAKED)).ok();
        let copied = self.valid_copy(materials).map(|copy| copy.file.0.clone());
        copied.or_else(read).unwrap_or_default()
    }

    fn adopt_map(&mut self, copy: MapCopy) {
        let world = self.document.get_mut(WORLD.name);
        if let Some(Node { origin, .. }) = world.and_then(|world| world.get_mut(MAP_FILE.name)) {
            let (name, folder) = (origin.layer.name.clone(), copy.folder.clone());
            let (rank, about) = (origin.rank(), origin.layer.about.clone());
            origin.layer = Arc::new(Layer { name, rank, folder, is_users: true, about });
        }
        self.parts.map = Some(Arc::new(copy));
    }
}

impl Scene {
    /// The scene as bytes that need no other file, for [`from_packed`](Self::from_packed).
    pub fn to_packed(&self) -> Result<Vec<u8>> {
        let source = &self.0.source;
        let packed = Packed {
            name: source.name.clone(),
            base: match &source.saved {
                Some(saved) => Base::Save(Bytes(saved.bytes().into())),
                None if source.built_in => Base::BuiltIn,
                None => Base::Texts(source.parts.texts.to_vec()),
            },
            overrides: source.parts.overrides.clone(),
            commands: Spaced::new(self.first_tick(), source.script.commands.iter()),
            ending: source.script.ending,
            map: self.copy_of_map(),
        };
        let write = || -> io::Result<Vec<u8>> {
            let prefix = FORMAT.to_le_bytes().to_vec();
            let mut out = BufWriter::new(GzEncoder::new(prefix, Compression::fast()));
            serde_json::to_writer(&mut out, &packed)?;
            out.into_inner()?.finish()
        };
        write().map_err(|e| Error::failure(format!("cannot pack this scene: {e}")))
    }

    /// Reads what [`to_packed`](Self::to_packed) gave. Overrides do to it what they do to the
    /// original, but one that changes how a `map_file` is read needs that file again.
    pub fn from_packed(bytes: &[u8]) -> Result<Self> {
        let refuse = |why: &str| Error::bad_input(format!("this packed scene {why}"));
        let (format, body) = bytes.split_first_chunk().ok_or_else(|| refuse("is cut short"))?;
        if u32::from_le_bytes(*format) != FORMAT {
            return Err(refuse(&format!("is not of format {FORMAT}, and may need a newer teem")));
        }
        let Packed { name, base, overrides, commands, ending, map } =
            serde_json::from_reader(BufReader::new(GzDecoder::new(body)))
                .map_err(|e| refuse(&format!("is damaged: {e}")))?;
        let source = match base {
            Base::BuiltIn => Source::open(Path::new(&name))?,
            Base::Texts(texts) => Source::from_texts(&name, &texts)?,
            Base::Save(save) => Source::from_save(&name, save.0)?,
        };
        let mut source = source.with_groups(&overrides)?;
        if let Some(copy) = map {
            source.adopt_map(copy);
        }
        let commands = commands.stamped(source.first_tick());
        let commands =
            commands.ok_or_else(|| refuse("is damaged: its ticks overflow the clock"))?;
        resolve::resolve(Source { name, script: Script { commands, ending }, ..source })
    }

    fn copy_of_map(&self) -> Option<MapCopy> {
        let (source, Start::Drawn(drawing)) = (&self.0.source, self.start()) else { return None };
        let node = source.map_file().filter(|node| node.origin.key == drawing.origin.key)?;
        let folder = node.origin.layer.folder.join(".");
        Some(MapCopy {
            reading: reading(source, self.materials()),
            folder: std::path::absolute(&folder).unwrap_or(folder),
            file: Bytes(source.map_file_bytes(self.materials())),
            size: drawing.size,
            materials: Bytes(drawing.materials.clone()),
            ants: drawing.ants.clone(),
            fixtures: self.fixtures().clone(),
        })
    }
}
