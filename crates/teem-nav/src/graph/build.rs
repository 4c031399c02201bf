//! Making a graph, and making it anew round an edited tile.

use super::footing::beside;
use super::jumps::{Arcs, Reach};
use super::places::MARKED;
use super::{Cell, DIRECTIONS, FALLS, Graph, Line, PIPED, Pipe, Price, SOLID, SOUTH, USABLE};
use crate::cache::Cache;
use crate::cost::STRAIGHT;
use crate::error::ensure;
use crate::frame::Frame;
use crate::{Level, Point, Result, Template, Tile};

/// They take 24 bytes each.
const MAX_JUMPS: usize = 1 << 25;
/// A footing depends on the places beside it, a step on the footing at its far end, and a step
/// onto a tile on the steps from its neighbours.
const RIPPLE: u32 = 3;

impl Graph {
    pub fn new(level: &Level, template: &Template) -> Result<Self> {
        let mut units: Vec<_> = template.costs.values().flatten().copied().collect();
        units.push(STRAIGHT);
        units.sort_unstable();
        units.dedup();
        let (frame, prices) = (level.frame, units.into_iter().map(Price::of).collect::<Vec<_>>());
        let mut graph = Self {
            frame,
            gait: template.gait,
            reach: template.jump().map(|jump| Reach::new(jump, template.body()[0])),
            cells: vec![Cell::default(); frame.tiles()],
            places: vec![0; frame.tiles()],
            pipes: Vec::new(),
            reversed_pipes: Vec::new(),
            jumps: Vec::new(),
            reversed_jumps: Vec::new(),
            exits: Vec::new(),
            shortcut_ends: Vec::new(),
            regions: Cache::default(),
            line: Line::new(frame, template.gait, prices[0], &[]),
            symmetric: false,
            one_way_cells: 0,
            paying_cells: vec![0; prices.len()],
            prices,
            offsets: DIRECTIONS.map(|[x, y]| y * frame.width as i32 + x),
        };
        graph.survey(level, template, frame);
        graph.find_steps(level, frame);
        graph.count_cells(frame, 1);
        graph.find_fixtures(level, template);
        graph.jumps = graph.jumps_from(frame)?;
        graph.reversed_jumps = reversed(&graph.jumps);
        graph.sum_up();
        graph.regions();
        Ok(graph)
    }

    /// Whether so many edits can be taken in one at a time: it is quicker than a new graph, and
    /// they cannot bring too many jumps.
    pub fn can_take_in(&self, template: &Template, edits: usize) -> bool {
        let [.., jumps] = self.margins(template);
        let tiles = edits * jumps.iter().map(|&side| 2 * side as usize + 1).product::<usize>();
        let new_jumps = self.reach.map_or(0, |reach| tiles.saturating_mul(2 * reach.window()));
        (edits == 1 || tiles <= self.cells.len().max(1 << 12))
            && new_jumps <= MAX_JUMPS - self.jumps.len()
    }

    /// Takes in the edit of one tile. Adds the ends of every move that may differ to `changed`.
    pub fn take_in(
        &mut self,
        level: &Level,
        template: &Template,
        at: Point,
        changed: &mut Vec<u32>,
    ) {
        let [places, cells, jumps] = self.margins(template).map(|by| self.frame.around(at, by));
        self.count_cells(cells, -1);
        self.survey(level, template, places);
        self.find_steps(level, cells);
        self.count_cells(cells, 1);
        changed.extend(self.frame.tiles_in(cells));

        let old_pipes = self.pipes.clone();
        self.find_fixtures(level, template);
        changed.extend(differing_ends(&old_pipes, &self.pipes));

        if self.reach.is_some() {
            let new = self.jumps_from(jumps).expect("`can_take_in` has left room for them");
            let frame = self.frame;
            let is_redone = |tile| jumps.index(frame.point(tile)).is_some();
            let old = replace(&mut self.jumps, frame, jumps, &new, |jump| is_redone(jump.from));
            let landings = frame.around(at, self.margins(template)[2].map(|side| 2 * side));
            let is_old = |jump: &Pipe| is_redone(jump.to);
            replace(&mut self.reversed_jumps, frame, landings, &reversed(&new), is_old);
            changed.extend(differing_ends(&old, &new));
        }
        self.sum_up();
        self.regions.take();
    }

    /// How far from an edit the places, the steps and the starts of jumps can change.
    fn margins(&self, template: &Template) -> [[u32; 2]; 3] {
        let body = template.body();
        let cells = body.map(|side| side + RIPPLE);
        let Some(Reach { height, span }) = self.reach else { return [body, cells, cells] };
        let window = [span, span.max(height)];
        [body, cells, [0, 1].map(|axis| cells[axis] + body[axis] + window[axis] as u32)]
    }

    fn find_steps(&mut self, level: &Level, area: Frame) {
        let frame = self.frame;
        let places = || frame.tiles_in(area).map(|tile| tile as usize).zip(area.points());
        for (tile, at) in places() {
            let is_solid = level.tiles[tile] == Tile::Solid;
            self.cells[tile].flags = if is_solid { SOLID } else { self.footing(at) };
        }
        for (tile, at) in places() {
            let is_usable = self.cells[tile].flags & USABLE != 0;
            self.cells[tile].out = if is_usable { self.steps_from(at) } else { 0 };
        }
        for (tile, at) in places() {
            let arrives = |direction: usize| {
                let other = frame.index(beside(at, direction));
                u8::from(other.is_some_and(|from| self.can_move(from, direction ^ 2))) << direction
            };
            let into = if self.is_usable(tile as u32) { (0..8).map(arrives).sum() } else { 0 };
            let cell = &mut self.cells[tile];
            cell.into = into;
            // The way down is a fall where there is no way back up.
            if (cell.out & !into) >> SOUTH & 1 != 0 {
                cell.flags |= FALLS;
            }
        }
    }

