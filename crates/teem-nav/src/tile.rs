//! What a level is made of.

use std::fmt;
use std::str::FromStr;

use crate::cost::price;
use crate::{Cost, Error, ErrorKind, Point, Result};

/// What fills one place of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Tile {
    /// Air, or plain ground.
    #[default]
    Open,
    /// A wall.
    Solid,
    /// A pole or a ladder. It is open, and can be climbed.
    Pole,
    /// A one-way floor. A runner stands on it, jumps through it from below and drops through it.
    /// A climber holds on to it, and to a walker it is open.
    Platform,
    /// Deep water, in which a swimmer moves freely. Other creatures do not step into it, unless
    /// their template gives it a cost.
    Water,
    /// Ground of a game's own kind, such as mud. It is open, at the cost that a
    /// [`Template`](crate::Template) gives it.
    Terrain(u8),
}

impl Tile {
    /// Its number in a baked file.
    pub(crate) fn code(self) -> u16 {
        match self {
            Self::Open => 0,
            Self::Solid => 1,
            Self::Pole => 2,
            Self::Platform => 3,
            Self::Water => 4,
            Self::Terrain(kind) => 256 + u16::from(kind),
        }
    }

    pub(crate) fn from_code(code: u16) -> Option<Self> {
        match code {
            0 => Some(Self::Open),
            1 => Some(Self::Solid),
            2 => Some(Self::Pole),
            3 => Some(Self::Platform),
            4 => Some(Self::Water),
            256..512 => Some(Self::Terrain(code as u8)),
            _ => None,
        }
    }
}

/// Reads `open`, `solid`, `pole` or `ladder`, `platform`, `water` and `terrain:N`, in any letter case.
impl FromStr for Tile {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_lowercase().as_str() {
            "open" | "empty" | "air" => Ok(Self::Open),
            "solid" | "wall" => Ok(Self::Solid),
            "pole" | "ladder" => Ok(Self::Pole),
            "platform" => Ok(Self::Platform),
            "water" => Ok(Self::Water),
            other => {
                let number = other.strip_prefix("terrain:").and_then(|number| number.parse().ok());
                number.map(Self::Terrain).ok_or_else(|| {
                    Error::of(ErrorKind::BadArgument, format!(
                        "unknown kind of tile `{name}`; the choices are open, solid, pole, ladder, \
                         platform, water and terrain:0 to terrain:255"
                    ))
                })
            }
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("open"),
            Self::Solid => f.write_str("solid"),
            Self::Pole => f.write_str("pole"),
            Self::Platform => f.write_str("platform"),
            Self::Water => f.write_str("water"),
            Self::Terrain(kind) => write!(f, "terrain:{kind}"),
        }
    }
}

/// A pipe that joins two tiles and takes time to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut {
    pub(crate) ends: [Point; 2],
    pub(crate) units: u32,
    pub(crate) one_way: bool,
}

impl Shortcut {
    /// A two-way shortcut that costs 3.
    pub fn new(from: Point, to: Point) -> Self {
        Self { ends: [from, to], units: 3 * crate::cost::STRAIGHT, one_way: false }
    }

    /// With another cost, of 0.01 to 10,000 tiles.
    pub fn with_cost(self, tiles: f64) -> Result<Self> {
        Ok(Self { units: price(tiles)?, ..self })
    }

    /// Passable only from its first end to its second.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// The tiles that it joins.
    pub fn ends(&self) -> [Point; 2] {
        self.ends
    }

    /// What it takes to pass, for every template.
    pub fn cost(&self) -> Cost {
        Cost::from_units(self.units.into())
    }

    /// Whether it leads only from its first end to its second.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }
}
