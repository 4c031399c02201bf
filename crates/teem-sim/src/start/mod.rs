//! A world's first state: generated, drawn as a map, or read from a save.

mod lakes;
mod population;
mod terrain;

use teem_rules::cell::cells::{is_packed, loosened, material_of};
use teem_rules::matter::parcel::parcels::resting_cell;
use teem_rules::sand::powder::is_held;

use crate::bodies::nursery::{self, Nursery};
use crate::persist;
use crate::state::{Ledger, Region, State, View, mark_walls, write_region};
use population::populate;
use teem_rules::life::tending::BELOW_GROUND;
use teem_scene::tables::Tables;
use teem_scene::{Drawing, Place, Result, Scene, Start};
use terrain::Home;

/// Creatures are scattered over the open cells of `shaped`, if that is given.
pub fn build(scene: &Scene, shaped: Option<&State>) -> Result<(State, Ledger)> {
    let ((mut state, ledger), kept_fields) = match scene.start() {
        Start::Saved(saved) => (persist::read(scene, saved)?, saved.header.fields.len()),
        Start::Generated(plan) => {
            (populated(scene, shaped, |_| terrain::generate(scene.tables(), plan))?, 0)
        }
        Start::Drawn(drawing) => (
            populated(scene, shaped, |nursery| {
                (from_drawing(scene.tables(), drawing, nursery), Vec::new())
            })?,
            0,
        ),
    };
    for (field, levels) in state.fields.iter_mut().enumerate().skip(kept_fields) {
        mark_walls(scene.tables(), field, bytemuck::cast_slice(&state.words), levels);
    }
    let tables = scene.tables();
    state.variables.resize(tables.cell_variables.len(), Vec::new());
    for (words, own) in
        state.variables.iter_mut().zip(&tables.cell_variables).filter(|(words, _)| words.is_empty())
    {
        *words = match own.name == BELOW_GROUND {
            true => (0..tables.grid.height)
                .flat_map(|y| ledger.horizon.iter().map(move |&top| u32::from(y >= top)))
                .collect(),
            false => {
                own.value.words().collect::<Vec<_>>().repeat(tables.values_of_variable(&own.name))
            }
        };
    }
    state.creatures.sort_for_rules(tables);
    Ok((state, ledger))
}

/// `ground` makes the cells, and tells the homes among them.
fn populated(
    scene: &Scene,
    shaped: Option<&State>,
    ground: impl FnOnce(&mut Nursery<'_>) -> (State, Vec<Home>),
) -> Result<(State, Ledger)> {
    let tables = scene.tables();
    let mut nursery = Nursery::new(scene, tables.grid.seed_key, 0);
    let (mut state, homes) = ground(&mut nursery);
    for (index, species) in scene.species().iter().enumerate() {
        populate(tables, shaped.unwrap_or(&state), &homes, index, species, &mut nursery)?;
    }
    let mut ledger = Ledger { horizon: horizon(tables, &state), ..Ledger::default() };
    state.creatures = nursery.finish(&mut ledger.born)?.births;
    Ok((state, ledger))
}

/// Names the places at which a scene puts a creature into matter.
pub fn buried_places(scene: &Scene, state: &State) -> Vec<String> {
    let places = scene.species().iter().enumerate().flat_map(|(index, species)| {
        species.population.placed.iter().map(move |place| (place, scene.tables().medium(index)))
    });
    let buried = |(place, medium): (&Place, u32)| {
        let [x, y, _] = place.at.map(|at| at as usize >> 16);
        let material = material_of(state.cells()[y * scene.tables().stride() + x].into());
        let name = &scene.materials()[material as usize].name;
        (material != medium)
            .then(|| place.origin.say(format!("this place is inside {name}, in cell {x},{y}")))
    };
    places.filter_map(buried).collect()
}

fn from_drawing(tables: &Tables, drawing: &Drawing, nursery: &mut Nursery<'_>) -> State {
    let mut state = State::empty(tables);
    let cell = |&material: &u8| resting_cell(tables.materials[usize::from(material)]) as u8;
    let cells: Vec<u8> = drawing.materials.iter().map(cell).collect();
    write_region(tables, state.cells_mut(), Region::whole(tables), &cells);
    while tables.grid.gravity != 0 && loosen_unheld(tables, &mut state) {}
    for &[x, y] in &drawing.ants {
        let [x, y] = nursery::centre(x, y);
        nursery.add(drawing.ant_species, [x, y, 0], None);
    }
    state
}

/// Loosens, from the bottom up, powder that nothing holds. Tells whether there was any.
fn loosen_unheld(tables: &Tables, state: &mut State) -> bool {
    let mut any = false;
    for y in (0..tables.height()).rev() {
        let view = View::new(tables, state, Default::default());
        let row = y * tables.stride();
        let gives = |&x: &usize| {
            is_packed(state.cells()[row + x].into()) && !is_held(&view, x as i32, y as i32)
        };
        for x in (0..tables.width()).filter(gives).collect::<Vec<_>>() {
            let cell = &mut state.cells_mut()[row + x];
            *cell = loosened((*cell).into()) as u8;
            any = true;
        }
    }
    any
}

/// The first packed powder of each column. From above there is no ground to be under.
fn horizon(tables: &Tables, state: &State) -> Vec<i32> {
    let is_ground = |x: usize, y: usize| is_packed(state.cells()[y * tables.stride() + x].into());
    let rows = if tables.grid.gravity != 0 { tables.height() } else { 0 };
    let top = |x| (0..rows).find(|&y| is_ground(x, y)).unwrap_or(tables.height()) as i32;
    (0..tables.width()).map(top).collect()
}
