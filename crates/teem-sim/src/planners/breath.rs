//! Ants drown in liquid, and a steerer dies that is stranded outside what it `lives_in`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use teem_rules::cell::cells::material_of;
use teem_rules::matter::parcel::parcels::is_liquid;
use teem_rules::world::access::TRAIT_LIQUID;
use teem_scene::tables::Tables;
use teem_scene::{Result, Scene};

use crate::planners::{Memories, Planner, Round, recall};
use crate::state::{Changes, Region};

const NAME: &str = "breath";
/// Ticks between rounds.
const ROUND: u64 = 60;
/// The rounds in a row that an ant lasts under liquid, and a swimmer out of its own.
const ANT_LASTS: u32 = 2;
const SWIMMER_LASTS: u32 = 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Breath {
    /// The id of each that could not breathe at the last round, and for how many rounds in a row.
    gasping: Vec<(u32, u32)>,
    drowned: u32,
    stranded: u32,
}

/// A bit for each species that can run out of breath.
fn at_risk(tables: &Tables) -> u32 {
    tables.swimmers() | tables.species_where(|body| body.nests && tables.has_trait(TRAIT_LIQUID))
}

pub fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    if at_risk(round.scene.tables()) == 0 {
        return Ok(None);
    }
    Ok(Some(Box::new(recall::<Breath>(memories, NAME)?.unwrap_or_default())))
}

/// The id of each creature that cannot breathe now, and whether it is a swimmer.
fn breathless(round: &Round<'_>) -> Result<BTreeMap<u32, bool>> {
    let (tables, at_risk) = (round.scene.tables(), at_risk(round.scene.tables()));
    let mut all = Vec::new();
    for table in round.backend.creatures(at_risk)?.0.iter().filter(|table| !table.is_empty()) {
        let column = table.column("species");
        let species = table.packed().map(|record| column.get(record));
        all.extend(table.cells().zip(species).filter(|(_, species)| at_risk >> species & 1 != 0));
    }
    let along = |axis: usize| all.iter().map(move |((_, cell), _)| cell[axis] as i64);
    let start = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let end = [0, 1].map(|axis| along(axis).max().map_or(0, |last| last + 1));
    let Some(region) = Region::clipped(tables, start, end) else { return Ok(BTreeMap::new()) };
    let (cells, swimmers) = (round.backend.read_cells(region)?, tables.swimmers());
    let gasps = |&((id, [x, y]), species): &((u32, [usize; 2]), u32)| {
        let material = material_of(cells[(y - region.top) * region.width + x - region.left].into());
        match swimmers >> species & 1 != 0 {
            true => (material != tables.medium(species as usize)).then_some((id, true)),
            false => is_liquid(tables.materials[material as usize].traits).then_some((id, false)),
        }
    };
    Ok(all.iter().filter_map(gasps).collect())
}

impl Planner for Breath {
    fn name(&self) -> &'static str {
        NAME
    }

    fn next_due(&self, tick: u64) -> u64 {
        tick.checked_next_multiple_of(ROUND).unwrap_or(u64::MAX)
    }

    fn act(&mut self, round: &mut Round<'_>) -> Result<()> {
        let (before, mut dead): (BTreeMap<_, _>, _) =
            (self.gasping.drain(..).collect(), Vec::new());
        for (id, swims) in breathless(round)? {
            let rounds = before.get(&id).copied().unwrap_or(0);
            let (lasts, toll) = match swims {
                true => (SWIMMER_LASTS, &mut self.stranded),
                false => (ANT_LASTS, &mut self.drowned),
            };
            if rounds < lasts {
                self.gasping.push((id, rounds + 1));
            } else {
                *toll = toll.saturating_add(1);
                dead.push(id);
            }
        }
        if dead.is_empty() {
            return Ok(());
        }
        let tables = round.scene.tables();
        round.backend.commit(&Changes::deaths(tables, at_risk(tables), dead))
    }

    fn memory(&self) -> Value {
        json!(self)
    }

    fn metrics(&self, _scene: &Scene) -> Vec<(String, f64)> {
        vec![("drowned".into(), self.drowned.into()), ("stranded".into(), self.stranded.into())]
    }
}
