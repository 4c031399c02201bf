//! Running ticks, with the host's work between them.

use super::World;
use crate::backend::Laps;
use crate::planners::Round;
use teem_scene::tables::FineSetting;
use teem_scene::{Error, Result};

/// The most ticks that a backend is handed at once.
const BATCH_TICKS: u64 = 4096;

impl World {
    /// Runs `ticks` ticks, with the scene's scripted edits, and returns when they are done, or
    /// when the scene's `@stop` is true.
    pub fn run(&mut self, ticks: u64) -> Result<()> {
        self.unless_faulty()?;
        self.has_stopped &= ticks == 0;
        let end = self.tick().checked_add(ticks);
        let end =
            end.ok_or_else(|| Error::bad_input(format!("{ticks} more ticks overflow the clock")))?;
        self.follow_script()?;
        while let Some(cue) = self.next_cue().filter(|&cue| cue <= end && !self.has_stopped) {
            self.run_until(cue)?;
            self.follow_script()?;
        }
        self.run_until(end)?;
        self.backend.rest();
        Ok(())
    }

    fn run_until(&mut self, end: u64) -> Result<()> {
        while self.tick() < end && !self.has_stopped {
            let has_read = self.begin_tick()?;
            let next_edit = self.scene.edits_from(self.tick() + 1).first().map_or(end, |e| e.tick);
            let until = end.min(next_edit).min(self.tick().saturating_add(BATCH_TICKS));
            let until = until.min(self.planners.next_due(self.tick() + 1));
            let until = until.min(self.trails.next_due(&*self.backend, self.tick(), end));
            let until = self.next_fine_change(until);
            self.ledger.tick += self.run_and_think(until - self.tick(), has_read)?;
            self.trails.note(&*self.backend, self.ledger.tick)?;
        }
        Ok(())
    }

    /// The planners think beside a GPU. The CPU's threads have no time to spare for that.
    fn run_and_think(&mut self, ticks: u64, has_read: bool) -> Result<u64> {
        let (passes, scene) = (self.passes.clone(), self.scene.clone());
        if !has_read || self.adapter().is_none() || cfg!(target_arch = "wasm32") {
            return self.planners.think(&scene).and_then(|()| self.run_passes(&passes, ticks));
        }
        let (mut planners, mut thought) = (std::mem::take(&mut self.planners), Ok(()));
        let done = rayon::in_place_scope(|scope| {
            scope.spawn(|_| thought = planners.think(&scene));
            self.run_passes(&passes, ticks)
        });
        self.planners = planners;
        thought.and(done)
    }

    /// Runs one tick a pass at a time, and tells `after` the name of each once it is done.
    pub fn step_by_pass(
        &mut self,
        mut after: impl FnMut(&Self, &'static str) -> Result<()>,
    ) -> Result<()> {
        self.begin_tick()?;
        self.planners.think(&self.scene)?;
        after(self, "commands")?;
        for pass in self.passes.clone() {
            self.run_passes(&[pass], 1)?;
            after(self, pass.name())?;
        }
        self.end_tick()?;
        after(self, "commands")
    }

    /// Runs one tick, and returns how long its parts took: by the GPU's clock if it has one, and
    /// else by `clock`, which gives milliseconds.
    pub fn step_timed(&mut self, clock: impl Fn() -> f64) -> Result<Laps> {
        let began = clock();
        self.begin_tick()?;
        self.planners.think(&self.scene)?;
        let mut laps = vec![("commands".into(), clock() - began)];
        if self.backend.start_timing() {
            self.run_passes(&self.passes.clone(), 1)?;
            laps.extend(self.backend.laps()?);
        } else {
            for pass in self.passes.clone() {
                let began = clock();
                self.run_passes(&[pass], 1)?;
                laps.push((pass.name().into(), clock() - began));
            }
        }
        self.end_tick().map(|()| laps)
    }

    /// What the host does before a tick's passes: the scripted edits, and the planners' rounds. Tells whether there was one.
    fn begin_tick(&mut self) -> Result<bool> {
        self.unless_faulty()?;
        self.has_stopped = false;
        let (scene, now) = (self.scene.clone(), self.tick());
        for fine in &scene.tables().fine {
            self.backend.write_setting(fine.address, fine.at(now))?;
        }
        let mut due = scene.edits_from(now).iter().take_while(|edit| edit.tick == now);
        due.try_for_each(|edit| self.paint(&edit.stroke))?;
        let first = self.ledger.born;
        let has_read = self.planners.act(Round {
            scene: &scene,
            ledger: &mut self.ledger,
            backend: &mut *self.backend,
        })?;
        if self.ledger.born != first {
            self.welcome(first)?;
        }
        Ok(has_read)
    }

    /// The first tick before `end` in which a fine setting is another word than now, or else `end`.
    fn next_fine_change(&self, end: u64) -> u64 {
        let (now, fine) = (self.tick(), &self.scene.tables().fine);
        let change = |fine: &FineSetting| (now..end).find(|&tick| fine.at(tick) != fine.at(now));
        fine.iter().filter_map(change).min().unwrap_or(end)
    }

    fn end_tick(&mut self) -> Result<()> {
        self.ledger.tick = self.ledger.tick.saturating_add(1);
        self.follow_script()
    }
}
