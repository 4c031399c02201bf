//! Taking in an edit at once, and mending each map only when a question needs it.

use std::collections::BTreeSet;

use super::Maps;
use super::bake::{beacon_bytes, check_memory};
use crate::cache::{Cache, Leftover};
use crate::error::ensure;
use crate::{Beacon, DeadEnds, Level, Result};

/// What maps have yet to do since they were last baked or repaired.
///
/// Meanwhile [`Maps::beacons`] keeps only the guides: the baked beacons that no new move
/// contradicts. Their differences are still lower bounds, which is all that A* asks.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Pending {
    /// The ends of every move that may have changed.
    pub changed: BTreeSet<u32>,
    /// The baked beacons that are guides no more.
    pub outdated: Vec<Beacon>,
    /// The tiles of the bake's own beacons.
    sites: Vec<u32>,
    beacons: Cache<Result<Vec<Beacon>>>,
    /// The beacons as they were last mended, and what has changed since.
    earlier: Leftover<(Vec<Beacon>, BTreeSet<u32>)>,
    dead_ends: Cache<DeadEnds>,
}

impl Maps {
    /// Takes in the edits of a level's tiles, such as a door that opens or shuts, at the cost of
    /// the tiles round them. Every answer is then true of the level as it is.
    ///
    /// Paths are found by A* from here on, and other maps are mended when a question first needs
    /// them. [`repair`](Self::repair) does all of that work at once and brings the hierarchy back.
    /// After a change of exits or shortcuts, or of a large part of the level, this is a repair.
    ///
    /// ```
    /// use teem_nav::{ErrorKind, Level, Maps, Recipe, Template, Tile};
    ///
    /// let mut level = Level::from_text(".....")?;
    /// let mut maps = Maps::bake(&level, &Template::walker(), Recipe::default())?;
    /// level.set_tile([2, 0], Tile::Solid)?;
    /// assert_eq!(maps.path([0, 0], [4, 0]).unwrap_err().kind(), ErrorKind::OutOfDate);
    /// maps.update(&level)?;
    /// assert_eq!(maps.path([0, 0], [4, 0])?, None);
    /// # Ok::<(), teem_nav::Error>(())
    /// ```
    pub fn update(&mut self, level: &Level) -> Result<()> {
        if !self.matches(level) {
            let edits = level.journal().edits_since(self.watch.seen);
            match edits.filter(|edits| self.graph.can_take_in(&self.template, edits.len())) {
                Some(edits) => self.take_in(level, &edits),
                None => return self.repair(level),
            }
        }
        self.watch = level.journal().watch();
        Ok(())
    }

    fn take_in(&mut self, level: &Level, edits: &[u32]) {
        let mut changed = Vec::new();
        for &tile in edits {
            self.graph.take_in(level, &self.template, level.frame.point(tile), &mut changed);
        }
        let exits = self.mapped_exits().len();
        let pending = self.pending.get_or_insert_with(|| {
            Box::new(Pending {
                changed: BTreeSet::new(),
                outdated: Vec::new(),
                sites: self.beacons[exits..].iter().map(|beacon| beacon.tile).collect(),
                beacons: Cache::default(),
                earlier: Leftover::new(None),
                dead_ends: Cache::default(),
            })
        });
        let is_outdated = |beacon: &mut Beacon| !beacon.bounds_moves_from(&self.graph, &changed);
        pending.outdated.extend(self.beacons.extract_if(.., is_outdated));

        let mended = pending.beacons.take().and_then(Result::ok);
        let mut earlier = mended.map(|them| (them, BTreeSet::new())).or(pending.earlier.take());
        earlier.iter_mut().for_each(|(_, since)| since.extend(&changed));
        pending.earlier = Leftover::new(earlier);
        pending.changed.extend(changed);
        pending.dead_ends.take();
        (self.dead_ends, self.hierarchy, self.hub_maps) = (None, None, Cache::default());
    }

    /// Fails if the level has been edited behind the maps' back.
    #[inline]
    pub(crate) fn check_current(&self) -> Result<()> {
        ensure!(
            OutOfDate: self.watch.is_current(),
            "the level has been edited since its maps were made; call `Maps::update` or \
             `Maps::repair`"
        );
        Ok(())
    }

    /// All the beacons, with true readings.
    #[inline]
    pub(crate) fn current_beacons(&self) -> Result<&[Beacon]> {
        self.check_current()?;
        match &self.pending {
            None => Ok(&self.beacons),
            Some(pending) => pending
                .beacons
                .get_or(|| self.mended_beacons(pending))
                .as_deref()
                .map_err(Clone::clone),
        }
    }

    /// It runs on the asking thread alone. A pool's thread that waited for others here could be
    /// handed another question, which would wait for this one for ever.
    fn mended_beacons(&self, pending: &Pending) -> Result<Vec<Beacon>> {
        let sites = [self.mapped_exits(), &pending.sites].concat();
        check_memory(beacon_bytes(&self.graph, sites.len()))?;
        let (mut old, changed) = pending.earlier.take().unwrap_or_else(|| {
            ([&self.beacons[..], &pending.outdated].concat(), pending.changed.clone())
        });
        let changed = Vec::from_iter(changed);
        let mend = |site: u32| {
            let before = old.iter().position(|beacon| beacon.tile == site);
            Beacon::bake(&self.graph, site, before.map(|at| (old.swap_remove(at), &changed[..])))
        };
        sites.into_iter().map(mend).collect()
    }

    /// Of maps whose recipe has them.
    pub(crate) fn current_dead_ends(&self) -> &DeadEnds {
        match &self.pending {
            None => self.dead_ends.as_ref().expect("the recipe has them"),
            Some(pending) => pending.dead_ends.get_or(|| DeadEnds::bake(&self.graph)),
        }
    }

    /// Where the exits' beacons stand, if the recipe has them.
    fn mapped_exits(&self) -> &[u32] {
        if self.recipe.exit_maps { &self.graph.exits } else { &[] }
    }
}

impl Pending {
    pub fn bytes(&self) -> usize {
        let mended = self.beacons.get().into_iter().flatten().flatten();
        self.outdated.iter().chain(mended).map(Beacon::bytes).sum::<usize>()
            + self.dead_ends.get().map_or(0, |dead_ends| size_of_val(dead_ends.depths()))
    }
}
