//! One body's creatures on the GPU, and what it takes to sort them.
//!
//! A row's hot pairs lie in buffers of their own, so that a reading of places touches little else,
//! and no one buffer has to hold a hundred million rows. The rest of it lies in `rows`.
//! There, a body may have its rows in *blocks*, in which each word of them all lies together.
//!
//! Microbes that no one buffer can hold go on in further tables, called *pages*.

use std::ops::Range;

use teem_rules::catalog::BodyInfo;
use teem_scene::tables::Tables;
use teem_sim::Result;
use teem_sim::state::Table;
use wgpu::Buffer;

use crate::device::Device;
use crate::job::{HEADING_BITS, TILE_SHIFT};
use crate::tuning::{Order, is_sorted, tuning};

/// Rows converted at a time on their way to or from the GPU.
const PORTION: usize = 1 << 20;
/// Fewer than this are not worth ordering by patch.
const LEAST_ORDERED: u64 = 256;

pub struct TableBuffers {
    pub body: &'static BodyInfo,
    pub count: usize,
    pub room: usize,
    /// The most rows before another page begins.
    most: usize,
    /// The words of a row in each of `parts`, which are the two hot pairs and the rest.
    pub widths: [usize; 3],
    pub parts: [Buffer; 3],
    pub block_shift: usize,
    /// Its rows as they are listed, if they are, and then the rank of each.
    pub order: Buffer,
    pub sort_bins: Buffer,
    /// Where a sort puts a pair of words of each row.
    pub spare: Buffer,
}

pub fn widths(tables: &Tables, body: &BodyInfo) -> [usize; 3] {
    let pair = |nth: usize| if nth < body.hot_pairs { 2 } else { 0 };
    [pair(0), pair(1), tables.row_words(body) - 2 * body.hot_pairs]
}

/// The bits of the rows in one block. A kernel of a scene's rules reads only a few words of each row.
pub const BLOCK_SHIFT: usize = 5;

/// With more variables than this, the rules do most of the reading of a body's rows.
const MOST_VARIABLES_IN_ROWS: usize = 16;

/// Blocks pay where a workgroup reads rows that lie side by side. Hot pairs are read whole.
pub fn block_shift(tables: &Tables, body: &BodyInfo) -> usize {
    let is_read_in_order = body.is_inert
        || is_sorted(tables, body)
        || tables.of(body).variables > MOST_VARIABLES_IN_ROWS;
    if is_read_in_order && body.hot_pairs == 0 { BLOCK_SHIFT } else { 0 }
}

/// Where a word of a row lies, among rows of `width` words in blocks. `row` is an expression of type `u32`.
pub fn in_blocks(row: &str, word: usize, width: usize, shift: usize) -> String {
    match shift {
        0 => format!("{row} * {width}u + {word}u"),
        _ => format!(
            "((({row}) >> {shift}u) * {}u) + (({row}) & {}u) + {}u",
            width << shift,
            (1 << shift) - 1,
            word << shift
        ),
    }
}

/// The bins that sort so many. Patches have a power of two.
pub fn sort_bins(tables: &Tables, body: &BodyInfo, count: u64) -> u64 {
    match tuning(body).order {
        Order::Patches if count >= LEAST_ORDERED => (count / 4).next_power_of_two(),
        Order::Tiles if count != 0 => {
            let tiles =
                ((tables.width() >> TILE_SHIFT) + 1) * ((tables.height() >> TILE_SHIFT) + 1);
            (tiles as u64) << HEADING_BITS
        }
        _ => 0,
    }
}

/// The body that can have pages.
pub static PAGED: &BodyInfo = &teem_rules::microbe::BODY;

/// The neighbour index and a scene's rules know a creature by its row, so they need all in one table.
pub fn rows_in_a_page(device: &Device, tables: &Tables, body: &BodyInfo) -> usize {
    let is_paged = body.kind == PAGED.kind
        && tables.of(body).indexed == 0
        && !tables.program().touches(body.index());
    // A reading may pack all its rows into one buffer.
    let fitting = (device.buffer_limit() / 4) as usize / tables.row_words(body);
    match is_paged {
        true => fitting,
        false => usize::MAX,
    }
}

impl TableBuffers {
    /// The bytes of each of its buffers.
    pub fn sizes(tables: &Tables, body: &BodyInfo, room: u64) -> [u64; 6] {
        let [first, second, rest] = widths(tables, body).map(|words| words as u64);
        let [order, spare] = match tuning(body).order {
            Order::Patches | Order::Tiles if is_sorted(tables, body) => [1, 2],
            Order::Patches => [2, 0],
            _ => [0, 0],
        };
        [
            first * room,
            second * room,
            rest * room.next_multiple_of(1 << block_shift(tables, body)),
            order * room,
            1 + sort_bins(tables, body, room),
            spare * room,
        ]
        .map(|words| 4 * words)
    }

