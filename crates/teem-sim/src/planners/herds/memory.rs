//! What the herds' planner saves. `docs/saves.md` describes it.

use serde::{Deserialize, Serialize};
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::{ONE, UNIT};
use teem_rules::space::spaces::far_corner;
use teem_rules::steerer::record::steerer_record::Steerer;
use teem_rules::world::access::Grid;

use super::flood::FARTHEST;
use super::route::Route;

pub const FORMAT: u32 = 1;
/// A full belly. It is so fine that the slowest hunger shows in every round.
pub const FULL: u32 = 1 << 24;
/// In cells. No herd is wider.
pub const MOST_BREADTH: u32 = 8192;

/// 16.16 cells.
pub type Point = [i32; 2];

pub fn point(v: Vec3i) -> Point {
    [v.x, v.y]
}

pub fn vector([x, y]: Point) -> Vec3i {
    vec3i(x, y, 0)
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
    /// In order of id.
    pub minds: Vec<Mind>,
    pub grass: Vec<u32>,
    pub carcasses: Vec<Carcass>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub destinations_reached: u64,
    pub hunts_begun: u64,
    pub kills: u64,
    pub births: u64,
    pub deaths: u64,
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

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Mind {
    pub id: u32,
    /// Up to [`FULL`].
    pub belly: u32,
    /// The `FEELS_` bits of its note.
    pub moods: u32,
    /// The share of its top speed that it has, in `UNIT`s.
    pub vigour: u32,
    /// Up to [`FULL`]; where it believes the threat to be; and the direction in which it runs.
    pub nerves: u32,
    pub threat: Point,
    pub escape: Point,
    /// What it stalks, charges or eats, and the ticks left until it gives up or has its breath back.
    pub quarry: Sighting,
    pub patience: u32,
}

impl Mind {
    pub fn is(&self, mood: u32) -> bool {
        self.moods & mood != 0
    }

    pub fn set(&mut self, mood: u32, is_so: bool) {
        self.moods = self.moods & !mood | if is_so { mood } else { 0 };
    }
}

/// What is left of a kill.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Carcass {
    pub species: usize,
    pub place: Point,
    /// As a share of 2²⁴.
    pub meat: u32,
}

impl Carcass {
    /// From 0 to 1.
    pub fn share_left(&self) -> f32 {
        self.meat as f32 / FULL as f32
    }
}

impl Memory {
    /// Whether no value is outside what the planner and the rules can work with.
    pub fn is_possible(&self, grid: Grid, plots: usize, species: usize) -> bool {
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
        let is_mind = |mind: &Mind| {
            mind.belly.max(mind.nerves) <= FULL
                && mind.vigour <= 2 * UNIT as u32
                && is_place(mind.threat)
                && is_within(mind.escape, UNIT as u32)
                && is_sighting(&mind.quarry)
        };
        let Tally { destinations_reached, hunts_begun, kills, births, deaths } = self.tally;
        self.walls.len() == cells.div_ceil(32) as usize
            && self.herds.len() <= species
            && self.herds.iter().all(is_herd)
            && self.minds.iter().all(is_mind)
            && self.minds.is_sorted_by(|a, b| a.id < b.id)
            && self.grass.len() == plots
            && self.grass.iter().all(|&grass| grass <= ONE)
            && self
                .carcasses
                .iter()
                .all(|c| c.species < species && is_place(c.place) && c.meat <= FULL)
            && (destinations_reached | hunts_begun | kills | births | deaths) < 1 << 62
    }
}
