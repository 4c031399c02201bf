//! Microbes on the card: three columns of two words each, so that no one buffer holds them all,
//! and what it takes to sort them.

use teem_rules::microbe::record::microbe_record::PackedMicrobe;
use teem_sim::Result;
use teem_sim::tables::Tables;
use wgpu::Buffer;

use crate::card::Card;

type Pair = [u32; 2];
pub const COLUMNS: usize = size_of::<PackedMicrobe>() / size_of::<Pair>();
pub const COLUMN_BYTES: u64 = size_of::<Pair>() as u64;
/// A spare column and a rank for sorting come on top of the record.
pub const BYTES_EACH: u64 = (COLUMNS as u64 + 1) * COLUMN_BYTES + 4;
/// A bin of the sort is 8×8 cells. Repeated in `shaders/sort.wgsl`.
const BIN_SHIFT: usize = 3;
/// Microbes converted at a time on their way to or from the card.
const PORTION: usize = 1 << 22;

pub struct MicrobeBuffers {
    pub columns: [Buffer; COLUMNS],
    pub spare: Buffer,
    pub ranks: Buffer,
    pub bins: Buffer,
    pub count: usize,
}

pub fn bin_count(tables: &Tables) -> usize {
    1 + ((tables.width() >> BIN_SHIFT) + 1) * ((tables.height() >> BIN_SHIFT) + 1)
}

impl MicrobeBuffers {
    pub fn with_room(card: &Card, tables: &Tables, room: u64) -> Result<Self> {
        let column = || card.storage(room * COLUMN_BYTES);
        Ok(Self {
            columns: [column()?, column()?, column()?],
            spare: column()?,
            ranks: card.storage(room * 4)?,
            bins: card.storage(if room == 0 { 0 } else { 4 * bin_count(tables) as u64 })?,
            count: 0,
        })
    }

    /// Zero if it was made for none, whatever its buffers could hold.
    pub fn room(&self, tables: &Tables) -> u64 {
        if self.bins.size() < 4 * bin_count(tables) as u64 {
            0
        } else {
            self.spare.size() / COLUMN_BYTES
        }
    }

    pub fn take_over(&mut self, card: &Card, old: &Self) {
        old.columns.iter().zip(&self.columns).for_each(|(old, new)| card.copy(old, new));
        self.count = old.count;
    }

    /// There must be room.
    pub fn append(&mut self, card: &Card, microbes: &[PackedMicrobe]) -> Result<()> {
        for portion in microbes.chunks(PORTION) {
            let rows: &[[Pair; COLUMNS]] = bytemuck::cast_slice(portion);
            for (index, column) in self.columns.iter().enumerate() {
                card.write(
                    column,
                    self.count,
                    &rows.iter().map(|row| row[index]).collect::<Vec<_>>(),
                )?;
            }
            self.count += portion.len();
        }
        Ok(())
    }

    pub fn download(&self, card: &Card) -> Result<Vec<PackedMicrobe>> {
        let mut microbes = vec![PackedMicrobe::default(); self.count];
        for (first, portion) in (0..).step_by(PORTION).zip(microbes.chunks_mut(PORTION)) {
            let rows: &mut [[Pair; COLUMNS]] = bytemuck::cast_slice_mut(portion);
            for (index, column) in self.columns.iter().enumerate() {
                let pairs = card.read(column, first, rows.len())?;
                rows.iter_mut().zip(pairs).for_each(|(row, pair)| row[index] = pair);
            }
        }
        Ok(microbes)
    }
}
