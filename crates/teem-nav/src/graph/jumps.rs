//! Jumps: the arcs along which a body gets from one footing to another.
//!
//! An arc is a chain of steps between places at which the body fits, and it cuts no corner. It
//! sets off upward, and its heading only ever turns toward the ground. So one sweep for each
//! heading, over a small window, finds the shortest arc to every place.

use super::places::{DECK, MARKED, WET};
use super::{DIRECTIONS, Graph, Pipe, USABLE, Way};
use crate::cost::STRAIGHT;
use crate::{Jump, Point};

/// The headings of an arc to the right, in order. The last only slips into an opening in a wall.
const HEADINGS: [Point; 6] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [1, 0]];
const FIRST_LEVEL_HEADING: usize = 2;
const SLIP: usize = 5;
/// What a jump costs beyond its arc, so that a creature jumps only where that gains something.
const TAKE_OFF: u32 = STRAIGHT;
const NEVER: u32 = u32::MAX;

/// How far one body's jumps carry it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub height: i32,
    /// The most that its place moves sideways, and also downward. Below that, steering in a fall
    /// carries it as far.
    pub span: i32,
}

impl Reach {
    /// A wide body overhangs both edges of a gap, and so has less far to go.
    pub fn new(jump: Jump, body_width: u32) -> Self {
        let span = (jump.distance + 2).saturating_sub(body_width).max(1);
        Self { height: jump.height as i32, span: span as i32 }
    }

    /// A jump that lands higher is sooner over, as the square root of what is left of its fall.
    fn span_at(self, rise: i32) -> i32 {
        const ONE: i32 = 1 << 10;
        let fall = ((self.height + 1 - rise.max(0)) * ONE * ONE / (self.height + 1)).isqrt();
        (self.span * (ONE + fall) + ONE) / (2 * ONE)
    }

    /// The places in the window to one side.
    pub fn window(self) -> usize {
        ((self.span + 1) * (self.height + 1 + self.span)) as usize
    }
}

/// The arcs from one place to one side. Offsets are from that place, with x toward that side.
pub struct Arcs<'a> {
    graph: &'a Graph,
    reach: Reach,
    start: Point,
    side: i32,
    costs: Vec<u32>,
    /// A bit for each heading in whose sweep the place got cheaper.
    gains: Vec<u8>,
}

impl<'a> Arcs<'a> {
    /// `None` unless the template jumps.
    pub fn new(graph: &'a Graph) -> Option<Self> {
        let reach = graph.reach?;
        let (costs, gains) = (vec![NEVER; reach.window()], vec![0; reach.window()]);
        Some(Self { graph, reach, start: [0; 2], side: 0, costs, gains })
    }

    /// Adds the jumps from a tile, in order, but for those that plain steps make needless.
    pub fn list_jumps(&mut self, from: u32, jumps: &mut Vec<Pipe>) {
        let (graph, first) = (self.graph, jumps.len());
        for side in [-1, 1] {
            self.sweep(graph.frame.point(from), side);
            for down in -self.reach.height..=self.reach.span {
                for across in i32::from(side < 0)..=self.reach.span_at(-down) {
                    let cost = self.costs[self.slot([across, down])];
                    let to = graph.frame.index(self.place([across, down]));
                    let Some(to) = to.filter(|_| cost != NEVER) else { continue };
                    let is_marked = graph.places[to as usize] & MARKED != 0 && graph.is(to, USABLE);
                    if (graph.rests(to) || is_marked)
                        && by_steps(graph, from, [side * across, down]) > u64::from(cost)
                    {
                        jumps.push(Pipe { from, to, cost });
                    }
                }
            }
        }
        jumps[first..].sort_unstable();
    }

    /// The places of a jump that the graph has, with both ends.
    pub fn trace(&mut self, from: Point, to: Point) -> Vec<Point> {
        let side = if to[0] < from[0] { -1 } else { 1 };
        if (from, side) != (self.start, self.side) {
            self.sweep(from, side);
        }
        let (mut offset, mut latest) = ([(to[0] - from[0]).abs(), to[1] - from[1]], SLIP as u32);
        let mut places = vec![to];
        while offset != [0, 0] {
            latest = (self.gains[self.slot(offset)] & ((2 << latest) - 1)).ilog2();
            let [across, down] = HEADINGS[latest as usize];
            offset = [offset[0] - across, offset[1] - down];
            places.push(self.place(offset));
        }
        places.reverse();
        places
    }

    fn sweep(&mut self, start: Point, side: i32) {
        (self.start, self.side) = (start, side);
        self.costs.fill(NEVER);
        self.gains.fill(0);
        let (origin, Reach { height, span }) = (self.slot([0, 0]), self.reach);
        self.costs[origin] = TAKE_OFF;
        for (heading, [across, down]) in HEADINGS.into_iter().enumerate() {
            if heading == FIRST_LEVEL_HEADING {
                self.costs[origin] = NEVER;
            }
            let rows = if down < 0 { 0..height } else { 0..height + 1 + span - down };
            // Going straight up and then down again leads nowhere new.
            let columns = i32::from([across, down] == [0, 1])..=span - across;
            for y in rows.map(|row| if down < 0 { -row } else { row - height }) {
                columns.clone().for_each(|x| self.extend([x, y], heading));
            }
        }
    }

    #[inline]
    fn extend(&mut self, offset: Point, heading: usize) {
        let so_far = self.costs[self.slot(offset)];
        if so_far == NEVER {
            return;
        }
        let (graph, [across, down]) = (self.graph, HEADINGS[heading]);
        let next = [offset[0] + across, offset[1] + down];
        let (from, to) = (self.place(offset), self.place(next));
        let has_landed =
            offset != [0, 0] && graph.covers(from, WET) || down >= 0 && graph.is_on_floor(from);
        let is_stopped = down > 0 && graph.covers(to, DECK);
        let is_clear = [to, [to[0], from[1]], [from[0], to[1]]].iter().all(|&at| graph.fits(at));
        if has_landed || is_stopped || !is_clear || heading == SLIP && !graph.is_on_floor(to) {
            return;
        }
        let price = graph.price_of(graph.frame.index(to).expect("the body fits there"));
        let step = match [across, down] {
            [0, 1] => price.fall,
            [0, _] | [_, 0] => price.straight,
            _ => price.diagonal,
        };
        let (slot, cost) = (self.slot(next), so_far.saturating_add(step));
        if cost < self.costs[slot] {
            self.costs[slot] = cost;
            self.gains[slot] |= 1 << heading;
        }
    }

    #[inline]
    fn slot(&self, [across, down]: Point) -> usize {
        ((down + self.reach.height) * (self.reach.span + 1) + across) as usize
    }

    #[inline]
    fn place(&self, [across, down]: Point) -> Point {
        [self.start[0] + self.side * across, self.start[1] + down]
    }
}

/// The cost of going so far by equal steps, or `u64::MAX` if none lead there.
fn by_steps(graph: &Graph, from: u32, [x, y]: Point) -> u64 {
    let count = x.abs().max(y.abs());
    let direction = DIRECTIONS.iter().position(|step| step.map(|side| side * count) == [x, y]);
    let walked = direction.and_then(|direction| {
        (0..count).try_fold((from, 0), |(tile, sum), _| {
            let (next, cost) = graph.step(Way::Forward, tile, direction)?;
            Some((next, sum + u64::from(cost)))
        })
    });
    walked.map_or(u64::MAX, |(_, cost)| cost)
}
