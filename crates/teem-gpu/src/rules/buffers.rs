//! The globals and the planes of a scene's rules.

use bytemuck::{Pod, Zeroable};
use teem_ir::{Fault, Program, global};
use teem_rules::catalog::BODIES;
use teem_sim::Result;
use wgpu::{Buffer, BufferUsages};

use crate::device::Device;
use crate::job::{JOB_STRIDE, MAX_JOBS};
use crate::table::BLOCK_SHIFT;

/// They hold a site of 20 bits.
pub const FAULT_WORDS: usize = 10;
/// The most workgroups that share a scan.
pub const SCANNERS: u32 = 1024;

/// `Job` in `frame.wgsl` says what these are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Job {
    pub key: u32,
    pub tick: u32,
    pub stamp: u32,
    pub planes_at: u32,
    pub sums_at: u32,
    pub source: u32,
    pub goal: u32,
    pub word: u32,
    pub size: u32,
    pub per: u32,
    pub width: u32,
    pub zero: u32,
}

/// What comes before the words in `Globals`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Head {
    pub halt: u32,
    pub needs_room: u32,
    pub was_cut_short: u32,
    fault: [u32; FAULT_WORDS],
    rooms: [u32; BODIES.len()],
}

const HEAD_WORDS: usize = size_of::<Head>() / 4;

impl Head {
    pub fn fault(&self) -> Fault {
        let site = self.fault.iter().rev().fold(0, |site, word| site << 2 | !word & 3);
        Fault { subject: !self.fault[0] as usize >> 2, site }
    }
}

pub struct RuleBuffers {
    pub jobs: Buffer,
    /// The head, the program's globals, where each plane starts, and the sums of a scan.
    pub globals: Buffer,
    /// All the planes, one after another.
    pub planes: Buffer,
    /// In words: those of each plane, and the end.
    starts: Vec<u64>,
    rooms: [usize; BODIES.len()],
}

fn starts_of(program: &Program, rooms: [usize; BODIES.len()]) -> Vec<u64> {
    let sizes = program.planes.iter().map(|plane| {
        plane.extent.size(|body| rooms[body]).next_multiple_of(1 << BLOCK_SHIFT) as u64
            * u64::from(plane.width)
    });
    sizes.chain([0]).scan(0, |end, words| Some(std::mem::replace(end, *end + words))).collect()
}

impl RuleBuffers {
    /// The bytes of its planes.
    pub fn size(program: &Program, rooms: [usize; BODIES.len()]) -> u64 {
        4 * starts_of(program, rooms)[program.planes.len()]
    }

    /// A job with only the places that all have.
    pub fn job(program: &Program) -> Job {
        let planes_at = program.globals.len().max(global::FIRST_FREE as usize) as u32;
        Job { planes_at, sums_at: planes_at + program.planes.len() as u32, ..Job::default() }
    }

    pub fn upload(
        device: &Device,
        program: &Program,
        rooms: [usize; BODIES.len()],
        variables: &[Vec<u32>],
    ) -> Result<Self> {
        let buffers = Self {
            jobs: device.buffer(
                (MAX_JOBS * JOB_STRIDE) as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            )?,
            globals: device.storage(
                4 * (HEAD_WORDS as u64 + u64::from(Self::job(program).sums_at + SCANNERS)),
            )?,
            planes: device.storage(Self::size(program, rooms))?,
            starts: starts_of(program, rooms),
            rooms,
        };
        device.write(&buffers.globals, HEAD_WORDS, &program.globals)?;
        variables
            .iter()
            .zip(&buffers.starts)
            .try_for_each(|(words, &start)| device.write(&buffers.planes, start as usize, words))?;
        buffers.write_starts(device, program).map(|()| buffers)
    }

    fn write_starts(&self, device: &Device, program: &Program) -> Result<()> {
        let starts: Vec<_> =
            self.starts[..program.planes.len()].iter().map(|&start| start as u32).collect();
        device.write(&self.globals, HEAD_WORDS + Self::job(program).planes_at as usize, &starts)
    }

    /// Gives the planes as much room as the tables have, and keeps what they hold.
    pub fn fit(
        &mut self,
        device: &Device,
        program: &Program,
        rooms: [usize; BODIES.len()],
    ) -> Result<()> {
        let starts = starts_of(program, rooms);
        if starts != self.starts {
            let larger = device.storage(Self::size(program, rooms))?;
            device.submit(|encoder| {
                for (old, &new) in self.starts.windows(2).zip(&starts) {
                    encoder.copy_buffer_to_buffer(
                        &self.planes,
                        4 * old[0],
                        &larger,
                        4 * new,
                        4 * (old[1] - old[0]),
                    );
                }
            });
            (self.planes, self.starts) = (larger, starts);
            self.write_starts(device, program)?;
        }
        self.rooms = rooms;
        Ok(())
    }

    /// Clears any halt, and writes the first globals, if any are given.
    pub fn release(&self, device: &Device, first: &[u32]) {
        let head = Head { rooms: self.rooms.map(|room| room as u32), ..Head::default() };
        device.queue.write_buffer(
            &self.globals,
            0,
            &[bytemuck::bytes_of(&head), bytemuck::cast_slice(first)].concat(),
        );
    }

    /// The head and the program's globals, once all that has been queued is done.
    pub fn status(&self, device: &Device, program: &Program) -> Result<(Head, Vec<u32>)> {
        let mut head = device.read::<u32>(
            &self.globals,
            0,
            HEAD_WORDS + Self::job(program).planes_at as usize,
        )?;
        let globals = head.split_off(HEAD_WORDS);
        Ok((bytemuck::cast_slice(&head)[0], globals))
    }

    /// In words.
    pub fn start_of(&self, plane: usize) -> u32 {
        self.starts[plane] as u32
    }

    /// `rows` gives those of a body.
    pub fn read_plane(
        &self,
        device: &Device,
        program: &Program,
        plane: usize,
        rows: impl Fn(usize) -> usize,
    ) -> Result<Vec<u32>> {
        let words = program.planes[plane].extent.size(rows) * program.planes[plane].width as usize;
        self.read_words(device, plane, 0..words)
    }

    pub fn read_words(
        &self,
        device: &Device,
        plane: usize,
        words: std::ops::Range<usize>,
    ) -> Result<Vec<u32>> {
        device.read(&self.planes, self.starts[plane] as usize + words.start, words.len())
    }
}
