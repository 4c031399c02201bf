//! The ground as walkers see it: how far each cell is from matter, and where a body fits.

use std::collections::{BTreeSet, VecDeque};

use teem_fixed::ONE;
use teem_fixed::builtins::{Vec3i, vec3i};
use teem_fixed::vectors::{polar, stretched};
use teem_rules::space::spaces::way_between;
use teem_rules::steerer::space::steerer_space::cell_beyond;
use teem_rules::world::access::Grid;

/// A cell's number, row by row. The one after the last stands for all beyond the world's walls.
pub type Site = u32;

/// One that is wedged in looks through at most this many cells for room.
const MOST_SEARCHED: usize = 4096;

/// A bit for each cell that holds matter.
pub fn walls_of(cells: &[u8]) -> Vec<u32> {
    let word = |run: &[u8]| (0..).zip(run).fold(0, |bits, (i, &c)| bits | u32::from(c != 0) << i);
    cells.chunks(32).map(word).collect()
}

pub struct Ground {
    pub grid: Grid,
    /// The fewest king's moves from each site to matter, up to 255.
    pub clearance: Vec<u8>,
}

impl Ground {
    pub fn new(grid: Grid, walls: &[u32]) -> Self {
        let cells = (grid.width * grid.height) as usize;
        let is_open = |site: usize| site < cells && walls[site / 32] >> (site % 32) & 1 == 0;
        let clearance = (0..=cells).map(|site| if is_open(site) { u8::MAX } else { 0 }).collect();
        let mut ground = Self { grid, clearance };
        // Two sweeps settle a world with walls, and a second pair carries that across the seams.
        for _ in 0..=grid.wraps {
            ground.sweep(1);
            ground.sweep(-1);
        }
        ground
    }

    /// Lowers each cell's clearance by the four neighbours that come before it, going that way.
    fn sweep(&mut self, way: i32) {
        let along = |i: i32, side: i32| if way > 0 { i } else { side - 1 - i };
        let Grid { width, height, .. } = self.grid;
        for y in (0..height).map(|y| along(y, height)) {
            for x in (0..width).map(|x| along(x, width)) {
                let before = [[x - way, y], [x - 1, y - way], [x, y - way], [x + 1, y - way]];
                let least = before.map(|[x, y]| self.room(self.site(x, y))).into_iter().min();
                let own = &mut self.clearance[(y * width + x) as usize];
                *own = least.unwrap_or(0).saturating_add(1).min(*own);
            }
        }
    }

    pub fn outside(&self) -> Site {
        self.clearance.len() as Site - 1
    }

    #[inline]
    pub fn site(&self, x: i32, y: i32) -> Site {
        let Grid { width, height, wraps, .. } = self.grid;
        if (x as u32) < width as u32 && (y as u32) < height as u32 {
            (y * width + x) as Site
        } else if wraps != 0 {
            (y.rem_euclid(height) * width + x.rem_euclid(width)) as Site
        } else {
            self.outside()
        }
    }

    pub fn site_under(&self, place: Vec3i) -> Site {
        self.site(place.x >> 16, place.y >> 16)
    }

    #[inline]
    pub fn cell(&self, site: Site) -> [i32; 2] {
        [site % self.grid.width as u32, site / self.grid.width as u32].map(|at| at as i32)
    }

    pub fn middle(&self, site: Site) -> Vec3i {
        let [x, y] = self.cell(site).map(|at| at << 16 | 0x8000);
        vec3i(x, y, 0)
    }

    #[inline]
    pub fn room(&self, site: Site) -> u8 {
        self.clearance[site as usize]
    }

    /// West, east, north and south.
    #[inline]
    pub fn beside(&self, site: Site) -> [Site; 4] {
        let [x, y] = self.cell(site);
        [self.site(x - 1, y), self.site(x + 1, y), self.site(x, y - 1), self.site(x, y + 1)]
    }

