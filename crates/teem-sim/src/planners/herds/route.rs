//! A herd's route: one path, and a map on which it is cheapest to stay near that.
//!
//! On a plain map of distances, two members a cell apart may each have a different way that is
//! shortest, and part for good.

use serde::{Deserialize, Serialize};

use super::flood::{CELL, Flood, MOST_TOLL, UNREACHED};
use super::ground::{Footing, Ground, Site};

/// Tolls beside the path are this many times those on it.
const OFF_PATH: u32 = 3;
/// What a cell next to matter costs on top of an open one.
const WALL_TOLL: u32 = MOST_TOLL / OFF_PATH - 2 * CELL;
/// The clearance from which a wall costs nothing.
const BERTH: u32 = 5;
/// A map goes this far beyond the last member.
const SPARE_REACH: u32 = 80 * CELL;

/// All that it takes to draw its map again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    /// From the destination back to where the herd was.
    pub path: Vec<Site>,
    /// How far to each side of the path the herd has room, in cells.
    pub breadth: u32,
    /// The reading at which the map ends.
    pub reach: u32,
}

/// Where a herd walks.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub ground: &'a Ground,
    pub footing: &'a Footing,
}

impl Terrain<'_> {
    #[inline]
    fn toll(&self, site: Site) -> u32 {
        let lack = BERTH.saturating_sub(self.ground.room(site).into());
        CELL + WALL_TOLL * lack * lack / (BERTH * BERTH)
    }

    /// Floods from one cell until `is_done`.
    pub fn explore(&self, flood: &mut Flood, from: Site, is_done: impl FnMut(&Flood) -> bool) {
        flood.start(self.ground, &[from]);
        flood.spread((self.ground, self.footing), |site| self.toll(site), is_done);
    }
}

impl Route {
    pub fn destination(&self) -> Site {
        self.path[0]
    }

    /// Draws its map so far that all `members`, which are in its region, are well within it.
    pub fn draw_for(&mut self, members: &[Site], terrain: Terrain<'_>, maps: [&mut Flood; 2]) {
        let (mut left, mut reach) = (members.iter().peekable(), None);
        let is_done = |map: &Flood| {
            while left.next_if(|&&site| map.at(site) < map.level).is_some() {}
            left.peek().is_none() && map.level >= *reach.get_or_insert(map.level + SPARE_REACH)
        };
        self.reach = self.draw(terrain, maps, is_done);
    }

    /// Draws the map that it had.
    pub fn redraw(&self, terrain: Terrain<'_>, maps: [&mut Flood; 2]) {
        self.draw(terrain, maps, |map| map.level >= self.reach);
    }

    fn draw(
        &self,
        terrain: Terrain<'_>,
        [map, lane]: [&mut Flood; 2],
        is_done: impl FnMut(&Flood) -> bool,
    ) -> u32 {
        let land @ (ground, footing) = (terrain.ground, terrain.footing);
        // A map to a single cell has no path to keep to.
        let off_path = if self.path.len() > 1 { OFF_PATH } else { 1 };
        lane.start(ground, &self.path);
        lane.spread(land, |_| CELL, |lane| off_path == 1 || lane.level >= self.breadth * CELL);
        let toll =
            |site| terrain.toll(site) * if lane.at(site) == UNREACHED { off_path } else { 1 };
        map.start(ground, &[self.destination()]);
        map.spread(land, toll, is_done);
        map.seep(ground, footing);
        map.level
    }
}
