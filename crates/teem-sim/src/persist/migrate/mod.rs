//! In older saves the host's planners remember bellies, grass, nests, roots and counts. This moves those
//! to where rules keep them.

mod herds;
mod tending;

use std::io;

use teem_rules::catalog::BodyInfo;
use teem_scene::{Kind, Number, Scene};

use crate::state::{Ledger, State};

pub fn take_over(scene: &Scene, state: &mut State, ledger: &mut Ledger) -> io::Result<()> {
    herds::take_over(scene, state, ledger)?;
    tending::take_over(scene, state, ledger)
}

fn number(value: f64, kind: Kind) -> io::Result<Number> {
    let number = Number::new(Kind::Float, value);
    number
        .map(|number| number.to(kind))
        .map_err(|_| io::Error::other("it holds an impossible number"))
}

/// `values` gets a creature's species and id. Those that its species has no variable for are dropped.
fn set_vars<I: IntoIterator<Item = (&'static str, f64)>>(
    scene: &Scene,
    state: &mut State,
    body: &BodyInfo,
    values: impl Fn(usize, u32) -> I,
) -> io::Result<()> {
    let (table, mut row) = (state.creatures.of_mut(body), Vec::new());
    for nth in 0..table.len() {
        row.clear();
        table.copy_row(nth, &mut row);
        let species = table.column("species").get(&row) as usize;
        for (name, value) in values(species, table.column("id").get(&row)) {
            if let Some(var) = scene.species()[species].var(name) {
                var.set(&mut row, number(value, var.declared.value.kind)?);
            }
        }
        table.set_row(nth, &row);
    }
    Ok(())
}

/// Of cells or of plots, if the scene has it.
fn set_variable(scene: &Scene, state: &mut State, name: &str, values: Vec<f64>) -> io::Result<()> {
    if let Ok(index) = scene.variable_index(name) {
        let kind = scene.tables().cell_variables[index].value.kind;
        let numbers = values.into_iter().map(|value| number(value, kind));
        state.variables[index] =
            numbers.collect::<io::Result<Vec<_>>>()?.into_iter().flat_map(Number::words).collect();
    }
    Ok(())
}
