//! A level together with its maps.

use std::path::Path;

use crate::{Level, Maps, Point, Recipe, Result, Template, Tile, file, import};

/// A level with the maps of any number of templates, which always match it. It is what a
/// `.teemnav` file holds.
///
/// ```
/// use teem_nav::{Atlas, Level, Recipe, Template, Tile};
///
/// let mut atlas = Atlas::new(Level::from_text("E....")?);
/// atlas.bake(&Template::walker(), Recipe::default())?;
/// atlas.edit(|level| level.set_tile([2, 0], Tile::Solid))?;
///
/// let loaded = Atlas::from_bytes(&atlas.to_bytes())?;
/// assert_eq!(loaded.maps(&Template::walker()).unwrap().nearest_exit([4, 0])?, None);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    pub(crate) level: Level,
    pub(crate) maps: Vec<Maps>,
}

impl Atlas {
    /// A level with no maps yet.
    pub fn new(level: Level) -> Self {
        Self { level, maps: Vec::new() }
    }

    /// Reads a baked file with its maps, or any level that [`Level::open_with`] reads with none.
    pub fn open(path: impl AsRef<Path>, options: &import::Import) -> Result<Self> {
        options.open(path).map(|(atlas, _)| atlas)
    }

    /// Reads a baked file. One that is damaged, or whose maps do not match its tiles, is an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        file::read_atlas(bytes)
    }

    /// The baked file. Every later release will read it.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write_atlas(self)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The maps of any template that [moves like](Template::moves_like) this one.
    pub fn maps(&self, template: &Template) -> Option<&Maps> {
        self.maps.iter().find(|maps| maps.template.moves_like(template))
    }

    /// All the maps, in the order in which they were first baked.
    pub fn all_maps(&self) -> &[Maps] {
        &self.maps
    }

    /// Bakes maps for a template, unless one that moves like it has them by the same recipe. Maps
    /// by another recipe are replaced.
    pub fn bake(&mut self, template: &Template, recipe: Recipe) -> Result<&Maps> {
        self.bake_with_progress(template, recipe, |_| ())
    }

    /// As [`bake`](Self::bake), calling `progress` from any thread with the share that is done.
    pub fn bake_with_progress(
        &mut self,
        template: &Template,
        recipe: Recipe,
        progress: impl Fn(f64) + Sync,
    ) -> Result<&Maps> {
        let shared = self.maps.iter().position(|maps| maps.template.moves_like(template));
        if let Some(place) = shared.filter(|&place| self.maps[place].recipe == recipe) {
            self.maps[place].repair(&self.level)?;
            return Ok(&self.maps[place]);
        }
        let maps = Maps::build(&self.level, template, recipe, None, &progress)?;
        let place = shared.unwrap_or(self.maps.len());
        let others = self.maps.iter().filter(|other| !other.template.moves_like(template));
        file::check_size(others.chain([&maps]))?;
        self.maps.splice(place..place + usize::from(shared.is_some()), [maps]);
        Ok(&self.maps[place])
    }

    /// Changes one tile, such as a door, and [updates](Maps::update) all the maps at the cost of
    /// the tiles round it. After an error nothing has changed.
    pub fn set_tile(&mut self, at: Point, tile: Tile) -> Result<()> {
        if !self.maps.iter().all(|maps| maps.graph.can_take_in(&maps.template, 1)) {
            return self.edit(|level| level.set_tile(at, tile));
        }
        self.level.set_tile(at, tile)?;
        self.maps.iter_mut().try_for_each(|maps| maps.update(&self.level))
    }

    /// Does the work that [`set_tile`](Self::set_tile) put off, so that the maps equal a fresh bake.
    pub fn repair(&mut self) -> Result<()> {
        self.edit(|_| Ok(()))
    }

    /// Changes the level and [repairs](Maps::repair) all its maps. After an error nothing has changed.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Level) -> Result<()>) -> Result<()> {
        let mut level = self.level.clone();
        edit(&mut level)?;
        if level != self.level || self.maps.iter().any(|maps| maps.pending.is_some()) {
            let maps = self.maps.iter().map(|maps| maps.repaired(&level));
            let maps = maps.collect::<Result<Vec<_>>>()?;
            file::check_size(maps.iter())?;
            *self = Self { level, maps };
        }
        Ok(())
    }
}
