//! A Tiled map or an LDtk level, in terms that are the same for both editors.
//!
//! Lengths are in the room's own unit: a tile in Tiled, and a pixel in LDtk.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::names::{self, Said};
use super::pairing::Ties;
use super::shape::{Shape, Xy};
use crate::Result;
use crate::error::ensure;

const MAX_VALUES: usize = 1 << 20;

pub struct Room {
    pub layers: Vec<Layer>,
    /// Where its 0,0 lies in its world.
    pub place: Xy,
    /// The pixels to its unit.
    pub unit: Xy,
    /// Whether it reaches as far as its objects do.
    pub is_infinite: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "ldtk"), expect(dead_code))]
pub enum Form {
    /// Tiled's tiles, whose numbers mean the same in every layer.
    Tiles,
    /// LDtk's values.
    IntGrid,
    /// LDtk's tiles, which mostly just dress an IntGrid.
    Art,
    Objects,
}

pub struct Layer {
    pub name: String,
    pub class: String,
    /// The groups that it is in, each followed by a slash.
    pub within: String,
    pub form: Form,
    pub is_hidden: bool,
    pub grid: Grid,
    pub cells: Cells,
    pub objects: Vec<Object>,
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// Where the corner of the cell 0,0 lies in the room.
    pub offset: Xy,
    /// A cell's side.
    pub step: f64,
    /// The first cell, and the width and height in cells.
    pub origin: [i64; 2],
    pub size: [u64; 2],
}

/// What a tile or an object is called, and where it is.
#[derive(Default)]
pub struct Thing {
    /// What `--tile` knows it by, beside its names.
    pub number: Option<u32>,
    /// In the order in which they count.
    pub names: Vec<String>,
    /// What the editor shows: from its cell's corner for a tile, or from its layer's for an object.
    pub outline: Shape,
    /// Its collision shapes, likewise.
    pub solids: Vec<Shape>,
    /// Whether any tile of its tileset has collision shapes.
    pub is_of_shaped_set: bool,
    pub said: OnceCell<Option<Said>>,
}

pub struct Object {
    pub thing: Thing,
    pub is_hidden: bool,
    /// What is wrong with these matters only if it is a shortcut.
    pub ties: Result<Ties>,
}

/// Takes the corner of a cell that is not empty, and its value.
pub type Visit<'a> = &'a mut dyn FnMut(Xy, u32) -> Result<()>;
type Walk = Box<dyn Fn(Visit<'_>) -> Result<()>>;

/// A layer's cells, which stay packed as the file has them.
#[derive(Default)]
pub struct Cells {
    walk: Option<Walk>,
    /// What each value is, and how many cells have it.
    pub values: BTreeMap<u32, (Thing, u64)>,
}

impl Cells {
    pub fn new(
        walk: impl Fn(Visit<'_>) -> Result<()> + 'static,
        mut describe: impl FnMut(u32) -> Result<Thing>,
    ) -> Result<Self> {
        let mut values = BTreeMap::new();
        walk(&mut |_, value| {
            let (_, count) = match values.entry(value) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((describe(value)?, 0)),
            };
            *count += 1;
            ensure!(TooLarge: values.len() <= MAX_VALUES, "it has over {MAX_VALUES} different tiles");
            Ok(())
        })?;
        Ok(Self { walk: Some(Box::new(walk)), values })
    }

    pub fn each(&self, visit: Visit<'_>) -> Result<()> {
        self.walk.as_ref().map_or(Ok(()), |walk| walk(visit))
    }

    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.values.values().map(|(thing, _)| thing)
    }
}

impl Layer {
    pub fn names(&self) -> [String; 2] {
        [self.class.clone(), self.name.clone()]
    }

    pub fn is_full(&self) -> bool {
        let cells: u64 = self.cells.values.values().map(|(_, count)| count).sum();
        cells >= self.grid.size[0].saturating_mul(self.grid.size[1])
    }

    pub fn has_shaped_tiles(&self) -> bool {
        self.cells.things().any(|tile| !tile.solids.is_empty())
    }
}

impl Thing {
    /// What its names say that it is.
    pub fn said(&self) -> Option<Said> {
        *self.said.get_or_init(|| names::said(&self.names))
    }

    pub fn name(&self) -> Option<&str> {
        self.names.iter().map(|name| name.trim()).find(|name| !name.is_empty())
    }
}
