//! The nearest tile at which a creature can stay.

use std::cmp::Reverse;

use super::Maps;
use crate::{Point, Result};

impl Maps {
    /// The tile nearest to a point in a straight line at which the creature
    /// [can rest](Self::can_rest), or `None` if the level has no such tile. The point may be solid,
    /// in mid-air or off the map. Of tiles that are equally near, the lowest and leftmost wins.
    pub fn nearest_usable(&self, [x, y]: Point) -> Result<Option<Point>> {
        self.check_current()?;
        let frame = self.graph.frame;
        let ([left, top], [right, bottom]) = (frame.origin, frame.point(frame.tiles() as u32 - 1));
        let (column, row) = (x.clamp(left, right), y.clamp(top, bottom));
        let distance = |[at_x, at_y]: Point| {
            u128::from(at_x.abs_diff(x)).pow(2) + u128::from(at_y.abs_diff(y)).pow(2)
        };
        let mut best = None;
        for [step_x, step_y] in [[-1, 1], [1, 1], [-1, -1], [1, -1]] {
            let may_win = |at: Point, best: Option<(u128, _, _)>| {
                frame.index(at).is_some() && best.is_none_or(|(least, ..)| distance(at) <= least)
            };
            let mut start = [column, row];
            while may_win(start, best) {
                let along = (0..).map(|steps| [start[0] + steps * step_x, start[1]]);
                let found =
                    along.take_while(|&at| may_win(at, best)).find(|&at| self.graph.rests_at(at));
                let found = found.map(|at| (distance(at), Reverse(at[1]), at[0]));
                best = best.into_iter().chain(found).min();
                start[1] += step_y;
            }
        }
        Ok(best.map(|(_, Reverse(y), x)| [x, y]))
    }
}
