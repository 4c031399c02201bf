//! One body's records in one buffer, which may have room for more.

use std::marker::PhantomData;

use bytemuck::Pod;
use teem_sim::Result;
use wgpu::Buffer;

use crate::card::Card;

pub struct Roster<R> {
    pub buffer: Buffer,
    pub count: usize,
    record: PhantomData<R>,
}

impl<R: Pod> Roster<R> {
    pub fn with_room(card: &Card, room: u64) -> Result<Self> {
        Ok(Self {
            buffer: card.storage(room * size_of::<R>() as u64)?,
            count: 0,
            record: PhantomData,
        })
    }

    pub fn room(&self) -> u64 {
        self.buffer.size() / size_of::<R>() as u64
    }

    pub fn take_over(&mut self, card: &Card, old: &Self) {
        card.copy(&old.buffer, &self.buffer);
        self.count = old.count;
    }

    /// There must be room.
    pub fn append(&mut self, card: &Card, more: &[R]) -> Result<()> {
        card.write(&self.buffer, self.count, more)?;
        self.count += more.len();
        Ok(())
    }

    pub fn download(&self, card: &Card) -> Result<Vec<R>> {
        card.read(&self.buffer, 0, self.count)
    }
}
