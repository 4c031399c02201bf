//! How a kind of creature moves, and at what cost.

use std::collections::BTreeMap;

use crate::cost::{STRAIGHT, price};
use crate::error::ensure;
use crate::{Error, ErrorKind, Result, Tile};

const MAX_BODY: u32 = 16;
const MAX_JUMP: u32 = 32;
/// A tile's cost is kept as one byte, which picks it from a table.
pub(crate) const MAX_COSTS: usize = 200;
pub(crate) const MAX_NAME_BYTES: usize = 255;

/// The moves that a creature has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gait {
    Walker,
    Walker4,
    Climber,
    Runner,
}

impl Gait {
    /// A gait's place here is its number in a baked file.
    pub const ALL: [Self; 4] = [Self::Walker, Self::Walker4, Self::Climber, Self::Runner];

    fn name(self) -> &'static str {
        ["walker", "walker4", "climber", "runner"][self as usize]
    }
}

/// How high and how far a runner jumps, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Jump {
    /// The highest rise that it clears: 1 to 32.
    pub height: u32,
    /// The widest gap that it clears: 0 to 32.
    pub distance: u32,
}

/// How a kind of creature moves, and at what cost. A new one starts from one that is built in.
///
/// ```
/// use teem_nav::{Template, Tile};
///
/// let (mud, lava) = (Tile::Terrain(0), Tile::Terrain(1));
/// let ox = Template::walker().named("ox")?.with_body([2, 2])?;
/// let ox = ox.with_cost(mud, 2.5)?.blocked_by(lava)?;
/// assert!(!ox.moves_like(&Template::walker()));
/// # Ok::<(), teem_nav::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    name: String,
    pub(crate) gait: Gait,
    body: [u32; 2],
    jump: Option<Jump>,
    swims: bool,
    /// The units of a straight step onto each kind of tile that is not plain; `None` blocks.
    pub(crate) costs: BTreeMap<Tile, Option<u32>>,
}

impl Template {
    /// Steps in 8 directions. A diagonal costs √2 and never cuts a corner.
    pub fn walker() -> Self {
        Self::of(Gait::Walker)
    }

    /// Steps in 4 directions.
    pub fn walker4() -> Self {
        Self::of(Gait::Walker4)
    }

    /// Steps as a walker, but only on poles and on tiles that touch a wall, if only by a corner.
    pub fn climber() -> Self {
        Self::of(Gait::Climber)
    }

    /// Runs under gravity. A step along a floor or a pole costs 1, a hop up or down a one-tile
    /// ledge √2, and a fall 0.5 a tile.
    pub fn runner() -> Self {
        Self::of(Gait::Runner)
    }

    /// The built-in template of this name, in any letter case.
    pub fn built_in(name: &str) -> Result<Self> {
        let gait = Gait::ALL.into_iter().find(|gait| gait.name().eq_ignore_ascii_case(name.trim()));
        gait.map(Self::of).ok_or_else(|| {
            let choices = Gait::ALL.map(Gait::name).join(", ");
            Error::of(
                ErrorKind::BadArgument,
                format!("unknown template `{name}`; those built in are {choices}"),
            )
        })
    }

    pub(crate) fn of(gait: Gait) -> Self {
        Self {
            name: gait.name().into(),
            gait,
            body: [1, 1],
            jump: None,
            swims: false,
            costs: BTreeMap::new(),
        }
    }

    /// Under another name, of 1 to 255 bytes.
    pub fn named(self, name: &str) -> Result<Self> {
        let fits = (1..=MAX_NAME_BYTES).contains(&name.len());
        ensure!(BadArgument: fits, "a template's name must have 1 to {MAX_NAME_BYTES} bytes");
        Ok(Self { name: name.into(), ..self })
    }

    /// With a body of this width and height, each 1 to 16 tiles. A creature's place is its top
    /// left tile, and it pays for the dearest tile that it covers.
    pub fn with_body(self, body: [u32; 2]) -> Result<Self> {
        let (fits, [width, height]) = (body.iter().all(|side| (1..=MAX_BODY).contains(side)), body);
        ensure!(BadArgument: fits, "a body's sides must be 1 to {MAX_BODY} tiles, and are {width}×{height}");
        Ok(Self { body, ..self })
    }

    /// A runner that jumps, along any arc that its body fits through, and that steers in a fall.
    /// A jump costs the length of its arc, and 1 for the take-off.
    pub fn with_jump(self, jump @ Jump { height, distance }: Jump) -> Result<Self> {
        ensure!(
            BadArgument: self.gait == Gait::Runner,
            "only a template that extends `runner` can jump, and this one extends `{}`",
            self.gait.name()
        );
        ensure!(
            BadArgument: (1..=MAX_JUMP).contains(&height),
            "a jump's height must be 1 to {MAX_JUMP} tiles, and is {height}"
        );
        ensure!(
            BadArgument: distance <= MAX_JUMP,
            "a jump's distance must be 0 to {MAX_JUMP} tiles, and is {distance}"
        );
        Ok(Self { jump: Some(jump), ..self })
    }

    /// As one that moves freely in [water](Tile::Water), or as one that does not.
    #[must_use]
    pub fn swimming(self, swims: bool) -> Self {
        Self { swims, ..self }
    }

    /// With the cost of every move onto this kind of tile multiplied by 0.01 to 10,000. One that
    /// does not swim wades through water that has a cost.
    pub fn with_cost(self, tile: Tile, factor: f64) -> Result<Self> {
        self.with_units(tile, Some(price(factor)?))
    }

    /// Kept off this kind of tile. Unlike a wall it gives no footing, so a runner or a climber
    /// does not stand on it either.
    pub fn blocked_by(self, tile: Tile) -> Result<Self> {
        self.with_units(tile, None)
    }

    fn with_units(mut self, tile: Tile, units: Option<u32>) -> Result<Self> {
        ensure!(BadArgument: tile != Tile::Solid, "a solid tile has no cost: nothing passes it");
        self.costs.insert(tile, units);
        self.costs.retain(|&tile, units| *units != Some(STRAIGHT) || tile == Tile::Water);
        ensure!(TooLarge: self.costs.len() <= MAX_COSTS, "a template can have at most {MAX_COSTS} costs");
        Ok(self)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the built-in template that it started from.
    pub fn extends(&self) -> &'static str {
        self.gait.name()
    }

    /// The width and height of its body, in tiles.
    pub fn body(&self) -> [u32; 2] {
        self.body
    }

    /// Its jump, if it has one.
    pub fn jump(&self) -> Option<Jump> {
        self.jump
    }

    /// Whether it moves freely in water.
    pub fn swims(&self) -> bool {
        self.swims
    }

    /// Whether the two differ only in name, and so can share their maps.
    pub fn moves_like(&self, other: &Self) -> bool {
        (self.gait, self.body, self.jump, self.swims, &self.costs)
            == (other.gait, other.body, other.jump, other.swims, &other.costs)
    }

    /// The units of a straight step onto a tile, or `None` if it blocks.
    pub(crate) fn units(&self, tile: Tile) -> Option<u32> {
        self.costs.get(&tile).copied().unwrap_or((tile != Tile::Solid).then_some(STRAIGHT))
    }
}

impl Default for Template {
    fn default() -> Self {
        Self::walker()
    }
}
