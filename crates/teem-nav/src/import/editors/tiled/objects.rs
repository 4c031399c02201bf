//! A map's objects, with what they take from their templates and their tiles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::data::without_flips;
use super::model::{Object, ObjectTemplate, Property};
use super::projection::Projection;
use super::tilesets::Tilesets;
use super::{either, xml};
use crate::Result;
use crate::import::editors::pairing::{Link, Ties};
use crate::import::editors::room::{self, Thing};
use crate::import::editors::shape::add;
use crate::import::editors::{Work, beside, names};

pub struct Reader<'a> {
    pub tilesets: &'a Tilesets,
    pub projection: Projection,
    pub path: Option<&'a Path>,
    /// Its place among the maps of its world.
    pub map: usize,
    pub templates: BTreeMap<PathBuf, (Object, Tilesets)>,
}

impl Reader<'_> {
    /// `None` for text, which only labels the map.
    pub fn convert(&mut self, mut object: Object, work: &mut Work) -> Result<Option<room::Object>> {
        let (mut tilesets, mut number) = (self.tilesets, Some(without_flips(object.gid)));
        if let Some(name) = &object.template {
            let path = beside(self.path, name)?;
            if !self.templates.contains_key(&path) {
                let ObjectTemplate { object, tileset } = either(&path, xml::template_file)?;
                let tilesets = Tilesets::load(tileset.into_iter().collect(), Some(&path))?;
                self.templates.insert(path.clone(), (object, tilesets));
            }
            let (template, its_tilesets) = &self.templates[&path];
            if object.gid == 0 {
                (object.gid, tilesets) = (template.gid, its_tilesets);
                number = self.tilesets.same_as(its_tilesets, template.gid);
            }
            inherit(&mut object, template);
        }
        if object.text.is_some() {
            return Ok(None);
        }
        let name = object.name.clone().unwrap_or_default();
        let mut names = vec![object.class.clone(), object.kind.clone(), name.clone()];
        let mut properties = Vec::new();
        let thing = if without_flips(object.gid) == 0 {
            let outline = self.projection.outline(&object).map(|at| self.projection.in_tiles(at));
            Thing { names, outline, ..Thing::default() }
        } else {
            let look = tilesets.look(object.gid, self.projection);
            let has_own_class = !object.class.is_empty() || !object.kind.is_empty();
            names.extend(look.class().into_iter().filter(|_| !has_own_class).chain(look.names()));
            properties.extend(look.properties());
            let given = [object.width, object.height];
            let size =
                [0, 1].map(|i| given[i].filter(|&side| side != 0.0).unwrap_or(look.size()[i]));
            let ([x, y], place) = (look.anchor(), self.projection.placing(&object));
            let corner = [-x * size[0], (1.0 - y) * size[1]];
            Thing { number, names, ..look.drawn(size, |at| place(add(corner, at)), work)? }
        };
        work.keep(&thing.outline)?;
        // An object's id is its own only within its map.
        let map = self.map;
        let ties = Ties { id: format!("{map}#{}", object.id), label: name, ..Ties::default() };
        let ties = tie(ties, map, properties.into_iter().chain(&object.properties));
        Ok(Some(room::Object { thing, is_hidden: object.visible == Some(false), ties }))
    }
}

/// Fills in what an object does not give itself.
fn inherit(object: &mut Object, template: &Object) {
    object.name = object.name.take().or_else(|| template.name.clone());
    if object.kind.is_empty() && object.class.is_empty() {
        (object.kind, object.class) = (template.kind.clone(), template.class.clone());
    }
    object.width = object.width.or(template.width);
    object.height = object.height.or(template.height);
    object.rotation = object.rotation.or(template.rotation);
    object.visible = object.visible.or(template.visible);
    object.text = object.text.or(template.text);
    let has_points = !object.polygon.is_empty() || !object.polyline.is_empty();
    if !(has_points || object.ellipse || object.capsule || object.point) {
        (object.polygon, object.polyline) = (template.polygon.clone(), template.polyline.clone());
        (object.ellipse, object.capsule, object.point) =
            (template.ellipse, template.capsule, template.point);
    }
    object.properties.splice(..0, template.properties.iter().cloned());
}

/// Of two properties with one name, the later counts.
fn tie<'a>(
    mut ties: Ties,
    map: usize,
    properties: impl Iterator<Item = &'a Property>,
) -> Result<Ties> {
    let latest: BTreeMap<_, _> = properties.map(|it| (&it.name, it)).collect();
    for Property { name, kind, value } in latest.into_values() {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        let is_map = [".tmx", ".tmj", ".json"].iter().any(|end| text.to_lowercase().ends_with(end));
        match kind.as_str() {
            _ if ties.take(name, value)? || names::is_accessory(name) => {}
            "object" if text == "0" => ties.links.push(Link::Nowhere),
            "object" => ties.links.push(Link::Object {
                id: format!("{map}#{text}"),
                is_destination: names::is_destination(name),
                is_in_another_room: false,
            }),
            _ if is_map => ties.links.push(Link::Away),
            _ => {}
        }
    }
    Ok(ties)
}
