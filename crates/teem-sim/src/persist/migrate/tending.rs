//! The memories of colonies, of regrowth and of breath.

use std::collections::BTreeMap;
use std::io;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use teem_rules::catalog::BODIES;
use teem_rules::life::tending::*;
use teem_scene::save_file::ensure;
use teem_scene::{OF_PLOTS, Scene};

use super::{set_variable, set_vars};
use crate::state::{Ledger, State};

#[derive(Deserialize)]
struct Colony {
    /// The count of deliveries at the last threshold that they passed.
    fed: u32,
    hatched: u32,
    died: u32,
    nest: Nest,
}

#[derive(Deserialize)]
struct Nest {
    area: u32,
    ants: u32,
    held: u32,
    collapsed: bool,
}

#[derive(Deserialize)]
struct Crop {
    /// Each a column, a top row and a height.
    roots: Vec<[u16; 3]>,
    grown: i64,
}

#[derive(Default, Deserialize)]
struct Breath {
    gasping: Vec<(u32, u32)>,
    drowned: u32,
    stranded: u32,
}

fn take<T: DeserializeOwned + Default>(ledger: &mut Ledger, name: &str) -> io::Result<T> {
    let memory = ledger.memories.remove(name).map_or(Ok(T::default()), T::deserialize);
    memory.map_err(|why| io::Error::other(format!("in its {name}, {why}")))
}

impl Nest {
    fn vars(&self) -> [(&'static str, f64); 3] {
        let [area, ants, held] = [self.area, self.ants.max(1), self.held].map(f64::from);
        let rally = if self.collapsed {
            (3.5 * (held - area) / held.max(1.0)).clamp(0.25, 0.875)
        } else {
            0.0
        };
        [(NEST_ROOM, area / ants), (NEST_RALLY, rally), (NEST_HELD, held)]
    }
}

pub fn take_over(scene: &Scene, state: &mut State, ledger: &mut Ledger) -> io::Result<()> {
    let colonies: Vec<Colony> = take(ledger, "colonies")?;
    ensure(colonies.len() <= scene.species().len(), "it has more colonies than species")?;
    for (species, colony) in colonies.iter().enumerate() {
        ledger.add_to_tally("ants_hatched", colony.hatched.into());
        ledger.add_to_tally("ants_died", colony.died.into());
        let name = format!("{OF_PLOTS}{STORES}{species}");
        let mut stores = vec![0.0; scene.tables().values_of_variable(&name)];
        stores[0] = state.delivered[species].saturating_sub(colony.fed).into();
        set_variable(scene, state, &name, stores)?;
    }
    if !colonies.is_empty() {
        let vars =
            |species: usize, _| colonies.get(species).into_iter().flat_map(|own| own.nest.vars());
        set_vars(scene, state, &teem_rules::crawler::BODY, vars)?;
    }

    let [width, height] = scene.size().map(|side| side as usize);
    for (name, crop) in take::<BTreeMap<String, Crop>>(ledger, "regrowth")? {
        let mut roots = vec![0.0; width * height];
        for [x, top, cells] in crop.roots.iter().map(|root| root.map(usize::from)) {
            ensure(x < width && top + cells <= height, "it regrows matter in impossible places")?;
            (top..top + cells).for_each(|y| roots[y * width + x] = 1.0);
        }
        if let Some(material) = scene.materials().iter().position(|own| own.name == name) {
            set_variable(scene, state, &format!("{ROOT}{material}"), roots)?;
        }
        ledger.add_to_tally(&format!("regrown_{name}"), crop.grown);
    }

    let breath: Breath = take(ledger, "breath")?;
    ledger.add_to_tally("drowned", breath.drowned.into());
    ledger.add_to_tally("stranded", breath.stranded.into());
    let gasping = BTreeMap::from_iter(breath.gasping);
    for body in BODIES.iter().filter(|_| !gasping.is_empty()) {
        set_vars(scene, state, body, |_, id| gasping.get(&id).map(|&gasps| (GASPS, gasps.into())))?;
    }
    Ok(())
}
