//! A species' stack of drives, read back from the tables for an editor.

use teem_rules::catalog::DriveInfo;
use teem_rules::stack::stacks::{DRIVE_BLEND, DRIVE_KIND, DRIVE_WEIGHT};

use super::Scene;

/// One drive in a stack.
#[derive(Clone, Copy, Debug)]
pub struct Stacked<'a> {
    /// What the scene calls it.
    pub name: &'a str,
    pub info: &'static DriveInfo,
    /// Whether the next drive belongs to the same blend.
    pub blends_on: bool,
    /// Whether its weight is above 0.
    pub is_on: bool,
}

impl Scene {
    /// Highest first.
    pub fn stack(&self, species: usize) -> Vec<Stacked<'_>> {
        let (own, tables) = (&self.species()[species], self.tables());
        let blocks: Vec<_> = tables.drive_blocks(species).collect();
        let blend_at =
            |position: usize| blocks.get(position).map(|block| tables.word(block + DRIVE_BLEND));
        let stacked =
            own.drives.iter().zip(&blocks).enumerate().map(|(position, (name, block))| Stacked {
                name,
                info: own.body.drives[tables.word(block + DRIVE_KIND) as usize],
                blends_on: blend_at(position) == blend_at(position + 1),
                is_on: tables.word(block + DRIVE_WEIGHT) != 0,
            });
        stacked.collect()
    }
}
