//! Baking and repairing.

use std::sync::atomic::{AtomicU32, Ordering};

use super::{Maps, Recipe};
use crate::cache::Cache;
use crate::error::ensure;
use crate::graph::Graph;
use crate::hierarchy::{Hierarchy, contract, find_corners};
use crate::memory::{WORKING_BYTES_A_TILE, check_room};
use crate::{Beacon, DeadEnds, Level, Result, Template, parallel, siting};

/// Told the share of a bake that is done, from any thread.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

const MAX_BYTES: u64 = 3 << 30;

/// Refuses maps that would not fit in memory, before they are allocated.
pub(crate) fn check_memory(bytes: u64) -> Result<()> {
    ensure!(
        TooLarge: bytes <= MAX_BYTES,
        "the maps would take {:.1} GiB, and the limit is {} GiB; use fewer exits or beacons",
        bytes as f64 / f64::from(1 << 30),
        MAX_BYTES >> 30
    );
    Ok(())
}

/// The bytes of this many beacons' maps.
pub(crate) fn beacon_bytes(graph: &Graph, beacons: usize) -> u64 {
    beacons as u64 * graph.cells.len() as u64 * if graph.symmetric { 4 } else { 8 }
}

impl Maps {
    /// Bakes what the recipe asks for, on every core.
    ///
    /// It fails if the maps would take over 3 GiB, or a way costs over two million tiles.
    pub fn bake(level: &Level, template: &Template, recipe: Recipe) -> Result<Self> {
        Self::build(level, template, recipe, None, &|_| ())
    }

    /// Whether these maps are of the level as it is now.
    pub fn matches(&self, level: &Level) -> bool {
        self.watch.seen == level.journal().stamp()
    }

    /// Brings the maps up to date with an edited level, so that they equal a fresh bake. After an
    /// error they are as they were.
    ///
    /// A beacon that stays in its place is mended where its readings change. Dead ends and the
    /// hierarchy are baked again. For a door, [`update`](Self::update) is far quicker.
    pub fn repair(&mut self, level: &Level) -> Result<()> {
        if self.pending.is_some() || self.were_mended || !self.matches(level) {
            *self = self.repaired(level)?;
        }
        self.watch = level.journal().watch();
        Ok(())
    }

    pub(crate) fn repaired(&self, level: &Level) -> Result<Self> {
        let old = Some(self).filter(|old| old.graph.frame == level.frame);
        Self::build(level, &self.template, self.recipe, old, &|_| ())
    }

    pub(crate) fn build(
        level: &Level,
        template: &Template,
        recipe: Recipe,
        old: Option<&Self>,
        progress: Progress<'_>,
    ) -> Result<Self> {
        let graph = Graph::new(level, template)?;
        let exits = if recipe.exit_maps { &graph.exits[..] } else { &[] };
        let expected = exits.len().max(recipe.beacons.into());
        let bytes = beacon_bytes(&graph, expected + siting::SPARE_BEACONS);
        check_memory(bytes)?;
        let corners = (recipe.hierarchy && Hierarchy::suits(&graph)).then(|| find_corners(&graph));
        let working = WORKING_BYTES_A_TILE * graph.cells.len() as u64
            + Hierarchy::bytes_to_bake(corners.as_ref().map_or(0, Vec::len));
        check_room("the bake", bytes + working)?;

        let tally = Tally::new(progress, corners.is_some());
        let beacons = || {
            let sites = [exits, &siting::beacons(&graph, exits, recipe.beacons.into())].concat();
            bake_beacons(&graph, &sites, old, &|| tally.beacon_done(sites.len()))
        };
        let dead_ends = || recipe.dead_ends.then(|| DeadEnds::bake(&graph));
        let outline =
            || corners.map(|corners| contract(&graph, corners, &|at| tally.hierarchy(at)));
        let (outline, (beacons, dead_ends)) =
            parallel::join(outline, || parallel::join(beacons, dead_ends));
        let beacons = beacons?;
        let hierarchy = outline.map(|outline| {
            Hierarchy::assemble(&graph, &beacons, &outline).expect("the bake is sound")
        });
        progress(1.0);

        Ok(Self { recipe, beacons, dead_ends, hierarchy, ..Self::bare(level, template, graph) })
    }

    /// With nothing baked.
    pub(crate) fn bare(level: &Level, template: &Template, graph: Graph) -> Self {
        Self {
            template: template.clone(),
            recipe: Recipe::NOTHING,
            watch: level.journal().watch(),
            graph,
            beacons: Vec::new(),
            dead_ends: None,
            hierarchy: None,
            hub_maps: Cache::default(),
            pending: None,
            were_mended: false,
        }
    }
}

fn bake_beacons(
    graph: &Graph,
    sites: &[u32],
    old: Option<&Maps>,
    done: &(dyn Fn() + Sync),
) -> Result<Vec<Beacon>> {
    let pending = old.and_then(|old| old.pending.as_ref());
    let mut changed = old.map(|old| graph.changes_from(&old.graph)).unwrap_or_default();
    changed.extend(pending.iter().flat_map(|pending| &pending.changed));
    changed.sort_unstable();
    changed.dedup();
    let bake = |&site: &u32| {
        let outdated = pending.into_iter().flat_map(|pending| &pending.outdated);
        let mut baked = old.into_iter().flat_map(|old| &old.beacons).chain(outdated);
        let before = baked.find(|beacon| beacon.tile == site).cloned();
        Beacon::bake(graph, site, before.map(|before| (before, &changed[..]))).inspect(|_| done())
    };
    parallel::map(sites, bake).into_iter().collect()
}

/// Adds up the progress of the two long jobs, which run side by side, in millionths.
struct Tally<'a> {
    progress: Progress<'a>,
    hierarchy_share: u32,
    beacons: AtomicU32,
    hierarchy: AtomicU32,
}

impl<'a> Tally<'a> {
    const WHOLE: u32 = 1_000_000;

    fn new(progress: Progress<'a>, with_hierarchy: bool) -> Self {
        let hierarchy_share = if with_hierarchy { Self::WHOLE / 4 * 3 } else { 0 };
        Self { progress, hierarchy_share, beacons: 0.into(), hierarchy: 0.into() }
    }

    fn beacon_done(&self, of: usize) {
        self.beacons.fetch_add((Self::WHOLE - self.hierarchy_share) / of as u32, Ordering::Relaxed);
        self.report();
    }

    fn hierarchy(&self, done: f64) {
        self.hierarchy.store((done * f64::from(self.hierarchy_share)) as u32, Ordering::Relaxed);
        self.report();
    }

    fn report(&self) {
        let done = self.beacons.load(Ordering::Relaxed) + self.hierarchy.load(Ordering::Relaxed);
        (self.progress)(f64::from(done) / f64::from(Self::WHOLE));
    }
}
