//! The cost of walking from every cell to some place, by fast marching in integers.
//!
//! Dijkstra's method on a grid knows only eight directions, and a herd that follows its map falls
//! into lanes. A front that advances between the neighbours gives any angle.

use teem_fixed::roots::whole_root;

use super::ground::{Footing, Ground, Site};

/// The least toll: that of one cell of open ground.
pub const CELL: u32 = 256;
pub const MOST_TOLL: u32 = 15 * CELL;
pub const UNREACHED: u32 = u32::MAX;
/// Where a flood stops at the latest. Only cells too tight for the body have readings far above it.
pub const FARTHEST: u32 = 1 << 30;
const TIGHT_READING: u32 = 1 << 31;

/// Cells wait in buckets of readings this wide. No step is shorter, so order within one is free.
const BUCKET: u32 = CELL / 2;
const BUCKETS: usize = 32;

#[derive(Default)]
pub struct Flood {
    pub readings: Vec<u32>,
    /// The cells that have one.
    pub reached: Vec<Site>,
    /// Readings below this are final.
    pub level: u32,
    buckets: [Vec<(Site, u32)>; BUCKETS],
    waiting: usize,
    /// Tight cells beside those that were reached.
    fringe: Vec<Site>,
}

impl Flood {
    /// Forgets the last flood, at a cost in proportion to what that reached.
    pub fn start(&mut self, ground: &Ground, sources: &[Site]) {
        self.readings.resize(ground.clearance.len(), UNREACHED);
        self.reached.drain(..).for_each(|site| self.readings[site as usize] = UNREACHED);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.fringe.clear();
        (self.level, self.waiting) = (0, 0);
        sources.iter().for_each(|&site| self.offer(site, 0));
    }

    #[inline]
    pub fn at(&self, site: Site) -> u32 {
        self.readings.get(site as usize).copied().unwrap_or(UNREACHED)
    }

    /// Goes on until `is_done`, or until there is no more ground. Tolls are from [`CELL`] to
    /// [`MOST_TOLL`].
    pub fn spread(
        &mut self,
        (ground, footing): (&Ground, &Footing),
        toll: impl Fn(Site) -> u32,
        mut is_done: impl FnMut(&Self) -> bool,
    ) {
        while self.waiting != 0 && self.level < FARTHEST && !is_done(self) {
            let bucket = (self.level / BUCKET) as usize % BUCKETS;
            while let Some((site, reading)) = self.buckets[bucket].pop() {
                self.waiting -= 1;
                if self.readings[site as usize] == reading {
                    self.settle(ground, footing, &toll, site, reading);
                }
            }
            self.level += BUCKET;
        }
    }

    #[inline]
    fn settle(
        &mut self,
        ground: &Ground,
        footing: &Footing,
        toll: impl Fn(Site) -> u32,
        site: Site,
        reading: u32,
    ) {
        let [north_west, north, north_east, west, east, south_west, south, south_east] =
            ground.around(site);
        let mut step = |next: Site, flanks: [Site; 2]| {
            if self.readings[next as usize] <= reading {
                return;
            }
            match footing.region(next) {
                Footing::MATTER => {}
                Footing::TIGHT => self.fringe.push(next),
                _ => {
                    let (toll, flank) = (toll(next), self.at(flanks[0]).min(self.at(flanks[1])));
                    // Only a flank that the front has passed tells its slant.
                    let offer = match reading.checked_sub(flank).filter(|&gap| gap < toll) {
                        Some(gap) => flank + (gap + whole_root(2 * toll * toll - gap * gap)) / 2,
                        None => reading + toll,
                    };
                    self.offer(next, offer.max(reading + 1));
                }
            }
        };
        step(west, [north_west, south_west]);
        step(east, [north_east, south_east]);
        step(north, [north_west, north_east]);
        step(south, [south_west, south_east]);
    }

    #[inline(always)]
    fn offer(&mut self, site: Site, reading: u32) {
        let old = self.readings[site as usize];
        if reading < old {
            if old == UNREACHED {
                self.reached.push(site);
            }
            self.readings[site as usize] = reading;
            self.buckets[(reading / BUCKET) as usize % BUCKETS].push((site, reading));
            self.waiting += 1;
        }
    }

    /// Ends the flood by giving tight cells readings that lead out of them, and never through.
    pub fn seep(&mut self, ground: &Ground, footing: &Footing) {
        let (mut reading, mut ring) = (TIGHT_READING, std::mem::take(&mut self.fringe));
        while !ring.is_empty() {
            for site in std::mem::take(&mut ring) {
                if footing.region(site) == Footing::TIGHT && self.at(site) == UNREACHED {
                    self.readings[site as usize] = reading;
                    self.reached.push(site);
                    ring.extend(ground.beside(site));
                }
            }
            reading = (reading + CELL).min(UNREACHED - 2 * CELL);
        }
    }

    /// The cells from `site`, which was reached, down to a source.
    pub fn descent(&self, ground: &Ground, site: Site) -> Vec<Site> {
        let lower = |&site: &Site| {
            let [x, y] = ground.cell(site);
            let at = |right, down| self.at(ground.site(x + right, y + down));
            let is_open = |&[right, down]: &[i32; 2]| at(right, 0).max(at(0, down)) != UNREACHED;
            // The fall for each cell walked; a diagonal step is 7 fifths as long.
            let slope = |&[right, down]: &[i32; 2]| {
                let fall = self.at(site).saturating_sub(at(right, down));
                u64::from(fall) * if right * down == 0 { 7 } else { 5 }
            };
            let steps = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
            let best = steps.into_iter().filter(is_open).max_by_key(slope);
            best.filter(|step| slope(step) != 0)
                .map(|[right, down]| ground.site(x + right, y + down))
        };
        std::iter::successors(Some(site), lower).collect()
    }
}
