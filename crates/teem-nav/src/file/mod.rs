//! The `.teemnav` file, which `docs/navigation-files.md` lays out.

mod level;
mod maps;
mod slopes;
mod wire;

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::ensure;
use crate::maps::bake::check_memory;
use crate::memory::{GRAPH_BYTES_A_TILE, check_room};
use crate::{Atlas, Level, Maps, Result};
use wire::{Reader, Writer, damaged};

/// How a baked level starts. It may be larger than other files.
pub const MAGIC: &[u8] = b"TEEMNAV\0";
const VERSION: u32 = 2;
const MAX_TEMPLATES: usize = 256;
/// Higher levels take several times as long, for files that are a fifth smaller.
const PACKING: Compression = Compression::new(3);

pub fn write_atlas(atlas: &Atlas) -> Vec<u8> {
    let mut body = Writer::default();
    level::write(&mut body, &atlas.level);
    let fingerprint = xxh3_64(&body.0);
    level::write_units(&mut body, atlas.level.units());
    body.count(atlas.maps.len());
    for maps in &atlas.maps {
        // If an update has made a way too long for a map, the template is saved without any.
        let bare = |_| Maps::bare(&atlas.level, &maps.template, maps.graph.clone());
        let repaired =
            maps.pending.as_ref().map(|_| maps.repaired(&atlas.level).unwrap_or_else(bare));
        maps::write(&mut body, repaired.as_ref().unwrap_or(maps), fingerprint);
    }

    let mut packer = DeflateEncoder::new(Vec::new(), PACKING);
    let packed = packer.write_all(&body.0).and_then(|()| packer.finish());
    let packed = packed.expect("memory can be written to");
    [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

pub fn read_atlas(bytes: &[u8]) -> Result<Atlas> {
    let (level, version, mut body) = open_level(bytes)?;
    let mut atlas = Atlas::new(level);
    let templates = body.count("templates", MAX_TEMPLATES)?;
    // A few bytes ask for a whole graph, which takes long to make.
    let graphs = GRAPH_BYTES_A_TILE * (templates * atlas.level.tiles().len()) as u64;
    check_memory(graphs).and_then(|()| check_room("reading it", graphs))?;
    for _ in 0..templates {
        let spent = atlas.maps.iter().map(|maps| maps.bytes() as u64).sum();
        atlas.maps.push(maps::read(&mut body, version, &atlas.level, spent)?);
    }
    body.finish().map(|()| atlas)
}

/// The level alone, without unpacking its maps.
pub fn read_level(bytes: &[u8]) -> Result<Level> {
    open_level(bytes).map(|(level, ..)| level)
}

/// The level, the file's version, and the rest of its body.
fn open_level(bytes: &[u8]) -> Result<(Level, u32, Reader<'_>)> {
    let (version, mut body) = open(bytes)?;
    let mut level = level::read(&mut body)?;
    if version > 1 {
        level.set_units(level::read_units(&mut body)?);
    }
    Ok((level, version, body))
}

/// Tells apart levels that differ in their frame, their exits or their shortcuts.
pub fn fingerprint_without_tiles(level: &Level) -> u64 {
    let mut bytes = Writer::default();
    level::write_with(&mut bytes, level, &[]);
    xxh3_64(&bytes.0)
}

/// Tells one level from another.
fn fingerprint(level: &Level) -> u64 {
    let mut bytes = Writer::default();
    level::write(&mut bytes, level);
    xxh3_64(&bytes.0)
}

/// Holds an atlas to the limits of reading, so that whatever can be saved can be loaded.
pub fn check_size<'a>(maps: impl Iterator<Item = &'a Maps> + Clone) -> Result<()> {
    let count = maps.clone().count();
    ensure!(TooLarge: count <= MAX_TEMPLATES, "an atlas can have at most {MAX_TEMPLATES} templates");
    check_memory(maps.map(|maps| maps.bytes() as u64).sum())
}

fn open(bytes: &[u8]) -> Result<(u32, Reader<'_>)> {
    ensure!(bytes.starts_with(MAGIC), "it is not a baked file: it does not start with `TEEMNAV`");
    let cut_short = || damaged("it ends too soon");
    let (version, rest) = bytes[MAGIC.len()..].split_first_chunk().ok_or_else(cut_short)?;
    let version = u32::from_le_bytes(*version);
    ensure!(
        Unsupported: (1..=VERSION).contains(&version),
        "the baked file is of version {version}, and this release reads 1 to {VERSION}; \
         it is damaged, or from a later release"
    );
    let (checksum, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(packed) {
        return Err(damaged("it was cut short or changed, so that its checksum is wrong"));
    }
    Ok((version, Reader::new(packed)))
}
