//! Where the bake puts beacons of its own, and hubs.

use std::cmp::Reverse;

use crate::UNREACHABLE;
use crate::flood::{self, Flood};
use crate::graph::{Graph, Way};

/// How many beacons are added past the count, where exits fill it but leave much uncovered.
pub const SPARE_BEACONS: usize = 4;
const MAX_HUBS: usize = 8;

/// Each tile's distance from the nearest of some sites, as if every move were two-way.
struct Spacing<'a> {
    graph: &'a Graph,
    flood: Flood,
    distances: Vec<u32>,
}

impl<'a> Spacing<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self { graph, flood: Flood::new(graph), distances: vec![UNREACHABLE; graph.cells.len()] }
    }

    fn add(&mut self, sites: impl IntoIterator<Item = u32>) {
        sites.into_iter().for_each(|site| self.flood.offer(&mut self.distances, site, 0));
        self.flood.both_ways(self.graph, &mut self.distances);
    }

    fn of(&self, tile: u32) -> u32 {
        self.distances[tile as usize]
    }

    /// The cost of crossing this share of the level's width and height together.
    fn share_of_level(&self, parts: u32) -> u32 {
        let frame = self.graph.frame;
        ((frame.width + frame.height) / parts).saturating_mul(self.graph.line.straight)
    }
}

/// Tiles for beacons, so that there are `count` with the exits. Each is as far as can be from
/// those before it, since a beacon tells most about the trips that lead straight away from it.
pub fn beacons(graph: &Graph, exits: &[u32], count: usize) -> Vec<u32> {
    let wanted = count.saturating_sub(exits.len());
    let most = wanted.max(SPARE_BEACONS.min(count / 4));
    if most == 0 {
        return Vec::new();
    }
    let mut spacing = Spacing::new(graph);
    spacing.add(exits.iter().copied());
    // A region without a site is measured from its first tile, until it gets one.
    let is_bare = |&tile: &u32| spacing.of(tile) == UNREACHABLE;
    let mut bare: Vec<_> = graph.tiles().filter(|&t| graph.regions()[t as usize] == t).collect();
    bare.retain(is_bare);
    spacing.add(bare.iter().copied());

    let mut sites = Vec::new();
    while sites.len() < most {
        let farthest = spacing.distances.iter().copied().max().unwrap_or(0);
        let close_enough = if sites.len() < wanted { 0 } else { spacing.share_of_level(4) };
        let site = graph.tiles().find(|&tile| spacing.of(tile) == farthest);
        let Some(site) = site.filter(|_| farthest > close_enough) else { break };
        if let Ok(place) = bare.binary_search(&graph.regions()[site as usize]) {
            bare.remove(place);
            for tile in graph.tiles().filter(|&tile| graph.same_region(tile, site)) {
                spacing.distances[tile as usize] = UNREACHABLE;
            }
        }
        spacing.add([site]);
        sites.push(site);
    }
    sites
}

/// Tiles outside dead ends that are well connected and far from each other, in reading order.
pub fn hubs(graph: &Graph, depths: &[u32]) -> Vec<u32> {
    let (choices, mut spacing) = (choices_of_way(graph, depths), Spacing::new(graph));
    let mut candidates = hub_candidates(graph, depths, &choices);
    let apart = spacing.share_of_level(6).max(4 * graph.line.straight);
    let mut hubs = Vec::new();
    while hubs.len() < MAX_HUBS {
        let worth = |&tile: &u32| {
            let room = u64::from(spacing.of(tile)).min(to_mirror_image(graph, tile));
            (u64::from(choices[tile as usize]) * room, spacing.of(tile), Reverse(tile))
        };
        let Some(hub) = candidates.iter().copied().max_by_key(worth) else { break };
        hubs.push(hub);
        spacing.add([hub]);
        candidates.retain(|&tile| spacing.of(tile) >= apart);
    }
    hubs.sort_unstable();
    hubs
}

/// The tiles outside dead ends that are as well connected as any beside them. If the creature
/// can use an exit, one must lead to them.
fn hub_candidates(graph: &Graph, depths: &[u32], choices: &[u32]) -> Vec<u32> {
    let exits = || graph.exits.iter().copied().filter(|&it| depths[it as usize] != UNREACHABLE);
    let from_exits = exits().next().map(|_| flood::from_sources(graph, Way::Forward, exits()));
    let is_eligible = |tile: u32| {
        depths[tile as usize] == 0
            && graph.rests(tile)
            && from_exits.as_ref().is_none_or(|costs| costs[tile as usize] != UNREACHABLE)
    };
    let is_peak = |tile: u32| {
        let mut is_peak = true;
        graph.links(tile, |other, _| {
            is_peak &= choices[other as usize] <= choices[tile as usize] || !is_eligible(other);
        });
        is_peak
    };
    let mut candidates: Vec<_> =
        graph.tiles().filter(|&it| is_eligible(it) && is_peak(it)).collect();

    // A closet is no place to flee to.
    let mut region_sizes = vec![0u32; depths.len()];
    for tile in graph.tiles().filter(|&tile| depths[tile as usize] != UNREACHABLE) {
        region_sizes[graph.regions()[tile as usize] as usize] += 1;
    }
    let size_around = |tile: u32| region_sizes[graph.regions()[tile as usize] as usize];
    let largest = candidates.iter().map(|&tile| size_around(tile)).max().unwrap_or(0);
    candidates.retain(|&tile| size_around(tile) >= largest / 8);
    candidates
}

/// Twice the distance to the level's edge. Keeping as far from it as from each other, hubs spread
/// over the level, where they would otherwise all go to its corners.
fn to_mirror_image(graph: &Graph, tile: u32) -> u64 {
    let (width, height) = (graph.frame.width, graph.frame.height);
    let (x, y) = (tile % width, tile / width);
    let to_edge = (x + 1).min(width - x).min(y + 1).min(height - y);
    2 * u64::from(to_edge) * u64::from(graph.line.straight)
}

/// How many walks of a few moves start at each tile and stay out of dead ends. It is highest in
/// open places and at crossings.
fn choices_of_way(graph: &Graph, depths: &[u32]) -> Vec<u32> {
    const MOVES: usize = 4;
    let mut walks: Vec<u32> = depths.iter().map(|&depth| (depth == 0).into()).collect();
    for _ in 0..MOVES {
        let longer = |tile: u32| {
            let mut sum = 0u32;
            if depths[tile as usize] == 0 {
                let add = |other: u32, _| sum = sum.saturating_add(walks[other as usize]);
                graph.moves(Way::Forward, tile, add);
            }
            sum
        };
        walks = graph.tiles().map(longer).collect();
    }
    walks
}
