//! Route planning, which the host does in the same way for every backend.
//!
//! A planner has its rounds at ticks that follow from the state alone, so neither the backend nor the way
//! that a run is split into calls shows in the result. At one round it reads the world. It thinks while
//! the ticks go on, and at the next round it puts the outcome into a plan, which rules read with
//! `World::plan`.

pub mod herds;
pub mod pathers;

use std::any::Any;

use serde::de::DeserializeOwned;
use serde_json::Value;
pub use teem_scene::save_file::Memories;

use teem_scene::tables::tick_key;

use crate::backend::Backend;
use crate::bodies::nursery::Nursery;
use crate::state::{Ledger, Region};
use teem_scene::{Error, ErrorKind, Result, Scene};

/// What a planner works on.
pub struct Round<'a> {
    pub scene: &'a Scene,
    pub ledger: &'a mut Ledger,
    pub backend: &'a mut dyn Backend,
}

impl<'a> Round<'a> {
    /// For the births of this tick.
    pub fn nursery(&self) -> Nursery<'a> {
        Nursery::new(self.scene, tick_key(self.scene.seed(), self.ledger.tick), self.ledger.born)
    }

    pub fn admit(&mut self, nursery: Nursery<'_>) -> Result<()> {
        self.backend.commit(&nursery.finish(&mut self.ledger.born)?)
    }
}

pub trait Planner: Any + Send {
    /// Its key in a save.
    fn name(&self) -> &'static str;

    /// The first tick from `tick` on before whose step it has work, or `u64::MAX`.
    fn next_due(&self, tick: u64) -> u64;

    /// Holds that round, after the tick's edits and before its passes.
    fn act(&mut self, round: &mut Round<'_>) -> Result<()>;

    /// Works on what it has read at its last round, unless it has already.
    fn think(&mut self, scene: &Scene) -> Result<()>;

    /// Learns that a stroke changed cells. Whatever it notes of that belongs to its memory.
    fn painted(&mut self, _region: Region) {}

    /// All that it needs beside the state to go on exactly, in integers. It is saved and hashed.
    fn memory(&self) -> Value;

    /// Its own metrics: for one scene, always the same names in the same order.
    fn metrics(&self, _scene: &Scene) -> Vec<(String, f64)> {
        Vec::new()
    }
}

/// Makes a planner if the scene needs it, with its memory if a save has one, and draws its plan.
/// A memory comes from a file, and overrides may have changed the scene since, so it is checked.
type Hire = fn(&mut Round<'_>, &Memories) -> Result<Option<Box<dyn Planner>>>;

/// In the order in which they act.
const PLANNERS: &[Hire] = &[pathers::hire, herds::hire];

/// The memory of the planner of that name, if there is one. Its layout must have this version, under this key.
fn recall<T: DeserializeOwned>(
    memories: &Memories,
    name: &str,
    (key, version): (&str, u32),
) -> Result<Option<T>> {
    let Some(memory) = memories.get(name) else { return Ok(None) };
    if let Some(found) = memory[key].as_u64().filter(|&found| found != u64::from(version)) {
        return Err(Error::new(
            ErrorKind::Newer,
            format!(
                "this save's {name} have {key} {found}, and this teem reads {version}; it may need a newer teem"
            ),
        ));
    }
    T::deserialize(memory).map(Some).map_err(|why| damaged(&format!("in its {name}, {why}")))
}

fn damaged(why: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("this save is damaged: {why}"))
}

/// The planners of one world.
#[derive(Default)]
pub struct Planners(Vec<Box<dyn Planner>>);

impl Planners {
    /// Those that the scene needs. They take their memories out of the ledger.
    pub fn hire(mut round: Round<'_>) -> Result<Self> {
        let memories = std::mem::take(&mut round.ledger.memories);
        let hired = PLANNERS.iter().filter_map(|hire| hire(&mut round, &memories).transpose());
        hired.collect::<Result<_>>().map(Self)
    }

    pub fn next_due(&self, tick: u64) -> u64 {
        self.0.iter().map(|planner| planner.next_due(tick)).min().unwrap_or(u64::MAX)
    }

    /// Lets those act that are due at the ledger's tick, and tells whether any was.
    pub fn act(&mut self, mut round: Round<'_>) -> Result<bool> {
        let now = round.ledger.tick;
        let mut due = self.0.iter_mut().filter(|planner| planner.next_due(now) == now);
        due.try_fold(false, |_, planner| planner.act(&mut round).map(|()| true))
    }

    pub fn think(&mut self, scene: &Scene) -> Result<()> {
        self.0.iter_mut().try_for_each(|planner| planner.think(scene))
    }

    pub fn painted(&mut self, region: Region) {
        self.0.iter_mut().for_each(|planner| planner.painted(region));
    }

    pub fn memories(&self) -> Memories {
        self.0.iter().map(|planner| (planner.name().into(), planner.memory())).collect()
    }

    pub fn metrics(&self, scene: &Scene) -> Vec<(String, f64)> {
        self.0.iter().flat_map(|planner| planner.metrics(scene)).collect()
    }

    /// The planner of that type, if the world has it.
    pub fn get<K: Planner>(&self) -> Option<&K> {
        self.0.iter().find_map(|planner| (&**planner as &dyn Any).downcast_ref())
    }
}
