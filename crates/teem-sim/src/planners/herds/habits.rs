//! What the host needs of a species' drives, read once from the tables.

use teem_fixed::ONE;
use teem_rules::index::neighbour_index::QUERY_SPECIES;
use teem_rules::stack::stacks::{DRIVE_KIND, DRIVE_POSITION, DRIVE_WEIGHT, UNSET};
use teem_rules::steerer::BODY;
use teem_rules::steerer::drives::gather::{GATHER_SPACING, USUAL_SPACING};
use teem_rules::steerer::drives::roam::ROAM_WIDTH;
use teem_rules::steerer::drives::*;
use teem_rules::steerer::record::steerer_record::{Build, build_of};
use teem_scene::tables::Tables;

use crate::state::View;

/// The block of one drive.
#[derive(Clone, Copy)]
pub struct Drive {
    pub block: u32,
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
        blocks.map(move |block| Self {
            block,
            words: std::array::from_fn(|i| word(block as usize + i)),
        })
    }

    pub fn position(&self) -> u32 {
        self.get(DRIVE_POSITION)
    }

    pub fn get(&self, word: u32) -> u32 {
        self.words[word as usize]
    }

    /// Whether it looks at that species.
    pub fn minds(&self, species: usize) -> bool {
        self.get(QUERY_SPECIES) >> species & 1 != 0
    }

    fn kind(&self) -> u32 {
        self.get(DRIVE_KIND)
    }

    fn is_on(&self) -> bool {
        self.get(DRIVE_WEIGHT) != 0
    }
}

/// Drives with a weight of 0 are left out, except those of eating: an animal that may not eat starves.
pub struct Habits {
    pub walks: bool,
    pub build: Build,
    /// From one member of its herd to the next, in 16.16.
    pub spacing: u32,
    /// Of the narrowest gap that it fits through, in cells.
    pub width: u32,
    pub separate: Option<Drive>,
    pub roam: Option<Drive>,
    pub follow_scout: Option<Drive>,
    pub graze: Option<Drive>,
    pub bolt: Option<Drive>,
    pub stalk: Option<Drive>,
    pub charge: Option<Drive>,
    pub devour: Option<Drive>,
    pub breed: Option<Drive>,
}

impl Habits {
    pub fn of(tables: &Tables, species: usize) -> Self {
        let drives = || Drive::all(tables, species);
        let walks = tables.grid.depth == 0
            && drives().any(|drive| BODY.drives[drive.kind() as usize].walks);
        let any = |kind| Drive::find(tables, species, kind).filter(|_| walks);
        let on = |kind| drives().find(|drive| walks && drive.kind() == kind && drive.is_on());
        let build = build_of(&View::of_tables(tables), species as u32);
        let width = any(ROAM).map(|roam| roam.get(ROAM_WIDTH)).filter(|&width| width != UNSET);
        let usual_spacing = USUAL_SPACING as u32 * ONE;
        Self {
            walks,
            build,
            spacing: any(GATHER).map_or(usual_spacing, |gather| gather.get(GATHER_SPACING)),
            width: width.unwrap_or(build.size / 2).div_ceil(ONE).max(1),
            separate: drives().find(|d| d.kind() == SEPARATE && d.is_on() && d.minds(species)),
            roam: on(ROAM),
            follow_scout: on(FOLLOW_SCOUT),
            graze: any(GRAZE),
            bolt: on(BOLT),
            stalk: on(STALK),
            charge: on(CHARGE),
            devour: any(DEVOUR),
            breed: on(BREED),
        }
    }

    /// The drive that says how fast its belly fills and empties.
    pub fn belly(&self) -> Option<Drive> {
        self.graze.or(self.devour)
    }

    /// Whether the host keeps books on each of its animals.
    pub fn has_needs(&self) -> bool {
        [self.belly(), self.bolt, self.stalk, self.breed].iter().any(Option::is_some)
    }
}
