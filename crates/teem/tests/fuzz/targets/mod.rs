//! What is fuzzed: by `scripts/fuzz` for minutes, and by the tests beside this for a moment.

mod levels;
mod rules;
mod worlds;

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};

pub struct Target {
    pub name: &'static str,
    /// Tells whether the input was accepted, and panics at a fault.
    pub read: fn(&[u8]) -> bool,
    /// Inputs that are accepted.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: &[Target] = &[
    Target { name: "scene", read: worlds::scene, seeds: worlds::scenes },
    Target { name: "rules", read: rules::code, seeds: rules::codes },
    Target { name: "scene-map", read: worlds::map, seeds: worlds::maps },
    Target { name: "save", read: worlds::save, seeds: worlds::saves },
    Target { name: "link", read: worlds::link, seeds: worlds::links },
    Target { name: "baked", read: levels::baked, seeds: levels::bakes },
    Target { name: "map", read: levels::level, seeds: levels::levels },
    Target { name: "scen", read: levels::scenario, seeds: levels::scenarios },
];

pub fn named(name: &str) -> &'static Target {
    let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("there is no target `{name}`; the choices are {names:?}"))
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::none());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A file of format 1 around a packed body, with a checksum that holds.
fn sealed(magic: &[u8; 8], packed: &[u8]) -> Vec<u8> {
    let checksum = xxhash_rust::xxh3::xxh3_64(packed);
    [magic, &1u32.to_le_bytes()[..], &checksum.to_le_bytes(), packed].concat()
}

/// What `sealed` wraps.
fn unsealed(file: &[u8]) -> &[u8] {
    &file[20..]
}

/// A text as UTF-8, and as Windows saves it.
fn encodings(text: &str) -> [Vec<u8>; 2] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()]
}
