//! Who is near a place, for the host's rounds.

use teem_fixed::builtins::Vec3i;
use teem_rules::world::access::Grid;

/// Of one square, only this many are found, so that a pile-up costs no more than a herd.
const MOST_IN_A_SQUARE: usize = 48;

/// Things in squares at least as wide as a radius.
pub struct Nearby {
    grid: Grid,
    squares: [i64; 2],
    /// Each one's square and its number, sorted.
    entries: Vec<(i64, usize)>,
}

impl Nearby {
    /// Each thing is a number and a place, and the lower numbers are the ones that a crowd shows.
    pub fn new(grid: Grid, radius: u32, things: impl Iterator<Item = (usize, Vec3i)>) -> Self {
        let across = |side: i32| ((i64::from(side) << 16) / i64::from(radius.max(1 << 16))).max(1);
        let mut nearby =
            Self { grid, squares: [grid.width, grid.height].map(across), entries: vec![] };
        let entry = |(number, place)| {
            let [column, row] = nearby.square(place);
            (row * nearby.squares[0] + column, number)
        };
        nearby.entries = things.map(entry).collect();
        nearby.entries.sort_unstable();
        nearby
    }

    fn square(&self, place: Vec3i) -> [i64; 2] {
        let along = |at: i32, side: i32, squares| i64::from(at) * squares / (i64::from(side) << 16);
        let [columns, rows] = self.squares;
        [along(place.x, self.grid.width, columns), along(place.y, self.grid.height, rows)]
    }

    /// The numbers of those within the radius, and of some beyond.
    pub fn around(&self, place: Vec3i) -> impl Iterator<Item = usize> {
        let [column, row] = self.square(place);
        let beside = move |at: i64, squares: i64| {
            let wraps = self.grid.wraps != 0 && squares > 2;
            let all =
                (at - 1..=at + 1).map(move |at| if wraps { (at + squares) % squares } else { at });
            all.filter(move |at| !self.entries.is_empty() && (0..squares).contains(at))
        };
        let [columns, rows] = self.squares;
        let squares = beside(row, rows)
            .flat_map(move |row| beside(column, columns).map(move |column| row * columns + column));
        squares.flat_map(|square| {
            let rest = &self.entries[self.entries.partition_point(|entry| entry.0 < square)..];
            let own = rest.iter().take(MOST_IN_A_SQUARE).take_while(move |entry| entry.0 == square);
            own.map(|entry| entry.1)
        })
    }
}
