//! A world's logical state, which no backend's memory layout shows in: its hash, and its save.

mod migrate;
mod read;
mod write;

use std::io::{self, Write};

use teem_scene::Scene;
use xxhash_rust::xxh3::Xxh3;

use crate::state::{Ledger, State, rows};
pub use read::{can_put_down, is_possible, read};
pub use write::write;

/// Creatures that are unpacked at a time.
const PORTION: usize = 1 << 12;

pub fn hash(scene: &Scene, state: &State, ledger: &Ledger) -> u64 {
    let mut hasher = Xxh3::new();
    for count in [ledger.tick, ledger.born.into(), scene.tables().width() as u64] {
        hasher.update(&count.to_le_bytes());
    }
    write_state(scene, state, &mut hasher).expect("hashing cannot fail");
    hasher.update(bytemuck::cast_slice(&state.delivered));
    for (name, memory) in &ledger.memories {
        hasher.update(format!("{name}{memory}").as_bytes());
    }
    ledger
        .tallies
        .iter()
        .for_each(|(name, count)| hasher.update(format!("{name}{count}").as_bytes()));
    hasher.digest()
}

/// The cells, the fields, the cell variables, and each species' creatures in order of id, with a word for each column.
fn write_state(scene: &Scene, state: &State, out: &mut dyn Write) -> io::Result<()> {
    rows(scene.tables(), state.cells()).try_for_each(|row| out.write_all(row))?;
    for field in &state.fields {
        rows(scene.tables(), field).try_for_each(|row| out.write_all(bytemuck::cast_slice(row)))?;
    }
    state.variables.iter().try_for_each(|words| out.write_all(bytemuck::cast_slice(words)))?;
    for (index, species) in (0..).zip(scene.species()) {
        let table = state.creatures.of(species.body);
        let columns: Vec<_> = species.columns().map(|(_, column)| column).collect();
        for rows in table.rows_by_id(index).chunks(PORTION) {
            out.write_all(bytemuck::cast_slice(&table.values(rows, &columns)))?;
        }
    }
    Ok(())
}
