//! Following a level that keeps changing, with the beacons and hubs of the last bake.

use super::Maps;
use super::bake::{beacon_bytes, check_memory};
use crate::graph::{Graph, SOLID, Way};
use crate::{Beacon, Level, Point, Result, beacon, parallel};

impl Maps {
    /// Takes in the edits of these tiles, and mends every map where they show. Gives each tile whose
    /// moves or costs may have changed, in reading order.
    ///
    /// Paths and estimates are then true of the level, in whatever steps its edits came. But the beacons,
    /// the hubs and the dead ends stay as they were baked, and the hierarchy is dropped. So this suits a
    /// large level that is dug all the time, with a new bake now and then.
    ///
    /// `edited` must hold every tile that has changed since the last bake or mending. After an
    /// [`update`](Self::update), a change of exits or shortcuts, or for a level of another size, this is
    /// a [`repair`](Self::repair). After an error, bake the maps anew.
    pub fn mend(&mut self, level: &Level, edited: &[Point]) -> Result<Vec<Point>> {
        if self.pending.is_some() || !level.journal().differs_only_in_tiles(&self.watch) {
            return self.repair(level).map(|()| level.frame.points().collect());
        }
        edited.iter().try_for_each(|&at| level.frame.locate(at).map(drop))?;
        let hubs = if self.recipe.dead_ends { self.hub_maps().len() } else { 0 };
        let mut changed = Vec::new();
        if self.graph.can_take_in(&self.template, edited.len()) {
            edited
                .iter()
                .for_each(|&at| self.graph.take_in(level, &self.template, at, &mut changed));
        } else {
            let old = std::mem::replace(&mut self.graph, Graph::new(level, &self.template)?);
            changed = self.graph.changes_from(&old);
        }
        let (graph, mut is_touched) = (&self.graph, vec![false; self.graph.cells.len()]);
        changed.retain(|&tile| !std::mem::replace(&mut is_touched[tile as usize], true));
        check_memory(beacon_bytes(graph, self.beacons.len() + hubs))?;

        let mut note = |old: &[u32], new: &[u32]| {
            let tiles = is_touched.iter_mut().zip(old.iter().zip(new));
            tiles.for_each(|(is_touched, (old, new))| *is_touched |= old != new);
        };
        let mend = |old: &Beacon| Beacon::bake(graph, old.tile, Some((old.clone(), &changed)));
        let beacons = parallel::map(&self.beacons, mend).into_iter().collect::<Result<Vec<_>>>()?;
        for (old, new) in self.beacons.iter().zip(&beacons) {
            note(old.inward(), new.inward());
            note(old.outward(), new.outward());
        }
        if let Some(hubs) = self.hub_maps.get_mut() {
            let mend = |(hub, old): &(u32, Vec<u32>)| {
                let source = Some(*hub).filter(|&hub| !graph.is(hub, SOLID));
                beacon::mend(graph, Way::Backward, source, old.clone(), &changed)
            };
            for (new, (_, old)) in parallel::map(hubs, mend).into_iter().zip(hubs) {
                note(old, &new);
                *old = new;
            }
        }
        (self.beacons, self.hierarchy, self.watch) = (beacons, None, level.journal().watch());
        self.were_mended = true;
        let touched = level.frame.points().zip(is_touched).filter(|(_, is_touched)| *is_touched);
        Ok(touched.map(|(at, _)| at).collect())
    }

    /// For each of the [hubs](crate::DeadEnds::hubs), every tile's cost to it, row by row, in
    /// [units](crate::Cost::units), or [`UNREACHABLE`](crate::UNREACHABLE).
    pub fn costs_to_hubs(&self) -> impl Iterator<Item = &[u32]> {
        self.dead_ends().into_iter().flat_map(|_| self.hub_maps()).map(|(_, map)| &map[..])
    }
}
