//! Writing a save.

use std::io::{self, Write};

use flate2::{Compression, write::GzEncoder};

use super::{CHECKSUM, FORMAT, Header, Listing, MAGIC, PREFIX_BYTES, checksum};
use crate::bodies::by_id;
use crate::replay::{RULES, Spaced};
use crate::state::{Ledger, State, rows};
use crate::tables::Tables;
use crate::{Error, Result, Scene};

pub fn write(
    scene: &Scene,
    state: &State,
    ledger: &Ledger,
    commands: Spaced,
    packing: Compression,
) -> Result<Vec<u8>> {
    let header = Header {
        rules: RULES,
        name: scene.name().into(),
        seed: scene.seed(),
        scene: scene.text_for_save().into(),
        fixtures: scene.fixtures().clone(),
        tick: ledger.tick,
        born: ledger.born,
        fields: scene.fields().iter().map(|field| field.name.clone()).collect(),
        delivered: state.delivered.clone(),
        crawlers: Listing::of(&state.creatures.crawlers),
        microbes: Listing::of(&state.creatures.microbes),
        steerers: Listing::of(&state.creatures.steerers),
        pathers: Listing::of(&state.creatures.pathers),
        keepers: ledger.memories.clone(),
        commands,
    };
    let mut bytes = encode(scene.tables(), &header, state, ledger, packing)
        .map_err(|e| Error::failure(format!("cannot save: {e}")))?;
    let sum = checksum(&bytes[PREFIX_BYTES..]);
    bytes[CHECKSUM].copy_from_slice(&sum);
    Ok(bytes)
}

fn encode(
    tables: &Tables,
    header: &Header,
    state: &State,
    ledger: &Ledger,
    packing: Compression,
) -> io::Result<Vec<u8>> {
    let mut prefix = [MAGIC, &FORMAT.to_le_bytes()[..]].concat();
    prefix.resize(PREFIX_BYTES, 0);
    let mut out = GzEncoder::new(prefix, packing);
    let header = serde_json::to_vec(header)?;
    out.write_all(&(header.len() as u32).to_le_bytes())?;
    out.write_all(&header)?;
    out.write_all(bytemuck::cast_slice(&ledger.horizon))?;
    rows(tables, state.cells()).try_for_each(|row| out.write_all(row))?;
    for field in &state.fields {
        rows(tables, field).try_for_each(|row| out.write_all(bytemuck::cast_slice(row)))?;
    }
    let mut out = io::BufWriter::new(out);
    by_id(&state.creatures.crawlers).try_for_each(|ant| out.write_all(bytemuck::bytes_of(&ant)))?;
    by_id(&state.creatures.microbes).try_for_each(|one| out.write_all(bytemuck::bytes_of(&one)))?;
    by_id(&state.creatures.steerers).try_for_each(|one| out.write_all(bytemuck::bytes_of(&one)))?;
    by_id(&state.creatures.pathers).try_for_each(|one| out.write_all(bytemuck::bytes_of(&one)))?;
    out.into_inner()?.finish()
}
