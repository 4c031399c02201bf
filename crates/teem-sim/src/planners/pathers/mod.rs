//! The pathers' planner. Every few ticks it looks: it brings the maps up to date with the walls,
//! settles catches, lets newcomers in, sights those that others mind, and plans the hunters' routes.

mod cast;
mod fates;
mod map_table;
mod memory;
mod plans;
mod survey;
mod viewing;

use serde_json::Value;
use teem_rules::pather::news::pather_news::NEWS_ROUTES;
use teem_rules::pather::record::pather_record::{IN_EXIT, Pather};
use teem_rules::world::access::PATHER_PLAN;

use crate::backend::Backend;
use crate::planners::{Memories, Planner, Round, recall};
use crate::state::Region;
use cast::Cast;
use memory::{Memory, Sighting};
use survey::{Survey, Walls};
use teem_rules::pather::BODY;
use teem_scene::{Result, Scene};
pub use viewing::Viewed;

const NAME: &str = "pathers";
/// Ticks between surveys for changes that no stroke made, such as a cave-in.
const SURVEY_INTERVAL: u64 = 240;
/// The most of one species that others mind, and that get routes: the oldest.
const MOST_SIGHTED: usize = 256;

struct Warden {
    cast: Cast,
    survey: Survey,
    memory: Memory,
}

pub(crate) fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    if round.scene.tables().of(&BODY).species == 0 {
        return Ok(None);
    }
    let memory = match recall::<Memory>(memories, NAME)? {
        Some(memory) => memory.checked(round.scene)?,
        None => Memory::new(round.scene, Walls::of(round.scene, round.backend)?),
    };
    let cast = Cast::of(round.scene);
    let survey = Survey::plan(round.scene, &cast, &memory.walls, round.backend)?;
    let warden = Warden { cast, survey, memory };
    warden.write_news(round.backend)?;
    Ok(Some(Box::new(warden)))
}

impl Planner for Warden {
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
        self.count_lives_and_flights(&watched);
        if std::mem::take(&mut self.memory.painted) || now.is_multiple_of(SURVEY_INTERVAL) {
            self.resurvey(round)?;
        }
        self.settle_catches(round, &mut watched)?;
        self.admit_newcomers(round)?;
        let sighted = self.sight(&watched);
        self.plan(&sighted, now);
        self.write_news(round.backend)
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
                ("caught", tally.caught, is_hunted),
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

impl Warden {
    fn resurvey(&mut self, round: &mut Round<'_>) -> Result<()> {
        let walls = Walls::of(round.scene, round.backend)?;
        if walls != self.memory.walls {
            self.survey = Survey::plan(round.scene, &self.cast, &walls, round.backend)?;
            self.memory.walls = walls;
        }
        Ok(())
    }

    /// Notes where the watched are bound, and returns those noted, by species.
    fn sight(&mut self, watched: &[Pather]) -> Vec<Vec<Pather>> {
        let mut sighted = vec![Vec::new(); self.memory.sightings.len()];
        for me in watched.iter().filter(|me| me.doing != IN_EXIT) {
            let kin: &mut Vec<_> = &mut sighted[me.species as usize];
            kin.extend((kin.len() < MOST_SIGHTED).then_some(*me));
        }
        let sighting = |me: &Pather| Sighting(me.next, me.id);
        self.memory.sightings =
            sighted.iter().map(|kin| kin.iter().map(sighting).collect()).collect();
        sighted
    }

    fn write_news(&self, backend: &mut dyn Backend) -> Result<()> {
        let start = self.survey.news;
        let mut words = vec![0; 2 * (NEWS_ROUTES as usize + 1)];
        let begin_list = |words: &mut Vec<u32>, entry: usize, count: usize| {
            let address = start + words.len();
            words[entry..][..2].copy_from_slice(&[address as u32, count as u32]);
        };
        for (species, sightings) in self.memory.sightings.iter().enumerate() {
            begin_list(&mut words, 2 * species, sightings.len());
            words.extend(sightings.iter().flat_map(|&Sighting(tile, id)| [tile, id]));
        }
        let planners = &self.memory.planners;
        begin_list(&mut words, 2 * NEWS_ROUTES as usize, planners.len());
        let table = words.len();
        words.extend(planners.iter().flat_map(|planner| [planner.id, 0, 0]));
        for (i, planner) in planners.iter().enumerate() {
            begin_list(&mut words, table + 3 * i + 1, planner.route.len());
            words.extend(&planner.route);
        }
        backend.write_plan(PATHER_PLAN, start, &words)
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
