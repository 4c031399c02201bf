//! The sightings of one look, sorted into bins, as `teem_rules::pather::news` lays them out.

use teem_rules::pather::map_table::pather_map_table::PLAN_NEWS;
use teem_rules::pather::news::pather_news::*;
use teem_rules::pather::record::pather_record::STRAIGHT_COST;
use teem_rules::world::access::{NOWHERE, PATHER_PLAN};
use teem_scene::Scene;

use super::cast::Cast;
use super::memory::{Pursuit, Sighting};
use super::point;
use crate::state::{Plans, View};

/// Bins are as small as leaves about this many sightings in each.
const IN_A_BIN: usize = 8;
/// The host's own copy starts after the word that tells where.
const FIRST: usize = PLAN_NEWS as usize + 1;

pub struct News {
    plans: Plans,
    /// The words that hold an address.
    addresses: Vec<usize>,
}

impl News {
    /// `sightings` are by species.
    pub fn of(scene: &Scene, cast: &Cast, sightings: &[Vec<Sighting>]) -> Self {
        let (mut words, mut addresses) = (vec![0; FIRST + NEWS_ROUTES as usize + 2], Vec::new());
        words[PLAN_NEWS as usize] = FIRST as u32;
        for (species, kin) in sightings.iter().enumerate().filter(|(_, kin)| !kin.is_empty()) {
            let grid = |shift: u32| scene.size().map(|side| side.div_ceil(1 << shift) as usize);
            let shift = (2..15)
                .find(|&shift| {
                    grid(shift).iter().product::<usize>() <= kin.len().div_ceil(IN_A_BIN)
                })
                .unwrap_or(15);
            let [columns, rows] = grid(shift);
            let bin_of = |seen: &Sighting| {
                let [x, y] = point(seen.0).map(|at| at as usize >> shift);
                y * columns + x
            };
            let mut sorted = kin.clone();
            sorted.sort_by_key(bin_of);
            let (heading, bins) = (FIRST + NEWS_HEADING as usize * species, words.len());
            let top_speed = || scene.top_speed(species) * f64::from(STRAIGHT_COST);
            let pace = cast.roles[species]
                .as_ref()
                .map_or_else(|| (top_speed() as u32).max(1), |role| role.pace);
            words[heading..][..NEWS_HEADING as usize].copy_from_slice(&[
                bins as u32,
                shift,
                columns as u32,
                rows as u32,
                pace,
            ]);
            let first = bins + columns * rows + 1;
            words.extend(
                (0..=columns * rows).map(|bin| {
                    (first + 2 * sorted.partition_point(|seen| bin_of(seen) < bin)) as u32
                }),
            );
            words.extend(sorted.iter().flat_map(|&Sighting(tile, id)| [tile, id]));
            addresses.extend((bins..first).chain([heading]));
        }
        let mut plans = Plans::default();
        plans.0[PATHER_PLAN as usize] = words;
        Self { plans, addresses }
    }

    /// Shows those of a species to `visit`, from a tile outward. That tells what a trip must cost less than to matter.
    pub fn look_around(
        &self,
        scene: &Scene,
        species: usize,
        mut lookout: Lookout,
        mut enough: u32,
        mut visit: impl FnMut(Sighting) -> u32,
    ) {
        let (view, words) = (
            View { plans: &self.plans.0, ..View::of_tables(scene.tables()) },
            &self.plans.0[PATHER_PLAN as usize],
        );
        let sightings = sightings_of(&view, species as u32);
        loop {
            lookout = looked_on(&view, sightings, lookout, enough);
            if lookout.at == NOWHERE {
                return;
            }
            enough = visit(Sighting(words[lookout.at as usize], words[lookout.at as usize + 1]));
        }
    }

    /// With the routes, for a plan in which they start at this address.
    pub fn words(&self, start: usize, pursuits: &[Pursuit]) -> Vec<u32> {
        let mut words = self.plans.0[PATHER_PLAN as usize][FIRST..].to_vec();
        self.addresses.iter().for_each(|address| words[address - FIRST] += (start - FIRST) as u32);
        let begin_list = |words: &mut Vec<u32>, entry: usize, count: usize| {
            let address = start + words.len();
            words[entry..][..2].copy_from_slice(&[address as u32, count as u32]);
        };
        begin_list(&mut words, NEWS_ROUTES as usize, pursuits.len());
        let table = words.len();
        words.extend(pursuits.iter().flat_map(|pursuit| [pursuit.id, 0, 0]));
        for (i, pursuit) in pursuits.iter().enumerate() {
            begin_list(&mut words, table + 3 * i + 1, pursuit.route.len());
            words.extend(&pursuit.route);
        }
        words
    }
}
