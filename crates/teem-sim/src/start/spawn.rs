//! Bringing creatures to life.

use teem_fixed::{ANGLE_MASK, angle_of, draw};
use teem_rules::crawler::record::crawler_record::{Crawler, NOWHERE, PackedCrawler, pack_crawler};
use teem_rules::drive::stacks::NO_DRIVE;

use crate::state::Region;

/// Purposes of draws, far above those of the rules.
const DRAW_HEADING: u32 = 1 << 20;
const DRAW_PLACE: u32 = DRAW_HEADING + 1;
/// Claim keys are unique only for ids below this.
pub const MAX_BORN: u32 = 1 << 31;

/// The 16.16 middle of a cell.
pub fn centre(x: usize, y: usize) -> [u32; 2] {
    [x, y].map(|at| ((at as u32) << 16) + 0x8000)
}

/// The cells of a region in which a creature may appear, as runs along rows.
pub struct OpenCells {
    /// How many open cells come before each run, and its first cell.
    runs: Vec<(u32, [u16; 2])>,
    count: u32,
}

impl OpenCells {
    /// `None` if no cell is open.
    pub fn new(region: Region, is_open: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let mut open = Self { runs: Vec::new(), count: 0 };
        for y in region.rows() {
            let mut in_run = false;
            for x in region.columns() {
                let was_in_run = std::mem::replace(&mut in_run, is_open(x, y));
                if in_run && !was_in_run {
                    open.runs.push((open.count, [x as u16, y as u16]));
                }
                open.count += u32::from(in_run);
            }
        }
        (open.count > 0).then_some(open)
    }

    fn pick(&self, bits: u32) -> [u32; 2] {
        let nth = ((u64::from(bits) * u64::from(self.count)) >> 32) as u32;
        let (before, [x, y]) = self.runs[self.runs.partition_point(|run| run.0 <= nth) - 1];
        centre(usize::from(x) + (nth - before) as usize, y.into())
    }
}

/// The queue of newborn creatures, which get their ids in order.
pub struct Nursery {
    key: u32,
    pub born: u32,
    pub crawlers: Vec<PackedCrawler>,
}

impl Nursery {
    pub fn new(key: u32, born: u32) -> Self {
        Self { key, born, crawlers: Vec::new() }
    }

    pub fn ids_left(born: u32) -> u32 {
        MAX_BORN.saturating_sub(born)
    }

    pub fn scatter(&mut self, species: usize, open: &OpenCells) {
        self.add(species, open.pick(draw(self.key, DRAW_PLACE, self.born)), None);
    }

    /// Position and velocity are 16.16. Without a velocity it faces a random way.
    pub fn add(&mut self, species: usize, [x, y]: [u32; 2], velocity: Option<[i32; 2]>) {
        let [vx, vy] = velocity.unwrap_or_default();
        let random = draw(self.key, DRAW_HEADING, self.born) & ANGLE_MASK;
        self.crawlers.push(pack_crawler(Crawler {
            id: self.born,
            species: species as u32,
            x,
            y,
            vx: vx / 16,
            vy: vy / 16,
            heading: if (vx, vy) == (0, 0) { random } else { angle_of(vx, vy) },
            drive: NO_DRIVE,
            home: NOWHERE,
            ..Crawler::default()
        }));
        self.born += 1;
    }
}
