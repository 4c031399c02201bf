//! Who is near whom, by a grid that wraps round, so that its size follows the crowd's and not the
//! level's.

use crate::member::Member;
use crate::vector::{Vector, floor};

#[derive(Clone, Copy, Default)]
struct Entry {
    place: Vector,
    reach: f64,
}

/// It numbers the units by their cells.
#[derive(Clone, Default)]
pub(super) struct Neighbours {
    /// Each member's number.
    units: Vec<u32>,
    unsorted: Vec<Entry>,
    entries: Vec<Entry>,
    cell_starts: Vec<u32>,
    pairs: Vec<[u32; 2]>,
    list_starts: Vec<u32>,
    lists: Vec<u32>,
}

impl Neighbours {
    /// Two are neighbours if they are within the sum of their reaches.
    pub fn find(&mut self, members: &[Member], reach: impl Fn(&Member) -> f64) {
        self.unsorted.clear();
        self.unsorted.extend(members.iter().map(|it| Entry { place: it.place, reach: reach(it) }));
        let reaches = self.unsorted.iter().map(|entry| entry.reach).sum::<f64>();
        let side = (2 * members.len()).isqrt().next_power_of_two().max(4);
        let grid = Grid { side, scale: 0.5 * members.len() as f64 / reaches };

        self.units.clear();
        self.units.extend(self.unsorted.iter().map(|entry| grid.cell(entry.place) as u32));
        count_into(&mut self.cell_starts, side * side, self.units.iter().map(|&it| it as usize));
        self.entries.resize(members.len(), Entry::default());
        for (cell, &entry) in self.units.iter_mut().zip(&self.unsorted) {
            let unit = take_slot(&mut self.cell_starts, *cell as usize);
            (*cell, self.entries[unit]) = (unit as u32, entry);
        }

        let pairs = self.find_pairs(&grid);
        let pairs = &self.pairs[..pairs];
        let ends = pairs.as_flattened().iter().map(|&unit| unit as usize);
        count_into(&mut self.list_starts, members.len(), ends);
        self.lists.resize(2 * pairs.len(), 0);
        for &[a, b] in pairs {
            self.lists[take_slot(&mut self.list_starts, a as usize)] = b;
            self.lists[take_slot(&mut self.list_starts, b as usize)] = a;
        }
    }

    /// The larger of two finds the pair, so one giant does not widen everybody's search.
    fn find_pairs(&mut self, grid: &Grid) -> usize {
        let mut found = 0;
        for (unit, own) in self.entries.iter().enumerate() {
            let (left, columns) = grid.span(own.place.x, 2.0 * own.reach);
            let (top, rows) = grid.span(own.place.y, 2.0 * own.reach);
            let wrapped = (left + columns).saturating_sub(grid.side);
            for row in (top..top + rows).map(|row| (row & (grid.side - 1)) * grid.side) {
                let mut scan = |from: usize, to: usize| {
                    let [from, to] = [from, to].map(|cell| self.cell_starts[row + cell] as usize);
                    if self.pairs.len() < found + to - from {
                        self.pairs.resize(2 * (found + to - from), [0; 2]);
                    }
                    for (other, entry) in (from..).zip(&self.entries[from..to]) {
                        let within = own.reach + entry.reach;
                        let is_near = (entry.place - own.place).squared() < within * within;
                        let is_mine =
                            (entry.reach < own.reach) | (entry.reach == own.reach) & (other < unit);
                        // Always written and only sometimes kept: a branch here is a coin toss.
                        self.pairs[found] = [unit as u32, other as u32];
                        found += usize::from(is_near & is_mine);
                    }
                };
                scan(left, left + columns - wrapped);
                if wrapped > 0 {
                    scan(0, wrapped);
                }
            }
        }
        found
    }

    pub fn unit_of(&self, member: usize) -> usize {
        self.units[member] as usize
    }

    #[inline]
    pub fn of(&self, unit: usize) -> impl ExactSizeIterator<Item = usize> {
        let list = self.list_starts[unit] as usize..self.list_starts[unit + 1] as usize;
        self.lists[list].iter().map(|&other| other as usize)
    }
}

struct Grid {
    /// A power of two.
    side: usize,
    /// Cells to a tile.
    scale: f64,
}

impl Grid {
    fn wrapped(&self, cell: i32) -> usize {
        cell.cast_unsigned() as usize & (self.side - 1)
    }

    fn cell(&self, place: Vector) -> usize {
        let [x, y] = (place * self.scale).tile();
        self.wrapped(y) * self.side + self.wrapped(x)
    }

    /// The first row or column within a distance, and how many there are.
    fn span(&self, middle: f64, distance: f64) -> (usize, usize) {
        let [first, last] = [middle - distance, middle + distance].map(|at| floor(at * self.scale));
        (self.wrapped(first), ((last - first) as usize + 1).min(self.side))
    }
}

/// The first half of a counting sort. Once every item has taken its slot, bin `b` runs from
/// `starts[b]` to `starts[b + 1]`.
fn count_into(starts: &mut Vec<u32>, bins: usize, items: impl Iterator<Item = usize>) {
    starts.clear();
    starts.resize(bins + 2, 0);
    items.for_each(|bin| starts[bin + 2] += 1);
    let mut sum = 0;
    for start in starts {
        sum += *start;
        *start = sum;
    }
}

#[inline]
fn take_slot(starts: &mut [u32], bin: usize) -> usize {
    starts[bin + 1] += 1;
    starts[bin + 1] as usize - 1
}
