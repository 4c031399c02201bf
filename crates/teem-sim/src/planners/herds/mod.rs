//! The planner of herds. Every few ticks it looks whether their routes still serve, and finds new ones.

mod flood;
mod ground;
mod habits;
mod members;
mod memory;
mod muster;
mod plan;
mod route;
mod scan;
mod travel;

use serde_json::Value;
use teem_rules::centre::centres::herd_radius;
use teem_rules::steerer::herd::plan::herd_plan::HERD_ROUND;

use crate::planners::{Memories, Planner, Round, damaged, recall};
use crate::state::Region;
use flood::Flood;
use ground::{Footing, Ground, walls_of};
use habits::Habits;
use memory::{FORMAT, InForce, Memory};
pub(crate) use muster::muster;
use scan::{Animal, Scan};
use teem_scene::memory::check_host;
use teem_scene::tables::Tables;
use teem_scene::{Error, Result, Scene};

const NAME: &str = "herds";
/// Ticks between looks at the cells, for changes that no stroke made.
const SURVEY_INTERVAL: u64 = 256;
/// A world of 4,096 by 4,096.
const MOST_CELLS: u64 = 1 << 24;
/// A species' regions, its two maps with their lists of cells, and those maps in the plan.
const BYTES_A_CELL: u64 = 28;

/// Purposes of draws, apart from those of the rules and of a world's start.
#[derive(Clone, Copy)]
#[repr(u32)]
enum Draw {
    Camp = 1 << 22,
    Stand,
    Destination = (1 << 22) + 7,
}

/// One of a list that is not empty.
fn pick<T: Copy>(list: &[T], bits: u32) -> T {
    list[((u64::from(bits) * list.len() as u64) >> 32) as usize]
}

fn check_fits(tables: &Tables) -> Result<()> {
    let (width, height) = (tables.width() as u64, tables.height() as u64);
    if width * height > MOST_CELLS {
        return Err(Error::bad_input(format!(
            "world.size: herds find their way in at most {MOST_CELLS} cells, and this world has {width}×{height}"
        )));
    }
    let walkers =
        (0..tables.species_count as usize).filter(|&i| Habits::of(tables, i).has_routes());
    check_host(width * height * BYTES_A_CELL * (1 + walkers.count() as u64))
}

/// What follows for one species from its settings and the planner's memory.
struct Kind {
    habits: Habits,
    /// For one with routes.
    footing: Option<Footing>,
    /// The maps of its herd's route and trail, each with whether the plan lacks it.
    maps: [(Flood, bool); 2],
}

impl Kind {
    /// Of a herd of so many, in 16.16.
    fn radius(&self, members: u32) -> u32 {
        herd_radius(self.habits.spacing, members)
    }
}

pub struct Herds {
    memory: Memory,
    ground: Ground,
    kinds: Vec<Kind>,
    /// For searches whose result is used at once.
    scratch: Flood,
    /// What it has read at its last round, until it has thought about that: the animals, and any new walls.
    read: Option<(Scan, Option<Vec<u32>>)>,
}

pub fn hire(round: &mut Round<'_>, memories: &Memories) -> Result<Option<Box<dyn Planner>>> {
    let tables = round.scene.tables();
    let species = tables.species_count as usize;
    // One that is switched off for a while keeps its count of destinations.
    if !memories.contains_key(NAME) && !(0..species).any(|i| Habits::of(tables, i).has_routes()) {
        return Ok(None);
    }
    check_fits(tables)?;

    let mut memory = match recall::<Memory>(memories, NAME, ("format", FORMAT))? {
        Some(memory) if !memory.is_possible(tables.grid, species) => {
            return Err(damaged("its herds are impossible"));
        }
        Some(memory) => memory,
        None => {
            let walls = walls_of(&round.backend.read_cells(Region::whole(tables))?);
            Memory { format: FORMAT, walls, ..Memory::default() }
        }
    };
    memory.herds.resize_with(species, Default::default);
    if let Some(InForce { herds, walls }) = &mut memory.in_force {
        herds.resize_with(species, Default::default);
        let walls = walls.as_ref().unwrap_or(&memory.walls).clone();
        Herds::new(tables, Memory { herds: herds.clone(), walls, ..Memory::default() })
            .write_plan(round.backend)?;
        return Ok(Some(Box::new(Herds::new(tables, memory))));
    }
    let mut herds = Herds::new(tables, memory);
    herds.write_plan(round.backend)?;
    Ok(Some(Box::new(herds)))
}

