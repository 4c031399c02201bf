//! Scenes: from TOML text to checked tables.
//!
//! `source` finds the files and `document` merges them into one tree that remembers where each
//! value came from. `resolve` reads that tree, section by section, by the keys in `schema`.

mod assign;
mod batches;
mod bins;
mod built_in_code;
mod builtin;
mod colours;
mod digest;
mod document;
mod edits;
mod fixtures;
mod genes;
mod instincts;
mod json_schema;
mod level;
mod life;
mod limits;
mod map;
mod marking;
mod materials;
mod matter;
mod migrate;
mod notices;
mod packed;
mod pathing;
mod population;
mod reactions;
mod reference;
mod resolve;
mod revise;
mod rules;
pub mod schema;
mod section;
mod settings;
mod shared;
mod source;
mod space;
mod spatial;
mod species;
mod stack;
mod tending;
mod terrain;
mod variables;

use std::path::Path;
use std::sync::Arc;

use teem_rules::catalog::{BodyInfo, Variable};
use teem_rules::record::{Column, WORD};

use crate::save_file::Saved;
use crate::tables::Headcount;
use crate::tables::Tables;
use crate::{Error, Result, Stroke};
pub use built_in_code::source_of_drive;
pub use builtin::{BUILT_INS, BuiltIn, FIRST_SCENE, built_in};
pub use colours::{PALETTE_LIMIT, PALETTES, Palette};
pub use document::Origin;
pub use fixtures::{Fixtures, Pipe};
pub use json_schema::json_schema;
pub use map::Drawing;
pub use notices::LEAST_LAKE_SIDE;
pub use reference::reference_tables;
pub use section::unknown_name;
use source::Source;
pub use space::{Obstacle, Viewpoint};
pub use stack::Stacked;
pub use terrain::TerrainPlan;
pub use variables::Var;

/// Rows of the built-in materials.
pub const SAND: u32 = 1;
pub const FOOD: u32 = 4;
pub const HOME: u32 = 5;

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
    model: teem_script::Model,
    /// By tick, and then as written.
    edits: Vec<Edit>,
    start: Start,
    fixtures: Fixtures,
    viewpoint: Viewpoint,
    settings: toml::Table,
    text_for_save: String,
    notices: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct MaterialInfo {
    pub name: String,
    pub letter: char,
    pub colour: [u8; 3],
    /// In 2³²nds of a cell a tick.
    pub regrow: u64,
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
    /// Whether the scene gives that.
    has_budget: bool,
    /// Its radius in cells, and how many ticks of its way are drawn. Zero for a body without those keys.
    pub size: f32,
    pub trail: u32,
    /// One of the choices of the key `figure`.
    pub figure: &'static str,
    /// Names, highest first, with blends laid flat.
    pub drives: Vec<String>,
    /// What they remember, in the order of its row.
    pub variables: Vec<DriveVariable>,
    /// As rules see them.
    stack: Vec<teem_script::Drive>,
    settings: Vec<(String, teem_script::Setting)>,
    pub genes: Vec<teem_script::Gene>,
    pub vars: Vec<Var>,
    pub population: Population,
}

#[derive(Clone, Debug)]
pub struct DriveVariable {
    /// The name of its column: `DRIVE.NAME`.
    pub name: String,
    /// The name of its drive's kind.
    pub kind: &'static str,
    pub info: &'static Variable,
}

impl SpeciesInfo {
    /// A number among the settings of its highest drive of a kind that is on.
    pub fn setting(&self, kind: &str, key: &str) -> Option<f64> {
        let drive = self.stack.iter().find(|drive| drive.kind == kind && drive.is_on)?;
        settings::number_in(&drive.settings, key)
    }

    /// The same for a list of species, with a bit for each.
    pub fn minds(&self, kind: &str) -> u32 {
        let settings = self
            .stack
            .iter()
            .filter(|drive| drive.kind == kind && drive.is_on)
            .flat_map(|drive| &drive.settings);
        settings
            .filter_map(|(_, own)| {
                if let teem_script::Setting::Species(bits) = own { Some(*bits) } else { None }
            })
            .next()
            .unwrap_or(0)
    }

    /// What the drive at a position of its stack is, whatever the scene calls it.
    pub fn kind_of_drive(&self, position: u32) -> Option<&str> {
        self.stack.get(position as usize).map(|drive| drive.kind.as_str())
    }

    pub fn var(&self, name: &str) -> Option<&Var> {
        self.vars.iter().find(|var| var.declared.name == name)
    }

