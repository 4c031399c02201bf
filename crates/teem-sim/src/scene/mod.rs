//! Scenes: from TOML text to checked tables.
//!
//! `source` finds the files and `document` merges them into one tree that remembers where each
//! value came from. `resolve` reads that tree, section by section, by the keys in `schema`.

mod assign;
mod builtin;
mod digest;
mod document;
mod edits;
mod fixtures;
mod json_schema;
mod lattice;
mod level;
mod look;
mod map;
mod packed;
mod palette;
pub(crate) mod pathing;
mod population;
mod reference;
mod resolve;
mod revise;
pub mod schema;
mod section;
mod settings;
mod shared;
mod source;
mod space;
mod spatial;
mod species;
mod stack;
mod terrain;
pub mod text;

use std::path::Path;
use std::sync::Arc;

use teem_rules::catalog::BodyInfo;

use crate::bodies::Headcount;
use crate::save::Saved;
use crate::tables::Tables;
use crate::{Error, Result, Stroke};
pub use builtin::{BUILT_INS, BuiltIn, built_in};
pub(crate) use document::Origin;
pub use fixtures::{Fixtures, Pipe};
pub use json_schema::json_schema;
pub use look::{PALETTE_LIMIT, PALETTES, Palette};
pub(crate) use map::Drawing;
pub use reference::reference_tables;
pub use section::unknown_name;
use source::Source;
pub use space::{Obstacle, Viewpoint};
pub use stack::Stacked;
pub(crate) use terrain::TerrainPlan;
pub(crate) use text::MAX_SCENE_BYTES;

/// Rows of the built-in materials.
pub(crate) const SAND: u32 = 1;
pub(crate) const FOOD: u32 = 4;
pub(crate) const HOME: u32 = 5;

/// A world's description: its shape, materials, fields, species and scripted edits, or a save.
///
/// Cloning one is cheap.
#[derive(Clone)]
pub struct Scene(Arc<Resolved>);

struct Resolved {
    source: Source,
    seed: u64,
    tables: Box<Tables>,
    materials: Vec<MaterialInfo>,
    fields: Vec<FieldInfo>,
    species: Vec<SpeciesInfo>,
    /// By tick, and then as written.
    edits: Vec<Edit>,
    start: Start,
    fixtures: Fixtures,
    viewpoint: Viewpoint,
    text_for_save: String,
}

#[derive(Clone, Debug)]
pub struct MaterialInfo {
    pub name: String,
    pub letter: char,
    pub colour: [u8; 3],
    /// 16.16 cells a tick.
    pub regrow: u32,
}

#[derive(Clone, Debug)]
pub struct FieldInfo {
    pub name: String,
    pub colour: [u8; 3],
    /// With one, the field is the picture's subject and not a glow over it.
    pub palette: Option<Palette>,
    /// The level, in 16.16, at which the palette ends and which the brush paints.
    pub full: u32,
}

#[derive(Clone, Debug)]
pub struct SpeciesInfo {
    pub name: String,
    pub body: &'static BodyInfo,
    pub colour: [u8; 3],
    pub budget: u32,
    /// A steerer's radius in cells, and how many ticks of its way are drawn. Zero for other bodies.
    pub size: f32,
    pub trail: u32,
    /// One of the choices of the key `figure`.
    pub figure: &'static str,
    /// Names, highest first, with blends laid flat.
    pub drives: Vec<String>,
    pub(crate) population: Population,
}

/// Who is alive at the start, beside those that a map draws.
#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    pub scattered: Option<(u32, Origin)>,
    pub placed: Vec<Place>,
}

/// 16.16 cells, and cells a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub at: [u32; 3],
    pub velocity: Option<[i32; 3]>,
}

pub(crate) struct Edit {
    pub tick: u64,
    pub stroke: Stroke,
}

pub(crate) enum Start {
    Generated(TerrainPlan),
    Drawn(Drawing),
    Saved(Arc<Saved>),
}

/// What a stroke's element names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Air erases.
    Material(usize),
    Species(usize),
    Field(usize),
    Remove,
}

