//! What a map takes from its tilesets and object templates, which may be files of their own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::data::without_flips;
use super::model::{Object, ObjectTemplate, Tileset};
use super::xml;
use crate::Result;
use crate::error::ensure;
use crate::import::editors::{beside, is_xml, json, load};

const MAX_TILESETS: usize = 1024;

/// The tilesets of one map or template.
#[derive(Default)]
pub struct Tilesets {
    /// The class and the name of each tile that has one, by its global id.
    names: BTreeMap<u32, Vec<String>>,
    /// Where each tileset's objects are held, by its first id.
    alignments: BTreeMap<u32, String>,
}

impl Tilesets {
    pub fn load(tilesets: Vec<Tileset>, path: Option<&Path>) -> Result<Self> {
        ensure!(tilesets.len() <= MAX_TILESETS, "a map can have at most {MAX_TILESETS} tilesets");
        let mut all = Self::default();
        for mut tileset in tilesets {
            let first = tileset.firstgid;
            match &tileset.source {
                // Such as the rules for automapping, which are part of the editor.
                Some(built_in) if built_in.starts_with(":/") || built_in.starts_with("qrc:") => {}
                Some(source) => tileset = either(&beside(path, source)?, xml::tileset_file)?,
                None => {}
            }
            all.alignments.insert(first, tileset.objectalignment);
            for tile in tileset.tiles {
                let name = tile.properties.iter().find(|it| it.name.eq_ignore_ascii_case("name"));
                let name = name.and_then(|name| name.value.as_str()).unwrap_or_default().into();
                all.names.insert(first.saturating_add(tile.id), vec![tile.class, tile.kind, name]);
            }
        }
        Ok(all)
    }

    pub fn names(&self, id: u32) -> &[String] {
        self.names.get(&id).map_or(&[], |names| names)
    }

    /// What an object that shows this tile takes from it.
    fn look(&self, id: u32) -> Option<Look> {
        let id = Some(without_flips(id)).filter(|&id| id != 0)?;
        let alignment = self.alignments.range(..=id).next_back().map_or("", |(_, name)| name);
        let share = |least, most| match alignment {
            _ if alignment.contains(least) => 0.0,
            _ if alignment.contains(most) => 1.0,
            _ => 0.5,
        };
        let anchor = match alignment {
            "" | "unspecified" => [0.0, 1.0],
            _ => [share("left", "right"), share("top", "bottom")],
        };
        Some(Look { names: self.names(id).to_vec(), anchor })
    }
}

#[derive(Clone, Default)]
pub struct Look {
    pub names: Vec<String>,
    /// Where in an object its x and y lie, as shares of its width and height.
    pub anchor: [f64; 2],
}

pub struct Library<'a> {
    pub tilesets: Tilesets,
    path: Option<&'a Path>,
    templates: BTreeMap<PathBuf, (Object, Option<Look>)>,
}

impl<'a> Library<'a> {
    pub fn load(tilesets: Vec<Tileset>, path: Option<&'a Path>) -> Result<Self> {
        Ok(Self { tilesets: Tilesets::load(tilesets, path)?, path, templates: BTreeMap::new() })
    }

    /// The object with what it leaves out filled in from its template, and the look of its tile.
    pub fn complete(&mut self, object: &Object) -> Result<(Object, Look)> {
        let (mut object, look) = (object.clone(), self.tilesets.look(object.gid));
        let Some(name) = &object.template else { return Ok((object, look.unwrap_or_default())) };
        let path = beside(self.path, name)?;
        if !self.templates.contains_key(&path) {
            let ObjectTemplate { object, tileset } = either(&path, xml::template_file)?;
            let look = Tilesets::load(tileset.into_iter().collect(), Some(&path))?.look(object.gid);
            self.templates.insert(path.clone(), (object, look));
        }
        let (template, template_look) = &self.templates[&path];
        inherit(&mut object.name, &template.name);
        inherit(&mut object.kind, &template.kind);
        inherit(&mut object.class, &template.class);
        inherit(&mut object.width, &template.width);
        inherit(&mut object.height, &template.height);
        inherit(&mut object.rotation, &template.rotation);
        inherit(&mut object.polyline, &template.polyline);
        inherit(&mut object.polygon, &template.polygon);
        // Of two properties with one name, the later counts.
        object.properties.splice(..0, template.properties.iter().cloned());
        Ok((object, look.or_else(|| template_look.clone()).unwrap_or_default()))
    }
}

fn inherit<T: Clone + Default + PartialEq>(own: &mut T, template: &T) {
    if *own == T::default() {
        own.clone_from(template);
    }
}

/// Reads a file that may be XML or JSON.
fn either<T: DeserializeOwned>(path: &Path, xml: fn(&str) -> Result<T>) -> Result<T> {
    load(path, |text| if is_xml(text) { xml(text) } else { json(text) })
}
