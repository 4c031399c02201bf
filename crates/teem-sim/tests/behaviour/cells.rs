//! A text map, and the shapes in it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

pub type Cell = [i32; 2];
pub type Area = BTreeSet<Cell>;

#[derive(Clone, PartialEq)]
pub struct Cells(Vec<Vec<u8>>);

impl Cells {
    pub fn new(map: &str) -> Self {
        Self(map.split_whitespace().map(Vec::from).collect())
    }

    pub fn width(&self) -> i32 {
        self.0[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.0.len() as i32
    }

    /// Rock beyond the edges.
    pub fn at(&self, [x, y]: Cell) -> char {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).map_or('#', |&c| c.into())
    }

    pub fn count(&self, letter: char) -> usize {
        self.0.iter().flatten().filter(|&&own| char::from(own) == letter).count()
    }

    pub fn all(&self, letter: char) -> Area {
        self.positions().filter(|&cell| self.at(cell) == letter).collect()
    }

    /// The row of a column's highest matter.
    pub fn top(&self, x: i32) -> i32 {
        (0..self.height()).find(|&y| self.at([x, y]) != '.').unwrap_or(self.height())
    }

    /// The cells that held `from` in `earlier` and hold `to` now.
    pub fn changed(&self, earlier: &Self, from: char, to: char) -> Area {
        self.positions().filter(|&cell| (earlier.at(cell), self.at(cell)) == (from, to)).collect()
    }

    /// The air that joins the top left corner.
    pub fn open_air(&self) -> Area {
        steps_from([[0, 0]], &self.all('.')).into_keys().collect()
    }

    /// Whether a step to a neighbour would pass between two cells of matter.
    pub fn pinches(&self, from: Cell, to: Cell) -> bool {
        self.at([from[0], to[1]]) != '.' && self.at([to[0], from[1]]) != '.'
    }

    fn positions(&self) -> impl Iterator<Item = Cell> {
        (0..self.width()).flat_map(|x| (0..self.height()).map(move |y| [x, y]))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| write!(f, "\n{}", String::from_utf8_lossy(row)))
    }
}

pub fn beside([x, y]: Cell) -> [Cell; 4] {
    [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]
}

/// The steps, never diagonal, from the nearest of `starts` to each cell of `area` within reach.
pub fn steps_from(starts: impl IntoIterator<Item = Cell>, area: &Area) -> BTreeMap<Cell, u32> {
    let mut queue: VecDeque<_> = starts.into_iter().map(|cell| (cell, 0)).collect();
    let mut steps = BTreeMap::new();
    while let Some((cell, count)) = queue.pop_front() {
        if area.contains(&cell) && !steps.contains_key(&cell) {
            steps.insert(cell, count);
            queue.extend(beside(cell).map(|next| (next, count + 1)));
        }
    }
    steps
}

/// The connected parts of an area, largest first.
pub fn pieces(mut area: Area) -> Vec<Area> {
    let mut pieces = Vec::new();
    while let Some(&start) = area.first() {
        let piece: Area = steps_from([start], &area).into_keys().collect();
        area = &area - &piece;
        pieces.push(piece);
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    pieces
}

pub fn centre(area: &Area) -> [f64; 2] {
    [0, 1].map(|axis| area.iter().map(|c| f64::from(c[axis])).sum::<f64>() / area.len() as f64)
}
