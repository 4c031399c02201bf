//! What the host needs of a species' drives, read once from the tables.

use teem_fixed::ONE;

use teem_rules::stack::stacks::{DRIVE_KIND, DRIVE_WEIGHT, UNSET};
use teem_rules::steerer::BODY;
use teem_rules::steerer::drives::gather::{GATHER_SPACING, USUAL_SPACING};
use teem_rules::steerer::drives::roam::ROAM_WIDTH;
use teem_rules::steerer::drives::*;
use teem_rules::steerer::record::steerer_record::build_of;
use teem_scene::tables::Tables;

use crate::state::View;

/// The block of one drive.
#[derive(Clone, Copy)]
pub struct Drive {
    /// Its start, which has all that the planner reads.
    words: [u32; 16],
}

impl Drive {
    /// The first of that kind in a steerer's stack.
    pub fn find(tables: &Tables, species: usize, kind: u32) -> Option<Self> {
        Self::all(tables, species).find(|drive| drive.kind() == kind)
    }

    fn all(tables: &Tables, species: usize) -> impl Iterator<Item = Self> {
        let is_steerer = tables.of(&BODY).species >> species & 1 != 0;
        let word = |address: usize| tables.settings.get(address).copied().unwrap_or(0);
        let blocks = tables.drive_blocks(species).filter(move |_| is_steerer);
        blocks.map(move |block| Self { words: std::array::from_fn(|i| word(block as usize + i)) })
    }

    pub fn get(&self, word: u32) -> u32 {
        self.words[word as usize]
    }

    fn kind(&self) -> u32 {
        self.get(DRIVE_KIND)
    }

    fn is_on(&self) -> bool {
        self.get(DRIVE_WEIGHT) != 0
    }
}

/// Drives with a weight of 0 are left out.
pub struct Habits {
    /// From one member of its herd to the next, in 16.16.
    pub spacing: u32,
    /// Of the narrowest gap that it fits through, in cells.
    pub width: u32,
    pub roam: Option<Drive>,
    pub follow_scout: Option<Drive>,
}

impl Habits {
    pub fn of(tables: &Tables, species: usize) -> Self {
        let any = |kind| Drive::find(tables, species, kind);
        let on = |kind| {
            Drive::all(tables, species)
                .find(|drive| tables.grid.depth == 0 && drive.kind() == kind && drive.is_on())
        };
        let size = build_of(&View::of_tables(tables), species as u32).size;
        let width = any(ROAM).map(|roam| roam.get(ROAM_WIDTH)).filter(|&width| width != UNSET);
        Self {
            spacing: any(GATHER)
                .map_or(USUAL_SPACING as u32 * ONE, |gather| gather.get(GATHER_SPACING)),
            width: width.unwrap_or(size / 2).div_ceil(ONE).max(1),
            roam: on(ROAM),
            follow_scout: on(FOLLOW_SCOUT),
        }
    }

    pub fn has_routes(&self) -> bool {
        self.roam.or(self.follow_scout).is_some()
    }
}
