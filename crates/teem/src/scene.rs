//! What programs see of a scene.

use std::path::Path;

use crate::Result;

/// A world's description: its shape, materials, fields, species and scripted edits, or a save.
///
/// Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Scene(pub(crate) teem_scene::Scene);

impl Scene {
    /// Opens a built-in scene by its name, a `.toml` scene, a `.teem` save or a `.teemrun` run.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self> {
        teem_scene::Scene::open(name_or_path).map(Self)
    }

    /// Like [`open`](Self::open) and then [`with`](Self::with), but checks only the result.
    pub fn open_with(name_or_path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self> {
        teem_scene::Scene::open_with(name_or_path, overrides).map(Self)
    }

    /// Reads a scene's text. Files that it names are relative to the working directory.
    pub fn from_toml(text: &str) -> Result<Self> {
        teem_scene::Scene::from_toml(text).map(Self)
    }

    /// Reads the bytes of a save.
    pub fn from_save(bytes: Vec<u8>) -> Result<Self> {
        teem_scene::Scene::from_save(bytes).map(Self)
    }

    /// Reads what [`to_packed`](Self::to_packed) gave. Overrides do to it what they do to the
    /// original, but one that changes how a `map_file` is read needs that file again.
    pub fn from_packed(bytes: &[u8]) -> Result<Self> {
        teem_scene::Scene::from_packed(bytes).map(Self)
    }

    /// The scene as bytes that need no other file.
    pub fn to_packed(&self) -> Result<Vec<u8>> {
        self.0.to_packed()
    }

    /// This scene with keys overridden, each given as `dotted.key=value`.
    pub fn with(&self, overrides: &[&str]) -> Result<Self> {
        self.0.with(overrides).map(Self)
    }

    /// The built-in name, or the file's name without its ending. A save keeps its scene's name.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The seed of every random draw.
    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    /// Width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        self.0.size()
    }

    /// The depth in cells of the space view. A flat world has none.
    pub fn depth(&self) -> Option<u32> {
        self.0.depth()
    }

    /// If it starts from a save, the version of the rules under which that was made.
    pub fn saved_rules(&self) -> Option<u32> {
        self.0.saved_rules()
    }

    /// The names of its fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.0.field_names()
    }
}
