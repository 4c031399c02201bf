//! The `.teem` format, which `docs/saves.md` describes.

mod possible;
mod read;
mod write;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::bodies::{Headcount, Record};
use crate::keeper::Memories;
use crate::replay::Spaced;
use crate::scene::Fixtures;
pub use read::{Saved, read_state};
pub use write::write;

pub const MAGIC: &[u8; 8] = b"TEEMSAVE";
const FORMAT: u32 = 1;
/// Where the checksum of everything after the prefix lies.
const CHECKSUM: Range<usize> = 12..20;
const PREFIX_BYTES: usize = CHECKSUM.end;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    /// The version of the rules that led to this state.
    #[serde(default = "first_rules")]
    pub rules: u32,
    pub name: String,
    pub seed: u64,
    /// TOML that needs no other file.
    pub scene: String,
    #[serde(default, skip_serializing_if = "Fixtures::is_empty")]
    pub fixtures: Fixtures,
    pub tick: u64,
    pub born: u32,
    pub fields: Vec<String>,
    pub delivered: Vec<u32>,
    pub crawlers: Listing,
    pub microbes: Listing,
    #[serde(default)]
    pub steerers: Listing,
    #[serde(default, skip_serializing_if = "Listing::is_empty")]
    pub pathers: Listing,
    #[serde(default, skip_serializing_if = "Memories::is_empty")]
    pub keepers: Memories,
    /// Those still to come, in the middle of a shared run.
    #[serde(default, skip_serializing_if = "Spaced::is_empty")]
    pub commands: Spaced,
}

/// How many creatures of one body follow, and the words of each.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    pub count: u32,
    pub columns: Vec<String>,
}

impl Listing {
    fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn of<R: Record>(records: &[R]) -> Self {
        Self {
            count: records.len() as u32,
            columns: R::COLUMNS.iter().map(|&name| name.into()).collect(),
        }
    }
}

impl Header {
    pub fn headcount(&self) -> Headcount {
        Headcount {
            crawlers: self.crawlers.count.into(),
            microbes: self.microbes.count.into(),
            steerers: self.steerers.count.into(),
            pathers: self.pathers.count.into(),
        }
    }
}

/// Saves of the first rules do not name them.
fn first_rules() -> u32 {
    1
}

/// Whether a save is cut short or altered. One in a newer format cannot be judged, and is not.
pub fn is_damaged_save(bytes: &[u8]) -> bool {
    let format = bytes.strip_prefix(MAGIC).and_then(|rest| rest.first_chunk());
    let is_whole =
        || bytes.get(PREFIX_BYTES..).is_some_and(|body| bytes[CHECKSUM] == checksum(body));
    !format.is_some_and(|&format| match u32::from_le_bytes(format) {
        0 => false,
        1..=FORMAT => is_whole(),
        _ => true,
    })
}

fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64(body).to_le_bytes()
}
