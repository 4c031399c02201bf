//! The outlines of where the centre of a square body can be.

use crate::{Level, Tile};

const BLOCKED: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;
/// Clockwise on the screen, from the east.
const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

pub type Ring = Vec<[f32; 2]>;

/// The level cut along every line on which the body's edge meets a tile's. In each of the cells
/// between those lines, the body fits everywhere or nowhere. Coordinates are from the top left.
#[derive(Clone)]
pub struct Cells {
    /// There is a line this far to each side of every edge of a tile.
    inset: f32,
    size: [i32; 2],
    /// For each cell, which of the separate areas it is in.
    areas: Vec<u32>,
    count: u32,
}

impl Cells {
    /// Twice `reach` must not be whole, or lines would coincide.
    pub fn new(level: &Level, reach: f32, is_wall: &dyn Fn(Tile) -> bool) -> Self {
        let inset = reach.fract().min(1.0 - reach.fract());
        let size = level.size().map(|side| 2 * side as i32);
        let mut cells = Self { inset, size, areas: Vec::new(), count: 0 };
        let covered = |cell: i32| {
            let middle = (cells.line(cell) + cells.line(cell + 1)) / 2.0;
            (middle - reach).floor() as i32..=(middle + reach).floor() as i32
        };
        let [left, top] = level.origin();
        let is_open = |x, y| level.tile([left + x, top + y]).is_some_and(|tile| !is_wall(tile));
        let fits = |[x, y]: [i32; 2]| covered(y).all(|y| covered(x).all(|x| is_open(x, y)));
        cells.areas = cells.all().map(|cell| if fits(cell) { UNSEEN } else { BLOCKED }).collect();
        cells.number_areas();
        cells
    }

    /// The area that holds a point.
    pub fn area_at(&self, point: [f32; 2]) -> Option<usize> {
        let cell = |at: f32| {
            let tile = (at - self.inset).floor();
            (2.0 * tile + f32::from(at - tile >= 1.0 - self.inset)).clamp(-1.0, 1e6) as i32
        };
        let area = self.area(point.map(cell));
        (area != BLOCKED && point.iter().all(|at| at.is_finite())).then_some(area as usize)
    }

    /// For each area, its outer ring and then those of its holes.
    pub fn outlines(&self) -> Vec<Vec<Ring>> {
        let mut outlines = vec![Vec::new(); self.count as usize];
        let mut traced = vec![false; self.areas.len()];
        // Every ring runs along the top of some cell, and the outer one is met first.
        for cell @ [x, y] in self.all() {
            let area = self.area(cell);
            if area != BLOCKED && self.area([x, y - 1]) == BLOCKED && !traced[self.index(cell)] {
                outlines[area as usize].push(self.trace(cell, &mut traced));
            }
        }
        outlines
    }

    /// Follows a wall with it on the left hand, from the top of this cell eastward.
    fn trace(&self, first: [i32; 2], traced: &mut [bool]) -> Ring {
        let (mut cell, mut heading, mut ring) = (first, 0, Vec::new());
        loop {
            traced[self.index(cell)] |= heading == 0;
            let (ahead, left) = (step(cell, heading), (heading + 3) % 4);
            let corner = [cell[0] + i32::from(heading < 2), cell[1] + i32::from(heading % 3 != 0)];
            let before = heading;
            (cell, heading) = match [ahead, step(ahead, left)].map(|c| self.area(c) == BLOCKED) {
                [true, _] => (cell, (heading + 1) % 4),
                [false, true] => (ahead, heading),
                [false, false] => (step(ahead, left), left),
            };
            ring.extend((heading != before).then(|| corner.map(|line| self.line(line))));
            if (cell, heading) == (first, 0) {
                return ring;
            }
        }
    }

    fn number_areas(&mut self) {
        for first in self.all() {
            if self.area(first) != UNSEEN {
                continue;
            }
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if self.area(cell) == UNSEEN {
                    let index = self.index(cell);
                    self.areas[index] = self.count;
                    pending.extend((0..4).map(|heading| step(cell, heading)));
                }
            }
            self.count += 1;
        }
    }

    /// Where the line before this cell lies.
    fn line(&self, cell: i32) -> f32 {
        (cell / 2) as f32 + if cell % 2 == 0 { self.inset } else { 1.0 - self.inset }
    }

    fn all(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    fn area(&self, cell: [i32; 2]) -> u32 {
        let inside = (0..2).all(|axis| (0..self.size[axis]).contains(&cell[axis]));
        if inside { self.areas[self.index(cell)] } else { BLOCKED }
    }

    fn index(&self, [x, y]: [i32; 2]) -> usize {
        (y * self.size[0] + x) as usize
    }
}

fn step([x, y]: [i32; 2], heading: usize) -> [i32; 2] {
    [x + HEADINGS[heading][0], y + HEADINGS[heading][1]]
}
