//! How each step of a path is taken.

use std::fmt;

use crate::{Error, ErrorKind, Maps, Point, Result};

/// How a step of a path is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Move {
    /// Along the ground, or off its edge.
    Walk,
    /// On a pole or, for a climber, on a wall or a ceiling.
    Climb,
    /// Along an [arc](Maps::arc). A runner's hop up a ledge is the smallest.
    Jump,
    /// Down through the air, straight or steering, or down a one-tile ledge.
    Fall,
    /// Down through a platform.
    Drop,
    /// In, into or out of water.
    Swim,
    /// Through a shortcut.
    Shortcut,
}

/// Its name in lower case.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["walk", "climb", "jump", "fall", "drop", "swim", "shortcut"][*self as usize])
    }
}

impl Maps {
    /// How to take each step between these tiles, such as those of a [`Path`](crate::Path). It is
    /// an error if no move leads from one of them to the next.
    ///
    /// ```
    /// use teem_nav::{Jump, Level, Maps, Move, Recipe, Template};
    ///
    /// let level = Level::from_text(".....\n.....\n##~~#")?;
    /// let frog = Template::runner().with_jump(Jump { height: 1, distance: 2 })?;
    /// let maps = Maps::bake(&level, &frog, Recipe::default())?;
    /// let path = maps.path([0, 1], [4, 1])?.unwrap();
    /// assert_eq!(maps.moves_along(&path.tiles)?, [Move::Walk, Move::Jump]);
    /// assert_eq!(maps.arc([1, 1], [4, 1])?.unwrap(), [[1, 1], [2, 0], [3, 0], [4, 1]]);
    /// # Ok::<(), teem_nav::Error>(())
    /// ```
    pub fn moves_along(&self, tiles: &[Point]) -> Result<Vec<Move>> {
        let how = |pair: &[Point]| {
            let [[x, y], [to_x, to_y]] = [pair[0], pair[1]];
            self.graph.move_between(self.locate(pair[0])?, self.locate(pair[1])?).ok_or_else(|| {
                let why = format!("no move leads from {x},{y} to {to_x},{to_y}");
                Error::of(ErrorKind::BadArgument, why)
            })
        };
        tiles.windows(2).map(how).collect()
    }

    /// The places that the body passes in a jump, with both ends. It fits all along the straight
    /// lines between them. `None` unless the move between these tiles is a jump.
    pub fn arc(&self, from: Point, to: Point) -> Result<Option<Vec<Point>>> {
        Ok(self.graph.arc_between(self.locate(from)?, self.locate(to)?))
    }
}
