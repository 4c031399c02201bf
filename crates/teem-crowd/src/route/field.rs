//! A flow field, with its eight directions pulled straight into lines at any angle.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use teem_nav::{Cost, Flow, Maps, Point, UNREACHABLE};

use super::squares_over;
use crate::Result;
use crate::ground::Ground;
use crate::vector::{Vector, vector};

/// How many steps of its route a unit looks along.
const SIGHT: usize = 48;

/// Its points are the top left tiles of a square body.
#[derive(Clone)]
pub(super) struct Field {
    goal: Point,
    side: u32,
    flow: Flow,
    /// For each point, the offsets to its next step and to the last step that is in plain sight.
    /// They are zero until a unit comes there.
    legs: Vec<[i8; 4]>,
    /// The distances of the points nearest to the goal in rising order, as many as were needed.
    nearest: Vec<f64>,
}

/// A field beside what it is read through.
pub(super) struct Reader<'a> {
    ground: &'a Ground,
    maps: &'a Maps,
    flow: &'a Flow,
    readings: &'a [u32],
    goal: Point,
    side: u32,
    legs: &'a mut [[i8; 4]],
    nearest: &'a mut Vec<f64>,
}

impl Field {
    /// The maps are those of a body with this side.
    pub fn new(ground: &Ground, maps: &Maps, (goal, side): (Point, u32)) -> Result<Self> {
        let flow = maps.flow_to([ground.point_in_level(goal)])?;
        let legs = vec![[0; 4]; ground.level().tiles().len()];
        Ok(Self { goal, side, flow, legs, nearest: Vec::new() })
    }

    pub fn key(&self) -> (Point, u32) {
        (self.goal, self.side)
    }

    pub fn read<'a>(&'a mut self, ground: &'a Ground, maps: &'a Maps) -> Reader<'a> {
        let Self { goal, side, flow, legs, nearest } = self;
        let readings = flow.readings(maps).expect("an edit drops every field");
        Reader { ground, maps, flow, readings, goal: *goal, side: *side, legs, nearest }
    }
}

impl Reader<'_> {
    #[inline]
    fn cost(&self, at: Point) -> Option<u32> {
        Some(self.readings[self.ground.index(at)?]).filter(|&it| it != UNREACHABLE)
    }

    fn next(&self, at: Point) -> Option<Point> {
        let next = self.flow.next(self.maps, self.ground.point_in_level(at)).ok()??;
        Some(self.ground.point_from_level(next))
    }

    /// The offset to where a unit should head, and the length of its route to `spot`.
    #[inline]
    pub fn bearing(&mut self, at: Vector, spot: Vector) -> Option<(Vector, f64)> {
        let side = self.side;
        let to = |point: Point| Vector::middle(point, side) - at;
        let inset = f64::from(side - 1) / 2.0;
        let here @ [x, y] = (at - vector(inset, inset)).tile();
        if self.cost(here).is_none() {
            // A disc gets closer to a corner than the square round it does.
            let near = squares_over(at.tile(), side);
            let (point, cost) = near
                .filter_map(|point| Some((point, self.cost(point)?)))
                .min_by(|a, b| to(a.0).squared().total_cmp(&to(b.0).squared()))?;
            return Some((to(point), in_tiles(cost) + to(point).length()));
        }
        let index = self.ground.index(here)?;
        if self.legs[index] == [0; 4] && here != self.goal {
            self.legs[index] = self.leg_from(here);
        }
        let leg = self.legs[index].map(i32::from);
        let (next, last) = ([x + leg[0], y + leg[1]], [x + leg[2], y + leg[3]]);
        Some(match last == self.goal {
            true => (spot - at, (spot - at).length()),
            false => (to(last), in_tiles(self.cost(next)?) + to(next).length()),
        })
    }

    #[cold]
    fn leg_from(&self, from: Point) -> [i8; 4] {
        let steps = std::iter::successors(Some(from), |&at| self.next(at));
        let steps: Vec<_> = steps.take(SIGHT + 1).collect();
        let (mut seen, mut hidden) = (1, steps.len());
        let mut probe = hidden - 1;
        while seen + 1 < hidden {
            *(if self.sees(from, steps[probe]) { &mut seen } else { &mut hidden }) = probe;
            probe = seen.midpoint(hidden);
        }
        let (next, mut last) = (steps[1], steps[seen]);
        if !self.sees(from, last) {
            // A diagonal step past the corner of dearer ground would stray onto it.
            let is_onward = |&at: &Point| self.cost(at) < self.cost(from) && self.sees(from, at);
            let sides = [[next[0], from[1]], [from[0], next[1]]];
            last = sides.into_iter().find(is_onward).unwrap_or(next);
        }
        [next[0] - from[0], next[1] - from[1], last[0] - from[0], last[1] - from[1]]
            .map(|it| it as i8)
    }

    /// Whether the whole square can slide straight from one point to another over one kind of
    /// ground. Then a unit can, wherever in its tile it stands.
    fn sees(&self, from: Point, to: Point) -> bool {
        let kind =
            |at: Point| self.ground.index(at).map(|index| self.ground.level().tiles()[index]);
        let is_plain = |at: Point| self.cost(at).is_some() && kind(at) == kind(from);
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let is_steep = dy.abs() > dx.abs();
        let [long, short] = if is_steep { [dy.abs(), dx.abs()] } else { [dx.abs(), dy.abs()] };
        (0..=long).all(|along| {
            let line = along * short / long;
            let is_swept = |aside: &i32| (aside * long - along * short).abs() < long + short;
            ((line - 1).max(0)..=(line + 2).min(short)).filter(is_swept).all(|aside| {
                let [x, y] = if is_steep { [aside, along] } else { [along, aside] };
                is_plain([from[0] + x * dx.signum(), from[1] + y * dy.signum()])
            })
        })
    }

    /// How far from the goal one must go to take in so many tiles of ground.
    #[inline]
    pub fn radius_of(&mut self, area: f64) -> f64 {
        let tiles = area as usize;
        if tiles >= self.nearest.len() && self.nearest.last() != Some(&f64::MAX) {
            *self.nearest = self.nearest_distances(2 * tiles + 1);
        }
        self.nearest[tiles.min(self.nearest.len() - 1)].max((area / PI).sqrt())
    }

    /// If there are fewer points, the last is `f64::MAX`.
    #[cold]
    fn nearest_distances(&self, count: usize) -> Vec<f64> {
        let (mut frontier, mut seen) =
            (BTreeSet::from([(0, self.goal)]), BTreeSet::from([self.goal]));
        let mut nearest = Vec::new();
        while nearest.len() < count {
            let Some((cost, at)) = frontier.pop_first() else {
                nearest.push(f64::MAX);
                break;
            };
            nearest.push(in_tiles(cost));
            let around = Vector::middle(at, 1).tiles_within(1.0).filter(|&it| seen.insert(it));
            frontier.extend(around.filter_map(|at| Some((self.cost(at)?, at))));
        }
        nearest
    }
}

fn in_tiles(cost: u32) -> f64 {
    f64::from(cost) * (1.0 / Cost::TILE.units() as f64)
}
