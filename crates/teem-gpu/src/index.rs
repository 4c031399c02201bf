//! The buffers of the neighbour index.

use teem_scene::tables::Tables;
use teem_sim::Result;
use wgpu::Buffer;

use crate::device::Device;
use crate::job::BINS_A_BLOCK;

pub struct IndexBuffers {
    /// The most creatures that it holds.
    pub room: usize,
    /// The row of each in the order of the bins, and then each row's rank within its bin.
    pub order: Buffer,
    /// A neighbour's x, y, heading and count, and apart from those its z and speed, if `keeps_depths`.
    pub neighbours: Buffer,
    pub neighbour_depths: Buffer,
    pub counts: Buffer,
    /// Two sums of the counts before each bin. Each species' centre takes two more entries.
    pub starts: Buffer,
    pub blocks: Buffer,
}

impl IndexBuffers {
    /// The bytes of each of its buffers.
    pub fn sizes(tables: &Tables, room: u64) -> [u64; 6] {
        let bins = u64::from(tables.index_bins) + 1;
        let entries = bins + 2 * u64::from(tables.species_count);
        [
            8 * room,
            16 * room,
            8 * room,
            4 * bins,
            8 * entries,
            8 * bins.div_ceil(BINS_A_BLOCK.into()),
        ]
    }

    pub fn with_room(device: &Device, tables: &Tables, room: usize) -> Result<Self> {
        let [order, neighbours, depths, counts, starts, blocks] =
            Self::sizes(tables, room as u64).map(|bytes| device.storage(bytes));
        Ok(Self {
            room,
            order: order?,
            neighbours: neighbours?,
            neighbour_depths: depths?,
            counts: counts?,
            starts: starts?,
            blocks: blocks?,
        })
    }
}
