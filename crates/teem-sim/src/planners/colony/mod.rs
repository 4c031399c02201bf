//! The planner of ant colonies: it hatches, buries the old, and tells ants how crowded they are.

mod homes;
mod quarters;

use crate::state::Changes;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use teem_rules::cell::cells::AIR;
use teem_rules::crawler::BODY;
use teem_rules::crawler::record::Crawler;
use teem_rules::crawler::settings::{
    CRAWLER_HATCH_COST, CRAWLER_HOME, CRAWLER_LIFE, CRAWLER_SPACE,
};
use teem_rules::world::access::COLONY_PLAN;

use crate::planners::{Memories, Planner, Round, recall};
use homes::Homes;
use quarters::Quarters;
use teem_scene::{Error, Result, Scene};

const NAME: &str = "colonies";
/// Ticks between rounds.
const ROUND: u64 = 120;

/// What is remembered of one species.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Colony {
    /// The count of deliveries at the last threshold that they passed.
    fed: u32,
    hatched: u32,
    died: u32,
    nest: Quarters,
}

/// By species.
struct Colonies(Vec<Colony>);

/// A setting of each species, or 0 for one that is no crawler.
fn setting_of_each(scene: &Scene, word: u32) -> Vec<u32> {
    let is_crawler = |index: usize| scene.species()[index].body.kind == BODY.kind;
    let of = |index| if is_crawler(index) { scene.tables().species_word(index, word) } else { 0 };
    (0..scene.species().len()).map(of).collect()
}

fn any_has(scene: &Scene, word: u32) -> bool {
    setting_of_each(scene, word).iter().any(|&setting| setting != 0)
}

pub fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    let needs = [CRAWLER_HATCH_COST, CRAWLER_LIFE, CRAWLER_SPACE];
    if !needs.into_iter().any(|word| any_has(round.scene, word)) {
        return Ok(None);
    }
    let mut colonies: Vec<Colony> = recall(memories, NAME)?.unwrap_or_default();
    let (species, delivered) = (round.scene.species().len(), round.backend.census()?.delivered);
    if colonies.len() > species {
        return Err(Error::new(
            teem_scene::ErrorKind::Damaged,
            "this save is damaged: it has more colonies than species",
        ));
    }
    // Food that came in before there was a planner hatches nothing.
    let founded = delivered[colonies.len()..species].iter();
    colonies.extend(founded.map(|&fed| Colony { fed, ..Colony::default() }));
    let planner = Colonies(colonies);
    planner.draw_plan(round)?;
    Ok(Some(Box::new(planner)))
}

impl Colonies {
    /// An ant lives on until it has put down its load, so that no matter is lost.
    fn bury(&mut self, round: &mut Round<'_>) -> Result<()> {
        if !any_has(round.scene, CRAWLER_LIFE) {
            return Ok(());
        }
        let lives = setting_of_each(round.scene, CRAWLER_LIFE);
        let (tables, species) = (round.scene.tables(), round.scene.tables().of(&BODY).species);
        let creatures = round.backend.creatures(species)?;
        let is_spent =
            |ant: &Crawler| (1..=ant.age).contains(&lives[ant.species as usize]) && ant.load == AIR;
        let spent: Vec<_> = creatures.of(&BODY).unpacked().filter(is_spent).collect();
        for ant in &spent {
            let died = &mut self.0[ant.species as usize].died;
            *died = died.saturating_add(1);
        }
        round.backend.commit(&Changes::deaths(
            tables,
            species,
            spent.iter().map(|ant| ant.id).collect(),
        ))
    }

    /// A threshold that is passed while the budget is spent or the home is buried hatches nothing.
    fn hatch(&mut self, round: &mut Round<'_>) -> Result<()> {
        let (scene, census) = (round.scene, round.backend.census()?);
        for (index, cost) in setting_of_each(scene, CRAWLER_HATCH_COST).into_iter().enumerate() {
            let colony = &mut self.0[index];
            let Some(earned) = census.delivered[index].wrapping_sub(colony.fed).checked_div(cost)
            else {
                colony.fed = census.delivered[index];
                continue;
            };
            colony.fed = colony.fed.wrapping_add(earned * cost);
            let room = scene.species()[index].budget.saturating_sub(census.alive[index]);
            // Nobody delivers more than once a tick, whatever a save may claim.
            let most = census.alive[index].max(1).saturating_mul(ROUND as u32);
            let count = earned.min(room).min(most);
            round.ledger.refused =
                round.ledger.refused.saturating_add((earned.min(most) - count).into());

            if count == 0 {
                continue;
            }
            let home = scene.tables().species_word(index, CRAWLER_HOME);
            let Some(doorstep) = Homes::look(round)?.doorstep(home) else { continue };
            let mut nursery = round.nursery();
            (0..count).for_each(|_| nursery.scatter(index, &doorstep, None));
            round.admit(nursery)?;
            colony.hatched = colony.hatched.saturating_add(count);
        }
        Ok(())
    }

    /// Species with one home share a nest. Rivals each have the ground nearest to their own.
    fn survey(&mut self, round: &Round<'_>) -> Result<()> {
        let spaces = setting_of_each(round.scene, CRAWLER_SPACE);
        let materials = setting_of_each(round.scene, CRAWLER_HOME);
        let alive = round.backend.census()?.alive;
        let mut homes = None;
        for ((colony, space), &own) in self.0.iter_mut().zip(spaces).zip(&materials) {
            if space == 0 {
                colony.nest = Quarters::default();
                continue;
            }
            let mut horizon = round.ledger.horizon.clone();
            if materials.iter().any(|&other| other != AIR && other != own) {
                let homes = match &mut homes {
                    Some(homes) => homes,
                    unseen => unseen.insert(Homes::look(round)?),
                };
                let columns = horizon.iter_mut().zip(homes.territories(&materials));
                let foreign = columns.filter(|(_, owner)| owner.is_some_and(|owner| owner != own));
                foreign.for_each(|(top, _)| *top = round.scene.tables().grid.height);
            }
            let housed = materials.iter().zip(alive).filter(|&(&home, _)| home == own);
            let ants = housed.map(|(_, alive)| alive).sum();
            colony.nest.note(round.backend.nest(&horizon)?.area, ants, space);
        }
        Ok(())
    }

    fn draw_plan(&self, round: &mut Round<'_>) -> Result<()> {
        let words: Vec<_> = self.0.iter().flat_map(|colony| colony.nest.plan()).collect();
        round.backend.write_plan(COLONY_PLAN, 0, &words)
    }
}

impl Planner for Colonies {
    fn name(&self) -> &'static str {
        NAME
    }

    fn next_due(&self, tick: u64) -> u64 {
        tick.checked_next_multiple_of(ROUND).unwrap_or(u64::MAX)
    }

    fn act(&mut self, round: &mut Round<'_>) -> Result<()> {
        self.bury(round)?;
        self.hatch(round)?;
        self.survey(round)?;
        self.draw_plan(round)
    }

    fn memory(&self) -> Value {
        json!(self.0)
    }

    fn metrics(&self, _scene: &Scene) -> Vec<(String, f64)> {
        let total = |of: fn(&Colony) -> u32| self.0.iter().map(of).map(f64::from).sum();
        vec![
            ("ants_hatched".into(), total(|colony| colony.hatched)),
            ("ants_died".into(), total(|colony| colony.died)),
            ("emergency".into(), total(|colony| colony.nest.collapsed.into())),
        ]
    }
}
