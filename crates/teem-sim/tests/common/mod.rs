//! What the tests of this crate share.
#![allow(dead_code, reason = "each test program uses a part")]

use std::path::PathBuf;

use teem_sim::{Plain, Scene, World};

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
