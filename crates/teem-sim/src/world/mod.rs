//! A running world.

mod assign;
mod commands;
mod edit;
mod resize;
mod rules;
mod tick;
pub mod trails;

use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use teem_scene::command::Stamped;
use teem_scene::files::PendingFile;
use teem_scene::tables::Headcount;
use teem_scene::{Error, Result, Scene};

use crate::backend::{Backend, Census, Engine, Pass};
use crate::persist;
use crate::planners::pathers::Viewed;
use crate::planners::{Planners, Round};
use crate::state::Ledger;
use rules::Started;
use trails::Trails;

/// A scene in motion on one [`Engine`].
///
/// Its state depends on the scene, the seed and the commands obeyed, and on nothing else.
pub struct World {
    scene: Scene,
    passes: Vec<Pass>,
    pub(crate) ledger: Ledger,
    pub(crate) backend: Box<dyn Backend>,
    pub(crate) planners: Planners,
    trails: Trails,
    pub(crate) viewed: Viewed,
    /// The commands of a shared run, and how many of them it has obeyed.
    script: Arc<[Stamped]>,
    obeyed: usize,
    /// Up to this tick a shared run goes on, whatever its `@stop` says.
    recorded_until: u64,
    has_stopped: bool,
    /// That of its rules, which have left it in the middle of a tick.
    fault: Option<Error>,
    notices: Vec<String>,
}

impl World {
    /// The scene's start, or the moment that a save holds.
    pub fn new(scene: &Scene, engine: &dyn Engine) -> Result<Self> {
        let mut world = Self::unscripted(scene, engine)?;
        world.script = scene.script().commands.clone();
        world.recorded_until =
            world.tick().saturating_add(scene.ending().map_or(0, |ending| ending.ticks));
        world.follow_script().map(|()| world)
    }

    /// Without the commands of a shared run.
    pub(crate) fn unscripted(scene: &Scene, engine: &dyn Engine) -> Result<Self> {
        let tables = scene.tables();
        engine.check(tables, scene.headcount())?;
        let Started { mut backend, mut ledger, notices } = rules::started(scene, engine)?;
        let planners =
            Planners::hire(Round { scene, ledger: &mut ledger, backend: &mut *backend })?;
        let mut trails = Trails::new(scene);
        trails.note(&*backend, ledger.tick)?;
        Ok(Self {
            scene: scene.clone(),
            passes: Pass::all_for(tables),
            ledger,
            backend,
            planners,
            trails,
            viewed: Default::default(),
            script: Arc::default(),
            obeyed: 0,
            recorded_until: 0,
            has_stopped: false,
            fault: None,
            notices,
        })
    }

    /// The scene that it runs.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What its scene holds that does nothing, or cannot be meant, each with its file and line.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Overrides keys of the scene that change only how it looks, such as a field's palette.
    pub fn restyle(&mut self, overrides: &[&str]) -> Result<()> {
        let scene = self.scene.with(overrides)?;
        if scene.tables() != self.scene.tables() {
            return Err(Error::bad_input("only the look of a running world can change"));
        }
        self.scene = scene;
        Ok(())
    }

    /// Goes on with another engine. If that fails, it stays where it is.
    pub fn move_to(&mut self, engine: &dyn Engine) -> Result<()> {
        engine.check(self.scene.tables(), self.headcount())?;
        self.backend = engine.start(self.scene.tables(), self.backend.state()?.into_owned())?;
        Ok(())
    }

    /// How many ticks have passed since the scene's start.
    pub fn tick(&self) -> u64 {
        self.ledger.tick
    }

    /// `cpu`, `gpu` or `plain`.
    pub fn backend(&self) -> &'static str {
        self.backend.name()
    }

    /// The name of the GPU that it runs on, if any.
    pub fn adapter(&self) -> Option<&str> {
        self.backend.adapter()
    }

    /// The ledger with the planners' memories: beside the backend's state, all that a world is.
    pub(crate) fn full_ledger(&self) -> Ledger {
        Ledger { memories: self.planners.memories(), ..self.ledger.clone() }
    }

    /// A hash of the cells, fields, creatures and counters, the same on every engine.
    pub fn hash(&self) -> Result<u64> {
        self.unless_faulty()?;
        Ok(persist::hash(&self.scene, &*self.backend.state()?, &self.full_ledger()))
    }

    /// The counts of creatures alone, which unlike the metrics need no look at the cells.
    pub fn census(&self) -> Result<Census> {
        self.backend.census()
    }

    /// How many are alive of each body, which needs no reading from a GPU.
    pub fn headcount(&self) -> Headcount {
        self.backend.headcount()
    }

    /// Where steerers have lately been.
    pub fn trails(&self) -> &Trails {
        &self.trails
    }

    /// The bytes of a save, from which [`Scene::from_save`] continues exactly.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        self.unless_faulty()?;
        let (state, ledger) = (self.backend.state()?, self.full_ledger());
        persist::write(&self.scene, &state, &ledger, self.script_ahead(), Compression::fast())
    }

    /// Writes a save for [`Scene::open`]. A failure leaves an earlier file of that name intact.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        PendingFile::create(path.as_ref())?.finish(&self.to_save()?)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "World({} at tick {} on {})", self.scene.name(), self.tick(), self.backend())
    }
}