    pub fn with_room(
        device: &Device,
        tables: &Tables,
        body: &'static BodyInfo,
        room: usize,
    ) -> Result<Self> {
        let most = rows_in_a_page(device, tables, body);
        let room = room.min(most);
        let [first, second, rest, order, bins, spare] =
            Self::sizes(tables, body, room as u64).map(|bytes| device.storage(bytes));
        Ok(Self {
            body,
            count: 0,
            room,
            most,
            widths: widths(tables, body),
            parts: [first?, second?, rest?],
            block_shift: block_shift(tables, body),
            order: order?,
            sort_bins: bins?,
            spare: spare?,
        })
    }

    /// Whether it has room for so many rows, or else for a full page.
    pub fn holds(&self, rows: usize) -> bool {
        rows.min(self.most) <= self.room
    }

    /// Makes room for `needed` rows. Tells whether that has replaced its buffers.
    pub fn reserve(&mut self, device: &Device, tables: &Tables, needed: usize) -> Result<bool> {
        if self.holds(needed) {
            return Ok(false);
        }
        // Room to spare keeps a dragged brush from copying them all in every frame.
        let larger = Self::with_room(device, tables, self.body, needed + needed / 8 + 256)?;
        self.parts.iter().zip(&larger.parts).for_each(|(old, new)| device.copy(old, new));
        *self = Self { count: self.count, ..larger };
        Ok(true)
    }

    pub fn row_words(&self) -> usize {
        self.widths.iter().sum()
    }

    /// Each buffer that has a part of the rows, with the words of a row that are in it.
    fn spans(&self) -> impl Iterator<Item = (&Buffer, Range<usize>)> {
        let [first, second, _] = self.widths;
        let spans = [0..first, first..first + second, first + second..self.row_words()];
        self.parts.iter().zip(spans).filter(|(_, span)| !span.is_empty())
    }

    /// The same as `in_blocks`, on the host.
    fn address(&self, row: usize, word: usize, width: usize) -> usize {
        let shift = self.block_shift;
        (((row >> shift) * width + word) << shift) + (row & ((1 << shift) - 1))
    }

    /// The rows of the blocks that hold these.
    fn blocks_of(&self, rows: &Range<usize>) -> Range<usize> {
        let block = 1 << self.block_shift;
        rows.start / block * block..rows.end.next_multiple_of(block)
    }

    /// Adds the rows from `done` on, as far as there is room. Gives the first that it has left.
    pub fn append(&mut self, device: &Device, more: &Table, done: usize) -> Result<usize> {
        let end = more.len().min(done + self.room - self.count);
        for first in (done..end).step_by(PORTION) {
            let (rows, mut words) = (first..end.min(first + PORTION), Vec::new());
            rows.clone().for_each(|row| more.copy_row(row, &mut words));
            let blocks = self.blocks_of(&(self.count..self.count + rows.len()));
            let earlier = self.count - blocks.start;
            for (buffer, span) in self.spans() {
                let (width, start) = (span.len(), blocks.start * span.len());
                let mut part = match earlier {
                    0 => Vec::new(),
                    _ => device.read(buffer, start, width << self.block_shift)?,
                };
                part.resize(blocks.len() * width, 0);
                for (row, words) in (earlier..).zip(words.chunks_exact(self.row_words())) {
                    for (word, &value) in words[span.clone()].iter().enumerate() {
                        part[self.address(row, word, width)] = value;
                    }
                }
                device.write(buffer, start, &part)?;
            }
            self.count += rows.len();
        }
        Ok(end)
    }

    /// Adds all its rows to a table of the host.
    pub fn download(&self, device: &Device, table: &mut Table) -> Result<()> {
        self.download_rows(device, 0..self.count, table)
    }

    pub fn download_rows(
        &self,
        device: &Device,
        wanted: Range<usize>,
        table: &mut Table,
    ) -> Result<()> {
        table.reserve(wanted.len());
        for first in wanted.clone().step_by(PORTION) {
            let rows = first..wanted.end.min(first + PORTION);
            let (blocks, mut words) =
                (self.blocks_of(&rows), vec![0; rows.len() * self.row_words()]);
            for (buffer, span) in self.spans() {
                let width = span.len();
                let part: Vec<u32> =
                    device.read(buffer, blocks.start * width, blocks.len() * width)?;
                for (row, words) in
                    (first - blocks.start..).zip(words.chunks_exact_mut(self.row_words()))
                {
                    for (word, value) in words[span.clone()].iter_mut().enumerate() {
                        *value = part[self.address(row, word, width)];
                    }
                }
            }
            table.extend(&words);
        }
        Ok(())
    }
}
