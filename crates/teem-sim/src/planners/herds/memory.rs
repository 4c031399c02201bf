//! What the herds' planner saves. `docs/saves.md` describes it.

use serde::{Deserialize, Serialize};
use teem_fixed::builtins::Vec3i;
use teem_fixed::{ONE, UNIT};
use teem_rules::space::spaces::far_corner;
use teem_rules::steerer::record::steerer_record::Steerer;
use teem_rules::world::access::Grid;

use super::flood::FARTHEST;
use super::route::Route;

pub const FORMAT: u32 = 2;
/// In cells. No herd is wider.
pub const MOST_BREADTH: u32 = 8192;

/// 16.16 cells.
pub type Point = [i32; 2];

pub fn point(v: Vec3i) -> Point {
    [v.x, v.y]
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    pub format: u32,
    /// A bit for each cell that held matter when the routes were planned.
    pub walls: Vec<u32>,
    /// Whether a stroke has changed cells since.
    pub painted: bool,
    /// By species.
    pub herds: Vec<Herd>,
    pub destinations_reached: u64,
    /// What the plan is drawn from until the next round, if that is not `herds`.
    pub in_force: Option<InForce>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InForce {
    pub herds: Vec<Herd>,
    /// If they differ.
    pub walls: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Herd {
    pub route: Option<Route>,
    /// The tick at which it last looked for one.
    pub planned: Option<u64>,
    /// The reading of its middle on the route's map, and how far ahead of that a member may be.
    pub middle: u32,
    pub lead: u32,
    /// The share of its members that stand about, in `UNIT`s.
    pub lingering: u32,
    pub scout: Option<Sighting>,
    /// The way to the scout.
    pub trail: Option<Route>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sighting {
    pub id: u32,
    pub place: Point,
    pub velocity: Point,
}

impl Sighting {
    pub fn of(me: &Steerer) -> Self {
        Self { id: me.id, place: point(me.place), velocity: point(me.velocity) }
    }
}

impl Memory {
    /// Whether no value is outside what the planner and the rules can work with.
    pub fn is_possible(&self, grid: Grid, species: usize) -> bool {
        let (cells, last) = ((grid.width * grid.height) as u32, far_corner(grid));
        let is_place = |[x, y]: Point| (0..=last.x).contains(&x) && (0..=last.y).contains(&y);
        let is_within = |v: Point, most: u32| v.iter().all(|part| part.unsigned_abs() <= most);
        let is_sighting = |seen: &Sighting| {
            seen.id < u32::MAX && is_place(seen.place) && is_within(seen.velocity, 65 * ONE)
        };
        let is_route = |route: &Route| {
            !route.path.is_empty()
                && route.path.iter().all(|&site| site < cells)
                && route.breadth <= MOST_BREADTH
                && route.reach <= FARTHEST
        };
        let is_herd = |herd: &Herd| {
            herd.route.iter().chain(&herd.trail).all(is_route)
                && herd.scout.iter().all(is_sighting)
                && herd.lingering <= UNIT as u32
        };

        let are_herds = |herds: &[Herd]| herds.len() <= species && herds.iter().all(is_herd);
        let mut walls = self.in_force.iter().flat_map(|own| &own.walls).chain([&self.walls]);

        walls.all(|walls| walls.len() == cells.div_ceil(32) as usize)
            && are_herds(&self.herds)
            && self.in_force.iter().all(|own| are_herds(&own.herds))
            && self.destinations_reached < 1 << 62
    }
}