impl Herds {
    fn new(tables: &Tables, memory: Memory) -> Self {
        let kind =
            |i| Kind { habits: Habits::of(tables, i), footing: None, maps: Default::default() };
        let (ground, kinds) =
            (Ground::new(tables.grid, &memory.walls), (0..memory.herds.len()).map(kind).collect());
        let mut herds = Self { memory, ground, kinds, scratch: Flood::default(), read: None };
        herds.find_footings();
        herds.redraw_routes();
        herds
    }

    fn find_footings(&mut self) {
        for kind in self.kinds.iter_mut().filter(|kind| kind.habits.has_routes()) {
            kind.footing = Some(Footing::new(&self.ground, kind.habits.width));
        }
    }

    /// The walls, if they are due for a look and have changed.
    fn survey(&mut self, round: &Round<'_>) -> Result<Option<Vec<u32>>> {
        let is_painted = std::mem::take(&mut self.memory.painted);
        if !is_painted && !round.ledger.tick.is_multiple_of(SURVEY_INTERVAL) {
            return Ok(None);
        }
        let walls = walls_of(&round.backend.read_cells(Region::whole(round.scene.tables()))?);
        Ok((walls != self.memory.walls).then_some(walls))
    }
}

impl Planner for Herds {
    fn name(&self) -> &'static str {
        NAME
    }

    fn next_due(&self, tick: u64) -> u64 {
        let is_needed = self.kinds.iter().any(|kind| kind.habits.has_routes());
        tick.checked_next_multiple_of(HERD_ROUND.into()).filter(|_| is_needed).unwrap_or(u64::MAX)
    }

    fn act(&mut self, round: &mut Round<'_>) -> Result<()> {
        self.write_plan(round.backend)?;
        let (walls, scan) = (self.survey(round)?, self.scan(round)?);
        self.resize(&scan, round)?;
        self.read = Some((scan, walls));
        Ok(())
    }

    fn think(&mut self, scene: &Scene) -> Result<()> {
        let Some((scan, walls)) = self.read.take() else { return Ok(()) };
        let walls = walls.map(|walls| std::mem::replace(&mut self.memory.walls, walls));
        let is_new_ground = walls.is_some();
        self.memory.in_force = Some(InForce { herds: self.memory.herds.clone(), walls });
        if is_new_ground {
            self.ground = Ground::new(scene.tables().grid, &self.memory.walls);
            self.find_footings();
        }
        (0..self.kinds.len()).for_each(|species| self.travel(&scan, species, is_new_ground));
        Ok(())
    }

    fn painted(&mut self, _: Region) {
        self.memory.painted = true;
    }

    fn memory(&self) -> Value {
        serde_json::json!(self.memory)
    }

    fn metrics(&self, _: &Scene) -> Vec<(String, f64)> {
        let roams = self.kinds.iter().any(|kind| kind.habits.roam.is_some());
        roams
            .then(|| ("destinations_reached".into(), self.memory.destinations_reached as f64))
            .into_iter()
            .collect()
    }
}

impl Herds {
    /// The cell that a species' herd is bound for.
    pub fn destination(&self, species: usize) -> Option<[i32; 2]> {
        Some(self.ground.cell(self.memory.herds.get(species)?.route.as_ref()?.destination()))
    }
}
