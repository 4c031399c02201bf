//! How maps learn that their level was edited, and where.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xxhash_rust::xxh3::xxh3_64;

use crate::Tile;

/// Maps that have missed more edits than this compare the whole level.
const REMEMBERED_EDITS: usize = 1024;

/// A level's stamp and its last edits, kept from the first bake on. Levels with the same tiles,
/// exits and shortcuts have the same stamp.
#[derive(Debug)]
pub struct Journal {
    /// The sum of a hash for each tile and of `rest`, so that an edit changes it in one step.
    stamp: Arc<AtomicU64>,
    /// The hash of all but the tiles.
    rest: u64,
    /// Each edited tile, with the stamp before its edit.
    edits: VecDeque<(u64, u32)>,
}

impl Journal {
    pub fn new(tiles: &[Tile], rest: u64) -> Self {
        let hashes = (0..).zip(tiles).map(|(index, &tile)| hash(index, tile));
        let stamp = Arc::new(hashes.fold(rest, u64::wrapping_add).into());
        Self { stamp, rest, edits: VecDeque::new() }
    }

    pub fn stamp(&self) -> u64 {
        self.stamp.load(Relaxed)
    }

    pub fn note_tile(&mut self, index: u32, old: Tile, new: Tile) {
        if self.edits.len() == REMEMBERED_EDITS {
            self.edits.pop_front();
        }
        let change = hash(index, new).wrapping_sub(hash(index, old));
        self.edits.push_back((self.stamp.fetch_add(change, Relaxed), index));
    }

    pub fn note_rest(&mut self, rest: u64) {
        if rest != self.rest {
            self.stamp.fetch_add(rest.wrapping_sub(self.rest), Relaxed);
            self.rest = rest;
            self.edits.clear();
        }
    }

    /// The tiles that were edited since the level had this stamp, if nothing else was.
    pub fn edits_since(&self, stamp: u64) -> Option<Vec<u32>> {
        let first = self.edits.iter().rposition(|&(before, _)| before == stamp)?;
        Some(self.edits.range(first..).map(|&(_, tile)| tile).collect())
    }

    /// Whether the level has the frame, the exits and the shortcuts that a watch saw.
    pub fn differs_only_in_tiles(&self, watch: &Watch) -> bool {
        self.rest == watch.rest
    }

    pub fn watch(&self) -> Watch {
        Watch { seen: self.stamp(), rest: self.rest, live: Some(Arc::clone(&self.stamp)) }
    }
}

/// A copy of a level is edited on its own.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self { stamp: Arc::new(self.stamp().into()), rest: self.rest, edits: self.edits.clone() }
    }
}

fn hash(index: u32, tile: Tile) -> u64 {
    xxh3_64(&(u64::from(index) << 16 | u64::from(tile.code())).to_le_bytes())
}

/// The stamp of the level that maps were made for, and a view of the one that it has now.
pub struct Watch {
    pub seen: u64,
    /// The part of that stamp which is not of the tiles.
    rest: u64,
    live: Option<Arc<AtomicU64>>,
}

impl Watch {
    #[inline]
    pub fn is_current(&self) -> bool {
        self.live.as_ref().is_none_or(|live| live.load(Relaxed) == self.seen)
    }
}

/// A game that copies its level and its maps together must be free to edit the first level.
impl Clone for Watch {
    fn clone(&self) -> Self {
        Self { live: None, ..*self }
    }
}

impl PartialEq for Watch {
    fn eq(&self, other: &Self) -> bool {
        self.seen == other.seen
    }
}

impl Eq for Watch {}
