//! Exits, poles, platforms, pools and shortcuts. They lie in air and never change, so they belong to the scene.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use teem_nav::{Cost, Level, Shortcut, Tile};

use super::map::{Drawing, is_taken};
use super::schema::EXITS;
use super::section::Section;
use super::{MaterialInfo, Origin};
use crate::Result;
use crate::tables::Tables;

/// The limits of a [`Level`].
const MAX_EXITS: usize = 4096;
const MAX_SHORTCUTS: usize = 1024;
const EXIT_LETTER: char = 'E';
const POLE_LETTER: char = '|';
const PLATFORM_LETTER: char = '=';
const WATER_LETTER: char = '~';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fixtures {
    /// Each list of cells is in reading order.
    pub exits: Vec<[u32; 2]>,
    pub poles: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub platforms: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub water: Vec<[u32; 2]>,
    pub shortcuts: Vec<Pipe>,
}

/// A shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipe {
    pub ends: [[u32; 2]; 2],
    /// In the units of [`Cost`].
    pub cost: u32,
    pub one_way: bool,
    /// What stands for it in a text map.
    pub digit: Option<char>,
}

impl Pipe {
    fn shortcut(&self) -> teem_nav::Result<Shortcut> {
        let [from, to] = self.ends.map(|end| end.map(u32::cast_signed));
        let tiles = Cost::from_units(self.cost.into()).tiles();
        let shortcut = Shortcut::new(from, to).with_cost(tiles)?;
        Ok(if self.one_way { shortcut.one_way() } else { shortcut })
    }
}

impl Fixtures {
    /// With the level's top left tile at (0, 0).
    pub(super) fn of(level: &Level) -> Self {
        let ([left, top], [width, _]) = (level.origin(), level.size());
        let cell = |[x, y]: [i32; 2]| [x - left, y - top].map(i32::cast_unsigned);
        let cells_of = |kind: Tile| {
            let found = (0..).zip(level.tiles()).filter(|(_, tile)| **tile == kind);
            found.map(|(i, _): (u32, _)| [i % width, i / width]).collect()
        };
        let mut digits = "1234567890".chars();
        let pipe = |shortcut: &Shortcut| Pipe {
            ends: shortcut.ends().map(cell),
            cost: shortcut.cost().units() as u32,
            one_way: shortcut.is_one_way(),
            digit: digits.next(),
        };
        Self {
            exits: level.exits().iter().copied().map(cell).collect(),
            poles: cells_of(Tile::Pole),
            platforms: cells_of(Tile::Platform),
            water: cells_of(Tile::Water),
            shortcuts: level.shortcuts().iter().map(pipe).collect(),
        }
    }

