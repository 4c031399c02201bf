//! Commands that write values into a world: whole grids, and columns of creatures.

use std::collections::BTreeMap;

use teem_rules::cell::cells::material_of;
use teem_rules::field::fields::{MAX_LEVEL, WALL};
use teem_rules::record::Column;
use teem_scene::command::Assignment;
use teem_scene::{Error, Kind, Number, Result, Scene, SpeciesInfo, unknown_name};

use super::World;
use crate::bodies::{Body, with_body};
use crate::persist::{can_put_down, is_possible};
use crate::state::{Region, State};

/// The columns that a creature is known by, or that only its own tick may set.
const FIXED: [&str; 4] = ["id", "species", "drive", "act"];

/// A value in 2³²nds as one of a kind, if it is one.
fn in_kind(bits: i64, kind: Kind) -> std::result::Result<Number, String> {
    let given = Number { kind: Kind::Float, bits };
    if kind == Kind::Float { Ok(given) } else { Number::new(kind, given.value()) }
}

/// Sets a column to the nearest that it holds, or tells why it cannot.
fn set_column(column: Column, value: f64, row: &mut [u32]) -> std::result::Result<(), String> {
    let value = if column.name == "heading" && column.steps != 1.0 {
        value.rem_euclid(360.0)
    } else {
        value
    };
    let steps = (value * column.steps).round();
    let steps = if column.name == "heading" && steps >= (360.0 * column.steps).round() {
        0.0
    } else {
        steps
    };
    column.set(row, steps as i64 as u32);
    let held = if column.is_signed {
        f64::from(column.get(row) as i32)
    } else {
        f64::from(column.get(row))
    };
    if held == steps && (column.steps != 1.0 || steps == value) {
        Ok(())
    } else {
        Err(format!("it cannot hold {value}"))
    }
}

fn set_in_row(
    species: &SpeciesInfo,
    name: &str,
    bits: i64,
    row: &mut [u32],
) -> std::result::Result<(), String> {
    if let Some(var) = species.vars.iter().find(|var| var.declared.name == name) {
        return in_kind(bits, var.declared.value.kind).map(|value| var.set(row, value));
    }
    let columns = || species.built_in_columns().filter(|(own, _)| !FIXED.contains(own));
    let Some((_, column)) =
        columns().find(|&(own, _)| own == if name == "carrying" { "load" } else { name })
    else {
        let known: Vec<_> = columns()
            .map(|(own, _)| own)
            .chain(species.vars.iter().map(|var| var.declared.name.as_str()))
            .collect();
        return Err(format!(
            "for a {}, {}",
            species.name,
            unknown_name("column to write", name, known.into_iter())
        ));
    };
    set_column(column, Number { kind: Kind::Float, bits }.value(), row)
}

/// Gives one creature its new values.
fn revise<B: Body>(scene: &Scene, row: &mut [u32], values: &[(&str, i64)]) -> Result<()> {
    let (id, species, before) = (
        B::ID.get(row),
        &scene.species()[B::SPECIES.get(row) as usize],
        [B::X, B::Y].map(|at| at.get(row)),
    );
    for &(name, bits) in values {
        set_in_row(species, name, bits, row)
            .map_err(|why| Error::bad_input(format!("`{name}` of creature {id}: {why}")))?;
    }
    if values.iter().any(|&(name, bits)| matches!(name, "carrying" | "load") && bits != 0)
        && !can_put_down(scene, B::INFO)
    {
        return Err(Error::bad_input(format!(
            "creature {id} cannot carry: the rules never `take` or `drop`, so its load would be lost"
        )));
    }
    if [B::X, B::Y].map(|at| at.get(row)) != before {
        let record =
            &mut bytemuck::cast_slice_mut::<_, B::Packed>(&mut row[..B::INFO.record_words()])[0];
        *record = B::unpack(*record).relocated().pack();
    }
    match is_possible::<B>(scene, species, row) {
        true => Ok(()),
        false => Err(Error::bad_input(format!(
            "creature {id} would be outside the world, or in a state that a {} cannot have",
            species.body.name
        ))),
    }
}

