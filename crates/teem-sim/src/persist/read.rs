//! Reading the state in a save, which may be damaged in any way.

use std::io::{self, Read};

use rayon::prelude::*;
use teem_rules::cell::cells::{is_powder, material_of, settled};
use teem_rules::field::fields::{MAX_LEVEL, WALL};
use teem_rules::record::Column;
use teem_rules::stack::stacks::NO_DRIVE;
use teem_scene::save_file::{Header, Listing, Saved, ensure};
use teem_scene::tables::Tables;
use teem_scene::{Result, Scene, SpeciesInfo};

use crate::bodies::nursery::MAX_BORN;
use crate::bodies::{Body, with_body};
use crate::state::{Ledger, State, Table};

const NO_DRIVE_IN_FORMAT_1: u32 = 31;
const IMPOSSIBLE: &str = "it holds an impossible creature";

pub fn read(scene: &Scene, saved: &Saved) -> Result<(State, Ledger)> {
    saved.read(|input| decode(scene, &saved.header, input))
}

fn decode(scene: &Scene, header: &Header, input: &mut dyn Read) -> io::Result<(State, Ledger)> {
    let tables = scene.tables();
    ensure(header.born <= MAX_BORN, "it counts too many creatures")?;
    let mut state = State::empty(tables);
    let mut ledger = Ledger {
        tick: header.tick,
        born: header.born,
        horizon: vec![0; tables.width()],
        memories: header.planners.clone(),
    };
    input.read_exact(bytemuck::cast_slice_mut(&mut ledger.horizon))?;
    read_grid(input, tables, state.cells_mut())?;
    // Overrides may have added fields and species, which come after the saved ones.
    ensure(header.fields.len() <= state.fields.len(), "its fields are not its scene's")?;
    for field in &mut state.fields[..header.fields.len()] {
        read_grid(input, tables, field)?;
    }
    ensure(header.delivered.len() <= state.delivered.len(), "its species are not its scene's")?;
    state.delivered[..header.delivered.len()].copy_from_slice(&header.delivered);
    for listing in &header.creatures {
        with_body!(listing.body(), |B| read_rows::<B>(
            scene,
            listing,
            input,
            state.creatures.of_mut(B::INFO)
        ))?;
    }

    let mut ids: Vec<_> =
        state.creatures.0.iter().flat_map(Table::cells).map(|(id, _)| id).collect();
    ids.par_sort_unstable();
    ensure(ids.is_sorted_by(|a, b| a < b) && ids.last() < Some(&header.born), IMPOSSIBLE)?;
    ensure(
        ledger.horizon.iter().all(|y| (0..=tables.grid.height).contains(y)),
        "its ground is outside the world",
    )?;
    let is_level = |&level: &u32| level <= MAX_LEVEL || level == WALL;
    ensure(state.fields.iter().flatten().all(is_level), "it holds an impossible level")?;
    adopt_cells(scene, state.cells_mut())?;
    Ok((state, ledger))
}

fn read_grid<T: bytemuck::Pod>(
    input: &mut dyn Read,
    tables: &Tables,
    grid: &mut [T],
) -> io::Result<()> {
    let mut rows = grid.chunks_mut(tables.stride());
    rows.try_for_each(|row| input.read_exact(bytemuck::cast_slice_mut(&mut row[..tables.width()])))
}

/// Checks each cell, and gives it its material's present kind, which an override may have changed.
fn adopt_cells(scene: &Scene, cells: &mut [u8]) -> io::Result<()> {
    for cell in cells {
        let saved = u32::from(*cell);
        let material = material_of(saved) as usize;
        ensure(material < scene.materials().len(), "it holds an unknown material")?;
        let fresh = scene.tables().materials[material].fresh;
        *cell = if is_powder(fresh) && saved != fresh { settled(fresh) } else { fresh } as u8;
    }
    Ok(())
}

/// Each column of a species, and its position in the listing if that has it.
fn sources(species: &SpeciesInfo, listing: &Listing) -> Vec<(Column, Option<usize>)> {
    let of_body = species.body.columns().count();
    let source = |(nth, (name, column)): (usize, (&str, Column))| {
        let variable = nth
            .checked_sub(of_body)
            .filter(|_| listing.is_of_format_1)
            .map(|nth| &species.variables[nth]);
        let name = variable.map_or(name.into(), |own| format!("{}.{}", own.kind, own.info.name));
        (column, listing.columns.iter().position(|own| *own == name))
    };
    species.columns().enumerate().map(source).collect()
}

/// Columns go by name. One that the save lacks has its default, and one of a drive that an override
/// has taken out of the stack is dropped.
fn read_rows<B: Body>(
    scene: &Scene,
    listing: &Listing,
    input: &mut dyn Read,
    table: &mut Table,
) -> io::Result<()> {
    let is_known =
        |name: &String| name.contains('.') || B::INFO.columns().any(|own| own.name == name);
    ensure(listing.columns.iter().all(is_known), "its creatures have unknown columns")?;
    let sources: Vec<_> = scene.species().iter().map(|species| sources(species, listing)).collect();
    let species_at = listing.columns.iter().position(|name| name == "species").unwrap_or_default();
    let (mut values, mut row) = (vec![0_u32; listing.columns.len()], vec![0; table.row_words()]);
    let (load, record_words) =
        (B::INFO.columns().find(|column| column.name == "load"), B::INFO.record_words());
    table.reserve(listing.count as usize);
    for _ in 0..listing.count {
        input.read_exact(bytemuck::cast_slice_mut(&mut values))?;
        let index = values[species_at] as usize;
        let species = scene
            .species()
            .get(index)
            .filter(|species| species.body.kind == B::INFO.kind)
            .ok_or_else(|| io::Error::other(IMPOSSIBLE))?;
        row.fill(0);
        for &(column, source) in &sources[index] {
            let value = source.map_or(column.default, |source| values[source]);
            column.put(&mut row, value);
            ensure(column.saturates || column.get(&row) == value, IMPOSSIBLE)?;
        }
        if listing.is_of_format_1 && B::DRIVE.get(&row) == NO_DRIVE_IN_FORMAT_1 {
            B::DRIVE.set(&mut row, NO_DRIVE);
        }
        let (record, variables) = row.split_at(record_words);
        let in_range = variables
            .iter()
            .zip(&species.variables)
            .all(|(&value, own)| (own.info.least..=own.info.most).contains(&(value as i32)));
        let [width, height] = scene.size();
        let is_possible = in_range
            && B::X.get(record) >> 16 < width
            && B::Y.get(record) >> 16 < height
            && load.is_none_or(|load| (load.get(record) as usize) < scene.materials().len())
            && B::unpack(bytemuck::cast_slice(record)[0]).is_possible(scene.tables());
        ensure(is_possible, IMPOSSIBLE)?;
        table.extend(&row);
    }
    Ok(())
}
