//! What programs see of a world.

use std::path::Path;

use teem_scene::command::{Assignment, Command};

use crate::{Creature, Engine, Metrics, Result, Scene, StateColumn, Stroke};

/// A scene in motion on one [`Engine`].
///
/// Its state depends on the scene, the seed and what is done to it, and on nothing else. Reading from
/// it can fail only by a fault of the scene's rules, or on a GPU that is lost or out of memory.
#[derive(Debug)]
pub struct World {
    pub(crate) inner: teem_sim::World,
    scene: Scene,
}

impl World {
    /// The scene's start, or the moment that a save holds.
    pub fn new(scene: &Scene, engine: &dyn Engine) -> Result<Self> {
        let inner = teem_sim::World::new(&scene.0, engine)?;
        Ok(Self { scene: Scene(inner.scene().clone()), inner })
    }

    /// The scene that it runs.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What its scene holds that does nothing, or cannot be meant, each with its file and line.
    pub fn notices(&self) -> &[String] {
        self.inner.notices()
    }

    /// How many ticks have passed since the scene's start.
    pub fn tick(&self) -> u64 {
        self.inner.tick()
    }

    /// `cpu`, `gpu` or `plain`.
    pub fn backend(&self) -> &'static str {
        self.inner.backend()
    }

    /// The name of the GPU that it runs on, if any.
    pub fn adapter(&self) -> Option<&str> {
        self.inner.adapter()
    }

    /// Runs `ticks` ticks, with the scene's scripted edits, and returns when they are done, or
    /// when the scene's `@stop` is true.
    pub fn run(&mut self, ticks: u64) -> Result<()> {
        let outcome = self.inner.run(ticks);
        // The edits of a shared run may have changed its settings.
        self.scene = Scene(self.inner.scene().clone());
        outcome
    }

    /// Whether the scene's `@stop` was true after the last tick. Running again goes on from there.
    pub fn has_stopped(&self) -> bool {
        self.inner.has_stopped()
    }

    /// Changes keys in mid-run, each given as `dotted.key=value`.
    pub fn set(&mut self, overrides: &[&str]) -> Result<()> {
        self.inner.obey(&Command::Set(overrides.iter().map(|&one| one.into()).collect()))?;
        self.scene = Scene(self.inner.scene().clone());
        Ok(())
    }

    /// Gives some creatures, by id, new values in a column of the dump, such as `x` or one of their `vars`.
    pub fn set_creatures(
        &mut self,
        column: &str,
        values: impl IntoIterator<Item = (u32, f64)>,
    ) -> Result<()> {
        self.inner.obey(&Command::Assign(vec![Assignment::new(column, values)?]))
    }

    /// The values of the named cell variable, row by row.
    pub fn variable(&self, name: &str) -> Result<Vec<f64>> {
        self.inner.variable(name)
    }

    /// Replaces them.
    pub fn set_variable(&mut self, name: &str, values: &[f64]) -> Result<()> {
        self.inner.obey(&Command::variable(name, values)?)
    }

    /// Replaces the levels of a field, row by row. A wall holds none.
    pub fn set_field(&mut self, name: &str, levels: &[f64]) -> Result<()> {
        self.inner.obey(&Command::field(name, levels)?)
    }

    /// Applies a stroke now, before the next tick. Creatures come out of their species' budget and
    /// need air, so a stroke may bring fewer than it asks for, or none.
    pub fn paint(&mut self, stroke: &Stroke) -> Result<()> {
        self.inner.paint(stroke)
    }

    /// A hash of the cells, fields, creatures and counters, the same on every engine.
    pub fn hash(&self) -> Result<u64> {
        self.inner.hash()
    }

    /// The scene's metrics at this tick.
    pub fn metrics(&self) -> Result<Metrics> {
        self.inner.metrics()
    }

    /// The name of every metric that it has from now to the tick `end`, in the order in which they
    /// appear. Only the edits of a shared run can add to those that it has now.
    pub fn metric_names_until(&self, end: u64) -> Result<Vec<String>> {
        self.inner.metric_names_until(end)
    }

    /// Every living creature, in order of id.
    pub fn creatures(&self) -> Result<Vec<Creature<'_>>> {
        self.inner.creatures()
    }

    /// The rest of their state: each column that any species has, in the order of the species.
    pub fn state_columns(&self) -> Result<Vec<StateColumn>> {
        self.inner.state_columns()
    }

    /// The cells as a text map: a line for each row, a letter for each material, and in air
    /// the letters of exits, poles and shortcuts.
    pub fn map(&self) -> Result<String> {
        self.inner.map()
    }

    /// The levels of the named field, row by row.
    pub fn field(&self, name: &str) -> Result<Vec<f32>> {
        self.inner.field(name)
    }

    /// The bytes of a save, from which [`Scene::from_save`] continues exactly.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        self.inner.to_save()
    }

    /// Writes a save for [`Scene::open`]. A failure leaves an earlier file of that name intact.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.inner.save(path)
    }
}
