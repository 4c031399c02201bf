//! The pathers' planner. Every few ticks it looks: it lets newcomers in, and sights the creatures
//! that pathers mind. Until the next look it plans the hunters' routes, and brings the maps up to date.

mod cast;
mod flights;
mod map_table;
mod memory;
mod newcomers;
mod news;
mod plans;
mod survey;
mod viewing;
mod walls;

use serde_json::Value;

use teem_rules::pather::record::pather_record::{IN_EXIT, Pather};
use teem_rules::world::access::PATHER_PLAN;

use crate::backend::Backend;
use crate::planners::{Memories, Planner, Round, recall};
use crate::state::{Region, Table};
use cast::Cast;
use memory::{Change, Memory, Sighting, VERSION};
use news::News;
use survey::Survey;
use teem_rules::pather::BODY;
use teem_scene::{Result, Scene};
pub use viewing::Viewed;
use walls::Walls;

const NAME: &str = "pathers";
/// Ticks between surveys for changes that no stroke made, such as a cave-in.
const SURVEY_INTERVAL: u64 = 240;
/// A survey mends the maps. Their beacons, hubs and dead ends are found anew only every so many ticks,
/// unless the world is so small that a bake takes no longer.
const BAKE_INTERVAL: u64 = 8 * SURVEY_INTERVAL;
const SMALL_WORLD: usize = 1 << 14;

struct Pathers {
    cast: Cast,
    survey: Survey,
    memory: Memory,
    /// The sightings in its memory, sorted into bins.
    news: News,
    /// The hunters at the last look, and its tick, until it has thought about them.
    read: Option<(Vec<Pather>, u64)>,
}

pub(crate) fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    if round.scene.tables().of(&BODY).species == 0 {
        return Ok(None);
    }
    let memory = match recall::<Memory>(memories, NAME, ("version", VERSION))? {
        Some(memory) => memory.checked(round.scene)?,
        None => Memory::new(round.scene, Walls::of(round.scene, round.backend)?),
    };
    let cast = Cast::of(round.scene);
    let mut survey = Survey::bake(round.scene, &cast, &memory.walls)?;
    memory.mended.iter().try_for_each(|walls| survey.mend(round.scene, walls))?;
    survey.write(round.backend)?;
    let news = News::of(round.scene, &cast, &memory.sightings);
    let mut pathers = Pathers { cast, survey, memory, news, read: None };
    pathers.write_news(round.backend)?;
    pathers.follow_walls(round.scene)?;
    Ok(Some(Box::new(pathers)))
}

impl Planner for Pathers {
    fn name(&self) -> &'static str {
        NAME
    }

    fn next_due(&self, tick: u64) -> u64 {
        let is_busy = self.cast.watched != 0 || self.memory.painted || !self.memory.is_settled();
        let interval = if is_busy { self.cast.look.into() } else { SURVEY_INTERVAL };
        tick.checked_next_multiple_of(interval).unwrap_or(u64::MAX)
    }

    fn act(&mut self, round: &mut Round<'_>) -> Result<()> {
        let now = round.ledger.tick;
        let is_watched = |me: &Pather| has(self.cast.watched, me.species as usize);
        let stored = round.backend.creatures(self.cast.watched)?;
        let mut watched: Vec<_> = stored.of(&BODY).unpacked().filter(is_watched).collect();
        watched.sort_unstable_by_key(|me| me.id);

        // A flight is judged by the maps and sightings that caused it.
        self.count_lives_and_flights(round.scene, &watched);
        let others = stored.0.iter().filter(|table| {
            !table.body().reads_maps
                && round.scene.tables().of(table.body()).species & self.cast.watched != 0
        });
        let sightings = self.sight(&watched, others);
        self.adopt_maps(round.backend)?;
        if std::mem::take(&mut self.memory.painted) || now.is_multiple_of(SURVEY_INTERVAL) {
            self.look_at_walls(round)?;
        }
        self.note_losses(round);
        self.admit_newcomers(round)?;
        self.news = News::of(round.scene, &self.cast, &sightings);
        self.memory.sightings = sightings;
        self.read = Some((self.adopt_routes(&watched), now));
        self.write_news(round.backend)
    }

    fn think(&mut self, scene: &Scene) -> Result<()> {
        let Some((hunters, now)) = self.read.take() else { return Ok(()) };
        self.follow_walls(scene).map(|()| self.plan(scene, &hunters, now))
    }

    fn painted(&mut self, _: Region) {
        self.memory.painted = true;
    }

    fn memory(&self) -> Value {
        serde_json::to_value(&self.memory).expect("it is lists and integers")
    }

    fn metrics(&self, scene: &Scene) -> Vec<(String, f64)> {
        let mut metrics = Vec::new();
        for (index, species) in scene.species().iter().enumerate() {
            let tally = self.memory.tallies[index];
            let (is_hunted, flees) = (self.cast.is_hunted(index), self.cast.fear(index).is_some());
            let counts = [
                ("ticks_survived", tally.ticks_survived, is_hunted),
                ("flights", tally.flights, flees),
                ("needless_flights", tally.needless_flights, flees),
            ];
            for (name, count, _) in counts.into_iter().filter(|count| count.2) {
                metrics.push((format!("{name}_{}", species.name), count as f64));
            }
        }
        metrics
    }
}