    /// Those that are kinds of tile, with their letters.
    fn tiles(&self) -> impl Iterator<Item = ([u32; 2], Tile, char)> {
        let kinds = [
            (&self.poles, Tile::Pole, POLE_LETTER),
            (&self.platforms, Tile::Platform, PLATFORM_LETTER),
            (&self.water, Tile::Water, WATER_LETTER),
        ];
        kinds
            .into_iter()
            .flat_map(|(cells, tile, letter)| cells.iter().map(move |&at| (at, tile, letter)))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The level that they make with these walls. One that is walled in stays, unusable.
    pub fn level(
        &self,
        size: [u32; 2],
        is_wall: impl Fn(usize) -> bool,
    ) -> teem_nav::Result<Level> {
        let point = |at: &[u32; 2]| at.map(u32::cast_signed);
        let mut level = Level::from_fn(size, |_| Tile::Open)?;
        self.exits.iter().try_for_each(|exit| level.add_exit(point(exit)))?;
        self.tiles().try_for_each(|(at, tile, _)| level.set_tile(point(&at), tile))?;
        self.shortcuts.iter().try_for_each(|pipe| level.add_shortcut(pipe.shortcut()?))?;
        for i in (0..size[0] * size[1]).filter(|&i| is_wall(i as usize)) {
            level.set_tile(point(&[i % size[0], i / size[0]]), Tile::Solid)?;
        }
        Ok(level)
    }

    /// The letter at each of their cells, unless a material has it.
    pub fn letters(&self, materials: &[MaterialInfo]) -> BTreeMap<[u32; 2], char> {
        let tiles = self.tiles().map(|(at, _, letter)| (at, letter));
        let exits = self.exits.iter().map(|&at| (at, EXIT_LETTER));
        let ends = self.shortcuts.iter().filter_map(|pipe| Some((pipe.ends, pipe.digit?)));
        let ends = ends.flat_map(|(ends, digit)| ends.map(|end| (end, digit)));
        tiles.chain(exits).chain(ends).filter(|&(_, letter)| !is_taken(letter, materials)).collect()
    }

    /// Whether a scene of this size could have given them.
    pub fn are_possible(&self, tables: &Tables) -> bool {
        let [width, height, _] = tables.sides();
        let ends = self.shortcuts.iter().flat_map(|pipe| &pipe.ends);
        let is_ordered =
            |cells: &[[u32; 2]]| cells.is_sorted_by(|a, b| [a[1], a[0]] < [b[1], b[0]]);
        let is_sound = |pipe: &Pipe| {
            pipe.ends[0] != pipe.ends[1]
                && pipe.shortcut().is_ok()
                && pipe.digit.is_none_or(|digit| digit.is_ascii_digit())
        };
        let lists = [&self.exits, &self.poles, &self.platforms, &self.water];
        lists.into_iter().flatten().chain(ends).all(|&[x, y]| x < width && y < height)
            && lists.into_iter().all(|cells| is_ordered(cells))
            && self.exits.len() <= MAX_EXITS
            && self.shortcuts.len() <= MAX_SHORTCUTS
            && self.shortcuts.iter().all(is_sound)
    }
}

/// Those of the map, and the exits that `world.exits` adds.
pub(super) fn read(
    world: Section<'_>,
    mut drawing: Option<&mut Drawing>,
    tables: &Tables,
) -> Result<Fixtures> {
    let mut fixtures =
        drawing.as_mut().map(|map| std::mem::take(&mut map.fixtures)).unwrap_or_default();
    let mut blamed: Option<&Origin> = drawing.as_ref().map(|map| &map.origin);
    if let Some(list) = world.get(&EXITS) {
        let [width, height, _] = tables.sides().map(i128::from);
        for node in list.list("a list of cells, such as [[0, 10], [63, 4]]")? {
            let [x, y] = node.tuple("[x, y]")?;
            let [x, y] = [x.whole(0, width - 1)?, y.whole(0, height - 1)?];
            if drawing.as_ref().is_some_and(|map| map.materials[(y * width + x) as usize] != 0) {
                return Err(node.origin.error(format!("an exit needs air, and {x},{y} is not")));
            }
            fixtures.exits.push([x as u32, y as u32]);
        }
        fixtures.exits.sort_unstable_by_key(|&[x, y]| [y, x]);
        fixtures.exits.dedup();
        blamed = Some(&list.origin);
    }
    match blamed.filter(|_| fixtures.exits.len() > MAX_EXITS) {
        Some(origin) => Err(origin.error(format!("a world can have at most {MAX_EXITS} exits"))),
        None => Ok(fixtures),
    }
}

/// Fixtures as a text map draws them, a letter at a time in reading order.
#[derive(Default)]
pub(super) struct Sketch {
    fixtures: Fixtures,
    /// For each digit, the line on which it first stands, and its cells.
    ends: BTreeMap<char, (usize, Vec<[u32; 2]>)>,
}

impl Sketch {
    /// Tells whether the letter is a fixture's.
    pub fn draw(&mut self, letter: char, at: [u32; 2], line: usize) -> bool {
        match letter.to_ascii_uppercase() {
            EXIT_LETTER => self.fixtures.exits.push(at),
            POLE_LETTER => self.fixtures.poles.push(at),
            PLATFORM_LETTER => self.fixtures.platforms.push(at),
            WATER_LETTER => self.fixtures.water.push(at),
            '0'..='9' => self.ends.entry(letter).or_insert((line, Vec::new())).1.push(at),
            _ => return false,
        }
        true
    }

    /// An error comes with its line of the text.
    pub fn finish(mut self) -> std::result::Result<Fixtures, (usize, String)> {
        for (digit, (line, cells)) in self.ends {
            let [from, to] = cells[..] else {
                let count = cells.len();
                return Err((
                    line,
                    format!("the shortcut `{digit}` needs two ends, and has {count}"),
                ));
            };
            let cost = Shortcut::new([0, 0], [0, 1]).cost().units() as u32;
            let pipe = Pipe { ends: [from, to], cost, one_way: false, digit: Some(digit) };
            self.fixtures.shortcuts.push(pipe);
        }
        Ok(self.fixtures)
    }
}
