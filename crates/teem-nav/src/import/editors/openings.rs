//! The gaps in a room's edge through which a neighbour is reached.

use super::pairing::End;
use crate::{Level, Point, Tile};

/// One tile of each opening that has no exit in it yet: the lowest in a side, and in the top or the
/// bottom a pole or else the middle. `is_open_beyond` takes a tile just outside, and its side.
pub fn find(
    level: &Level,
    ends: &[End],
    is_open_beyond: impl Fn(Point, char) -> bool,
) -> Vec<Point> {
    let ([left, top], [width, height]) = (level.origin(), level.size().map(|side| side as i32));
    let row = |y| (left..left + width).map(|x| [x, y]).collect::<Vec<_>>();
    let column = |x| (top..top + height).map(|y| [x, y]).collect::<Vec<_>>();
    let sides = [
        ('n', [0, -1], row(top)),
        ('e', [1, 0], column(left + width - 1)),
        ('s', [0, 1], row(top + height - 1)),
        ('w', [-1, 0], column(left)),
    ];
    let is_exit = |at: &Point| {
        level.exits().contains(at) || ends.iter().any(|end| end.is_door && end.at == *at)
    };
    let mut exits = Vec::new();
    for (side, [dx, dy], edge) in sides {
        let is_shut = |&[x, y]: &Point| {
            level.tile([x, y]) == Some(Tile::Solid) || !is_open_beyond([x + dx, y + dy], side)
        };
        for gap in edge.split(is_shut).filter(|gap| !gap.is_empty() && !gap.iter().any(is_exit)) {
            let pole = gap.iter().find(|&&at| level.tile(at) == Some(Tile::Pole));
            exits.push(match dy {
                0 => gap[gap.len() - 1],
                _ => *pole.unwrap_or(&gap[(gap.len() - 1) / 2]),
            });
        }
    }
    exits
}