impl World {
    /// Goes on from a changed copy of its state, unless the change is refused.
    fn revise_state(
        &mut self,
        change: impl FnOnce(&Scene, &mut State) -> Result<()>,
    ) -> Result<()> {
        let mut state = self.backend.state()?.into_owned();
        change(&self.scene, &mut state)?;
        self.backend = self.backend.engine().start(self.scene.tables(), state)?;
        Ok(())
    }

    pub(super) fn assign(&mut self, all: &[Assignment]) -> Result<()> {
        let mut by_id: BTreeMap<u32, Vec<(&str, i64)>> = BTreeMap::new();
        for Assignment { column, values } in all {
            values.iter().for_each(|&(id, bits)| by_id.entry(id).or_default().push((column, bits)));
        }
        self.revise_state(|scene, state| {
            let mut words = Vec::new();
            for table in &mut state.creatures.0 {
                let ids: Vec<_> = table.cells().map(|(id, _)| id).collect();
                for (row, values) in
                    ids.iter().enumerate().filter_map(|(row, id)| Some((row, by_id.remove(id)?)))
                {
                    words.clear();
                    table.copy_row(row, &mut words);
                    with_body!(table.body(), |B| revise::<B>(scene, &mut words, &values))?;
                    table.set_row(row, &words);
                }
            }
            by_id.keys().next().map_or(Ok(()), |id| {
                Err(Error::bad_input(format!("no living creature has the id {id}")))
            })
        })
    }

    /// All the world, if a grid of so many values covers it.
    fn whole_for(&self, values: usize) -> Result<Region> {
        let whole @ Region { width, height, .. } = Region::whole(self.scene.tables());
        let why = || {
            Error::bad_input(format!(
                "these are {values} values, for a world of {width}×{height} cells"
            ))
        };
        (values == width * height).then_some(whole).ok_or_else(why)
    }

    pub(super) fn replace_variable(&mut self, name: &str, values: &[i64]) -> Result<()> {
        let index = self.scene.variable_index(name)?;
        let [width, height] = self.scene.tables().size_of_variable(&name.to_lowercase());
        if values.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::bad_input(format!(
                "these are {} values, and `{name}` has {width}×{height}",
                values.len()
            )));
        }
        let (kind, mut words) = (self.scene.tables().cell_variables[index].value.kind, Vec::new());
        for &bits in values {
            words.extend(
                in_kind(bits, kind)
                    .map_err(|why| Error::bad_input(format!("{name}: {why}")))?
                    .words(),
            );
        }
        self.revise_state(|_, state| {
            state.variables[index] = words;
            Ok(())
        })
    }

    /// A wall holds no level.
    pub(super) fn replace_field(&mut self, name: &str, levels: &[u32]) -> Result<()> {
        let (whole, field) = (self.whole_for(levels.len())?, self.scene.field_index(name)?);
        if levels.iter().any(|&level| level > MAX_LEVEL) {
            return Err(Error::bad_input(format!("{name}: a level lies between 0 and 4000")));
        }
        let mut stored = self.backend.read_levels(field, whole)?;
        stored
            .iter_mut()
            .zip(levels)
            .filter(|(old, _)| **old != WALL)
            .for_each(|(old, &new)| *old = new);
        self.backend.write_levels(field, whole, &stored)
    }

    /// A cell that keeps its material stays as it is, and any other is as if painted.
    pub(super) fn replace_cells(&mut self, materials: &[u8]) -> Result<()> {
        let (whole, known) = (self.whole_for(materials.len())?, self.scene.materials().len());
        if let Some(other) = materials.iter().find(|&&material| usize::from(material) >= known) {
            return Err(Error::bad_input(format!(
                "there is no material {other}; the scene's are 0 to {}",
                known - 1
            )));
        }
        if self.scene.depth().is_some() {
            return Err(Error::bad_input("this needs a flat view: space holds no matter"));
        }
        let mut cells = self.backend.read_cells(whole)?;
        for (cell, &material) in cells
            .iter_mut()
            .zip(materials)
            .filter(|(cell, material)| material_of((**cell).into()) != u32::from(**material))
        {
            *cell = self.scene.tables().materials[usize::from(material)].fresh as u8;
        }
        self.put_cells(whole, &cells, |_| true)
    }
}
