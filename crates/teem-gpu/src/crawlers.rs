//! Crawlers on the card: their records, their plans, and the order in which they run their drives.

use teem_rules::crawler::record::crawler_record::PackedCrawler;
use teem_rules::crawler::tick::crawler_tick::Plan;
use teem_sim::Result;
use wgpu::Buffer;

use crate::card::Card;
use crate::roster::Roster;

pub const RECORD_BYTES: u64 = size_of::<PackedCrawler>() as u64;
/// Beside its record each has a plan, a rank, a place in the order and a share of the bins.
pub const BYTES_EACH: u64 = RECORD_BYTES + size_of::<Plan>() as u64 + 4 + 4 + 2;
/// Fewer than this are not worth sorting.
const LEAST_SORTED: u64 = 256;

pub struct CrawlerBuffers {
    pub records: Roster<PackedCrawler>,
    pub plans: Buffer,
    pub ranks: Buffer,
    pub order: Buffer,
    pub bins: Buffer,
}

/// The bins that sort this many: a power of two, or none.
pub fn bins_for(count: u64) -> u64 {
    if count < LEAST_SORTED { 0 } else { (count / 4).next_power_of_two() }
}

impl CrawlerBuffers {
    pub fn with_room(card: &Card, room: u64) -> Result<Self> {
        Ok(Self {
            records: Roster::with_room(card, room)?,
            plans: card.storage(room * size_of::<Plan>() as u64)?,
            ranks: card.storage(room * 4)?,
            order: card.storage(room * 4)?,
            bins: card.storage(4 + bins_for(room) * 4)?,
        })
    }
}
