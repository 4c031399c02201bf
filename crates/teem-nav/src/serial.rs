//! `serde` for the types that have rules to keep. Each is read through its own constructors.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::ensure;
use crate::frame::Frame;
use crate::{Atlas, Cost, Jump, Level, Point, Result, Shortcut, Template, Tile, Units};

/// Gives a type the serial form of a plain one, by a function each way.
macro_rules! by_way_of {
    ($own:ty, $plain:ty, $write:expr, $read:expr) => {
        impl Serialize for $own {
            fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                $write(self).serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $own {
            fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                $read(<$plain>::deserialize(from)?).map_err(D::Error::custom)
            }
        }
    };
}

by_way_of!(Shortcut, PlainShortcut, PlainShortcut::of, PlainShortcut::checked);
by_way_of!(Units, PlainUnits, PlainUnits::of, PlainUnits::checked);
by_way_of!(Level, PlainLevel, PlainLevel::of, PlainLevel::checked);
by_way_of!(Template, PlainTemplate, PlainTemplate::of, PlainTemplate::checked);
by_way_of!(Atlas, Vec<u8>, Atlas::to_bytes, |bytes: Vec<u8>| Atlas::from_bytes(&bytes));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shortcut")]
struct PlainShortcut {
    ends: [Point; 2],
    cost: f64,
    one_way: bool,
}

impl PlainShortcut {
    fn of(shortcut: &Shortcut) -> Self {
        Self { ends: shortcut.ends, cost: shortcut.cost().tiles(), one_way: shortcut.one_way }
    }

    fn checked(self) -> Result<Shortcut> {
        let shortcut = Shortcut::new(self.ends[0], self.ends[1]).with_cost(self.cost)?;
        Ok(Shortcut { one_way: self.one_way, ..shortcut })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Units")]
struct PlainUnits {
    tile_size: f32,
    y_up: bool,
    offset: [f32; 2],
}

impl PlainUnits {
    fn of(units: &Units) -> Self {
        Self { tile_size: units.tile_size(), y_up: units.is_y_up(), offset: units.offset() }
    }

    fn checked(self) -> Result<Units> {
        let units = Units::new(self.tile_size)?.with_offset(self.offset)?;
        Ok(if self.y_up { units.y_up() } else { units })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level")]
struct PlainLevel {
    origin: Point,
    size: [u32; 2],
    tiles: Vec<Tile>,
    exits: Vec<Point>,
    shortcuts: Vec<Shortcut>,
    units: Units,
}

impl PlainLevel {
    fn of(level: &Level) -> Self {
        Self {
            origin: level.origin(),
            size: level.size(),
            tiles: level.tiles().into(),
            exits: level.exits().into(),
            shortcuts: level.shortcuts().into(),
            units: level.units(),
        }
    }

    fn checked(self) -> Result<Level> {
        let frame = Frame::new(self.origin.map(i64::from), self.size.map(u64::from))?;
        let (found, expected) = (self.tiles.len(), frame.tiles());
        ensure!(found == expected, "the level has {found} tiles, and should have {expected}");
        // Tiles go in last, since an exit or a shortcut may have been walled in.
        let mut level = Level::blank(frame);
        self.exits.into_iter().try_for_each(|exit| level.add_exit(exit))?;
        self.shortcuts.into_iter().try_for_each(|shortcut| level.add_shortcut(shortcut))?;
        (level.tiles, level.units) = (self.tiles, self.units);
        Ok(level)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Template", deny_unknown_fields)]
struct PlainTemplate {
    name: String,
    extends: String,
    body: [u32; 2],
    jump: Option<Jump>,
    swims: bool,
    /// `None` blocks.
    costs: Vec<(Tile, Option<f64>)>,
}

impl PlainTemplate {
    fn of(template: &Template) -> Self {
        let factor = |units: u32| Cost::from_units(units.into()).tiles();
        Self {
            name: template.name().into(),
            extends: template.extends().into(),
            body: template.body(),
            jump: template.jump(),
            swims: template.swims(),
            costs: template.costs.iter().map(|(&tile, units)| (tile, units.map(factor))).collect(),
        }
    }

    fn checked(self) -> Result<Template> {
        let template = Template::built_in(&self.extends)?.named(&self.name)?;
        let template = template.with_body(self.body)?.swimming(self.swims);
        let template = self.jump.into_iter().try_fold(template, Template::with_jump)?;
        self.costs.into_iter().try_fold(template, |template, (tile, cost)| match cost {
            Some(factor) => template.with_cost(tile, factor),
            None => template.blocked_by(tile),
        })
    }
}

/// A map as a list of pairs, since many formats take only text for a key.
pub mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        map: &BTreeMap<impl Serialize, impl Serialize>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        D: Deserializer<'de>,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
    >(
        from: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Ok(Vec::<(K, V)>::deserialize(from)?.into_iter().collect())
    }
}