    /// Its eight neighbours, row by row.
    #[inline(always)]
    pub fn around(&self, site: Site) -> [Site; 8] {
        // Between walls, a cell with room on all sides is not at the world's edge.
        if self.grid.wraps == 0 && self.room(site) > 1 {
            let (above, below) = (site - self.grid.width as u32, site + self.grid.width as u32);
            return [above - 1, above, above + 1, site - 1, site + 1, below - 1, below, below + 1];
        }
        let [x, y] = self.cell(site);
        let steps = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        steps.map(|[right, down]| self.site(x + right, y + down))
    }

    pub fn way(&self, from: Vec3i, to: Vec3i) -> Vec3i {
        way_between(self.grid, from, to)
    }

    /// In a straight line, in 16.16.
    pub fn distance(&self, from: Vec3i, to: Vec3i) -> u32 {
        polar(self.way(from, to)).size
    }

    /// How far one can go from a place in a direction before meeting matter, up to `most` (16.16).
    pub fn free_run(&self, from: Vec3i, direction: Vec3i, most: u32) -> u32 {
        let mut gone = 0;
        while gone < most {
            let way = stretched(direction, gone as i32);
            match self.room(self.site(cell_beyond(from.x, way.x), cell_beyond(from.y, way.y))) {
                0 => return gone,
                room => gone += (u32::from(room - 1) * ONE).max(ONE / 2),
            }
        }
        most
    }

    /// For places that are at most 16,384 cells apart.
    pub fn is_open_between(&self, from: Vec3i, to: Vec3i) -> bool {
        let way = polar(self.way(from, to));
        self.free_run(from, way.direction, way.size) == way.size
    }
}

/// The ground shrunk by a body's width, in the regions that it cannot walk between.
pub struct Footing {
    regions: Vec<u32>,
    /// The number of the region with the most cells, if there is any.
    pub largest: Option<u32>,
}

impl Footing {
    pub const MATTER: u32 = 0;
    /// Open, but too near matter for the body.
    pub const TIGHT: u32 = 1;
    const UNNUMBERED: u32 = u32::MAX;

    pub fn new(ground: &Ground, width: u32) -> Self {
        let has_room = |site: Site| u32::from(ground.room(site)) >= width.div_ceil(2);
        // A body of an even width stands on the corner that four cells share.
        let fits = |site: Site| {
            let [x, y] = ground.cell(site);
            let others = [[x + 1, y], [x, y + 1], [x + 1, y + 1]];
            has_room(site)
                && (width % 2 == 1 || others.iter().all(|&[x, y]| has_room(ground.site(x, y))))
        };
        let kind = |site| match ground.room(site) {
            0 => Self::MATTER,
            _ if fits(site) => Self::UNNUMBERED,
            _ => Self::TIGHT,
        };
        let mut regions: Vec<_> = (0..=ground.outside()).map(kind).collect();
        let (mut number, mut largest, mut waiting) = (Self::TIGHT, (0, None), Vec::new());
        for first in 0..ground.outside() {
            if regions[first as usize] != Self::UNNUMBERED {
                continue;
            }
            number += 1;
            regions[first as usize] = number;
            waiting.push(first);
            let mut cells = 0;
            while let Some(site) = waiting.pop() {
                cells += 1;
                for next in ground.beside(site) {
                    if regions[next as usize] == Self::UNNUMBERED {
                        regions[next as usize] = number;
                        waiting.push(next);
                    }
                }
            }
            largest = largest.max((cells, Some(number)));
        }
        Self { regions, largest: largest.1 }
    }

    #[inline]
    pub fn region(&self, site: Site) -> u32 {
        self.regions[site as usize]
    }

    #[inline]
    pub fn fits(&self, site: Site) -> bool {
        self.region(site) > Self::TIGHT
    }

    /// The nearest cell to a place, on foot, in which the body fits.
    pub fn foothold(&self, ground: &Ground, place: Vec3i) -> Option<Site> {
        let start = ground.site_under(place);
        if self.region(start) != Self::TIGHT {
            return self.fits(start).then_some(start);
        }
        let (mut seen, mut waiting) = (BTreeSet::from([start]), VecDeque::from([start]));
        while let Some(site) = waiting.pop_front().filter(|_| seen.len() < MOST_SEARCHED) {
            for next in ground.beside(site) {
                if self.fits(next) {
                    return Some(next);
                }
                if self.region(next) == Self::TIGHT && seen.insert(next) {
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}
