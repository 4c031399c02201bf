//! A species' stack of drives, read back from the tables for an editor.

use teem_rules::catalog::{DriveInfo, Setting, Value};
use teem_rules::stack::stacks::{DRIVE_BLEND, DRIVE_KIND, DRIVE_WEIGHT, UNSET};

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
    block: u32,
}

impl Scene {
    /// Each setting of a drive that lists species, with the names that it stands for, by default or as written.
    pub fn lists_of(
        &self,
        drive: Stacked<'_>,
    ) -> impl Iterator<Item = (&'static Setting, Vec<&str>)> {
        let (block, lists) = (
            drive.block,
            drive
                .info
                .settings
                .iter()
                .filter(|own| matches!(own.value, Value::Species(_) | Value::Pathers(_))),
        );
        lists.map(move |setting| {
            let bits = Some(self.tables().word(block + setting.word))
                .filter(|&word| word != UNSET)
                .unwrap_or(0);
            let listed = (0..).zip(self.species()).filter(|(nth, _)| bits >> nth & 1 != 0);
            (setting, listed.map(|(_, own)| own.name.as_str()).collect())
        })
    }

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
                block: *block,
                is_on: tables.word(block + DRIVE_WEIGHT) != 0,
            });
        stacked.collect()
    }
}
