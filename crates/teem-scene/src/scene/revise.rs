//! Changing the scene of a running world, and writing a changed scene out.

use std::sync::Arc;

use super::document::{Item, Layer, Node};
use super::schema::*;
use super::source::Source;
use super::{Scene, Start, resolve};
use crate::command::Command;
use crate::{Error, Result};

impl Scene {
    /// Its settings as a save holds them: every layer merged, without what shapes only the start, and
    /// without the edits.
    pub fn settings(&self) -> toml::Table {
        self.0.settings.clone()
    }

    /// The commands that give a running world of this scene the settings and counts of `new`.
    /// `None` if that world could not have come from `new`, which has another map, say.
    pub fn commands_toward(&self, new: &Self) -> Option<Vec<Command>> {
        let count = |scene: &Self, index: usize| {
            let species = scene.species().get(index)?;
            species.population.scattered.as_ref().map(|(count, _)| *count)
        };
        let resized = new.species().iter().enumerate().filter_map(|(index, species)| {
            let wanted = count(new, index).filter(|&wanted| Some(wanted) != count(self, index))?;
            Some(Command::Resize(species.name.clone(), wanted))
        });
        let rewrite = Command::Rewrite(new.text_for_save().into());
        (new.can_go_on_from(self) && new.shape_of_start() == self.shape_of_start())
            .then(|| [rewrite].into_iter().chain(resized).collect())
    }

    /// This save, with other settings.
    pub fn rewritten(&self, text: &str) -> Result<Self> {
        let mut source = self.0.source.clone();
        let layer = source.document.origin.layer.clone();
        let name = "the new scene".into();
        source.document = Node::parse(text, Layer { name, rank: layer.rank, ..Layer::default() })?;
        source.document.assign(&format!("seed={}", self.seed()), &layer)?;
        self.revised(source)
    }

    /// This scene without a dotted key, for a running world to go on with.
    pub fn without(&self, key: &str) -> Result<Self> {
        let mut source = self.0.source.clone();
        let (tables, name) = key.rsplit_once('.').unwrap_or(("", key));
        let table = tables.split('.').try_fold(&mut source.document, Node::get_mut);
        table.and_then(|table| table.remove(name));
        self.revised(source)
    }

    fn revised(&self, source: Source) -> Result<Self> {
        let new = resolve::resolve(source)?;
        let why = "a running world keeps its size, its materials, its fields and its species";
        if new.can_go_on_from(self) { Ok(new) } else { Err(Error::bad_input(why)) }
    }

    /// Whether every number in a state of `old` means the same in this scene.
    fn can_go_on_from(&self, old: &Self) -> bool {
        let names = |scene: &Self| -> [Vec<String>; 3] {
            [
                scene.materials().iter().map(|material| material.name.clone()).collect(),
                scene.field_names().map(String::from).collect(),
                scene
                    .species()
                    .iter()
                    .map(|own| format!("{} {}", own.body.name, own.name))
                    .collect(),
            ]
        };
        (self.tables().sides(), self.has_gravity()) == (old.tables().sides(), old.has_gravity())
            && names(self).iter().zip(names(old)).all(|(new, old)| new.starts_with(&old))
    }

    /// All that shapes its start, but for the counts.
    fn shape_of_start(&self) -> (u64, Option<toml::Value>, Option<&[u8]>, Vec<toml::Value>) {
        let mut document = self.0.source.document.clone();
        for key in WEATHER.into_iter().chain([EDGES.name]) {
            document.get_mut(WORLD.name).and_then(|world| world.remove(key));
        }
        let species = document.get(SPECIES.name).map_or(&[][..], Node::entries);
        let places = species.iter().filter_map(|(_, node)| node.get(PLACE.name)).map(Node::to_toml);
        let map =
            if let Start::Drawn(map) = self.start() { Some(&map.materials[..]) } else { None };
        (self.seed(), document.get(WORLD.name).map(Node::to_toml), map, places.collect())
    }

    /// One scene file that starts the same world. A save has forgotten its start, so for one the
    /// counts are `alive` and the cells are what `map` gives.
    pub fn export(&self, alive: &[u32], map: impl FnOnce() -> Result<String>) -> Result<String> {
        let mut document = self.0.source.document.clone();
        super::limits::lift(&mut document);
        let layer = Arc::new(Layer { name: "the export".into(), rank: 1, ..Layer::default() });
        let mut assignments =
            vec![format!("format={SCENE_FORMAT}"), format!("seed={}", self.seed())];

        for (index, species) in self.species().iter().enumerate() {
            // Which of these counts depends on their layers, and the export has only one.
            let (name, population) = (&species.name, &species.population);
            let table = document.get_mut(SPECIES.name).and_then(|all| all.get_mut(name));
            let Some(table) = table else { continue };
            table.remove(COUNT.name);
            if population.placed.is_empty() {
                table.remove(PLACE.name);
            }
            let scattered = population.scattered.as_ref().map(|(count, _)| *count);
            let count =
                if self.is_save() { Some(alive[index].min(species.budget)) } else { scattered };
            assignments.extend(count.map(|count| format!("species.{name}.count={count}")));
            assignments.push(format!("species.{name}.budget={}", species.budget));
        }
        if self.is_save() && self.depth().is_none() {
            assignments.push(format!("world.map='''\n{}'''", map()?));
        }
        assignments.iter().try_for_each(|assignment| document.assign(assignment, &layer))?;
        if let Some(world) = document.get_mut(WORLD.name) {
            keep_one_map(world);
        }
        drop_defaults(&mut document);
        let mut text = String::new();
        // TOML's own whole numbers are signed, and a seed can be larger.
        if document.remove(SEED.name).is_some() {
            text = format!("seed = {}\n", self.seed());
        }
        Ok(text + &document.into_text()?)
    }
}

/// Leaves the map that counts, by a path that holds from any folder, and no size beside it.
fn keep_one_map(world: &mut Node) {
    let rank = |key: &str| world.get(key).map(|node| node.origin.rank());
    let (inline, file) = (rank(MAP.name), rank(MAP_FILE.name));
    let of_file = [
        MAP_FILE.name,
        MAP_LAYER.name,
        MAP_LEVEL.name,
        MAP_WORLD.name,
        MAP_TILES.name,
        MAP_AS.name,
    ];
    for outranked in if inline > file { &of_file[..] } else { &[MAP.name] } {
        world.remove(outranked);
    }
    if inline.or(file).is_some() {
        world.remove(SIZE.name);
    }
    if let Some(Node { item: Item::Text(path), origin }) = world.get_mut(MAP_FILE.name) {
        let full = origin.layer.folder.join(&path);
        *path = std::path::absolute(&full).unwrap_or(full).to_string_lossy().into();
    }
}

fn drop_defaults(node: &mut Node) {
    if let Item::Table(entries) = &mut node.item {
        entries.retain(|(_, entry)| entry.origin.rank() > 0);
        entries.iter_mut().for_each(|(_, entry)| drop_defaults(entry));
    }
}
