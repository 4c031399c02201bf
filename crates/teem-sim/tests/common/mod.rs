//! What the tests of this crate share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::io::{Read, Write};
use std::path::PathBuf;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use teem_sim::{Plain, Scene, World};
use xxhash_rust::xxh3::xxh3_64;

pub fn scene(text: &str) -> Scene {
    Scene::from_toml(text).unwrap()
}

pub fn start(scene: &Scene) -> World {
    World::new(scene, &Plain).unwrap()
}

pub fn hash_after(scene: &Scene, ticks: u64) -> u64 {
    let mut world = start(scene);
    world.run(ticks).unwrap();
    world.hash().unwrap()
}

pub fn rows(world: &World) -> Vec<String> {
    world.map().unwrap().lines().map(String::from).collect()
}

/// The cell of each creature, in order of id.
pub fn creature_cells(world: &World) -> Vec<[u32; 2]> {
    let creatures = world.creatures().unwrap();
    creatures.iter().map(|c| [c.position[0] as u32, c.position[1] as u32]).collect()
}

/// The message of an error that must be blamed on the input.
#[track_caller]
pub fn refusal<T: std::fmt::Debug>(result: teem_sim::Result<T>) -> String {
    let error = result.unwrap_err();
    assert!(error.is_bad_input(), "{error}");
    error.to_string()
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(message.contains(part), "no `{part}` in: {message}"));
}

/// A scratch folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}

/// What `docs/saves.md` calls the body.
pub fn body_of(save: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    GzDecoder::new(&save[20..]).read_to_end(&mut body).unwrap();
    body
}

/// A save around `body`, put together as `docs/saves.md` says.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(body).unwrap();
    let packed = packed.finish().unwrap();
    [&b"TEEMSAVE"[..], &2u32.to_le_bytes(), &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

/// A save with its header changed.
pub fn with_header(save: &[u8], change: impl FnOnce(&mut serde_json::Value)) -> Vec<u8> {
    let body = body_of(save);
    let (length, rest) = body.split_first_chunk().unwrap();
    let (header, state) = rest.split_at(u32::from_le_bytes(*length) as usize);
    let mut header = serde_json::from_slice(header).unwrap();
    change(&mut header);
    let header = serde_json::to_vec(&header).unwrap();
    sealed(&[&(header.len() as u32).to_le_bytes()[..], &header, state].concat())
}
