//! A crawler's state.

use crate::intent::intents::ACT_WAIT;
use crate::record::{ANGLE, CELLS, DRIVE, SPECIES, WORD, bits, record};
use crate::world::access::NOWHERE;

record! {
    Crawler {
        x: u32 = CELLS,
        y: u32 = CELLS,
        id: u32 = WORD,
        age: u32 = WORD,
        /// The cell where it last saw or touched home, as y × 65,536 + x.
        home: u32 = WORD.or(NOWHERE),
        /// The level of the scent that it lays.
        trail: u32 = CELLS,
        /// The last move, in 4,096ths of a cell.
        vx: i32 = bits(16).per(4096.0),
        vy: i32 = bits(16).per(4096.0),
        /// Ticks since it stood under open sky, and out of any pit if it cannot climb.
        covered: u32 = bits(16).saturating(),
        /// Ticks since its load changed.
        idle: u32 = bits(16).saturating(),
        heading: u32 = ANGLE,
        species: u32 = SPECIES,
        /// The material that it carries, or air.
        load: u32 = bits(6),
        /// What it did in its last tick. It takes from, or drops into, the cell that it faces.
        act: u32 = bits(3).or(ACT_WAIT),
        drive: u32 = DRIVE,
        /// Ticks for which it has carried its load over open ground.
        hauled: u32 = bits(12).saturating(),
        /// Ticks for which it still ignores scent, having reached a peak with nothing there.
        lost: u32 = bits(12).saturating(),
    }
}

#[wgsl_rs::wgsl(skip_validation)]
pub mod crawler_record {
    #[wgsl_rs::wgsl_ignore]
    pub use super::Crawler;
    use crate::choice::choices::*;
    #[wgsl_rs::wgsl_ignore]
    pub use crate::crawler::settings::*;

    /// Which drive of a blend leads.
    pub const CRAWLER_BLENDS: u32 = LED_BY_HEAVIEST;

    pub fn column_of(ant: Crawler) -> i32 {
        #![inline(always)]
        (ant.x >> 16u32) as i32
    }

    pub fn row_of(ant: Crawler) -> i32 {
        #![inline(always)]
        (ant.y >> 16u32) as i32
    }
}