impl Pathers {
    fn look_at_walls(&mut self, round: &Round<'_>) -> Result<()> {
        let (walls, memory) = (Walls::of(round.scene, round.backend)?, &mut self.memory);
        let is_bake = round.scene.tables().sites() <= SMALL_WORLD
            || round.ledger.tick.is_multiple_of(BAKE_INTERVAL);
        let is_known = match &memory.mended {
            Some(mended) => *mended == walls && !is_bake,
            None => memory.walls == walls,
        };
        memory.coming = (!is_known).then_some(Change { walls, is_bake });
        Ok(())
    }

    /// Brings the host's maps up to the coming walls.
    fn follow_walls(&mut self, scene: &Scene) -> Result<()> {
        match &self.memory.coming {
            Some(Change { walls, is_bake: true }) => {
                self.survey = Survey::bake(scene, &self.cast, walls)?
            }
            Some(Change { walls, .. }) => self.survey.mend(scene, walls)?,
            None => {}
        }
        Ok(())
    }

    /// Hands those maps to the rules.
    fn adopt_maps(&mut self, backend: &mut dyn Backend) -> Result<()> {
        match self.memory.coming.take() {
            Some(Change { walls, is_bake: true }) => {
                (self.memory.walls, self.memory.mended) = (walls, None)
            }
            Some(Change { walls, .. }) => self.memory.mended = Some(walls),
            None => {}
        }
        self.survey.write(backend)
    }

    /// Where the watched are, or are bound for, by species and in order of id.
    fn sight<'t>(
        &self,
        pathers: &[Pather],
        others: impl Iterator<Item = &'t Table>,
    ) -> Vec<Vec<Sighting>> {
        let mut sightings = vec![Vec::new(); self.memory.sightings.len()];
        for me in pathers.iter().filter(|me| me.doing != IN_EXIT) {
            sightings[me.species as usize].push(Sighting(me.next, me.id));
        }
        for table in others {
            let column = table.column("species");
            let species = table.packed().map(|record| column.get(record) as usize);
            for (species, (id, cell)) in
                species.zip(table.cells()).filter(|&(species, _)| has(self.cast.watched, species))
            {
                sightings[species].push(Sighting(tile(cell.map(|at| at as i32)), id));
            }
        }
        sightings.iter_mut().for_each(|kin| kin.sort_unstable_by_key(|seen| seen.1));
        sightings
    }

    fn write_news(&self, backend: &mut dyn Backend) -> Result<()> {
        backend.write_plan(
            PATHER_PLAN,
            self.survey.news(),
            &self.news.words(self.survey.news(), &self.memory.pursuits),
        )
    }
}

/// A tile as the maps name it.
fn point(tile: u32) -> teem_nav::Point {
    [(tile & 0xffff) as i32, (tile >> 16) as i32]
}

fn tile([x, y]: teem_nav::Point) -> u32 {
    (y as u32) << 16 | x as u32
}

fn has(species_bits: u32, species: usize) -> bool {
    species_bits >> species & 1 != 0
}
