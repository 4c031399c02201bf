//! Where creatures that leave a wake have lately been. It is kept only to be drawn, and is neither hashed nor saved.

use std::collections::VecDeque;

use crate::backend::Backend;
use teem_scene::{Result, Scene};

/// With more creatures than this in the world, trails would hide one another and cost too much.
pub const MOST_TRACED: u64 = 8192;
/// The longest trail has at most this many points.
const MOST_POINTS: u64 = 400;

/// The places of the traced creatures at one tick, in order of id.
struct Frame {
    tick: u64,
    places: Vec<(u32, [f32; 3])>,
}

pub struct Trails {
    /// In ticks, by species.
    lengths: Vec<u64>,
    longest: u64,
    /// Newest first.
    frames: VecDeque<Frame>,
}

impl Trails {
    pub(crate) fn new(scene: &Scene) -> Self {
        let lengths: Vec<u64> =
            scene.species().iter().map(|species| species.trail.into()).collect();
        Self {
            longest: lengths.iter().copied().max().unwrap_or(0),
            lengths,
            frames: VecDeque::new(),
        }
    }

    /// Takes over the frames of the same world under other settings.
    pub(crate) fn inherit(&mut self, old: Self) {
        if self.longest != 0 {
            self.frames = old.frames;
        }
    }

    /// A creature's earlier places, newest first, each with its age as a share of the trail's length.
    /// `now` is the world's tick. Two that follow one another may lie across a wrapping edge.
    pub fn behind(
        &self,
        id: u32,
        species: usize,
        now: u64,
    ) -> impl Iterator<Item = ([f32; 3], f32)> {
        let length = self.lengths[species];
        self.frames.iter().map_while(move |frame| {
            let age = Some(now - frame.tick).filter(|&age| age <= length && length != 0)?;
            let found = frame.places.binary_search_by_key(&id, |(id, _)| *id).ok()?;
            Some((frame.places[found].1, age as f32 / length as f32))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Ticks between frames, if any are kept.
    fn interval(&self, backend: &dyn Backend) -> Option<u64> {
        (self.longest != 0 && backend.headcount().total() <= MOST_TRACED)
            .then(|| self.longest.div_ceil(MOST_POINTS))
    }

    /// The next tick after `now` whose frame a picture at `end` would show.
    pub(crate) fn next_due(&self, backend: &dyn Backend, now: u64, end: u64) -> u64 {
        let earliest = (now + 1).max(end.saturating_sub(self.longest));
        self.interval(backend)
            .and_then(|every| earliest.checked_next_multiple_of(every))
            .unwrap_or(end)
    }

    /// Keeps a frame, if one is due at this tick.
    pub(crate) fn note(&mut self, backend: &dyn Backend, tick: u64) -> Result<()> {
        self.frames.retain(|frame| tick - frame.tick <= self.longest);
        let Some(every) = self.interval(backend) else {
            self.frames.clear();
            return Ok(());
        };
        if tick.is_multiple_of(every) {
            let traced: u32 =
                (0..).zip(&self.lengths).map(|(i, &length)| u32::from(length != 0) << i).sum();
            let (stored, mut places) = (backend.creatures(traced)?, Vec::new());
            for table in stored.0.iter().filter(|table| table.body().flies) {
                let [id, species, x, y, z] =
                    ["id", "species", "x", "y", "z"].map(|name| table.column(name));
                let own = table.packed().filter(|record| traced >> species.get(record) & 1 != 0);
                places.extend(own.map(|record| {
                    (id.get(record), [x, y, z].map(|at| at.get(record) as f32 / 65_536.0))
                }));
            }
            places.sort_unstable_by_key(|(id, _)| *id);
            self.frames.push_front(Frame { tick, places });
        }
        Ok(())
    }
}
