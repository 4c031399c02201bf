//! Writing a save.

use flate2::Compression;
use teem_scene::command::Spaced;
use teem_scene::run_file::RULES;
use teem_scene::save_file::{Header, Listing};
use teem_scene::{Result, Scene};

use super::write_state;
use crate::state::{Ledger, State};

pub fn write(
    scene: &Scene,
    state: &State,
    ledger: &Ledger,
    commands: Spaced,
    packing: Compression,
) -> Result<Vec<u8>> {
    let listings = (0..).zip(scene.species()).map(|(index, species)| {
        let table = state.creatures.of(species.body);
        let of = table.column("species");
        Listing {
            body: species.body.name.into(),
            count: table.packed().filter(|record| of.get(record) == index).count() as u32,
            columns: species.columns().map(|(name, _)| name.into()).collect(),
            is_of_format_1: false,
        }
    });
    let header = Header {
        name: scene.name().into(),
        seed: scene.seed(),
        rules: RULES,
        scene: scene.text_for_save().into(),
        fixtures: scene.fixtures().clone(),
        tick: ledger.tick,
        born: ledger.born,
        refused: ledger.refused,
        tallies: ledger.tallies.clone(),
        fields: scene.field_names().map(String::from).collect(),
        variables: scene
            .tables()
            .cell_variables
            .iter()
            .map(|own| (own.name.clone(), own.value.kind.words() as u8))
            .collect(),
        delivered: state.delivered.clone(),
        creatures: listings.collect(),
        planners: ledger.memories.clone(),
        commands,
    };
    header.to_file(packing, |out| {
        out.write_all(bytemuck::cast_slice(&ledger.horizon))?;
        write_state(scene, state, out)
    })
}
