//! Reading the state in a save, which may be damaged in any way.

use std::io::{self, Read};

use rayon::prelude::*;
use teem_rules::catalog::BodyInfo;
use teem_rules::cell::cells::material_of;
use teem_rules::field::fields::{MAX_LEVEL, WALL};
use teem_rules::matter::parcel::parcels::resting_cell;
use teem_rules::record::Column;
use teem_rules::stack::stacks::NO_DRIVE;
use teem_scene::save_file::{Header, Listing, Saved, ensure};
use teem_scene::tables::Tables;
use teem_scene::{Error, Kind, Number, Result, Scene, SpeciesInfo};

use crate::bodies::nursery::MAX_BORN;
use crate::bodies::{Body, with_body};
use crate::state::{Ledger, State, Table};

const NO_DRIVE_IN_FORMAT_1: u32 = 31;
const IMPOSSIBLE: &str = "it holds an impossible creature";

pub fn read(scene: &Scene, saved: &Saved) -> Result<(State, Ledger)> {
    let (state, ledger) = saved.read(|input| decode(scene, &saved.header, input))?;
    state.creatures.0.iter().try_for_each(|table| check_loads(scene, table))?;
    Ok((state, ledger))
}

/// Whether the load of a creature with this body goes back among the cells when it dies.
pub fn can_put_down(scene: &Scene, body: &BodyInfo) -> bool {
    !body.is_inert || scene.tables().rules.handles_matter
}

/// Refuses new rules under which a creature would die with its load.
fn check_loads(scene: &Scene, table: &Table) -> Result<()> {
    let body = table.body();
    let may_lose =
        scene.tables().program().dying >> body.index() & 1 != 0 && !can_put_down(scene, body);
    let Some(load) = body.column("load").filter(|_| may_lose) else { return Ok(()) };
    let id = table.column("id");
    let carriers = table.packed().filter(|record| load.get(record) != 0);
    carriers.map(|record| id.get(record)).min().map_or(Ok(()), |id| {
        Err(Error::bad_input(format!(
            "creature {id} carries a load that would be lost when it dies, since these rules never `take` or `drop`; \
             let it drop that first"
        )))
    })
}

fn decode(scene: &Scene, header: &Header, input: &mut dyn Read) -> io::Result<(State, Ledger)> {
    let tables = scene.tables();
    ensure(header.born <= MAX_BORN, "it counts too many creatures")?;
    let mut state = State::empty(tables);
    let mut ledger = Ledger {
        tick: header.tick,
        born: header.born,
        refused: header.refused,
        tallies: header
            .tallies
            .iter()
            .filter(|(_, count)| **count != 0)
            .map(|(name, count)| (name.clone(), *count))
            .collect(),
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
    state.variables = read_variables(input, tables, header)?;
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
    super::migrate::take_over(scene, &mut state, &mut ledger)?;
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

/// Cell variables go by name, and take the kind that they now have. One that the save lacks is empty.
fn read_variables(
    input: &mut dyn Read,
    tables: &Tables,
    header: &Header,
) -> io::Result<Vec<Vec<u32>>> {
    let mut all = vec![Vec::new(); tables.cell_variables.len()];
    for (name, width) in &header.variables {
        ensure(matches!(width, 1 | 2), "it holds an impossible cell variable")?;
        let kind = if *width == 2 { Kind::Float } else { Kind::Int };
        let mut words = vec![0_u32; tables.values_of_variable(name) * kind.words()];
        input.read_exact(bytemuck::cast_slice_mut(&mut words))?;
        if let Some((own, now)) =
            all.iter_mut().zip(&tables.cell_variables).find(|(_, own)| own.name == *name)
        {
            *own = words
                .chunks(kind.words())
                .flat_map(|words| Number::read(kind, words).to(now.value.kind).words())
                .collect();
        }
    }
    Ok(all)
}

/// Checks each cell, and gives it its material's present kind, which an override may have changed.
fn adopt_cells(scene: &Scene, cells: &mut [u8]) -> io::Result<()> {
    for cell in cells {
        let saved = u32::from(*cell);
        let material = material_of(saved) as usize;
        ensure(material < scene.materials().len(), "it holds an unknown material")?;
        let material = scene.tables().materials[material];
        *cell = if saved == material.fresh { saved } else { resting_cell(material) } as u8;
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
            .and_then(|nth| species.variables.get(nth));
        let name = variable.map_or(name.into(), |own| format!("{}.{}", own.kind, own.info.name));
        let position = |name: &str| listing.columns.iter().position(|own| own == name);
        // What was an int is now a float with no fraction.
        let was_whole = name.strip_suffix(".fraction").and_then(position).is_some();
        (if was_whole { column.or(0) } else { column }, position(&name))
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
        ensure(is_possible::<B>(scene, species, &row), IMPOSSIBLE)?;
        table.extend(&row);
    }
    Ok(())
}

/// Whether a whole row is one that its species can have.
pub fn is_possible<B: Body>(scene: &Scene, species: &SpeciesInfo, row: &[u32]) -> bool {
    let ((record, variables), [width, height]) =
        (row.split_at(B::INFO.record_words()), scene.size());
    let mut memories = variables.iter().zip(&species.variables);
    memories.all(|(&value, own)| (own.info.least..=own.info.most).contains(&(value as i32)))
        && B::X.get(record) >> 16 < width
        && B::Y.get(record) >> 16 < height
        && B::INFO
            .column("load")
            .is_none_or(|load| (load.get(record) as usize) < scene.materials().len())
        && B::unpack(bytemuck::cast_slice(record)[0]).is_possible(scene.tables())
}
