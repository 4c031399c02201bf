//! Steerers on the card: their records, and the neighbour index.

use teem_rules::steerer::record::steerer_record::PackedSteerer;
use teem_sim::Result;
use teem_sim::tables::Tables;
use wgpu::Buffer;

use crate::card::Card;

pub const RECORD_BYTES: u64 = size_of::<PackedSteerer>() as u64;
/// Beside its record each has a rank, a place in the order and a mate, in two parts.
pub const BYTES_EACH: u64 = RECORD_BYTES + 4 + 4 + 16 + 8;
/// A count, and two sums of the counts before it.
pub const BYTES_A_BIN: u64 = 4 + 8;
/// Bins that one workgroup adds up. Repeated in `shaders/neighbours.wgsl`.
pub const BINS_A_BLOCK: u32 = 1024;
/// Words of each record that one round of sorting moves. Repeated in `shaders/sort.wgsl`.
pub const SHUFFLE_WORDS: u32 = 4;

pub struct SteererBuffers {
    pub records: Buffer,
    pub ranks: Buffer,
    pub order: Buffer,
    pub mates: Buffer,
    pub mate_depths: Buffer,
    pub counts: Buffer,
    pub starts: Buffer,
    pub blocks: Buffer,
    pub count: usize,
}

impl SteererBuffers {
    pub fn with_room(card: &Card, tables: &Tables, room: u64) -> Result<Self> {
        let bins = u64::from(tables.steerer_bins) + 1;
        Ok(Self {
            records: card.storage(room * RECORD_BYTES)?,
            ranks: card.storage(room * 4)?,
            order: card.storage(room * 4)?,
            mates: card.storage(room * 16)?,
            mate_depths: card.storage(room * 8)?,
            counts: card.storage(bins * 4)?,
            starts: card.storage(bins * 8)?,
            blocks: card.storage(bins.div_ceil(BINS_A_BLOCK.into()) * 8)?,
            count: 0,
        })
    }

    pub fn room(&self) -> u64 {
        self.records.size() / RECORD_BYTES
    }

    pub fn take_over(&mut self, card: &Card, old: &Self) {
        card.copy(&old.records, &self.records);
        self.count = old.count;
    }

    /// There must be room.
    pub fn append(&mut self, card: &Card, steerers: &[PackedSteerer]) -> Result<()> {
        card.write(&self.records, self.count, steerers)?;
        self.count += steerers.len();
        Ok(())
    }
}
