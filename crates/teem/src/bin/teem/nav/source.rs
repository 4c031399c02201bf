//! The level that every command takes, and the maps that it needs of it.

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressStyle;
use teem_nav::{Atlas, Import, Level, Maps, Point, Recipe, Report, Template};
use teem_sim::Result;

use super::{bad, points, template};
use crate::console;

const PROGRESS_STEPS: u64 = 1000;

#[derive(Args)]
#[group(id = "source")]
pub struct Options {
    /// A text, Moving AI, Tiled, LDtk, PNG or baked level
    #[arg(id = "file", value_name = "LEVEL")]
    pub file: PathBuf,
    /// How the creature moves: walker, walker4, climber, runner, or a .toml file [default: walker]
    #[arg(long = "template", value_name = "NAME")]
    pub templates: Vec<String>,
    /// Add an exit; repeatable
    #[arg(long = "exit", value_name = "X,Y", value_parser = points::parse)]
    exits: Vec<Point>,
    /// A layer of a Tiled or LDtk level whose tiles or objects are solid; repeatable
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// The level of an LDtk project, or the map of a Tiled world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Read all levels of an LDtk or Tiled world as one, in the world's coordinates
    #[arg(long, value_name = "NAME", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    world: Option<String>,
    /// Read a tile's id, name, letter or colour as solid, open, pole, platform, water, exit,
    /// shortcut or terrain:N
    #[arg(long = "tile", value_name = "VALUE=KIND")]
    tiles: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

pub struct Source {
    atlas: Atlas,
    /// Those of the maps that the file holds, if it is a baked one.
    pub baked: Vec<Template>,
    /// The one that was asked for.
    pub template: Template,
    pub report: Report,
}

impl Options {
    pub fn open(&self) -> Result<Source> {
        let import = self.import(None)?;
        let (mut atlas, report) = import.open(&self.file).map_err(bad)?;
        for warning in report.warnings() {
            console::warn(format!("{}: {warning}", self.file.display()));
        }
        let baked: Vec<_> = atlas.all_maps().iter().map(|maps| maps.template().clone()).collect();
        if !baked.is_empty() && import != Import::default() {
            console::warn("--layer, --level, --world and --tile do nothing to a baked file");
        }
        // A misspelt value matches nothing, but neither does one that this level merely lacks.
        for rule in self.tiles.iter().filter(|_| baked.is_empty()) {
            let without = Level::open_with(&self.file, &self.import(Some(rule))?);
            if without.is_ok_and(|level| level == *atlas.level()) {
                console::warn(format!("--tile {rule} changes nothing in this level"));
            }
        }
        let mut level = atlas.level().clone();
        for &exit in &self.exits {
            level.add_exit(exit).map_err(|why| bad(format!("--exit: {why}")))?;
        }
        if level.exits() != atlas.level().exits() {
            atlas = Atlas::new(level);
        }
        let template = self.templates.last().map(|name| template::named(name, &baked));
        Ok(Source { atlas, template: template.transpose()?.unwrap_or_default(), baked, report })
    }

    fn import(&self, leaving_out: Option<&String>) -> Result<Import> {
        let import = self.layers.iter().fold(Import::default(), |import, name| import.layer(name));
        let import = self.level.iter().fold(import, |import, name| import.level(name));
        let import = self.world.iter().fold(import, |import, name| import.world_named(name));
        self.tiles.iter().filter(|&rule| Some(rule) != leaving_out).try_fold(
            import,
            |import, rule| {
                let wrong = |why: &str| bad(format!("--tile {rule}: {why}"));
                let parts = rule.rsplit_once('=').filter(|(value, _)| !value.trim().is_empty());
                let (value, kind) =
                    parts.ok_or_else(|| wrong("it takes VALUE=KIND, as in 3=pole"))?;
                match (kind.trim().to_lowercase().as_str(), kind.parse()) {
                    ("exit" | "door", _) => Ok(import.exit(value)),
                    ("shortcut", _) => Ok(import.shortcut(value)),
                    (_, Ok(tile)) => Ok(import.tile(value, tile)),
                    (_, Err(why)) => Err(wrong(&format!("{why}, or exit, door and shortcut"))),
                }
            },
        )
    }
}

impl Source {
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    pub fn level(&self) -> &Level {
        self.atlas.level()
    }

    /// Refuses a point that is off the map or solid, before any time goes on a bake.
    pub fn check(&self, points: impl IntoIterator<Item = Point>) -> Result<()> {
        points.into_iter().try_for_each(|point| self.level().check_open(point)).map_err(bad)
    }

    /// The file's maps for the template that was asked for, if they are complete.
    pub fn baked_maps(&self) -> Option<&Maps> {
        self.atlas.maps(&self.template).filter(|maps| maps.recipe() == Recipe::default())
    }

    /// Maps for the template that was asked for, as `maps_for` gives them.
    pub fn maps(&mut self, needed: Recipe) -> Result<&Maps> {
        self.maps_for(&self.template.clone(), needed)
    }

    /// The file's maps if they are complete, and else just what is `needed`, baked now.
    pub fn maps_for(&mut self, template: &Template, needed: Recipe) -> Result<&Maps> {
        let held = self.atlas.maps(template).map(Maps::recipe);
        let recipe = held.filter(|&held| held == Recipe::default()).unwrap_or(needed);
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
        let bar = console::progress(format!("baking {}", template.name()), PROGRESS_STEPS)
            .with_style(style.expect("the template is valid"));
        let show = |done: f64| bar.set_position((done * PROGRESS_STEPS as f64) as u64);
        self.atlas.bake_with_progress(template, recipe, show).map_err(bad)
    }
}
