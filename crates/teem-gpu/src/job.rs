//! What a kernel is told beside its buffers, and the sizes that it shares with the host.

use bytemuck::{Pod, Zeroable};
use teem_rules::world::access::Grid;

/// The most jobs in one submission, and the bytes from one to the next.
pub const MAX_JOBS: usize = 256;
pub const JOB_STRIDE: usize = 256;

pub const GROUP_SIZE: u32 = 128;
/// The rows of cells that one thread goes down.
pub const STRIP_ROWS: u32 = 8;
/// Bins of the neighbour index that one workgroup adds up.
pub const BINS_A_BLOCK: u32 = 1024;
/// A tile of the sort is 8×8 cells.
pub const TILE_SHIFT: u32 = 3;
/// Within a tile it goes by the quarter that they head for, since those stay together longer.
pub const HEADING_BITS: u32 = 2;
/// Creatures that one thread of the census counts.
pub const CENSUS_SHARE: u32 = 16;

macro_rules! job {
    ($($(#[$doc:meta])* $word:ident,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
        pub struct Job {
            $($(#[$doc])* pub $word: u32,)*
            pub grid: Grid,
        }

        pub const JOB_IN_WGSL: &str = concat!("struct Job { ", $(stringify!($word), ": u32, ",)* "grid: Grid }\n");
    };
}

job! {
    key,
    tick,
    field_count,
    species_count,
    index_bins,
    /// Whether the index has each neighbour's z and speed.
    keeps_depths,
    /// The rows of the body's table, the words of each in `rows`, and the pairs that come before those.
    count,
    stride,
    hot_pairs,
    /// The bits of the rows in a block of `rows`.
    block_shift,
    /// Where its variables start in `rows`.
    variables,
    /// Each of these columns' word times 32, plus its shift.
    id_at,
    species_at,
    drive_at,
    x_at,
    y_at,
    load_at,
    heading_at,
    /// The bins that sort it, which are none if it is too few, and whether they are tiles.
    sort_bins,
    sorts_by_tile,
    /// Whether turns are taken as `order` lists them.
    is_listed,
    /// Where its ranks start in `order`: for that sort, and for the neighbour index.
    ranks_at,
    index_ranks_at,
    /// A bit for each of its species in the index, and their bins there.
    indexed,
    first_bin,
    end_bin,
    /// The first word to move in a sort, the length of a list in the scratch buffer, or what a kernel says.
    argument,
    /// For a reading: a bit for each species to gather, a region, and its sampling.
    species,
    left,
    top,
    width,
    height,
    step,
    columns,
    /// Where the colours that the rules give start among their planes, if they give any.
    colours_at,
    /// It puts the grid where a uniform must have it.
    spare,
}

const _: () = assert!(std::mem::offset_of!(Job, grid).is_multiple_of(16), "as in any uniform");
