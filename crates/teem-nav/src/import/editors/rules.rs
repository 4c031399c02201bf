//! What each tile and object is read as.

use std::collections::BTreeSet;

use super::names::{self, Said};
use super::room::{Form, Layer, Thing};
use crate::Tile;
use crate::import::options::Kind;
use crate::import::{Import, Report};

const SOLID: Kind = Kind::Tile(Tile::Solid);

pub fn is_just_platforms(layer: &Layer) -> bool {
    layer.name.trim().to_lowercase().trim_end_matches('s') == "platform"
}

/// Whether an object is a wall by its own account: it is called one, or is a nameless tile with
/// collision shapes.
pub fn is_loose_wall(object: &Thing) -> bool {
    object.said() == Some(Said::Wall) || object.name().is_none() && !object.solids.is_empty()
}

pub fn kind_of_layer(layer: &Layer, options: &Import) -> Option<Kind> {
    let names = layer.names();
    names::told(options, None, &names).or(match names::said(&names) {
        Some(Said::Kind(kind)) => Some(kind),
        _ => None,
    })
}

/// How the tiles and objects of one layer are read.
pub struct Rules<'a> {
    options: &'a Import,
    layer: &'a Layer,
    gives_walls: bool,
    /// Whether its tiles are open if they have no collision shape.
    goes_by_shapes: bool,
    /// What its own name says that it holds.
    kind: Option<Kind>,
}

impl<'a> Rules<'a> {
    pub fn new(layer: &'a Layer, gives_walls: bool, options: &'a Import) -> Self {
        // In a layer that holds nothing but walls, only the slopes may have been given shapes.
        let is_all_walls = names::is_for_walls(&layer.names()) && !layer.is_full();
        let goes_by_shapes = layer.has_shaped_tiles() && !is_all_walls;
        Self { options, layer, gives_walls, goes_by_shapes, kind: kind_of_layer(layer, options) }
    }

    /// A hidden layer is read only if it gives the walls, or the options name it.
    pub fn is_hidden(&self) -> bool {
        self.layer.is_hidden
            && !self.gives_walls
            && names::told(self.options, None, &self.layer.names()).is_none()
    }

    fn told(&self, thing: &Thing) -> Option<Kind> {
        names::told(self.options, self.number(thing), &thing.names)
    }

    /// Each of LDtk's layers numbers its own values, so a number in the options is of the walls.
    fn number(&self, thing: &Thing) -> Option<u32> {
        let is_own = matches!(self.layer.form, Form::IntGrid | Form::Art);
        thing.number.filter(|_| self.gives_walls || !is_own)
    }

    pub fn kind_of(&self, thing: &Thing) -> Option<Kind> {
        let is_object = self.layer.form == Form::Objects;
        self.told(thing).or_else(|| match thing.said() {
            Some(Said::Kind(kind)) => Some(kind),
            Some(Said::Wall) if self.gives_walls => Some(SOLID),
            _ if self.gives_walls => {
                let is_point = thing.outline.points.len() == 1;
                (!is_point && (!self.goes_by_shapes || !thing.solids.is_empty())).then_some(SOLID)
            }
            Some(Said::Accessory) => None,
            _ if self.kind.is_some() => self.kind,
            _ => (is_object && self.options.layers.is_empty() && is_loose_wall(thing))
                .then_some(SOLID),
        })
    }

    /// Whether it is a layer of Tiled's with water in every cell, for others to be drawn on.
    pub fn is_sea(&self) -> bool {
        let is_water = |tile| self.kind_of(tile) == Some(Kind::Tile(Tile::Water));
        self.layer.form == Form::Tiles
            && self.layer.is_full()
            && self.layer.cells.things().all(is_water)
    }

    pub fn is_bridge(&self, tile: &Thing) -> bool {
        [&tile.names[..], &self.layer.names()].iter().any(|names| names::mentions(names, "bridge"))
    }

    /// What a layer of walls would be read as by its name, if it did not give the walls.
    fn overruled(&self) -> Option<Kind> {
        let is_apt = names::is_for_walls(&self.layer.names()) || is_just_platforms(self.layer);
        self.kind.filter(|&kind| self.gives_walls && !is_apt && kind != SOLID)
    }

    /// Reports what each of the layer's names is read as.
    pub fn tell(&self, report: &mut Report) {
        let layer = self.layer;
        let tiles = layer.cells.values.values().map(|(thing, count)| (thing, *count, false));
        let objects = layer.objects.iter().map(|object| (&object.thing, 1, object.is_hidden));
        let (mut doubts, mut has_solid, mut hides_some) = (BTreeSet::new(), false, false);
        for (thing, count, is_hidden) in tiles.chain(objects) {
            let is_hidden = is_hidden || self.is_hidden();
            let kind = self.kind_of(thing);
            hides_some |= is_hidden && kind.is_some();
            let kind = kind.filter(|_| !is_hidden);
            let mut names: Vec<_> = thing.names.iter().map(|name| name.trim().to_owned()).collect();
            names.retain(|name| !name.is_empty());
            names.dedup();
            let number = self.number(thing).filter(|_| kind.is_some() && names.is_empty());
            let name = number.map_or(names.join("/"), |number| number.to_string());
            let nothing = if is_hidden { "hidden" } else { "nothing" };
            report.count(
                &layer.name,
                &name,
                &kind.map_or(nothing.into(), |it| it.to_string()),
                count,
            );
            if kind == Some(SOLID) && self.told(thing).is_none() {
                has_solid = true;
                if names::is_seldom_rock(&thing.names) && !names::is_for_walls(&thing.names) {
                    doubts.extend(thing.name());
                }
            }
        }
        if !doubts.is_empty() {
            let names = doubts.into_iter().collect::<Vec<_>>().join("`, `");
            report.warn(format!(
                "in layer `{}`, `{names}` is read as solid; --tile NAME=KIND says otherwise",
                layer.name
            ));
        }
        if hides_some {
            report.warn(format!("what the editor hides in layer `{}` is left out", layer.name));
        }
        if let Some(kind) = self.overruled().filter(|_| has_solid) {
            report
                .warn(format!("layer `{}` gives walls, so it is solid and not {kind}", layer.name));
        }
    }
}
