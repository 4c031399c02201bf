//! The buffer that holds the tables and, after them, the plans. Sharing it spares a binding, of
//! which the web has few. `Tables` in `shaders/world.wgsl` has its layout.

use bytemuck::{Pod, Zeroable, cast_slice};
use teem_rules::world::access::{FieldRates, Material, PLANS};
use teem_scene::tables::{MAX_FIELDS, MAX_MATERIALS, Tables};
use teem_sim::Result;
use teem_sim::state::Plans;
use wgpu::Buffer;

use crate::device::Device;

/// What comes before the species table and the plans' words.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Head {
    /// Where each plan starts among the words, and its length.
    pub plans: [[u32; 2]; PLANS as usize],
    pub materials: [Material; MAX_MATERIALS],
    pub rates: [FieldRates; MAX_FIELDS],
    pub emissions: [[u32; MAX_MATERIALS]; MAX_FIELDS],
}

const HEAD_WORDS: usize = size_of::<Head>() / 4;

pub struct TablesBuffer {
    pub buffer: Buffer,
    /// A copy, from which they are laid out again when one outgrows its room.
    pub plans: Plans,
    starts: Vec<usize>,
}

impl TablesBuffer {
    pub fn upload(device: &Device, tables: &Tables, plans: Plans) -> Result<Self> {
        let mut starts = vec![tables.settings.len()];
        for words in &plans.0 {
            starts.push(starts[starts.len() - 1] + words.len() + words.len() / 8 + 4);
        }
        let buffer = device.storage(4 * (HEAD_WORDS + starts[plans.0.len()]) as u64)?;
        let &Tables { materials, rates, emissions, .. } = tables;
        let entries = std::array::from_fn(|plan| [starts[plan] as u32, plans.0[plan].len() as u32]);
        let head = [Head { plans: entries, materials, rates, emissions }];
        device.write(&buffer, 0, &[cast_slice(&head), &tables.settings[..]].concat())?;
        for (start, words) in starts.iter().zip(&plans.0) {
            device.write(&buffer, HEAD_WORDS + start, words)?;
        }
        Ok(Self { buffer, plans, starts })
    }

    pub fn write_setting(&self, device: &Device, address: u32, word: u32) -> Result<()> {
        device.write(&self.buffer, HEAD_WORDS + address as usize, &[word])
    }

    /// Tells whether the buffer was replaced, which makes bind groups stale.
    pub fn write_plan(
        &mut self,
        device: &Device,
        tables: &Tables,
        plan: usize,
        first: usize,
        words: &[u32],
    ) -> Result<bool> {
        let before = self.plans.0[plan].len();
        self.plans.write(plan, first, words);
        let length = self.plans.0[plan].len();
        if self.starts[plan] + length > self.starts[plan + 1] {
            *self = Self::upload(device, tables, self.plans.clone())?;
            return Ok(true);
        }
        if length != before {
            device.write(&self.buffer, 2 * plan + 1, &[length as u32])?;
        }
        device.write(&self.buffer, HEAD_WORDS + self.starts[plan] + first, words).map(|()| false)
    }
}