    /// Each column of its rows, by name: those of its body, of its drives, and of its `vars`.
    pub fn columns(&self) -> impl Iterator<Item = (&str, Column)> {
        self.built_in_columns().chain(self.vars.iter().flat_map(Var::columns))
    }

    /// Without its `vars`.
    pub fn built_in_columns(&self) -> impl Iterator<Item = (&str, Column)> {
        let of_drives =
            (self.body.record_words()..).zip(&self.variables).map(|(word, variable)| {
                (
                    variable.name.as_str(),
                    Column { word, is_signed: true, ..WORD.per(variable.info.steps) },
                )
            });
        self.body.columns().map(|column| (column.name, column)).chain(of_drives)
    }
}

/// Who is alive at the start, beside those that a map draws.
#[derive(Clone, Debug, Default)]
pub struct Population {
    pub scattered: Option<(u32, Origin)>,
    pub placed: Vec<Place>,
}

/// 16.16 cells, and cells a tick.
#[derive(Clone, Debug)]
pub struct Place {
    pub origin: Origin,
    pub at: [u32; 3],
    pub velocity: Option<[i32; 3]>,
}

#[derive(PartialEq)]
pub struct Edit {
    pub tick: u64,
    pub stroke: Stroke,
}

pub enum Start {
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

    /// What it holds that does nothing, each with its file and line.
    pub fn notices(&self) -> &[String] {
        &self.0.notices
    }

    /// Whether it has species, and the body of each passes the test.
    pub fn has_only(&self, test: impl Fn(&BodyInfo) -> bool) -> bool {
        !self.species().is_empty() && self.species().iter().all(|species| test(species.body))
    }

    pub fn has_any(&self, test: impl Fn(&BodyInfo) -> bool) -> bool {
        self.species().iter().any(|species| test(species.body))
    }

    /// The comment on the first line of its file, or else of one that it extends. A save has that of a
    /// built-in scene of its name.
    pub fn about(&self) -> &str {
        let document = &self.0.source.document;
        let layers = document
            .entries()
            .iter()
            .map(|(_, node)| node)
            .chain([document])
            .map(|node| &node.origin.layer);
        let written = layers
            .filter(|layer| layer.rank != 0 && !layer.about.is_empty())
            .max_by_key(|layer| layer.rank);
        let inherited = || {
            built_in(self.name())
                .filter(|_| self.is_save() || self.is_built_in())
                .map(BuiltIn::about)
        };
        written.map(|layer| layer.about.as_str()).or_else(inherited).unwrap_or_default()
    }

    pub fn is_built_in(&self) -> bool {
        self.0.source.built_in
    }

    pub fn is_save(&self) -> bool {
        matches!(self.start(), Start::Saved(_))
    }

    pub fn has_gravity(&self) -> bool {
        self.tables().grid.gravity != 0
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.0.viewpoint
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        space::obstacles(self.tables())
    }

    pub fn fixtures(&self) -> &Fixtures {
        &self.0.fixtures
    }

    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// Air, the five built-in materials, then the scene's own.
    pub fn materials(&self) -> &[MaterialInfo] {
        &self.0.materials
    }

    pub fn fields(&self) -> &[FieldInfo] {
        &self.0.fields
    }

    pub fn species(&self) -> &[SpeciesInfo] {
        &self.0.species
    }

    pub fn element(&self, name: &str) -> Result<Element> {
        edits::element(name, self.tables(), self.materials(), self.species(), self.fields())
            .map_err(Error::bad_input)
    }

    pub fn starting_creatures(&self) -> u64 {
        self.headcount().total()
    }

    /// Who is alive when a world of it starts.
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
            headcount.0[species.body.index()] += scattered + (placed.len() + drawn) as u64;
        }
        headcount
    }

    pub fn field_index(&self, name: &str) -> Result<usize> {
        let found = self.field_names().position(|own| own == name.to_lowercase());
        found.ok_or_else(|| Error::bad_input(unknown_name("field", name, self.field_names())))
    }

    pub fn start(&self) -> &Start {
        &self.0.start
    }

    /// The scripted edits of `tick` and later.
    pub fn edits_from(&self, tick: u64) -> &[Edit] {
        &self.0.edits[self.0.edits.partition_point(|edit| edit.tick < tick)..]
    }

    pub fn text_for_save(&self) -> &str {
        &self.0.text_for_save
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scene({}, seed {})", self.name(), self.seed())
    }
}
