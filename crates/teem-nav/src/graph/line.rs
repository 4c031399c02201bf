//! The straight line as a lower bound: the cost of a trip if there were no walls.

use super::{Pipe, Price};
use crate::Point;
use crate::frame::Frame;
use crate::template::Gait;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The cheapest that a tile can be crossed for.
    pub straight: u32,
    /// Likewise from corner to corner, in one move or two.
    diagonal: u32,
    pipes: Vec<(Point, Point, u32)>,
}

impl Line {
    pub(super) fn new(frame: Frame, gait: Gait, cheapest: Price, pipes: &[Pipe]) -> Self {
        let straight = if gait == Gait::Runner { cheapest.fall } else { cheapest.straight };
        let by_two_moves = 2 * straight;
        let diagonal = match gait {
            Gait::Walker4 => by_two_moves,
            _ => cheapest.diagonal.min(by_two_moves),
        };
        let placed = |pipe: &Pipe| (frame.point(pipe.from), frame.point(pipe.to), pipe.cost);
        Self { straight, diagonal, pipes: pipes.iter().map(placed).collect() }
    }

    /// The cost without shortcuts.
    #[inline]
    pub fn direct(&self, from: Point, to: Point) -> u64 {
        let (across, down) = (from[0].abs_diff(to[0]), from[1].abs_diff(to[1]));
        u64::from(across.min(down)) * u64::from(self.diagonal)
            + u64::from(across.abs_diff(down)) * u64::from(self.straight)
    }

    /// Prepares for questions about one goal, by Dijkstra's method over the pipes. Answers of
    /// `horizon` or more may leave pipes out.
    #[inline]
    pub fn to(&self, goal: Point, horizon: u64) -> LineTo<'_> {
        let through = |&(from, to, cost): &(Point, Point, u32)| {
            (u64::from(cost) + self.direct(to, goal), from, to, u64::from(cost))
        };
        let mut pending: Vec<_> = self.pipes.iter().map(through).collect();
        let mut entrances = Vec::new();
        while let Some(best) = (0..pending.len()).min_by_key(|&pipe| pending[pipe].0) {
            let (rest, entrance, ..) = pending.swap_remove(best);
            if rest >= horizon {
                break;
            }
            if rest < self.direct(entrance, goal) {
                entrances.push((entrance, rest));
                for (other, _, outlet, cost) in &mut pending {
                    *other = (*other).min(*cost + self.direct(*outlet, entrance) + rest);
                }
            }
        }
        LineTo { line: self, goal, entrances }
    }
}

/// The straight line to one goal, as far as shortcuts let it count.
pub struct LineTo<'a> {
    line: &'a Line,
    goal: Point,
    /// The pipes that lead toward the goal, each with the best case from its entrance on.
    entrances: Vec<(Point, u64)>,
}

impl LineTo<'_> {
    #[inline]
    pub fn from(&self, start: Point) -> u64 {
        let piped = self.entrances.iter().map(|&(at, rest)| self.line.direct(start, at) + rest);
        piped.fold(self.line.direct(start, self.goal), u64::min)
    }
}
