//! Running a scene on several engines side by side, and finding where they first part.

use std::fmt;

use teem_rules::cell::cells::{is_loose, is_moving, material_of};

use crate::backend::{Engine, Pass};
use crate::planners::Memories;
use crate::state::{Creatures, State};
use crate::world::World;
use teem_scene::{Number, Result, Scene};

/// The first thing that one engine computed differently from the first engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The position of that engine in the list.
    pub engine: usize,
    /// The step from this tick to the next shows it.
    pub tick: u64,
    /// `None` if a second run did not repeat it, which points to a race.
    pub pass: Option<&'static str>,
    /// The cell or creature, with the first engine's value and then the other's.
    pub what: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pass = self.pass.unwrap_or("unknown (a second run agreed)");
        write!(f, "tick {}, pass {pass}: {}", self.tick, self.what)
    }
}

/// Compares the whole state after each of `ticks` ticks. `go_on` sees the first engine's world
/// after each, and may end the run early.
pub fn first_difference(
    scene: &Scene,
    engines: &[&dyn Engine],
    ticks: u64,
    mut go_on: impl FnMut(&World) -> bool,
) -> Result<Option<Difference>> {
    let mut worlds = engines.iter().map(|e| World::new(scene, *e)).collect::<Result<Vec<_>>>()?;
    for done in 0..ticks {
        let outcomes: Vec<_> =
            worlds.iter_mut().map(|world| world.run(1).map(|()| world.has_stopped())).collect();
        if let Some(engine) = outcomes.iter().position(|outcome| *outcome != outcomes[0]) {
            for (_, outcome) in
                worlds.iter().zip(&outcomes).filter(|(world, _)| world.unless_faulty().is_ok())
            {
                outcome.clone()?;
            }
            let [a, b] = [0, engine].map(|nth| {
                outcomes[nth].as_ref().map_or_else(
                    |error| error.to_string(),
                    |stops| if *stops { "a stop" } else { "nothing" }.into(),
                )
            });
            let what = format!("the rules end in {a} against {b}");
            return Ok(Some(Difference {
                engine,
                tick: scene.first_tick() + done,
                pass: Some(Pass::Steps.name()),
                what,
            }));
        }
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))?;
        let Some((first, others)) = worlds.split_first() else { break };
        let (expected, remembered) = (first.backend.state()?, first.planners.memories());
        for (engine, other) in (1..).zip(others) {
            let what = compare(first.scene(), &expected, &*other.backend.state()?);
            if let Some(what) =
                what.or_else(|| compare_memories(&remembered, &other.planners.memories()))
            {
                let found = Difference { engine, tick: first.tick() - 1, pass: None, what };
                return narrow_down(scene, [engines[0], engines[engine]], done, found).map(Some);
            }
        }
        if !go_on(first) || first.has_stopped() {
            break;
        }
    }
    Ok(None)
}

/// Runs both again for the `agreed` ticks, and then the next one pass by pass.
fn narrow_down(
    scene: &Scene,
    pair: [&dyn Engine; 2],
    agreed: u64,
    mut found: Difference,
) -> Result<Difference> {
    let replay = |engine| {
        let mut world = World::new(scene, engine)?;
        world.run(agreed).map(|()| world)
    };
    let mut expected = Vec::new();
    replay(pair[0])?.step_by_pass(|world, _| {
        expected.push(world.backend.state()?.into_owned());
        Ok(())
    })?;
    let mut expected = expected.into_iter();
    replay(pair[1])?.step_by_pass(|world, pass| {
        let state = world.backend.state()?;
        let what = expected.next().and_then(|expected| compare(world.scene(), &expected, &state));
        if let (None, Some(what)) = (found.pass, what) {
            (found.pass, found.what) = (Some(pass), what);
        }
        Ok(())
    })?;
    Ok(found)
}

fn compare(scene: &Scene, a: &State, b: &State) -> Option<String> {
    let stride = scene.tables().stride();
    let cell_at = |site: usize| format!("cell ({}, {})", site % stride, site / stride);
    if let Some(site) = mismatch(a.cells(), b.cells()) {
        let [a, b] = [a, b].map(|state| describe_cell(scene, state.cells()[site].into()));
        return Some(format!("{} is {a} against {b}", cell_at(site)));
    }
    for ((field, a), b) in scene.fields().iter().zip(&a.fields).zip(&b.fields) {
        if let Some(site) = mismatch(a, b) {
            return Some(format!(
                "field {} in {} is {} against {}",
                field.name,
                cell_at(site),
                a[site],
                b[site]
            ));
        }
    }
    for ((variable, a), b) in
        scene.tables().cell_variables.iter().zip(&a.variables).zip(&b.variables)
    {
        let (kind, width) =
            (variable.value.kind, scene.tables().size_of_variable(&variable.name)[0] as usize);
        if let Some(cell) = mismatch(a, b).map(|word| word / kind.words()) {
            let [a, b] =
                [a, b].map(|words| Number::read(kind, &words[cell * kind.words()..]).value());
            return Some(format!(
                "{} of cell ({}, {}) is {a} against {b}",
                variable.name,
                cell % width,
                cell / width
            ));
        }
    }
    if let Some(x) = mismatch(&a.skyline, &b.skyline) {
        return Some(format!(
            "the skyline of column {x} is {} against {}",
            a.skyline[x], b.skyline[x]
        ));
    }
    let of_species = |index| compare_species(scene, index, &a.creatures, &b.creatures);
    (0..scene.species().len()).find_map(of_species).or_else(|| {
        let i = mismatch(&a.delivered, &b.delivered)?;
        let name = &scene.species()[i].name;
        Some(format!("species {name} has delivered {} against {}", a.delivered[i], b.delivered[i]))
    })
}

fn compare_memories(a: &Memories, b: &Memories) -> Option<String> {
    let name = a.keys().find(|&name| a.get(name) != b.get(name))?;
    Some(format!("the host's record of the {name} differs"))
}

fn compare_species(scene: &Scene, index: usize, a: &Creatures, b: &Creatures) -> Option<String> {
    let species = &scene.species()[index];
    let (names, columns): (Vec<_>, Vec<_>) = species.columns().unzip();
    let [a, b] = [a, b]
        .map(|all| all.of(species.body))
        .map(|table| table.values(&table.rows_by_id(index as u32), &columns));
    if a.len() != b.len() {
        let [a, b] = [a, b].map(|values| values.len() / columns.len());
        return Some(format!("there are {a} creatures of species {} against {b}", species.name));
    }
    let at = mismatch(&a, &b)?;
    let (column, id) = (at % columns.len(), names.iter().position(|&name| name == "id")?);
    Some(format!(
        "creature {} has {} {} against {}",
        a[at - column + id],
        names[column],
        a[at] as i32,
        b[at] as i32
    ))
}

fn mismatch<T: PartialEq>(a: &[T], b: &[T]) -> Option<usize> {
    // Comparing whole slices first is many times faster, and they nearly always agree.
    if a == b { None } else { a.iter().zip(b).position(|(a, b)| a != b) }
}

fn describe_cell(scene: &Scene, cell: u32) -> String {
    let material = scene.materials().get(material_of(cell) as usize);
    let name = material.map_or("no known material", |material| &material.name);
    let loose = if is_moving(cell) { "moving " } else { "loose " };
    format!("{}{name}", if is_loose(cell) { loose } else { "" })
}
