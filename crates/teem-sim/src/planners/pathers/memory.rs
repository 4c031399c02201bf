//! What the pathers' planner saves. `docs/saves.md` describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plans;
use super::walls::Walls;
use crate::planners::damaged;
use teem_scene::{Result, Scene};

pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Memory {
    version: u32,
    /// What the maps were baked from, and whether a stroke has touched the cells since.
    pub walls: Walls,
    pub painted: bool,
    /// What they have been mended to since, if anything.
    pub mended: Option<Walls>,
    /// What they are to show from the next look on.
    pub coming: Option<Change>,
    /// Both by species.
    pub sightings: Vec<Vec<Sighting>>,
    pub tallies: Vec<Tally>,
    /// In order of id.
    #[serde(rename = "planners")]
    pub pursuits: Vec<Pursuit>,
    pub newcomers: Vec<Newcomers>,
}

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub walls: Walls,
    /// Whether the maps are baked anew, and not mended.
    pub is_bake: bool,
}

/// The tile that a creature is on or bound for, and its id.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sighting(pub u32, pub u32);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Tally {
    /// As far as newcomers have been sent for.
    pub caught: u64,
    pub ticks_survived: u64,
    pub flights: u64,
    pub needless_flights: u64,
}

/// One hunter's quarry and its way there.
#[derive(Default, Serialize, Deserialize)]
pub struct Pursuit {
    pub id: u32,
    /// The id of the prey that it is after.
    pub quarry: Option<u32>,
    pub route: Vec<u32>,
    /// The route that takes effect at the next look.
    pub pending: Option<Vec<u32>>,
    /// The tick from which it plans again.
    pub due: u64,
    /// Oldest first.
    pub failures: Vec<Failure>,
}

/// A tile at which moves have failed: how often, and when last.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Failure {
    pub tile: u32,
    pub count: u8,
    pub tick: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Newcomers {
    pub tick: u64,
    pub species: usize,
    pub count: u32,
}

impl Memory {
    pub fn new(scene: &Scene, walls: Walls) -> Self {
        let species = scene.species().len();
        Self {
            version: VERSION,
            walls,
            painted: false,
            mended: None,
            coming: None,
            sightings: vec![Vec::new(); species],
            tallies: vec![Tally::default(); species],
            pursuits: Vec::new(),
            newcomers: Vec::new(),
        }
    }

    /// Whether nothing is left to do for a scene in which nobody is watched.
    pub fn is_settled(&self) -> bool {
        self.pursuits.is_empty() && self.newcomers.is_empty() && self.coming.is_none()
    }

    /// The pursuits by id, to be handed back to those that are still there.
    pub fn take_pursuits(&mut self) -> BTreeMap<u32, Pursuit> {
        self.pursuits.drain(..).map(|pursuit| (pursuit.id, pursuit)).collect()
    }

    /// One from a save, with room for the species that overrides have added.
    pub fn checked(mut self, scene: &Scene) -> Result<Self> {
        let ([width, height], species) = (scene.size(), scene.species());
        let is_tile = |tile: &u32| tile & 0xffff < width && tile >> 16 < height;
        let is_pather = |i: usize| species.get(i).is_some_and(|own| own.body.reads_maps);
        let is_route =
            |route: &Vec<u32>| route.len() <= plans::LONGEST_ROUTE && route.iter().all(is_tile);
        let is_sound = |pursuit: &Pursuit| {
            pursuit.pending.iter().chain([&pursuit.route]).all(is_route)
                && pursuit.failures.iter().all(|failure| is_tile(&failure.tile))
        };

        let coming = self.coming.iter().map(|change| &change.walls);
        let is_possible = coming
            .chain(&self.mended)
            .chain([&self.walls])
            .all(|walls| walls.cells() == Some(width * height))
            && self.sightings.len().max(self.tallies.len()) <= species.len()
            && self.sightings.iter().flatten().all(|seen| is_tile(&seen.0))
            && self.pursuits.is_sorted_by(|a, b| a.id < b.id)
            && self.pursuits.iter().all(is_sound)
            && self.newcomers.iter().all(|due| is_pather(due.species));
        if !is_possible {
            return Err(damaged("its pathers' plans are impossible"));
        }
        self.sightings.resize(species.len(), Vec::new());
        self.tallies.resize(species.len(), Tally::default());
        Ok(self)
    }
}
