//! What was made of a file's layers and names, and what looks wrong in the result.

use std::collections::{BTreeMap, BTreeSet};

use super::options::Kind;
use crate::{Level, Point, Tile};

/// The names in one line of a summary, after which the rest are counted.
const MAX_SHOWN: usize = 12;

/// What [`Import::open`](crate::Import::open) made of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// By layer, what they were read as, and name.
    counts: BTreeMap<[String; 3], u64>,
    warnings: Vec<String>,
}

/// What the tiles or objects of one name in a Tiled or LDtk layer were read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// The layer's name.
    pub layer: &'a str,
    /// Their name, or else their number. It is empty if they have neither.
    pub name: &'a str,
    /// A kind of [`Tile`], `exit`, `shortcut`, `nothing`, or `hidden` if the editor hides them.
    pub read_as: &'a str,
    /// How many there are.
    pub count: u64,
}

impl Report {
    /// What each name was read as, in the order of the layers' names.
    pub fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        self.counts.iter().map(|([layer, read_as, name], &count)| Reading {
            layer,
            name,
            read_as,
            count,
        })
    }

    /// The readings for people: a line for each layer and kind, as in `Walls: dirt ×9 → solid`.
    pub fn summary(&self) -> Vec<String> {
        let readings: Vec<_> = self.readings().collect();
        let line = |alike: &[Reading<'_>]| {
            let show = |it: &Reading<'_>| match it.name {
                "" => format!("unnamed ×{}", it.count),
                name => format!("{name} ×{}", it.count),
            };
            let names = some_of(alike.iter().map(show), ", ");
            format!("{}: {names} → {}", alike[0].layer, alike[0].read_as)
        };
        readings.chunk_by(|a, b| (a.layer, a.read_as) == (b.layer, b.read_as)).map(line).collect()
    }

    /// What the level's author is unlikely to have meant, such as an exit that is buried in a wall.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(super) fn count(&mut self, layer: &str, name: &str, read_as: &str, count: u64) {
        let key = [layer, read_as, name].map(super::source::printable);
        *self.counts.entry(key).or_default() += count;
    }

    pub(super) fn warn(&mut self, warning: String) {
        let warning = super::source::printable(&warning);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns of what is at these places, if there are any.
    pub(super) fn warn_at(&mut self, what: &str, places: &[Point]) {
        if !places.is_empty() {
            let places = some_of(places.iter().map(|[x, y]| format!("{x},{y}")), " ");
            self.warn(format!("{what}: {places}"));
        }
    }

    /// Looks over a level that has been read, whatever its format.
    pub(super) fn review(&mut self, level: &Level) {
        let is_wall = |at| level.tile(at).is_none_or(|tile| tile == Tile::Solid);
        let ends = level.shortcuts().iter().flat_map(|shortcut| shortcut.ends());
        let ends: Vec<_> = ends.collect();
        let is_buried = |&[x, y]: &Point| {
            [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]].into_iter().all(is_wall)
                && !ends.contains(&[x, y])
        };
        let buried: Vec<_> = level.exits().iter().copied().filter(is_buried).collect();
        let marks: BTreeSet<_> = level.exits().iter().chain(&ends).collect();
        let is_free = |&(at, &tile): &(Point, &Tile)| {
            !matches!(tile, Tile::Solid | Tile::Pole) && !marks.contains(&at)
        };
        let is_all_solid = level.tiles().contains(&Tile::Solid)
            && !level.frame.points().zip(level.tiles()).any(|tile| is_free(&tile));
        let found = match some_of(self.summary().into_iter(), "; ") {
            none if none.is_empty() => none,
            found => format!(" ({found})"),
        };
        if is_all_solid {
            self.warn(format!(
                "the level is all solid{found}; choose the walls with --layer, or open a value with \
                 --tile VALUE=open"
            ));
        }
        if level.tiles().len() > 1 {
            self.warn_at(&format!("an exit is buried in a wall, out of all reach{found}"), &buried);
        }
    }
}

fn some_of(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = items.len().saturating_sub(MAX_SHOWN);
    let shown = items.take(MAX_SHOWN).collect::<Vec<_>>().join(separator);
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tile(tile) => tile.fmt(f),
            Self::Exit => f.write_str("exit"),
            Self::Shortcut => f.write_str("shortcut"),
        }
    }
}