impl Scene {
    /// Opens a built-in scene by its name, a `.toml` scene, a `.teem` save or a `.teemrun` run.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(name_or_path, &[])
    }

    /// Like [`open`](Self::open) and then [`with`](Self::with), but checks only the result.
    pub fn open_with(name_or_path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self> {
        resolve::resolve(Source::open(name_or_path.as_ref())?.overridden(overrides)?)
    }

    /// Reads a scene's text. Files that it names are relative to the working directory.
    pub fn from_toml(text: &str) -> Result<Self> {
        resolve::resolve(Source::from_text(text)?)
    }

    /// Reads the bytes of a save.
    pub fn from_save(bytes: Vec<u8>) -> Result<Self> {
        resolve::resolve(Source::from_save("save", bytes)?)
    }

    /// This scene with keys overridden, each given as `dotted.key=value`.
    pub fn with(&self, overrides: &[&str]) -> Result<Self> {
        resolve::resolve(self.0.source.clone().overridden(overrides)?)
    }

    /// The built-in name, or the file's name without its ending. A save keeps its scene's name.
    pub fn name(&self) -> &str {
        &self.0.source.name
    }

    /// The seed of every random draw.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    /// Width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        [self.tables().width() as u32, self.tables().height() as u32]
    }

    /// The depth in cells of the space view. A flat world has none.
    pub fn depth(&self) -> Option<u32> {
        Some(self.tables().grid.depth as u32).filter(|&depth| depth != 0)
    }

    /// If it starts from a save, the version of the rules under which that was made.
    pub fn saved_rules(&self) -> Option<u32> {
        self.0.source.saved.as_ref().map(|saved| saved.header.rules)
    }

    /// The names of its fields.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields().iter().map(|field| field.name.as_str())
    }

    #[doc(hidden)]
    pub fn is_built_in(&self) -> bool {
        self.0.source.built_in
    }

    #[doc(hidden)]
    pub fn is_save(&self) -> bool {
        matches!(self.start(), Start::Saved(_))
    }

    #[doc(hidden)]
    pub fn has_gravity(&self) -> bool {
        self.tables().grid.gravity != 0
    }

    #[doc(hidden)]
    pub fn viewpoint(&self) -> Viewpoint {
        self.0.viewpoint
    }

    #[doc(hidden)]
    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        space::obstacles(self.tables())
    }

    #[doc(hidden)]
    pub fn fixtures(&self) -> &Fixtures {
        &self.0.fixtures
    }

    #[doc(hidden)]
    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// Air, the five built-in materials, then the scene's own.
    #[doc(hidden)]
    pub fn materials(&self) -> &[MaterialInfo] {
        &self.0.materials
    }

    #[doc(hidden)]
    pub fn fields(&self) -> &[FieldInfo] {
        &self.0.fields
    }

    #[doc(hidden)]
    pub fn species(&self) -> &[SpeciesInfo] {
        &self.0.species
    }

    #[doc(hidden)]
    pub fn element(&self, name: &str) -> Result<Element> {
        edits::element(name, self.tables(), self.materials(), self.species(), self.fields())
            .map_err(Error::bad_input)
    }

    #[doc(hidden)]
    pub fn starting_creatures(&self) -> u64 {
        self.headcount().total()
    }

    /// Who is alive when a world of it starts.
    #[doc(hidden)]
    pub fn headcount(&self) -> Headcount {
        let mut headcount = Headcount::default();
        for (index, species) in self.species().iter().enumerate() {
            let Population { scattered, placed } = &species.population;
            let drawn = match self.start() {
                Start::Saved(saved) => return saved.header.headcount(),
                Start::Drawn(drawing) if drawing.ant_species == index => drawing.ants.len(),
                _ => 0,
            };
            let scattered = scattered.as_ref().map_or(0, |(count, _)| u64::from(*count));
            headcount.add(species.body.kind, scattered + (placed.len() + drawn) as u64);
        }
        headcount
    }

    pub(crate) fn field_index(&self, name: &str) -> Result<usize> {
        let found = self.field_names().position(|own| own == name.to_lowercase());
        found.ok_or_else(|| Error::bad_input(unknown_name("field", name, self.field_names())))
    }

    pub(crate) fn start(&self) -> &Start {
        &self.0.start
    }

    /// The scripted edits of `tick` and later.
    pub(crate) fn edits_from(&self, tick: u64) -> &[Edit] {
        &self.0.edits[self.0.edits.partition_point(|edit| edit.tick < tick)..]
    }

    pub(crate) fn text_for_save(&self) -> &str {
        &self.0.text_for_save
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scene({}, seed {})", self.name(), self.seed())
    }
}
