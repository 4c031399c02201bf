//! The peers, each set up as well as its interface allows.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use teem_nav::{Cost, Level, Point, Tile};

const STRAIGHT: u32 = Cost::TILE.units() as u32;
const DIAGONAL: u32 = 2786;
const STEPS: [Point; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The A* of `pathfinding`, with teem's moves and costs and the octile distance as its heuristic.
pub struct AStar {
    width: i32,
    /// A bit for each step that a tile allows, so that finding neighbours costs next to nothing.
    steps: Vec<u8>,
}

impl AStar {
    pub fn new(level: &Level) -> Self {
        let [width, height] = level.size().map(|side| side as i32);
        let open = |x, y| level.tile([x, y]).is_some_and(|tile| tile != Tile::Solid);
        let steps_from = |tile: i32| {
            let (x, y) = (tile % width, tile / width);
            let allows =
                |[dx, dy]: Point| open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy);
            (0..8).map(|step| u8::from(allows(STEPS[step])) << step).sum()
        };
        Self { width, steps: (0..width * height).map(steps_from).collect() }
    }

    pub fn path(&self, from: Point, to: Point) -> Option<(Vec<Point>, Cost)> {
        let neighbours = |&[x, y]: &Point| {
            let allowed = self.steps[(y * self.width + x) as usize];
            (0..8).filter(move |step| allowed >> step & 1 != 0).map(move |step| {
                let [dx, dy] = STEPS[step];
                ([x + dx, y + dy], if step < 4 { STRAIGHT } else { DIAGONAL })
            })
        };
        let octile = |&[x, y]: &Point| {
            let (dx, dy) = (x.abs_diff(to[0]), y.abs_diff(to[1]));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let found = pathfinding::prelude::astar(&from, neighbours, octile, |&at| at == to);
        found.map(|(tiles, cost)| (tiles, Cost::from_units(cost.into())))
    }
}

/// The jump point search of `grid_pathfinding`. It cannot be kept from cutting corners.
pub struct JumpPoints(PathingGrid);

impl JumpPoints {
    pub fn new(level: &Level) -> Self {
        let [width, height] = level.size().map(|side| side as usize);
        let mut grid = PathingGrid::new(width, height, false);
        for (tile, _) in level.tiles().iter().enumerate().filter(|(_, tile)| **tile == Tile::Solid)
        {
            grid.set((tile % width) as i32, (tile / width) as i32, true);
        }
        grid.initialize();
        grid.generate_components();
        Self(grid)
    }

    pub fn path(&self, from: Point, to: Point) -> Option<Vec<grid_util::Point>> {
        let [from, to] = [from, to].map(|[x, y]| grid_util::Point::new(x, y));
        self.0.get_path_single_goal(from, to, false)
    }
}
