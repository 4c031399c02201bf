//! Choices about how to read a level.

use crate::Tile;

/// What a tile or an object in a file stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tile(Tile),
    Exit,
    Shortcut,
}

/// Choices about how to read a level. Those that a format has no use for are ignored.
///
/// A *value* is a letter of a text or Moving AI level, a colour such as `#0080ff` in a PNG, a
/// tile's global id in Tiled, an IntGrid value or a tile's id in LDtk, or a name or class in either.
///
/// ```
/// use teem_nav::{Import, Level, Tile};
///
/// let options = Import::default().tile("~", Tile::Terrain(0)).exit(">");
/// let level = Level::from_bytes(b".~~>", &options)?;
/// assert_eq!(level.tile([1, 0]), Some(Tile::Terrain(0)));
/// assert_eq!(level.exits(), [[3, 0]]);
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Import {
    pub(crate) level: Option<String>,
    pub(crate) layers: Vec<String>,
    /// Empty for the only world, or that of the level.
    pub(crate) world: Option<String>,
    kinds: Vec<(String, Kind)>,
}

impl Import {
    /// The level of an LDtk project, or the map of a Tiled world.
    pub fn level(self, name: &str) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads all the levels of a Tiled or LDtk world as one, in the world's coordinates. Of several
    /// worlds it takes the one that has the [`level`](Self::level).
    pub fn world(self) -> Self {
        self.world_named("")
    }

    /// As [`world`](Self::world), for one of an LDtk project's worlds.
    pub fn world_named(self, name: &str) -> Self {
        Self { world: Some(name.into()), ..self }
    }

    /// Adds a layer of a Tiled or LDtk level to those whose tiles or objects are solid.
    pub fn layer(mut self, name: &str) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Reads this value as this tile.
    pub fn tile(self, value: &str, tile: Tile) -> Self {
        self.with(value, Kind::Tile(tile))
    }

    /// Reads this value as an exit.
    pub fn exit(self, value: &str) -> Self {
        self.with(value, Kind::Exit)
    }

    /// Reads the two tiles that have this value as the ends of a shortcut.
    pub fn shortcut(self, value: &str) -> Self {
        self.with(value, Kind::Shortcut)
    }

    fn with(mut self, value: &str, kind: Kind) -> Self {
        self.kinds.push((value.trim().into(), kind));
        self
    }

    /// What this value was last said to be. Letter case counts only in a single letter.
    pub(crate) fn told(&self, value: &str) -> Option<Kind> {
        let is_name = value.chars().nth(1).is_some();
        let names =
            |told: &str| told == value || is_name && told.to_lowercase() == value.to_lowercase();
        self.kinds.iter().rev().find(|(told, _)| names(told)).map(|&(_, kind)| kind)
    }
}