    /// Adds the cells of an area to the counts, or takes them off.
    fn count_cells(&mut self, area: Frame, sign: i32) {
        for (tile, at) in self.frame.tiles_in(area).zip(area.points()) {
            let cell = self.cells[tile as usize];
            self.one_way_cells += sign * i32::from(cell.out != cell.into);
            let is_paid_for = cell.into != 0 || self.reach.is_some() && self.fits(at);
            self.paying_cells[usize::from(cell.price)] += sign * i32::from(is_paid_for);
        }
    }

    /// Finds the places of the exits, and the shortcuts that the body can take.
    fn find_fixtures(&mut self, level: &Level, template: &Template) {
        self.mark_fixtures(false);
        let berth = |at| self.berth(template.body(), at);
        let (mut pipes, mut ends) = (Vec::new(), Vec::new());
        for shortcut in level.shortcuts() {
            let [from, to] = shortcut.ends.map(berth);
            ends.extend([from, to]);
            if from != to && self.is(from, USABLE) && self.is(to, USABLE) {
                pipes.push(Pipe { from, to, cost: shortcut.units });
                if !shortcut.one_way {
                    pipes.push(Pipe { from: to, to: from, cost: shortcut.units });
                }
            }
        }
        pipes.sort_unstable();
        self.exits = level.exits().iter().copied().map(berth).collect();
        self.shortcut_ends = ends;
        (self.reversed_pipes, self.pipes) = (reversed(&pipes), pipes);
        self.mark_fixtures(true);
    }

    fn mark_fixtures(&mut self, on: bool) {
        let set = |bits: &mut u8, bit: u8| *bits = if on { *bits | bit } else { *bits & !bit };
        for end in self.pipes.iter().flat_map(|pipe| [pipe.from, pipe.to]) {
            set(&mut self.cells[end as usize].flags, PIPED);
        }
        for &place in self.exits.iter().chain(&self.shortcut_ends) {
            set(&mut self.places[place as usize], MARKED);
        }
    }

    fn jumps_from(&self, area: Frame) -> Result<Vec<Pipe>> {
        let mut jumps = Vec::new();
        let Some(mut arcs) = Arcs::new(self) else { return Ok(jumps) };
        for from in self.frame.tiles_in(area).filter(|&tile| self.rests(tile)) {
            arcs.list_jumps(from, &mut jumps);
            ensure!(
                TooLarge: jumps.len() <= MAX_JUMPS,
                "the level has over {MAX_JUMPS} jumps; use a smaller level or a shorter jump"
            );
        }
        Ok(jumps)
    }

    /// Works out what holds for the graph as a whole.
    fn sum_up(&mut self) {
        let paid = || (0..self.prices.len()).filter(|&price| self.paying_cells[price] > 0);
        let (cheapest, dearest) = (paid().min().unwrap_or(0), paid().max().unwrap_or(0));
        self.line = Line::new(self.frame, self.gait, self.prices[cheapest], &self.pipes);
        self.symmetric = self.one_way_cells == 0
            && cheapest == dearest
            && self.pipes == self.reversed_pipes
            && self.jumps.is_empty();
    }

    /// Every tile at either end of a move that differs in an older graph of the same frame.
    pub fn changes_from(&self, old: &Self) -> Vec<u32> {
        let mut changed = Vec::new();
        for tile in self.tiles().filter(|&it| old.cells[it as usize] != self.cells[it as usize]) {
            changed.extend(self.frame.tiles_in(self.frame.around(self.frame.point(tile), [1, 1])));
        }
        changed.extend(differing_ends(&old.pipes, &self.pipes));
        changed.extend(differing_ends(&old.jumps, &self.jumps));
        changed
    }
}

/// With their ends swapped, in order.
fn reversed(pipes: &[Pipe]) -> Vec<Pipe> {
    let mut reversed: Vec<_> =
        pipes.iter().map(|pipe| Pipe { from: pipe.to, to: pipe.from, ..*pipe }).collect();
    reversed.sort_unstable();
    reversed
}

/// The ends of those that are in only one of two ordered lists.
fn differing_ends<'a>(old: &'a [Pipe], new: &'a [Pipe]) -> impl Iterator<Item = u32> {
    let only_in = |own: &'a [Pipe], other: &'a [Pipe]| {
        own.iter().filter(move |pipe| other.binary_search(pipe).is_err())
    };
    only_in(old, new).chain(only_in(new, old)).flat_map(|pipe| [pipe.from, pipe.to])
}

/// Puts `new` in place of the old ones of an ordered list, and returns those. All start in `area`.
fn replace(
    list: &mut Vec<Pipe>,
    frame: Frame,
    area: Frame,
    new: &[Pipe],
    is_old: impl Fn(&Pipe) -> bool,
) -> Vec<Pipe> {
    let top = (area.origin[1] - frame.origin[1]) as u32;
    let start_of = |row: u32| list.partition_point(|pipe| pipe.from < row * frame.width);
    let rows = start_of(top)..start_of(top + area.height);
    let (old, mut kept): (Vec<_>, Vec<_>) = list[rows.clone()].iter().copied().partition(is_old);
    kept.extend(new);
    kept.sort();
    list.splice(rows, kept);
    old
}
